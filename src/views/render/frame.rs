//! What every pass needs: the resources that all of them share, and the frame's commands.
//!
//! All pipelines but the icons' have one layout of bindings: the view, a sampler and four textures. So a pass sets its
//! bind group once, and can then use any pipeline.

use wgpu::BindingResource::{Sampler, TextureView};

use super::pipelines::{LIGHT_FORMAT, Pipelines, TEXTURES};
use super::render_texture::RenderTexture;
use super::view::View;
use crate::gpu::{Buffer, Gpu, Pass, PassTimer};

/// The resources that every layer of the picture shares.
pub struct Shared {
    pub gpu: Gpu,
    pub pipelines: Pipelines,
    /// The format of the target.
    pub format: wgpu::TextureFormat,
    /// The uniform buffer that holds the frame's [`View`].
    pub view: Buffer,
    /// One black texel, which is bound wherever a pass needs no texture.
    pub black: RenderTexture,
    /// The bind group for a pipeline that reads no texture.
    pub view_only: wgpu::BindGroup,
    sampler: wgpu::Sampler,
}

impl Shared {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(gpu, format);
        let view = gpu.buffer("view", size_of::<View>() as u64, wgpu::BufferUsages::UNIFORM);
        let black = RenderTexture::new(gpu, "black", [1, 1], LIGHT_FORMAT);
        let linear = wgpu::FilterMode::Linear;
        let descriptor = wgpu::SamplerDescriptor {
            label: Some("smooth"),
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        };
        let sampler = gpu.device.create_sampler(&descriptor);
        let view_only = bind_group(gpu, "view only", &pipelines, &view, &sampler, [&black; TEXTURES]);
        Self { gpu: gpu.clone(), pipelines, format, view, black, view_only, sampler }
    }

    /// A bind group that reads `textures`, in the order of their bindings.
    pub fn bind(&self, label: &str, textures: &[&RenderTexture]) -> wgpu::BindGroup {
        let textures = std::array::from_fn(|index| textures.get(index).copied().unwrap_or(&self.black));
        bind_group(&self.gpu, label, &self.pipelines, &self.view, &self.sampler, textures)
    }
}

fn bind_group(
    gpu: &Gpu,
    label: &str,
    pipelines: &Pipelines,
    view: &wgpu::Buffer,
    sampler: &wgpu::Sampler,
    textures: [&RenderTexture; TEXTURES],
) -> wgpu::BindGroup {
    let resources =
        [view.as_entire_binding(), Sampler(sampler)].into_iter().chain(textures.map(|texture| TextureView(texture)));
    gpu.bind(label, &pipelines.layout, (0..).zip(resources))
}

/// What a pass does first with its targets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Load {
    Clear,
    Keep,
}

/// One frame's commands, as they are being written.
pub struct Frame<'a> {
    pub shared: &'a Shared,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timer: &'a mut PassTimer,
}

impl Frame<'_> {
    /// Begins a pass, whose time is counted under `timed_as`.
    pub fn pass(
        &mut self,
        timed_as: Pass,
        load: Load,
        targets: &[&wgpu::TextureView],
        bindings: &wgpu::BindGroup,
    ) -> wgpu::RenderPass<'static> {
        let load = if load == Load::Clear { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) } else { wgpu::LoadOp::Load };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attach =
            |&view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
        let mut pass = self.timer.render(self.encoder, timed_as, &targets.iter().map(attach).collect::<Vec<_>>());
        pass.set_bind_group(0, bindings, &[]);
        pass
    }
}
