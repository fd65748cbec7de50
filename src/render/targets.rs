//! The textures between the passes, and the bind groups over them. They are made again when the size changes.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::TextureUsages as Usage;

use super::pipelines::{LIGHT_FORMAT, Pipelines};
use crate::gpu::Gpu;

/// Bloom halves the picture until it is no taller than this.
const SMALLEST_LEVEL: u32 = 6;

/// One compute dispatch over the pixels of a texture.
pub struct Sweep {
    pub group: wgpu::BindGroup,
    pub size: [u32; 2],
}

pub struct Targets {
    pub size: [u32; 2],
    /// The beams and what the pieces emit, sharp.
    pub emission: wgpu::TextureView,
    pub beams: wgpu::BindGroup,
    pub sprite_glow: wgpu::BindGroup,
    pub halvings: Vec<Sweep>,
    pub widenings: Vec<Sweep>,
    pub compose: Sweep,
    pub blit: wgpu::BindGroup,
    pub sprite_body: wgpu::BindGroup,
    pub orb_glow: wgpu::BindGroup,
    pub orb_body: wgpu::BindGroup,
    pub veil: wgpu::BindGroup,
}

impl Targets {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, view: &wgpu::Buffer, size: [u32; 2]) -> Self {
        let sampled = |size, format, usage| {
            gpu.texture(size, format, usage | Usage::TEXTURE_BINDING).create_view(&Default::default())
        };
        let level = |size| sampled(size, LIGHT_FORMAT, Usage::STORAGE_BINDING);
        let linear = wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        // Most passes bind the view, then the sampler, then textures. `skip` leaves out the view.
        let bind = |layout: wgpu::BindGroupLayout, skip: usize, textures: &[&wgpu::TextureView]| {
            let resources = [view.as_entire_binding(), Sampler(&sampler)].into_iter();
            gpu.bind(&layout, (0..).zip(resources.chain(textures.iter().map(|view| TextureView(view)))).skip(skip))
        };
        let view_only = |pipeline: &wgpu::RenderPipeline| {
            gpu.bind(&pipeline.get_bind_group_layout(0), [(0, view.as_entire_binding())])
        };

        let emission = sampled(size, LIGHT_FORMAT, Usage::RENDER_ATTACHMENT);
        let half = |size: &[u32; 2]| size.map(|side| side.div_ceil(2));
        let sizes = std::iter::successors(Some(half(&size)), |size| (size[1] > SMALLEST_LEVEL).then(|| half(size)));
        let levels: Vec<_> = sizes.map(|size| (level(size), size)).collect();
        let sources = std::iter::once(&emission).chain(levels.iter().map(|(level, _)| level));
        let halving = |(source, (result, size)): (_, &(_, _))| Sweep {
            group: bind(pipelines.halve.get_bind_group_layout(0), 1, &[source, result]),
            size: *size,
        };
        let halvings = sources.zip(&levels).map(halving).collect();

        // The sum starts from a texture that nothing writes, which is black.
        let mut bloom = level([1, 1]);
        let mut widenings = Vec::new();
        for (same_size, size) in levels.iter().rev() {
            let result = level(*size);
            let group = bind(pipelines.widen.get_bind_group_layout(0), 0, &[&bloom, &result, same_size]);
            widenings.push(Sweep { group, size: *size });
            bloom = result;
        }

        let backdrop = sampled(size, wgpu::TextureFormat::Rgba8Unorm, Usage::STORAGE_BINDING);
        let compose = bind(pipelines.compose.get_bind_group_layout(0), 0, &[&emission, &bloom, &backdrop]);
        Self {
            size,
            beams: view_only(&pipelines.beams),
            sprite_glow: view_only(&pipelines.sprite_glow),
            halvings,
            widenings,
            compose: Sweep { group: compose, size },
            blit: gpu.bind(&pipelines.blit.get_bind_group_layout(0), [(0, TextureView(&backdrop))]),
            sprite_body: bind(pipelines.sprite_body.get_bind_group_layout(0), 0, &[&emission, &bloom]),
            orb_glow: view_only(&pipelines.orb_glow),
            orb_body: gpu.bind(
                &pipelines.orb_body.get_bind_group_layout(0),
                [(0, view.as_entire_binding()), (1, Sampler(&sampler)), (3, TextureView(&bloom))],
            ),
            veil: view_only(&pipelines.veil),
            emission,
        }
    }
}
