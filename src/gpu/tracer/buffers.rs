//! The tracer's memory on the device, and how much of it a board needs.

use wgpu::BufferUsages as Usage;

use super::casts::BandMemory;
use super::pipelines::{Pipelines, Stages};
use super::records::{DirectionTable, Element, Gate, MAX_FEEDS_PER_WIRE, Params, TraceReport};
use crate::gpu::records::{Segment, directions};
use crate::gpu::{Buffer, Gpu, GpuError};
use crate::rules::optics::{Dir, LANES};
use crate::rules::trace::{Layout, Limits};

/// Each of an element's 24 × 32 slots has a colour of four bits and a hit of 16.
const RAY_BYTES_PER_ELEMENT: u64 = 24 * 32 * 20 / 8;

/// The buffers whose size does not depend on the board.
pub struct FixedBuffers {
    pub params: Buffer,
    /// The arguments of the two wide dispatches, 16 bytes apart.
    pub wide_groups: Buffer,
    directions: Buffer,
    direction_tables: Buffer,
}

impl FixedBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        let tables: Vec<_> = Dir::all().map(DirectionTable::of).collect();
        Self {
            params: gpu.buffer("params", size_of::<Params>() as u64, Usage::UNIFORM),
            wide_groups: gpu.buffer("wide groups", 32, Usage::STORAGE | Usage::INDIRECT),
            directions: gpu.filled_buffer("directions", Usage::UNIFORM, &directions()),
            direction_tables: gpu.filled_buffer("direction tables", Usage::UNIFORM, &tables),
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
        let grow = |have: u64, need: u64| have.max(need.next_power_of_two());
        Self {
            elements: grow(self.elements, layout.elements.len() as u64),
            cells: grow(self.cells, layout.size.area() as u64),
            band_bytes: grow(self.band_bytes, BandMemory::of(layout.size).bytes),
        }
    }

    /// Refuses a capacity whose largest buffer the device could not make or bind.
    fn check_limits(self, limits: &wgpu::Limits) -> Result<(), GpuError> {
        let sizes = [self.elements * RAY_BYTES_PER_ELEMENT, self.list_bytes(), self.band_bytes, self.cells * 4];
        let largest = sizes.into_iter().max().unwrap_or_default();
        GpuError::check_limit("max_storage_buffer_binding_size", limits.max_storage_buffer_binding_size, largest)?;
        GpuError::check_limit("max_buffer_size", limits.max_buffer_size, largest)
    }

    /// A source is listed once, and may make a gate due by each feed in each of two lists. A ray is listed once, and
    /// queued three times at most.
    fn list_bytes(self) -> u64 {
        4 * (self.elements * u64::from(1 + 2 * MAX_FEEDS_PER_WIRE) + u64::from(self.rays()) * (1 + 3))
    }

    /// Every ray that so many elements can send, up to the most that a round may have.
    pub fn rays(self) -> u32 {
        (self.elements as u32 * (Dir::COUNT * LANES) as u32).min(Limits::OF_THE_RULES.rays_in_a_round)
    }
}

/// The buffers that grow with the board. The shaders' bindings of the same names say what each holds.
pub struct BoardBuffers {
    pub capacity: Capacity,
    pub elements: Buffer,
    pub gates: Buffer,
    pub bands: Buffer,
    pub lists: Buffer,
    pub report: Buffer,
    pub segments: Buffer,
    grid: Buffer,
    rays: Buffer,
}

impl BoardBuffers {
    pub fn new(gpu: &Gpu, capacity: Capacity) -> Result<Self, GpuError> {
        capacity.check_limits(&gpu.device.limits())?;
        let storage = |label, size| gpu.buffer(label, size, Usage::STORAGE);
        let drawn = Usage::STORAGE | Usage::VERTEX | Usage::COPY_SRC;
        // Each element has a finished glow and a working one.
        let report_bytes = size_of::<TraceReport>() as u64 + capacity.elements * 2 * 4;
        Ok(Self {
            capacity,
            elements: storage("elements", capacity.elements * size_of::<Element>() as u64),
            gates: storage("gates", capacity.elements * size_of::<Gate>() as u64),
            bands: storage("bands", capacity.band_bytes),
            lists: storage("lists", capacity.list_bytes()),
            report: gpu.buffer("report", report_bytes, drawn | Usage::INDIRECT),
            segments: gpu.buffer("segments", u64::from(capacity.rays()) * size_of::<Segment>() as u64, drawn),
            grid: storage("grid", capacity.cells * 4),
            rays: storage("rays", capacity.elements * RAY_BYTES_PER_ELEMENT),
        })
    }

    pub fn bind(&self, gpu: &Gpu, pipelines: &Pipelines, fixed: &FixedBuffers) -> Stages<wgpu::BindGroup> {
        let Self { elements, gates, bands, lists, report, segments, grid, rays, .. } = self;
        let FixedBuffers { params, wide_groups, directions, direction_tables } = fixed;
        // These are in the order of their binding numbers.
        let for_casting = [direction_tables, params, elements, grid, bands, rays, report];
        let for_flooding = [directions, params, elements, gates, rays, lists, report, segments, wide_groups];
        // A pipeline's layout has only the bindings that its entry point uses.
        let bind = |pipeline: &wgpu::ComputePipeline, buffers: &[&Buffer], unused: &[u32]| {
            let bindings = (0..).zip(buffers.iter().map(|buffer| buffer.as_entire_binding()));
            let used = bindings.filter(|(binding, _)| !unused.contains(binding));
            gpu.bind("tracer", &pipeline.get_bind_group_layout(0), used)
        };
        Stages {
            fill_bands: bind(&pipelines.fill_bands, &for_casting, &[5, 6]),
            cast: bind(&pipelines.cast, &for_casting, &[]),
            lay_wires: bind(&pipelines.lay_wires, &for_flooding, &[7, 8]),
            conduct: bind(&pipelines.conduct, &for_flooding, &[]),
            flood_wide: bind(&pipelines.flood_wide, &for_flooding, &[7, 8]),
            other_wide: bind(&pipelines.other_wide, &for_flooding, &[8]),
        }
    }
}

/// All that the tracer has on the device.
pub struct Resources {
    pub pipelines: Pipelines,
    pub fixed: FixedBuffers,
    pub buffers: BoardBuffers,
    pub groups: Stages<wgpu::BindGroup>,
}

impl Resources {
    pub fn new(gpu: &Gpu, counts_cells: bool) -> Result<Self, GpuError> {
        Pipelines::check_limits(&gpu.device.limits())?;
        let buffers = BoardBuffers::new(gpu, Capacity::SMALLEST)?;
        let pipelines = Pipelines::new(gpu, counts_cells);
        let fixed = FixedBuffers::new(gpu);
        let groups = buffers.bind(gpu, &pipelines, &fixed);
        gpu.check()?;
        Ok(Self { pipelines, fixed, buffers, groups })
    }

    /// Makes the buffers large enough for `layout`. If they have to grow, the light in them is lost.
    pub fn make_room(&mut self, gpu: &Gpu, layout: &Layout) -> Result<(), GpuError> {
        let capacity = self.buffers.capacity.grown_for(layout);
        if capacity != self.buffers.capacity {
            self.buffers = BoardBuffers::new(gpu, capacity)?;
            self.groups = self.buffers.bind(gpu, &self.pipelines, &self.fixed);
        }
        Ok(())
    }
}
