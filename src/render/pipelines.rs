//! The renderer's shaders and pipelines.

use wgpu::{BlendComponent, BlendFactor, BlendState, TextureFormat, VertexFormat};

use super::{palette, sprite};
use crate::gpu::Gpu;
use crate::gpu::shader::{Shader, compute_pipeline, shader, unsigned_constants};

pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
/// The side of a workgroup that covers pixels.
pub const TILE: u32 = 8;

pub const BEAMS: Shader =
    with_constants(shader!("beams": "common/place", "common/color", "common/shapes", "render/view", "render/beams"));
pub const SPRITES: Shader = with_constants(shader!("sprites": "common/place", "common/color", "common/shapes",
    "render/view", "render/glow", "render/ink", "render/marks", "render/pieces", "render/gates", "render/sprites"));
pub const ICON: Shader = with_constants(shader!("icon": "common/place", "common/color", "common/shapes",
    "render/ink", "render/marks", "render/pieces", "render/gates", "render/icon"));
pub const BLOOM: Shader = with_constants(shader!("bloom": "render/view", "render/bloom"));
pub const COMPOSE: Shader = with_constants(shader!("compose": "common/color", "common/shapes", "render/view",
    "render/glow", "render/sky", "render/table", "render/compose"));
pub const ORBS: Shader = with_constants(shader!("orbs": "common/color", "common/shapes", "render/view", "render/glow",
    "render/orbs"));
pub const VEIL: Shader =
    with_constants(shader!("veil": "common/color", "common/shapes", "render/view", "render/sky", "render/veil"));
pub const BLIT: Shader = shader!("blit": "render/blit");

const fn with_constants(shader: Shader) -> Shader {
    let constants =
        || palette::shader_constants() + &sprite::shader_constants() + &unsigned_constants([("TILE", TILE)]);
    Shader { constants, ..shader }
}

pub struct Pipelines {
    pub beams: wgpu::RenderPipeline,
    pub sprite_glow: wgpu::RenderPipeline,
    pub halve: wgpu::ComputePipeline,
    pub widen: wgpu::ComputePipeline,
    pub compose: wgpu::ComputePipeline,
    pub blit: wgpu::RenderPipeline,
    pub sprite_body: wgpu::RenderPipeline,
    pub orb_glow: wgpu::RenderPipeline,
    pub orb_body: wgpu::RenderPipeline,
    pub icon: wgpu::RenderPipeline,
    pub veil: wgpu::RenderPipeline,
}

impl Pipelines {
    /// `format` is the target's. The shaders encode gamma themselves, so it must not be an sRGB one.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let add = BlendComponent { dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
        let added = (LIGHT_FORMAT, Some(BlendState { color: add, alpha: add }));
        let layered = (format, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
        let (sprites, bloom, orbs) = (SPRITES.compile(gpu), BLOOM.compile(gpu), ORBS.compile(gpu));
        let sprite_inputs = [&[VertexFormat::Uint32x2][..], &[VertexFormat::Uint32]];
        let orb_inputs = [&[VertexFormat::Float32x4, VertexFormat::Float32x4, VertexFormat::Float32x2][..]];
        Self {
            beams: strip(
                gpu,
                &BEAMS.compile(gpu),
                ["beam_vertex", "beam_fragment"],
                &[&[VertexFormat::Uint32x3]],
                added,
            ),
            sprite_glow: strip(gpu, &sprites, ["sprite_vertex", "sprite_glow"], &sprite_inputs, added),
            halve: compute_pipeline(gpu, &bloom, "halve"),
            widen: compute_pipeline(gpu, &bloom, "widen"),
            compose: compute_pipeline(gpu, &COMPOSE.compile(gpu), "compose"),
            blit: strip(gpu, &BLIT.compile(gpu), ["blit_vertex", "blit_fragment"], &[], (format, None)),
            sprite_body: strip(gpu, &sprites, ["sprite_vertex", "sprite_body"], &sprite_inputs, layered),
            orb_glow: strip(gpu, &orbs, ["orb_vertex", "orb_glow"], &orb_inputs, added),
            orb_body: strip(gpu, &orbs, ["orb_vertex", "orb_body"], &orb_inputs, layered),
            veil: strip(gpu, &VEIL.compile(gpu), ["veil_vertex", "veil_fragment"], &[], layered),
            icon: strip(gpu, &ICON.compile(gpu), ["icon_vertex", "icon_fragment"], &[], layered),
        }
    }
}

/// A pipeline that draws triangle strips, with the inputs of an instance listed buffer by buffer.
fn strip(
    gpu: &Gpu,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    inputs: &[&[VertexFormat]],
    (format, blend): (TextureFormat, Option<BlendState>),
) -> wgpu::RenderPipeline {
    let mut shader_location = 0;
    let pack = |formats: &&[VertexFormat]| {
        let (mut attributes, mut offset) = (Vec::new(), 0);
        for &format in *formats {
            attributes.push(wgpu::VertexAttribute { format, offset, shader_location });
            (offset, shader_location) = (offset + format.size(), shader_location + 1);
        }
        (offset, attributes)
    };
    let packed: Vec<_> = inputs.iter().map(pack).collect();
    let step_mode = wgpu::VertexStepMode::Instance;
    let buffers = packed
        .iter()
        .map(|(size, attributes)| Some(wgpu::VertexBufferLayout { array_stride: *size, step_mode, attributes }));
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &buffers.collect::<Vec<_>>(),
        },
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
