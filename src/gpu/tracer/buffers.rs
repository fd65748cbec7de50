//! The tracer's pipelines, and the memory that a board of some size needs.

use wgpu::BufferUsages as Usage;

use crate::gpu::records::{self, Element, Gate, MOST_FEEDS_A_WIRE, Params, Report, Segment};
use crate::gpu::shader::{CONDUCTORS, Shader, WIDE_GROUP, compute_pipeline, shader};
use crate::gpu::{Buffer, Gpu, GpuError};
use crate::rules::board::Size;
use crate::rules::optics::{Dir, LANES};
use crate::rules::trace::bands::Shear;
use crate::rules::trace::{Layout, Limits};

pub const FILL_BANDS: Shader = shader!("fill bands": "common/place", "common/optic", "common/element", "trace/board", "trace/bands", "trace/fill_bands");
pub const CAST: Shader =
    shader!("cast": "common/place", "common/optic", "common/element", "trace/board", "trace/bands", "trace/cast");
pub const FLOOD: Shader = shader!("flood": "common/place", "common/optic", "common/optics", "common/element",
    "common/rounds", "trace/board", "trace/state", "trace/flood", "trace/wiring", "trace/settle", "trace/judge", "trace/item",
    "trace/wide", "trace/plan", "trace/conduct");

/// A colour of four bits and a hit of 16 for each of an element's 24 × 32 slots.
const RAY_BYTES_PER_ELEMENT: u64 = 24 * 32 * 20 / 8;
/// A direction and its opposite share one.
pub const LINES_OF_FLIGHT: u32 = Dir::COUNT as u32 / 2;

const SUMMARY_WORDS: usize = 4;

/// The word at which the bands of each line of flight start, and the bytes of them all.
pub fn band_room(size: Size) -> ([u32; LINES_OF_FLIGHT as usize], usize) {
    let mut words = 0;
    let starts = std::array::from_fn(|line| {
        let (shear, start) = (Shear::of(Dir::new(line as i32)), words);
        words += shear.band_count(size) * (SUMMARY_WORDS + shear.words_a_band(size));
        start as u32
    });
    (starts, 4 * words)
}

/// One of something for each stage of the tracer.
pub struct Stages<T> {
    pub fill_bands: T,
    pub cast: T,
    pub lay_wires: T,
    pub conduct: T,
    pub flood_wide: T,
    pub tend_wide: T,
}

/// What does not depend on the board.
pub struct Kernels {
    pub pipelines: Stages<wgpu::ComputePipeline>,
    pub params: Buffer,
    pub wide_groups: Buffer,
    directions: Buffer,
    courses: Buffer,
}

impl Kernels {
    /// Refuses a device on which the pipelines could not be built or dispatched.
    pub fn check_limits(limits: &wgpu::Limits) -> Result<(), GpuError> {
        let needs = [
            ("max_compute_invocations_per_workgroup", limits.max_compute_invocations_per_workgroup, CONDUCTORS),
            ("max_compute_workgroup_size_x", limits.max_compute_workgroup_size_x, CONDUCTORS),
            (
                "max_compute_workgroups_per_dimension",
                limits.max_compute_workgroups_per_dimension,
                (1 << 20) / WIDE_GROUP,
            ),
            ("max_storage_buffers_per_shader_stage", limits.max_storage_buffers_per_shader_stage, 8),
        ];
        needs.into_iter().try_for_each(|(limit, has, needs)| GpuError::check_limit(limit, has, needs))
    }

    pub fn new(gpu: &Gpu, counts_cells: bool) -> Self {
        let (flood, counting) = (FLOOD.compile(gpu), [("COUNTS_CELLS", f64::from(counts_cells))]);
        Self {
            pipelines: Stages {
                fill_bands: compute_pipeline(gpu, &FILL_BANDS.compile(gpu), "fill_bands", &[]),
                cast: compute_pipeline(gpu, &CAST.compile(gpu), "cast_rays", &counting),
                lay_wires: compute_pipeline(gpu, &flood, "lay_wires", &[]),
                conduct: compute_pipeline(gpu, &flood, "conduct", &[]),
                flood_wide: compute_pipeline(gpu, &flood, "flood_wide", &[]),
                tend_wide: compute_pipeline(gpu, &flood, "tend_wide", &[]),
            },
            params: gpu.buffer("params", size_of::<Params>().next_multiple_of(16) as u64, Usage::UNIFORM),
            wide_groups: gpu.buffer("wide groups", 32, Usage::STORAGE | Usage::INDIRECT),
            directions: gpu.filled_buffer("directions", Usage::UNIFORM, &records::directions()),
            courses: gpu.filled_buffer("courses", Usage::UNIFORM, &records::courses()),
        }
    }
}

