//! What the passes draw into and read from.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages as Usage;

use super::pipelines::{LIGHT_FORMAT, Pipelines, TEXTURES};
use super::scene::View;
use crate::gpu::{Gpu, Pass, PassTimer};

/// What every layer of the picture is made with.
pub struct Painter {
    pub gpu: Gpu,
    pub pipelines: Pipelines,
    /// The target's.
    pub format: wgpu::TextureFormat,
    pub view: wgpu::Buffer,
    /// Nothing writes it.
    pub black: wgpu::TextureView,
    /// For a pipeline that reads no texture.
    pub view_only: wgpu::BindGroup,
    sampler: wgpu::Sampler,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(gpu, format);
        let view = gpu.buffer("view", size_of::<View>() as u64, wgpu::BufferUsages::UNIFORM);
        let black = canvas(gpu, [1, 1], LIGHT_FORMAT);
        let linear = wgpu::FilterMode::Linear;
        let descriptor = wgpu::SamplerDescriptor { mag_filter: linear, min_filter: linear, ..Default::default() };
        let sampler = gpu.device.create_sampler(&descriptor);
        let view_only = bind(gpu, &pipelines, &view, &sampler, [&black; TEXTURES]);
        Self { gpu: gpu.clone(), pipelines, format, view, black, view_only, sampler }
    }

    /// A bind group that reads `textures`, in the order of their bindings.
    pub fn reading(&self, textures: &[&wgpu::TextureView]) -> wgpu::BindGroup {
        let textures = std::array::from_fn(|index| textures.get(index).copied().unwrap_or(&self.black));
        bind(&self.gpu, &self.pipelines, &self.view, &self.sampler, textures)
    }
}

fn bind(
    gpu: &Gpu,
    pipelines: &Pipelines,
    view: &wgpu::Buffer,
    sampler: &wgpu::Sampler,
    textures: [&wgpu::TextureView; TEXTURES],
) -> wgpu::BindGroup {
    let resources = [view.as_entire_binding(), Sampler(sampler)].into_iter().chain(textures.map(TextureView));
    gpu.bind(&pipelines.layout, (0..).zip(resources))
}

/// A texture that one pass draws into and another reads.
pub fn canvas(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
    let usage = target_usage(gpu) | Usage::TEXTURE_BINDING;
    let copied = if usage.contains(Usage::COPY_DST) { Usage::COPY_SRC } else { Usage::empty() };
    gpu.texture(size, format, usage | copied).create_view(&Default::default())
}

/// What a target had best allow. A software adapter copies many times faster than it shades, and a GPU does not.
pub fn target_usage(gpu: &Gpu) -> Usage {
    Usage::RENDER_ATTACHMENT | if gpu.is_software() { Usage::COPY_DST } else { Usage::empty() }
}

pub fn size_of_canvas(canvas: &wgpu::TextureView) -> [u32; 2] {
    [canvas.texture().width(), canvas.texture().height()]
}

/// What a pass does first with its targets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Clear,
    Keep,
}

/// One frame's commands, as they are being written.
pub struct Recording<'a> {
    pub painter: &'a Painter,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timer: &'a mut PassTimer,
}

impl Recording<'_> {
    /// Begins a pass whose time counts toward `part`.
    pub fn pass(
        &mut self,
        part: Pass,
        start: Start,
        targets: &[&wgpu::TextureView],
        reading: &wgpu::BindGroup,
    ) -> wgpu::RenderPass<'static> {
        let load =
            if start == Start::Clear { wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT) } else { wgpu::LoadOp::Load };
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attach =
            |&view| Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops });
        let mut pass = self.timer.render(self.encoder, part, &targets.iter().map(attach).collect::<Vec<_>>());
        pass.set_bind_group(0, reading, &[]);
        pass
    }
}
