//! One frame: the scene, at its own scale, and the UI over it. The window and `solstice render` both draw with this.

use super::Scene;
use super::canvas::{Painter, Recording, Start, canvas, size_of_canvas};
use super::layers::Layers;
use super::overlay::{Overlay, OverlayPainter};
use crate::gpu::{Gpu, GpuError, LightBuffers, Pass, PassTimer};

pub struct Renderer {
    painter: Painter,
    layers: Option<Layers>,
    /// The scene while it is drawn smaller than the target, and a bind group that reads it.
    small_scene: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    /// The share of the target's width and height at which the scene is drawn. The UI always has all.
    pub scale: f32,
    overlay: OverlayPainter,
}

impl Renderer {
    /// `format` is the target's, and must not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, GpuError> {
        let painter = Painter::new(gpu, format);
        let overlay = OverlayPainter::new(&painter);
        gpu.check()?;
        Ok(Self { painter, layers: None, small_scene: None, scale: 1.0, overlay })
    }

    /// For a context that another renderer has drawn before: egui sends only the changes to its font texture.
    pub fn adopt_fonts(&mut self, context: &egui::Context) {
        let whole = egui::epaint::ImageDelta::full(context.fonts(|fonts| fonts.image()), egui::TextureOptions::LINEAR);
        self.overlay.update_fonts(&self.painter, &whole);
    }

    /// Takes in one pass of egui. Every pass must come here, drawn or not, since each may change the font texture.
    pub fn prepare(&mut self, context: &egui::Context, output: &mut egui::FullOutput) -> Overlay {
        for delta in output.textures_delta.set.drain().flat_map(|(_, deltas)| deltas) {
            self.overlay.update_fonts(&self.painter, &delta);
        }
        let pixels_per_point = output.pixels_per_point;
        Overlay {
            primitives: context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point),
            pixels_per_point,
        }
    }

    /// Encodes the frame. `light` is read on the GPU, so it may be written earlier in the same submission.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut PassTimer,
        target: &wgpu::Texture,
        (scene, overlay): (&Scene, &Overlay),
        light: &LightBuffers,
    ) {
        let (painter, size) = (&self.painter, [target.width(), target.height()]);
        let scene_size = size.map(|side| (side as f32 * self.scale).ceil() as u32);
        self.layers.take_if(|layers| layers.size != scene_size);
        self.small_scene.take_if(|(small, _)| size_of_canvas(small) != scene_size || scene_size == size);
        let layers = self.layers.get_or_insert_with(|| Layers::new(painter, scene_size));
        let small_scene = (scene_size != size).then(|| {
            &*self.small_scene.get_or_insert_with(|| {
                let small = canvas(&painter.gpu, scene_size, target.format());
                (small.clone(), painter.reading(&[&small]))
            })
        });

        let (mut recording, target) = (Recording { painter, encoder, timer }, target.create_view(&Default::default()));
        let pixels_per_point = overlay.pixels_per_point * scene_size[1] as f32 / size[1] as f32;
        let first_target = small_scene.map_or(&target, |(small, _)| small);
        let mut pass = layers.draw(&mut recording, first_target, (scene, pixels_per_point), light);
        if let Some((_, reading_small)) = small_scene {
            drop(pass);
            pass = recording.pass(Pass::PiecesAndUi, Start::Clear, &[&target], reading_small);
            pass.set_pipeline(&painter.pipelines.stretch);
            pass.draw(0..3, 0..1);
        } else if recording.timer.is_running() {
            // Only whole passes can be timed.
            drop(pass);
            pass = recording.pass(Pass::PiecesAndUi, Start::Keep, &[&target], &painter.view_only);
        }
        self.overlay.draw(painter, &mut pass, overlay, size);
        if scene.veil > 0.0 {
            pass.set_pipeline(&painter.pipelines.veil);
            pass.set_bind_group(0, layers.reading_sky(), &[]);
            pass.draw(0..3, 0..1);
        }
    }

    /// The least that showing a picture can cost: one pass that copies the sky of the last frame to all of `target`.
    pub fn draw_plainly(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        let Some(layers) = &self.layers else { return };
        let mut recording = Recording { painter: &self.painter, encoder, timer: &mut PassTimer::default() };
        let target = target.create_view(&Default::default());
        let mut pass = recording.pass(Pass::Compose, Start::Clear, &[&target], layers.reading_sky());
        pass.set_pipeline(&self.painter.pipelines.stretch);
        pass.draw(0..3, 0..1);
    }
}
