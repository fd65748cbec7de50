//! The renderer's shaders and pipelines. All have vertex and fragment stages only, and keep within WebGL2's limits.

use wgpu::{BlendComponent, BlendFactor, BlendState, RenderPipeline, TextureFormat, VertexFormat};

use super::orb::ORB_AURA;
use super::regions::{RIM, RIM_CORNER, RIM_LIGHT_REACH};
use super::sky::{STAR_ROWS, STAR_SPACING};
use super::sprite::{ByFamily, family_of};
use super::{palette, sprite};
use crate::gpu::Gpu;
use crate::gpu::shader::{Compiled, Overrides, Shader, shader, unsigned_constants};
use crate::rules::optics::Kind;

/// The format of linear light, which may be far brighter than the screen.
pub const LIGHT_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// Every pipeline binds the view, a sampler, and so many textures.
pub const TEXTURES: usize = 4;

pub const SKY: Shader =
    with_constants(shader!("sky": "common/shapes", "common/color", "render/view", "render/air", "render/sky"));
pub const BOARD: Shader = with_constants(shader!("board": "common/pose", "common/shapes", "common/color",
    "render/view", "render/table", "render/paint", "render/marks", "render/pieces", "render/gates", "render/machines",
    "render/tokens", "render/sprites"));
pub const BEAMS: Shader =
    with_constants(shader!("beams": "common/pose", "common/shapes", "common/color", "render/view", "render/beams"));
pub const ORBS: Shader = with_constants(shader!("orbs": "common/shapes", "common/color", "render/view", "render/orbs"));
pub const BLOOM: Shader = shader!("bloom": "render/view", "render/bloom");
pub const COMPOSE: Shader =
    with_constants(shader!("compose": "common/shapes", "common/color", "render/view", "render/compose"));
pub const COPY: Shader = shader!("copy": "render/view", "render/copy");
pub const ICON: Shader = with_constants(shader!("icon": "common/pose", "common/shapes", "common/color",
    "render/paint", "render/marks", "render/pieces", "render/gates", "render/machines", "render/icon"));

/// Gives a shader the constants that it shares with the Rust here, so that each is written once.
const fn with_constants(shader: Shader) -> Shader {
    let constants = || {
        let lengths = [
            ("RIM", RIM),
            ("RIM_CORNER", RIM_CORNER),
            ("RIM_LIGHT_REACH", RIM_LIGHT_REACH),
            ("ORB_AURA", ORB_AURA),
            ("STAR_SPACING", STAR_SPACING),
        ];
        let lengths = lengths.map(|(name, value)| format!("const {name} = {value:?};\n")).concat();
        let counts = unsigned_constants([("STAR_ROWS", STAR_ROWS)]);
        [palette::shader_constants(), sprite::shader_constants(), lengths, counts].concat()
    };
    Shader { constants, ..shader }
}

pub struct Pipelines {
    pub layout: wgpu::BindGroupLayout,
    pub air: RenderPipeline,
    /// These are indexed by whether there are stars, and then by whether there is land.
    pub sky: [[RenderPipeline; 2]; 2],
    pub stars: RenderPipeline,
    pub table: RenderPipeline,
    /// It paints the bare table in the cells that pieces have left.
    pub vacated: RenderPipeline,
    pub sprites: ByFamily<RenderPipeline>,
    /// It paints the pieces of a board that is zoomed far out.
    pub tokens: RenderPipeline,
    pub piece_emission: RenderPipeline,
    /// These are indexed by whether the beams have patterns.
    pub beams: [RenderPipeline; 2],
    pub dark_beams: RenderPipeline,
    pub rim_light: RenderPipeline,
    pub orb_emission: RenderPipeline,
    pub downsample: RenderPipeline,
    pub upsample: RenderPipeline,
    /// These compose the rings of the picture, from the field outward.
    pub rings: [RenderPipeline; 4],
    pub orb_body: RenderPipeline,
    pub stretch: RenderPipeline,
    pub veil: RenderPipeline,
    /// It lays the finished UI over the scene.
    pub ui: RenderPipeline,
    /// They draw within egui-wgpu's pass, into the UI's own texture.
    pub icons: ByFamily<RenderPipeline>,
}

