//! The UI, which egui-wgpu paints into a texture that is kept from frame to frame.
//!
//! The scene under the UI changes in every frame, and the UI seldom does. So egui-wgpu paints only the regions that have
//! changed, and each frame then lays the tiles that hold anything over the scene, with one fetch a pixel.

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, Rect, TextureId, TexturesDelta};
use egui_wgpu::{RendererOptions, ScreenDescriptor};

use super::damage::TileHashes;
use super::frame::{Frame, Load, Shared};
use super::icon::IconPipelines;
use super::pipelines::COLOR_FORMAT;
use super::region::{Region, unclip};
use super::render_texture::RenderTexture;
use super::{Icon, Overlay};
use crate::gpu::{Buffer, Gpu, Pass};
use crate::platform::contain_panic;

pub struct UiLayer {
    egui: egui_wgpu::Renderer,
    /// The textures that egui has let go. The frame in which it did so may still draw them, so they go in the next.
    retired: Vec<TextureId>,
    /// The UI with premultiplied colours, and a bind group that reads it.
    texture: Option<(RenderTexture, wgpu::BindGroup)>,
    /// What the texture holds. None if all of it must be painted anew.
    painted: Option<TileHashes>,
    /// The parts of the texture that hold anything: left, top, right and bottom, as fractions of its size.
    patches: Buffer,
    patch_count: u32,
    /// How many pixels of the UI have been painted, in all frames together.
    #[cfg(test)]
    pub pixels_painted: u64,
}

impl UiLayer {
    pub fn new(Shared { gpu, pipelines, .. }: &Shared) -> Self {
        // The scene has a dither of its own, and the panels are of one colour.
        let options = RendererOptions { dithering: false, ..Default::default() };
        let mut egui = egui_wgpu::Renderer::new(&gpu.device, COLOR_FORMAT, options);
        egui.callback_resources.insert(IconPipelines(pipelines.icons.clone()));
        Self {
            egui,
            retired: Vec::new(),
            texture: None,
            painted: None,
            patches: gpu.buffer("UI patches", 1 << 16, wgpu::BufferUsages::VERTEX),
            patch_count: 0,
            #[cfg(test)]
            pixels_painted: 0,
        }
    }

    /// Takes in what one pass of egui has done to its textures.
    pub fn update_textures(&mut self, gpu: &Gpu, changes: &mut TexturesDelta) {
        for id in std::mem::replace(&mut self.retired, changes.free.drain().collect()) {
            self.egui.free_texture(&id);
        }
        for (id, deltas) in changes.set.drain() {
            for delta in &deltas {
                self.update_texture(gpu, id, delta);
            }
        }
    }

    pub fn update_texture(&mut self, gpu: &Gpu, id: TextureId, delta: &ImageDelta) {
        if delta.is_whole() {
            // egui-wgpu would only drop the texture that this replaces, which frees nothing in a browser.
            self.egui.free_texture(&id);
        }
        self.egui.update_texture(&gpu.device, &gpu.queue, id, delta);
        // The same triangles may now show other pixels.
        self.painted = None;
    }

    /// Brings the texture up to `overlay`, for a target of `size`.
    pub fn repaint(&mut self, frame: &mut Frame, overlay: &Overlay, size: [u32; 2]) {
        let shared = frame.shared;
        if self.texture.as_ref().is_none_or(|(texture, _)| texture.size() != size) {
            let texture = RenderTexture::new(&shared.gpu, "UI", size, COLOR_FORMAT);
            let bindings = shared.bind("UI", &[&texture]);
            self.texture = Some((texture, bindings));
            self.painted = None;
        }
        let hashes = TileHashes::of(overlay, size);
        let changed = match &self.painted {
            Some(before) => hashes.changed_since(before),
            None => vec![Region::whole(size)],
        };
        if !changed.is_empty() {
            self.paint(frame, overlay, &changed);
            let patches: Vec<[f32; 4]> = hashes.occupied().iter().map(|patch| patch.as_fractions_of(size)).collect();
            shared.gpu.write_growing("UI patches", &mut self.patches, &patches);
            self.patch_count = patches.len() as u32;
        }
        self.painted = Some(hashes);
    }

    /// Has egui-wgpu wipe `regions` of the texture and paint them again.
    fn paint(&mut self, frame: &mut Frame, overlay: &Overlay, regions: &[Region]) {
        let Some((texture, _)) = &self.texture else { return };
        let Shared { gpu, view_only, .. } = frame.shared;
        let screen = ScreenDescriptor { size_in_pixels: texture.size(), pixels_per_point: overlay.pixels_per_point };
        let wipe = ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Clear(Rect::EVERYTHING) };
        let mut jobs = vec![wipe];
        jobs.extend(overlay.primitives.iter().map(|primitive| as_paint_job(primitive, overlay)));
        // egui-wgpu panics here if the device has been lost. The frame's own check of the device then reports that.
        let upload = || self.egui.update_buffers(&gpu.device, &gpu.queue, frame.encoder, &jobs, &screen);
        let Ok(callbacks_commands) = contain_panic(upload) else { return };
        debug_assert!(callbacks_commands.is_empty(), "an icon records no commands of its own");

        // The triangles are uploaded once, and drawn once for each region with their clips cut down to it.
        let clips: Vec<Rect> = jobs.iter().map(|job| job.clip_rect).collect();
        let mut pass = frame.pass(Pass::PiecesAndUi, Load::Keep, &[texture], view_only);
        for region in regions {
            for (job, clip) in jobs.iter_mut().zip(&clips) {
                job.clip_rect = clip.intersect(region.rect() / overlay.pixels_per_point);
            }
            self.egui.render(&mut pass, &jobs, &screen);
        }
        #[cfg(test)]
        for region in regions {
            self.pixels_painted += region.rect().area() as u64;
        }
    }

    /// Lays the UI over what `pass` has drawn, and leaves its scissor whole.
    pub fn draw(&self, shared: &Shared, pass: &mut wgpu::RenderPass) {
        let Some((texture, bindings)) = &self.texture else { return };
        unclip(pass, texture.size());
        pass.set_pipeline(&shared.pipelines.ui);
        pass.set_bind_group(0, bindings, &[]);
        pass.set_vertex_buffer(0, self.patches.slice(..));
        pass.draw(0..4, 0..self.patch_count);
    }
}

/// A primitive as egui-wgpu takes it. An [`Icon`] stays a plain value until now, so that it can be compared.
fn as_paint_job(clipped: &ClippedPrimitive, overlay: &Overlay) -> ClippedPrimitive {
    if let Primitive::Callback(callback) = &clipped.primitive
        && let Some(icon) = callback.callback.downcast_ref::<Icon>()
    {
        let primitive = Primitive::Callback(icon.callback(callback.rect, overlay.in_pixels(callback.rect)));
        return ClippedPrimitive { clip_rect: clipped.clip_rect, primitive };
    }
    clipped.clone()
}
