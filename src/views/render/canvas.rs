//! What the passes draw into and read from.

use std::ops::Deref;

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages as Usage;

use super::pipelines::{LIGHT_FORMAT, Pipelines, TEXTURES};
use super::scene::View;
use crate::gpu::{Buffer, Gpu, Pass, PassTimer, Texture};

/// What every layer of the picture is made with.
pub struct Painter {
    pub gpu: Gpu,
    pub pipelines: Pipelines,
    /// The target's.
    pub format: wgpu::TextureFormat,
    pub view: Buffer,
    /// Nothing writes it.
    pub black: Canvas,
    /// For a pipeline that reads no texture.
    pub view_only: wgpu::BindGroup,
    sampler: wgpu::Sampler,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let pipelines = Pipelines::new(gpu, format);
        let view = gpu.buffer("view", size_of::<View>() as u64, wgpu::BufferUsages::UNIFORM);
        let black = Canvas::new(gpu, "black", [1, 1], LIGHT_FORMAT);
        let linear = wgpu::FilterMode::Linear;
        let descriptor = wgpu::SamplerDescriptor {
            label: Some("smooth"),
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        };
        let sampler = gpu.device.create_sampler(&descriptor);
        let view_only = bind(gpu, "view only", &pipelines, &view, &sampler, [&black; TEXTURES]);
        Self { gpu: gpu.clone(), pipelines, format, view, black, view_only, sampler }
    }

    /// A bind group that reads `textures`, in the order of their bindings.
    pub fn reading(&self, label: &str, textures: &[&Canvas]) -> wgpu::BindGroup {
        let textures = std::array::from_fn(|index| textures.get(index).copied().unwrap_or(&self.black));
        bind(&self.gpu, label, &self.pipelines, &self.view, &self.sampler, textures)
    }
}

fn bind(
    gpu: &Gpu,
    label: &str,
    pipelines: &Pipelines,
    view: &wgpu::Buffer,
    sampler: &wgpu::Sampler,
    textures: [&Canvas; TEXTURES],
) -> wgpu::BindGroup {
    let resources =
        [view.as_entire_binding(), Sampler(sampler)].into_iter().chain(textures.map(|canvas| TextureView(canvas)));
    gpu.bind(label, &pipelines.layout, (0..).zip(resources))
}

/// A texture that one pass draws into and another reads.
pub struct Canvas {
    view: wgpu::TextureView,
    texture: Texture,
}

impl Canvas {
    pub fn new(gpu: &Gpu, label: &str, size: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let usage = target_usage(gpu) | Usage::TEXTURE_BINDING;
        let copied = if usage.contains(Usage::COPY_DST) { Usage::COPY_SRC } else { Usage::empty() };
        let texture = gpu.texture(label, size, format, usage | copied);
        let view = texture.create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() });
        Self { view, texture }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }
}

impl Deref for Canvas {
    type Target = wgpu::TextureView;

    fn deref(&self) -> &Self::Target {
        &self.view
    }
}

/// What a target had best allow. A software adapter copies many times faster than it shades, and a GPU does not.
pub fn target_usage(gpu: &Gpu) -> Usage {
    Usage::RENDER_ATTACHMENT | if gpu.is_software() { Usage::COPY_DST } else { Usage::empty() }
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
