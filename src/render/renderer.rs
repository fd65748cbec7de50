//! The passes of one frame, in order. The window and `solstice render` both draw with this.

use std::sync::Arc;

use super::icon::IconPipeline;
use super::orb::MOST_ORBS;
use super::pipelines::{Pipelines, TILE};
use super::scene::View;
use super::sprite::sprites;
use super::targets::{Sweep, Targets};
use super::{Orb, Scene};
use crate::board::MAX_PIECES;
use crate::gpu::{Gpu, GpuError, LightBuffers, Pass, PassTimer};

/// What egui paints over the scene.
pub struct Overlay {
    primitives: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
}

pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    view: wgpu::Buffer,
    sprites: wgpu::Buffer,
    orbs: wgpu::Buffer,
    /// The scene whose sprites are in the buffer.
    uploaded: Option<Scene>,
    targets: Option<Targets>,
    egui: egui_wgpu::Renderer,
    /// egui's textures that the last frame used for the last time.
    retired: Vec<egui::TextureId>,
}

impl Renderer {
    /// `format` is the target's, and must not be an sRGB one.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, GpuError> {
        let pipelines = Pipelines::new(gpu, format);
        let mut egui = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
        egui.callback_resources.insert(IconPipeline(pipelines.icon.clone()));
        let view = gpu.buffer("view", size_of::<View>() as u64, wgpu::BufferUsages::UNIFORM);
        let sprites = gpu.buffer("sprites", (MAX_PIECES * size_of::<[u32; 2]>()) as u64, wgpu::BufferUsages::VERTEX);
        let orbs = gpu.buffer("orbs", (MOST_ORBS * size_of::<Orb>()) as u64, wgpu::BufferUsages::VERTEX);
        gpu.check()?;
        Ok(Self {
            gpu: gpu.clone(),
            pipelines,
            view,
            sprites,
            orbs,
            uploaded: None,
            targets: None,
            egui,
            retired: Vec::new(),
        })
    }

    /// For a context that another renderer has drawn before: egui sends only the changes to its font texture.
    pub fn adopt_fonts(&mut self, context: &egui::Context) {
        let whole = egui::epaint::ImageDelta::full(context.fonts(|fonts| fonts.image()), egui::TextureOptions::LINEAR);
        self.egui.update_texture(&self.gpu.device, &self.gpu.queue, egui::TextureId::default(), &whole);
    }

    /// Takes in one pass of egui. Every pass must come here, drawn or not, since each may change the font texture.
    pub fn prepare(&mut self, context: &egui::Context, output: &mut egui::FullOutput) -> Overlay {
        for id in self.retired.drain(..) {
            self.egui.free_texture(&id);
        }
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.egui.update_texture(&self.gpu.device, &self.gpu.queue, id, &delta);
            }
        }
        self.retired.extend(output.textures_delta.free.drain());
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
        let size = [target.width(), target.height()];
        self.upload(scene, View::new(scene, size, overlay.pixels_per_point));
        let orbs: Vec<Orb> =
            scene.orbs.iter().take(MOST_ORBS).map(|orb| orb.scaled(overlay.pixels_per_point)).collect();
        self.gpu.write(&self.orbs, 0, &orbs);
        let Self { gpu, pipelines, .. } = self;
        let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point: overlay.pixels_per_point };
        // Icons prepare nothing, so there are no further command buffers to submit.
        self.egui.update_buffers(&gpu.device, &gpu.queue, encoder, &overlay.primitives, &screen);
        self.targets.take_if(|targets| targets.size != size);
        let targets = self.targets.get_or_insert_with(|| Targets::new(gpu, pipelines, &self.view, size));
        let draw_sprites = |pass: &mut wgpu::RenderPass, pipeline, group: &wgpu::BindGroup| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.set_vertex_buffer(0, self.sprites.slice(..));
            pass.set_vertex_buffer(1, light.glows);
            pass.draw(0..4, 0..scene.layout.elements.len() as u32);
        };
        let draw_orbs = |pass: &mut wgpu::RenderPass, pipeline, group: &wgpu::BindGroup| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.set_vertex_buffer(0, self.orbs.slice(..));
            pass.draw(0..4, 0..orbs.len() as u32);
        };

        let mut pass = timer.render(encoder, Pass::Beams, &targets.emission);
        pass.set_pipeline(&pipelines.beams);
        pass.set_bind_group(0, &targets.beams, &[]);
        pass.set_vertex_buffer(0, light.segments);
        pass.draw_indirect(light.draw, 0);
        draw_sprites(&mut pass, &pipelines.sprite_glow, &targets.sprite_glow);
        draw_orbs(&mut pass, &pipelines.orb_glow, &targets.orb_glow);
        drop(pass);

        let mut pass = timer.compute(encoder, Pass::Bloom);
        sweep(&mut pass, &pipelines.halve, &targets.halvings);
        sweep(&mut pass, &pipelines.widen, &targets.widenings);
        drop(pass);
        sweep(&mut timer.compute(encoder, Pass::Compose), &pipelines.compose, std::slice::from_ref(&targets.compose));

        let mut pass = timer.render(encoder, Pass::Pieces, &target.create_view(&Default::default()));
        pass.set_pipeline(&pipelines.blit);
        pass.set_bind_group(0, &targets.blit, &[]);
        pass.draw(0..3, 0..1);
        draw_sprites(&mut pass, &pipelines.sprite_body, &targets.sprite_body);
        draw_orbs(&mut pass, &pipelines.orb_body, &targets.orb_body);
        self.egui.render(&mut pass, &overlay.primitives, &screen);
        if scene.veil > 0.0 {
            // egui leaves the scissor whole, but an icon's viewport may still be set.
            pass.set_viewport(0.0, 0.0, size[0] as f32, size[1] as f32, 0.0, 1.0);
            pass.set_pipeline(&pipelines.veil);
            pass.set_bind_group(0, &targets.veil, &[]);
            pass.draw(0..3, 0..1);
        }
    }

    fn upload(&mut self, scene: &Scene, view: View) {
        self.gpu.write(&self.view, 0, &[view]);
        let key = |scene: &Scene| (Arc::as_ptr(&scene.layout), scene.case, scene.fixed_count, scene.lifted);
        if !self.uploaded.as_ref().is_some_and(|last| key(last) == key(scene) && last.ghosts == scene.ghosts) {
            self.gpu.write(&self.sprites, 0, &sprites(scene));
            self.uploaded = Some(scene.clone());
        }
    }
}

fn sweep(pass: &mut wgpu::ComputePass, pipeline: &wgpu::ComputePipeline, sweeps: &[Sweep]) {
    pass.set_pipeline(pipeline);
    for Sweep { group, size: [width, height] } in sweeps {
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(width.div_ceil(TILE), height.div_ceil(TILE), 1);
    }
}