type Target = (TextureFormat, Option<BlendState>);

/// Builds pipelines from the entry points of one shader.
#[derive(Clone, Copy)]
struct PipelineBuilder<'a> {
    gpu: &'a Gpu,
    layout: &'a wgpu::PipelineLayout,
    shader: &'a Compiled,
    /// The attributes of an instance, buffer by buffer. Each instance is one strip of triangles.
    inputs: &'a [&'a [VertexFormat]],
    vertex_overrides: Overrides<'a>,
    fragment_overrides: Overrides<'a>,
}

impl Pipelines {
    /// `format` is the target's. The shaders encode gamma themselves, so it must not be an sRGB one.
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let layout = shared_layout(gpu);
        let [pipeline_layout, no_bindings] =
            [("view and textures", &[Some(&layout)][..]), ("no bindings", &[])].map(|(label, groups)| {
                let descriptor = wgpu::PipelineLayoutDescriptor {
                    label: Some(label),
                    bind_group_layouts: groups,
                    immediate_size: 0,
                };
                gpu.device.create_pipeline_layout(&descriptor)
            });
        let shaders = [SKY, BOARD, BEAMS, ORBS, BLOOM, COMPOSE, COPY, ICON].map(|shader| shader.compile(gpu));
        let [sky, board, beams, orbs, bloom, compose, copy, icon] = shaders.each_ref().map(|shader| PipelineBuilder {
            gpu,
            layout: &pipeline_layout,
            shader,
            inputs: &[],
            vertex_overrides: &[],
            fragment_overrides: &[],
        });

        let adding = |src_factor| {
            let add = BlendComponent { src_factor, dst_factor: BlendFactor::One, ..BlendComponent::REPLACE };
            [(LIGHT_FORMAT, Some(BlendState { color: add, alpha: add }))]
        };
        // The emission's alpha is how much of a beam a piece hides.
        let (added, added_unless_hidden) = (adding(BlendFactor::One), adding(BlendFactor::OneMinusDstAlpha));
        let layered = [(format, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING))];
        let [light, color, finished] = [LIGHT_FORMAT, COLOR_FORMAT, format].map(|format| [(format, None)]);

        let (sprite, glow) = (&[VertexFormat::Uint32x2][..], &[VertexFormat::Uint32][..]);
        let orb = [VertexFormat::Float32x4, VertexFormat::Float32x4, VertexFormat::Float32x2];
        let (beams, orbs) = (
            PipelineBuilder { inputs: &[&[VertexFormat::Uint32x3]], ..beams },
            PipelineBuilder { inputs: &[&orb], ..orbs },
        );
        let sky_with = |vertex, has_stars: bool, has_land: bool| {
            let overrides = &[("HAS_STARS", has_stars.into()), ("HAS_LAND", has_land.into())];
            PipelineBuilder { fragment_overrides: overrides, ..sky }.build(vertex, "sky_fragment", &finished)
        };
        // A family's pipelines are told its kinds as a set of bits, and are compiled with only their code.
        let families: ByFamily<_> = std::array::from_fn(|family| {
            let kinds = Kind::ALL.into_iter().filter(|&kind| family_of(kind) == family);
            [("FAMILY", kinds.map(|kind| f64::from(1 << kind as u32)).sum())]
        });
        Self {
            air: sky.build("full_screen_vertex", "air_fragment", &light),
            sky: [false, true].map(|stars| [false, true].map(|land| sky_with("full_screen_vertex", stars, land))),
            stars: sky_with("star_vertex", true, false),
            table: board.build("full_screen_vertex", "table_fragment", &color),
            vacated: PipelineBuilder { inputs: &[sprite; 2], ..board }.build(
                "vacated_vertex",
                "table_fragment",
                &color,
            ),
            sprites: families.each_ref().map(|overrides| {
                let builder = PipelineBuilder {
                    inputs: &[sprite, glow, sprite, glow],
                    vertex_overrides: overrides,
                    fragment_overrides: overrides,
                    ..board
                };
                builder.build("sprite_vertex", "sprite_fragment", &[color[0], light[0]])
            }),
            tokens: PipelineBuilder { inputs: &[sprite, glow, sprite, glow], ..board }.build(
                "sprite_vertex",
                "token_fragment",
                &[color[0], light[0]],
            ),
            piece_emission: PipelineBuilder { inputs: &[sprite], ..board }.build(
                "piece_emission_vertex",
                "piece_emission_fragment",
                &light,
            ),
            beams: [0.0, 1.0].map(|has_patterns| {
                let builder = PipelineBuilder { fragment_overrides: &[("HAS_PATTERNS", has_patterns)], ..beams };
                builder.build("beam_vertex", "beam_fragment", &added_unless_hidden)
            }),
            dark_beams: beams.build("dark_beam_vertex", "dark_beam_fragment", &added_unless_hidden),
            rim_light: board.build("full_screen_vertex", "rim_light_fragment", &added),
            orb_emission: orbs.build("orb_emission_vertex", "orb_emission_fragment", &added),
            downsample: bloom.build("downsample_vertex", "downsample_fragment", &light),
            upsample: bloom.build("upsample_vertex", "upsample_fragment", &light),
            rings: ["field_fragment", "lit_fragment", "haze_fragment", "bare_sky_fragment"]
                .map(|fragment| compose.build("ring_vertex", fragment, &finished)),
            orb_body: orbs.build("orb_body_vertex", "orb_body_fragment", &layered),
            stretch: copy.build("full_screen_vertex", "stretch_fragment", &finished),
            veil: copy.build("full_screen_vertex", "veil_fragment", &layered),
            ui: PipelineBuilder { inputs: &[&[VertexFormat::Float32x4]], ..copy }.build(
                "ui_vertex",
                "ui_fragment",
                &layered,
            ),
            icons: families.each_ref().map(|overrides| {
                let builder = PipelineBuilder { layout: &no_bindings, fragment_overrides: overrides, ..icon };
                builder.build("icon_vertex", "icon_fragment", &[(COLOR_FORMAT, layered[0].1)])
            }),
            layout,
        }
    }
}

