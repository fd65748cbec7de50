//! One frame: the scene, at its own scale, and the UI over it. The window and `solstice render` both draw with this.

use super::Scene;
use super::canvas::{Canvas, Painter, Recording, Start};
use super::layers::{Layers, Part};
use super::overlay::Overlay;
use super::ui_layer::UiLayer;
use crate::gpu::{Gpu, GpuError, LightBuffers, Pass, PassTimer};

pub struct Renderer {
    painter: Painter,
    /// The layers for the target's own size. They and the small ones are each made when first needed and then kept,
    /// since the automatic scale goes from one to the other whenever the camera starts or stops.
    full: Option<Layers>,
    small: Option<SmallScene>,
    /// The share of the target's width and height at which the scene is drawn. The UI always has all.
    pub scale: f32,
    ui: UiLayer,
}

/// The scene as it is drawn smaller than the picture.
struct SmallScene {
    layers: Layers,
    canvas: Canvas,
    reading: wgpu::BindGroup,
    /// The size of the picture that it stands for.
    stands_for: [u32; 2],
}

impl SmallScene {
    /// The one in `kept`, unless that has the wrong size.
    fn reuse<'a>(kept: &'a mut Option<Self>, painter: &Painter, picture: [u32; 2], scale: f32) -> &'a mut Self {
        let size = picture.map(|side| ((side as f32 * scale).round() as u32).max(1));
        kept.take_if(|small| (small.layers.size, small.stands_for) != (size, picture));
        kept.get_or_insert_with(|| {
            let canvas = Canvas::new(&painter.gpu, "small scene", size, painter.format);
            let reading = painter.reading("small scene", &[&canvas]);
            Self { layers: Layers::new(painter, size), canvas, reading, stands_for: picture }
        })
    }

    /// `pixels_per_point` is that of the full picture.
    fn draw(&mut self, recording: &mut Recording, scene: &Scene, pixels_per_point: f32, light: &LightBuffers) {
        let pixels_per_point = pixels_per_point * self.layers.size[1] as f32 / self.stands_for[1] as f32;
        self.layers.draw(recording, &self.canvas, (scene, pixels_per_point), light, None);
    }
}

impl Renderer {
    /// `format` is the target's, and must not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, GpuError> {
        let painter = Painter::new(gpu, format);
        let ui = UiLayer::new(&painter);
        gpu.check()?;
        Ok(Self { painter, full: None, small: None, scale: 1.0, ui })
    }

    /// For a context that another renderer has drawn before: egui sends only the changes to its font texture.
    pub fn adopt_fonts(&mut self, context: &egui::Context) {
        let whole = egui::epaint::ImageDelta::full(context.fonts(|fonts| fonts.image()), egui::TextureOptions::LINEAR);
        self.ui.update_texture(&self.painter.gpu, egui::TextureId::default(), &whole);
    }

    /// Takes in one pass of egui. Every pass must come here, drawn or not, since each may change egui's textures.
    pub fn prepare(&mut self, context: &egui::Context, output: &mut egui::FullOutput) -> Overlay {
        self.ui.update_textures(&self.painter.gpu, &mut output.textures_delta);
        let pixels_per_point = output.pixels_per_point;
        Overlay {
            primitives: context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point),
            pixels_per_point,
        }
    }

    /// How many pixels of the UI have been painted, in all frames together.
    #[cfg(test)]
    pub fn ui_pixels_painted(&self) -> u64 {
        self.ui.pixels_painted
    }

    /// Lets go of all that is kept of the scene, so that the next frame paints it anew.
    #[cfg(test)]
    pub fn forget_the_scene(&mut self) {
        (self.full, self.small) = (None, None);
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
        self.full.take_if(|layers| layers.size != size);
        self.small.take_if(|small| small.stands_for != size);
        let (mut recording, target) = (Recording { painter, encoder, timer }, view_of(target));
        self.ui.repaint(&mut recording, overlay, size);

        let (layers, mut pass) = if self.scale < 1.0 {
            let small = SmallScene::reuse(&mut self.small, painter, size, self.scale);
            small.draw(&mut recording, scene, overlay.pixels_per_point, light);
            let mut pass = recording.pass(Pass::PiecesAndUi, Start::Clear, &[&target], &small.reading);
            pass.set_pipeline(&painter.pipelines.stretch);
            pass.draw(0..3, 0..1);
            (&small.layers, pass)
        } else {
            let layers = self.full.get_or_insert_with(|| Layers::new(painter, size));
            let mut pass = layers.draw(&mut recording, &target, (scene, overlay.pixels_per_point), light, None);
            if recording.timer.is_running() {
                // Only whole passes can be timed.
                drop(pass);
                pass = recording.pass(Pass::PiecesAndUi, Start::Keep, &[&target], &painter.view_only);
            }
            (&*layers, pass)
        };
        self.ui.draw(painter, &mut pass);
        layers.draw_veil(painter, &mut pass, scene);
    }

    /// Draws a picture of `size` small, out of sight, for the sake of its bloom. See [`Self::draw_part`].
    pub(super) fn draw_overview(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (size, scale): ([u32; 2], f32),
        (scene, overlay): (&Scene, &Overlay),
        light: &LightBuffers,
    ) {
        let mut recording = Recording { painter: &self.painter, encoder, timer: &mut PassTimer::default() };
        let small = SmallScene::reuse(&mut self.small, &self.painter, size, scale);
        small.draw(&mut recording, scene, overlay.pixels_per_point, light);
    }

    /// Draws the part of a picture that starts at `corner` and is as large as `target`. Bloom comes from far outside any
    /// part, so it is taken from the overview, which must have been drawn in an earlier submission.
    pub(super) fn draw_part(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (target, corner): (&wgpu::Texture, [u32; 2]),
        (scene, overlay): (&Scene, &Overlay),
        light: &LightBuffers,
    ) {
        let Some(overview) = &self.small else { return };
        let (painter, size) = (&self.painter, [target.width(), target.height()]);
        let mut recording = Recording { painter, encoder, timer: &mut PassTimer::default() };
        self.ui.repaint(&mut recording, &overlay.moved(-egui::vec2(corner[0] as f32, corner[1] as f32)), size);
        let layers = self.full.get_or_insert_with(|| Layers::new(painter, size));
        let part = Part { corner, picture: overview.stands_for, overview: &overview.layers };
        let frame = (scene, overlay.pixels_per_point);
        let mut pass = layers.draw(&mut recording, &view_of(target), frame, light, Some(part));
        self.ui.draw(painter, &mut pass);
        layers.draw_veil(painter, &mut pass, scene);
    }

    /// The least that showing a picture can cost: one pass that copies the sky of the last frame to all of `target`.
    pub fn draw_plainly(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        let Some(layers) = &self.full else { return };
        let mut recording = Recording { painter: &self.painter, encoder, timer: &mut PassTimer::default() };
        let mut pass = recording.pass(Pass::Compose, Start::Clear, &[&view_of(target)], layers.reading_sky());
        pass.set_pipeline(&self.painter.pipelines.stretch);
        pass.draw(0..3, 0..1);
    }
}

fn view_of(target: &wgpu::Texture) -> wgpu::TextureView {
    target.create_view(&wgpu::TextureViewDescriptor { label: Some("target"), ..Default::default() })
}
