//! The tracer's pipelines, and the memory that a board of some size needs.

use wgpu::BufferUsages as Usage;

use super::Gpu;
use super::records::{self, Element, Params, Report, Segment};
use super::shader::{CAST, FILL_GRID, FLOOD, compute_pipeline};
use crate::optics::{Dir, LANES};
use crate::trace::{Layout, Limits};

/// Four bits for each of an element's 24 × 32 slots.
pub const COLOR_BYTES_PER_ELEMENT: u64 = 24 * 32 / 2;
const HIT_BYTES_PER_ELEMENT: u64 = 24 * 32 * 2;

/// One of something for each stage of the tracer.
pub struct Stages<T> {
    pub fill_grid: T,
    pub cast: T,
    pub conduct: T,
    pub wide: T,
}

/// What does not depend on the board.
pub struct Kernels {
    pub pipelines: Stages<wgpu::ComputePipeline>,
    pub params: wgpu::Buffer,
    pub wide_groups: wgpu::Buffer,
    directions: wgpu::Buffer,
    paths: wgpu::Buffer,
}

impl Kernels {
    pub fn new(gpu: &Gpu) -> Self {
        let flood = FLOOD.compile(gpu);
        Self {
            pipelines: Stages {
                fill_grid: compute_pipeline(gpu, &FILL_GRID.compile(gpu), "fill_grid"),
                cast: compute_pipeline(gpu, &CAST.compile(gpu), "cast_rays"),
                conduct: compute_pipeline(gpu, &flood, "conduct"),
                wide: compute_pipeline(gpu, &flood, "run_wide"),
            },
            params: gpu.buffer("params", size_of::<Params>().next_multiple_of(16) as u64, Usage::UNIFORM),
            wide_groups: gpu.buffer("wide groups", 16, Usage::STORAGE | Usage::INDIRECT),
            directions: gpu.filled_buffer("directions", Usage::UNIFORM, &records::directions()),
            paths: gpu.filled_buffer("paths", Usage::STORAGE, &records::paths()),
        }
    }
}

/// How large a board some buffers can hold. It grows in powers of two, so that editing seldom allocates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Capacity {
    elements: u64,
    cells: u64,
}

impl Capacity {
    pub const SMALLEST: Self = Self { elements: 128, cells: 1024 };

    pub fn grown_for(self, layout: &Layout) -> Self {
        let grow = |have: u64, need: usize| have.max(need.next_power_of_two() as u64);
        Self { elements: grow(self.elements, layout.elements.len()), cells: grow(self.cells, layout.size.area()) }
    }

    /// Every ray that so many elements can send, up to the most that a round may have.
    pub fn rays(self) -> u32 {
        (self.elements as u32 * (Dir::COUNT * LANES) as u32).min(Limits::OF_THE_RULES.rays_in_a_round)
    }
}

pub struct Buffers {
    pub capacity: Capacity,
    pub elements: wgpu::Buffer,
    pub sources: wgpu::Buffer,
    pub grid: wgpu::Buffer,
    pub colors: wgpu::Buffer,
    pub report: wgpu::Buffer,
    pub segments: wgpu::Buffer,
    pub groups: Stages<wgpu::BindGroup>,
}

impl Buffers {
    pub fn new(gpu: &Gpu, kernels: &Kernels, capacity: Capacity) -> Self {
        let storage = |label, size, more: Usage| gpu.buffer(label, size, Usage::STORAGE | more);
        let (count, rays) = (capacity.elements, u64::from(capacity.rays()));
        let elements = storage("elements", count * size_of::<Element>() as u64, Usage::empty());
        let sources = storage("sources", count * 4, Usage::empty());
        let grid = storage("grid", capacity.cells * 4, Usage::empty());
        let hits = storage("hits", count * HIT_BYTES_PER_ELEMENT, Usage::empty());
        let colors = storage("colors", count * COLOR_BYTES_PER_ELEMENT, Usage::empty());
        let lists = storage("lists", rays * 4 * 4, Usage::empty());
        let shown = Usage::VERTEX | Usage::COPY_SRC;
        let report = storage("report", size_of::<Report>() as u64 + count * 2 * 4, shown | Usage::INDIRECT);
        let segments = storage("segments", rays * size_of::<Segment>() as u64, shown);

        let Kernels { pipelines, params, wide_groups, directions, paths } = kernels;
        let bind = |pipeline: &wgpu::ComputePipeline, first: u32, buffers: &[&wgpu::Buffer]| {
            gpu.bind(&pipeline.get_bind_group_layout(0), (first..).zip(buffers.iter().map(|b| b.as_entire_binding())))
        };
        let flood = [directions, params, &elements, &sources, &hits, &colors, &lists, &report, &segments, wide_groups];
        let groups = Stages {
            fill_grid: bind(&pipelines.fill_grid, 1, &[params, &elements, &grid]),
            cast: bind(&pipelines.cast, 0, &[directions, params, &elements, &grid, paths, &hits, &report]),
            conduct: bind(&pipelines.conduct, 0, &flood),
            wide: bind(&pipelines.wide, 0, &flood[..flood.len() - 1]),
        };
        Self { capacity, elements, sources, grid, colors, report, segments, groups }
    }
}