fn shared_layout(gpu: &Gpu) -> wgpu::BindGroupLayout {
    let view = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let types =
        [view, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)].into_iter().chain([texture; TEXTURES]);
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries =
        (0..).zip(types).map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None });
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("view and textures"),
        entries: &entries.collect::<Vec<_>>(),
    })
}

impl PipelineBuilder<'_> {
    fn build(self, vertex: &str, fragment: &str, targets: &[Target]) -> RenderPipeline {
        // Each buffer's attributes lie end to end, and the locations run on from one buffer to the next.
        let mut shader_location = 0;
        let pack = |formats: &&[VertexFormat]| {
            let (mut attributes, mut offset) = (Vec::new(), 0);
            for &format in *formats {
                attributes.push(wgpu::VertexAttribute { format, offset, shader_location });
                offset += format.size();
                shader_location += 1;
            }
            (offset, attributes)
        };
        let packed: Vec<_> = self.inputs.iter().map(pack).collect();
        let (step_mode, topology) = (wgpu::VertexStepMode::Instance, wgpu::PrimitiveTopology::TriangleStrip);
        let buffers = packed
            .iter()
            .map(|(size, attributes)| Some(wgpu::VertexBufferLayout { array_stride: *size, step_mode, attributes }));
        let write_mask = wgpu::ColorWrites::ALL;
        let targets = targets.iter().map(|&(format, blend)| Some(wgpu::ColorTargetState { format, blend, write_mask }));
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader.module,
                entry_point: Some(vertex),
                compilation_options: self.shader.options(vertex, self.vertex_overrides),
                buffers: &buffers.collect::<Vec<_>>(),
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.shader.module,
                entry_point: Some(fragment),
                compilation_options: self.shader.options(fragment, self.fragment_overrides),
                targets: &targets.collect::<Vec<_>>(),
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
