//! A texture that one pass draws into and another reads.

use std::ops::Deref;

use wgpu::TextureUsages as Usage;

use crate::gpu::{Gpu, Texture};

pub struct RenderTexture {
    view: wgpu::TextureView,
    texture: Texture,
}

impl RenderTexture {
    pub fn new(gpu: &Gpu, label: &str, size: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let usage = target_usage(gpu) | Usage::TEXTURE_BINDING;
        // Where a target can be copied into, the sky is copied from its texture.
        let copied = if usage.contains(Usage::COPY_DST) { Usage::COPY_SRC } else { Usage::empty() };
        let texture = gpu.texture(label, size, format, usage | copied);
        let view = texture.create_view(&wgpu::TextureViewDescriptor { label: Some(label), ..Default::default() });
        Self { view, texture }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }
}

impl Deref for RenderTexture {
    type Target = wgpu::TextureView;

    fn deref(&self) -> &Self::Target {
        &self.view
    }
}

/// The usage to ask of a target. A software adapter copies many times faster than it shades, and a GPU does not.
pub fn target_usage(gpu: &Gpu) -> Usage {
    Usage::RENDER_ATTACHMENT | if gpu.is_software() { Usage::COPY_DST } else { Usage::empty() }
}