/// How large a board some buffers can hold. It grows in powers of two, so that editing seldom allocates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Capacity {
    elements: u64,
    cells: u64,
    band_bytes: u64,
}

impl Capacity {
    pub const SMALLEST: Self = Self { elements: 128, cells: 1024, band_bytes: 1 << 15 };

    pub fn grown_for(self, layout: &Layout) -> Self {
        let grow = |have: u64, need: usize| have.max(need.next_power_of_two() as u64);
        Self {
            elements: grow(self.elements, layout.elements.len()),
            cells: grow(self.cells, layout.size.area()),
            band_bytes: grow(self.band_bytes, band_room(layout.size).1),
        }
    }

    /// Refuses a capacity whose largest buffer the device could not make or bind.
    pub fn check_limits(self, limits: &wgpu::Limits) -> Result<(), GpuError> {
        let sizes = [self.elements * RAY_BYTES_PER_ELEMENT, self.list_bytes(), self.band_bytes, self.cells * 4];
        let largest = sizes.into_iter().max().unwrap_or_default();
        GpuError::check_limit("max_storage_buffer_binding_size", limits.max_storage_buffer_binding_size, largest)?;
        GpuError::check_limit("max_buffer_size", limits.max_buffer_size, largest)
    }

    fn list_bytes(self) -> u64 {
        (self.elements * u64::from(1 + 2 * MOST_FEEDS_A_WIRE) + u64::from(self.rays()) * 4) * 4
    }

    /// Every ray that so many elements can send, up to the most that a round may have.
    pub fn rays(self) -> u32 {
        (self.elements as u32 * (Dir::COUNT * LANES) as u32).min(Limits::OF_THE_RULES.rays_in_a_round)
    }
}

pub struct Buffers {
    pub capacity: Capacity,
    pub elements: Buffer,
    pub gates: Buffer,
    pub bands: Buffer,
    /// Starts with the sources.
    pub lists: Buffer,
    pub report: Buffer,
    pub segments: Buffer,
    pub groups: Stages<wgpu::BindGroup>,
    /// The grid and the rays, which only the shaders use.
    _scratch: [Buffer; 2],
}

impl Buffers {
    pub fn new(gpu: &Gpu, kernels: &Kernels, capacity: Capacity) -> Self {
        let storage = |label, size, more: Usage| gpu.buffer(label, size, Usage::STORAGE | more);
        let (count, rays) = (capacity.elements, u64::from(capacity.rays()));
        let elements = storage("elements", count * size_of::<Element>() as u64, Usage::empty());
        let gates = storage("gates", count * size_of::<Gate>() as u64, Usage::empty());
        let bands = storage("bands", capacity.band_bytes, Usage::empty());
        let grid = storage("grid", capacity.cells * 4, Usage::empty());
        let slots = storage("rays", count * RAY_BYTES_PER_ELEMENT, Usage::empty());
        let lists = storage("lists", capacity.list_bytes(), Usage::empty());
        let shown = Usage::VERTEX | Usage::COPY_SRC;
        let report = storage("report", size_of::<Report>() as u64 + count * 2 * 4, shown | Usage::INDIRECT);
        let segments = storage("segments", rays * size_of::<Segment>() as u64, shown);

        let Kernels { pipelines, params, wide_groups, directions, courses } = kernels;
        let cast = [courses, params, &elements, &grid, &bands, &slots, &report];
        let flood = [directions, params, &elements, &gates, &slots, &lists, &report, &segments, wide_groups];
        // A pipeline's layout has only the bindings that its entry point uses.
        let bind = |pipeline: &wgpu::ComputePipeline, buffers: &[&Buffer], unused: &[u32]| {
            let bindings = (0..).zip(buffers.iter().map(|buffer| buffer.as_entire_binding()));
            gpu.bind(
                "tracer",
                &pipeline.get_bind_group_layout(0),
                bindings.filter(|(binding, _)| !unused.contains(binding)),
            )
        };
        let groups = Stages {
            fill_bands: bind(&pipelines.fill_bands, &cast, &[5, 6]),
            cast: bind(&pipelines.cast, &cast, &[]),
            lay_wires: bind(&pipelines.lay_wires, &flood, &[7, 8]),
            conduct: bind(&pipelines.conduct, &flood, &[]),
            flood_wide: bind(&pipelines.flood_wide, &flood, &[7, 8]),
            tend_wide: bind(&pipelines.tend_wide, &flood, &[8]),
        };
        Self { capacity, elements, gates, bands, lists, report, segments, groups, _scratch: [grid, slots] }
    }
}
