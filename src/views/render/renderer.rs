//! One frame: the scene, at its own scale, and the UI over it. The window and `solstice render` both draw with this.

use super::Scene;
use super::frame::{Frame, Load, Shared};
use super::layers::{Layers, PicturePart};
use super::overlay::Overlay;
use super::render_texture::RenderTexture;
use super::ui_layer::UiLayer;
use crate::gpu::{Gpu, GpuError, LightBuffers, Pass, PassTimer};

pub struct Renderer {
    shared: Shared,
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
    texture: RenderTexture,
    bindings: wgpu::BindGroup,
    /// The size of the picture that it stands for.
    stands_for: [u32; 2],
}

impl SmallScene {
    /// Returns the small scene in `kept`, which is made anew if there is none of the right size.
    fn reuse<'a>(kept: &'a mut Option<Self>, shared: &Shared, picture: [u32; 2], scale: f32) -> &'a mut Self {
        let size = picture.map(|side| ((side as f32 * scale).round() as u32).max(1));
        if kept.as_ref().is_some_and(|small| small.layers.size != size || small.stands_for != picture) {
            *kept = None;
        }
        kept.get_or_insert_with(|| {
            let texture = RenderTexture::new(&shared.gpu, "small scene", size, shared.format);
            let bindings = shared.bind("small scene", &[&texture]);
            Self { layers: Layers::new(shared, size), texture, bindings, stands_for: picture }
        })
    }

    /// `pixels_per_point` is that of the full picture.
    fn draw(&mut self, frame: &mut Frame, scene: &Scene, pixels_per_point: f32, light: &LightBuffers) {
        let pixels_per_point = pixels_per_point * self.layers.size[1] as f32 / self.stands_for[1] as f32;
        self.layers.draw(frame, &self.texture, (scene, pixels_per_point), light, None);
    }
}

impl Renderer {
    /// `format` is the target's, and must not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, GpuError> {
        let shared = Shared::new(gpu, format);
        let ui = UiLayer::new(&shared);
        gpu.check()?;
        Ok(Self { shared, full: None, small: None, scale: 1.0, ui })
    }

    /// Takes over a context that another renderer has drawn before. egui would send only the changes to its fonts.
    pub fn adopt_fonts(&mut self, context: &egui::Context) {
        let whole = egui::epaint::ImageDelta::full(context.fonts(|fonts| fonts.image()), egui::TextureOptions::LINEAR);
        self.ui.update_texture(&self.shared.gpu, egui::TextureId::default(), &whole);
    }

    /// Takes in one pass of egui. Every pass must come here, drawn or not, since each may change egui's textures.
    pub fn prepare(&mut self, context: &egui::Context, output: &mut egui::FullOutput) -> Overlay {
        self.ui.update_textures(&self.shared.gpu, &mut output.textures_delta);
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
        self.full = None;
        self.small = None;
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
        let (shared, size) = (&self.shared, [target.width(), target.height()]);
        // Layers that were made for another size of target are of no more use.
        if self.full.as_ref().is_some_and(|layers| layers.size != size) {
            self.full = None;
        }
        if self.small.as_ref().is_some_and(|small| small.stands_for != size) {
            self.small = None;
        }
        let mut frame = Frame { shared, encoder, timer };
        let target = view_of(target);
        self.ui.repaint(&mut frame, overlay, size);

        let (layers, mut pass) = if self.scale < 1.0 {
            let small = SmallScene::reuse(&mut self.small, shared, size, self.scale);
            small.draw(&mut frame, scene, overlay.pixels_per_point, light);
            let mut pass = frame.pass(Pass::PiecesAndUi, Load::Clear, &[&target], &small.bindings);
            pass.set_pipeline(&shared.pipelines.stretch);
            pass.draw(0..3, 0..1);
            (&small.layers, pass)
        } else {
            let layers = self.full.get_or_insert_with(|| Layers::new(shared, size));
            let mut pass = layers.draw(&mut frame, &target, (scene, overlay.pixels_per_point), light, None);
            if frame.timer.is_running() {
                // Only whole passes can be timed.
                drop(pass);
                pass = frame.pass(Pass::PiecesAndUi, Load::Keep, &[&target], &shared.view_only);
            }
            (&*layers, pass)
        };
        self.ui.draw(shared, &mut pass);
        layers.draw_veil(shared, &mut pass, scene);
    }

    /// Draws a picture of `size` small, out of sight, for the sake of its bloom. See [`Self::draw_part`].
    pub(super) fn draw_overview(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (size, scale): ([u32; 2], f32),
        (scene, overlay): (&Scene, &Overlay),
        light: &LightBuffers,
    ) {
        let mut frame = Frame { shared: &self.shared, encoder, timer: &mut PassTimer::default() };
        let small = SmallScene::reuse(&mut self.small, &self.shared, size, scale);
        small.draw(&mut frame, scene, overlay.pixels_per_point, light);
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
        let (shared, size) = (&self.shared, [target.width(), target.height()]);
        let mut frame = Frame { shared, encoder, timer: &mut PassTimer::default() };
        self.ui.repaint(&mut frame, &overlay.moved(-egui::vec2(corner[0] as f32, corner[1] as f32)), size);
        let layers = self.full.get_or_insert_with(|| Layers::new(shared, size));
        let part = PicturePart { corner, picture: overview.stands_for, overview: &overview.layers };
        let mut pass = layers.draw(&mut frame, &view_of(target), (scene, overlay.pixels_per_point), light, Some(part));
        self.ui.draw(shared, &mut pass);
        layers.draw_veil(shared, &mut pass, scene);
    }

    /// The least that showing a picture can cost: one pass that copies the sky of the last frame to all of `target`.
    pub fn draw_plainly(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        let Some(layers) = &self.full else { return };
        let mut frame = Frame { shared: &self.shared, encoder, timer: &mut PassTimer::default() };
        let mut pass = frame.pass(Pass::Compose, Load::Clear, &[&view_of(target)], layers.sky_bindings());
        pass.set_pipeline(&self.shared.pipelines.stretch);
        pass.draw(0..3, 0..1);
    }
}

fn view_of(target: &wgpu::Texture) -> wgpu::TextureView {
    target.create_view(&wgpu::TextureViewDescriptor { label: Some("target"), ..Default::default() })
}
