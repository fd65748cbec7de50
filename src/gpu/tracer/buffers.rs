//! The tracer's memory on the device, and how much of it a board needs.

use wgpu::BufferUsages as Usage;

use super::casts::BandMemory;
use super::nodes::NodeList;
use super::pipelines::{Conducted, Form, Pipelines, Stages};
use super::records::{CastParams, DirectionTable, Element, Gate, MAX_FEEDS_PER_WIRE, Params, UnfoldedElement};
use super::report::Table;
use crate::gpu::records::Segment;
use crate::gpu::{Buffer, Gpu, GpuError};
use crate::rules::optics::{Dir, LANES};
use crate::rules::trace::{Layout, Limits, Unfolded};

/// Each of an element's 24 × 32 slots has a colour of four bits and a hit of 16.
const RAY_BYTES_PER_ELEMENT: u64 = 24 * 32 * 20 / 8;
/// A row of a machine's hits has 32 slots.
const BYTES_PER_HIT_ROW: u64 = 32 * 2;
/// Each is a pass of its own, and has a place in [`FixedBuffers::later_casts`].
pub const MAX_CASTS_PER_SUBMISSION: usize = 128;

/// The buffers whose size does not depend on the board.
pub struct FixedBuffers {
    pub params: Buffer,
    /// The arguments of two indirect dispatches, 16 bytes apart: the scouts' and the cast's, and later the two wide ones.
    pub wide_groups: Buffer,
    /// The parameters of those casts of a submission that are not its first.
    pub later_casts: Buffer,
    direction_tables: Buffer,
}

impl FixedBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        let tables: Vec<_> = Dir::all().map(DirectionTable::of).collect();
        Self {
            params: gpu.buffer("params", size_of::<Params>() as u64, Usage::UNIFORM),
            wide_groups: gpu.buffer("wide groups", 32, Usage::STORAGE | Usage::INDIRECT),
            later_casts: gpu.buffer(
                "later casts",
                (MAX_CASTS_PER_SUBMISSION * size_of::<CastParams>()) as u64,
                Usage::COPY_SRC,
            ),
            direction_tables: gpu.filled_buffer("direction tables", Usage::UNIFORM, &tables),
        }
    }
}

/// How large a board some buffers can hold. It grows in powers of two, so that editing seldom allocates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Capacity {
    elements: u64,
    element_bytes: u64,
    ray_bytes: u64,
    hit_bytes: u64,
    /// The cells and the bands are those of one board, since the boards of a machine are cast one after another.
    cells: u64,
    band_bytes: u64,
    /// The inputs and outputs of a batch of steps.
    number_bytes: u64,
}

impl Capacity {
    pub const SMALLEST: Self = Self {
        elements: 128,
        element_bytes: 128 * size_of::<Element>() as u64,
        ray_bytes: 128 * RAY_BYTES_PER_ELEMENT,
        hit_bytes: BYTES_PER_HIT_ROW,
        cells: 1024,
        band_bytes: 1 << 15,
        number_bytes: 0,
    };

    pub fn for_one_board(layout: &Layout) -> Self {
        let elements = layout.elements.len().next_power_of_two() as u64;
        Self {
            elements,
            element_bytes: elements * size_of::<Element>() as u64,
            ray_bytes: elements * RAY_BYTES_PER_ELEMENT,
            ..Self::for_casting(layout)
        }
    }

    pub fn for_machine(unfolded: &Unfolded, nodes: &NodeList, number_bytes: u64) -> Self {
        let elements = nodes.elements.len().next_power_of_two() as u64;
        Self {
            elements,
            element_bytes: elements * size_of::<UnfoldedElement>() as u64,
            ray_bytes: 4 * u64::from(nodes.color_words).next_power_of_two(),
            hit_bytes: BYTES_PER_HIT_ROW * u64::from(nodes.hit_rows).next_power_of_two(),
            number_bytes,
            ..unfolded.plans.iter().map(|plan| Self::for_casting(&plan.layout)).fold(Self::SMALLEST, Self::joined)
        }
    }

    fn for_casting(layout: &Layout) -> Self {
        Self {
            cells: layout.size.area().next_power_of_two() as u64,
            band_bytes: BandMemory::of(layout.size).bytes.next_power_of_two(),
            ..Self::SMALLEST
        }
    }

    /// The least capacity that has room for whatever either has.
    pub fn joined(self, other: Self) -> Self {
        Self {
            elements: self.elements.max(other.elements),
            element_bytes: self.element_bytes.max(other.element_bytes),
            ray_bytes: self.ray_bytes.max(other.ray_bytes),
            hit_bytes: self.hit_bytes.max(other.hit_bytes),
            cells: self.cells.max(other.cells),
            band_bytes: self.band_bytes.max(other.band_bytes),
            number_bytes: self.number_bytes.max(other.number_bytes),
        }
    }

    /// Refuses a capacity whose largest buffer the device could not make or bind. Those that are not listed here are
    /// always smaller than the lists.
    fn check_limits(self, limits: &wgpu::Limits) -> Result<(), GpuError> {
        let sizes = [self.ray_bytes, self.hit_bytes, self.list_bytes(), self.band_bytes, self.cells * 4];
        let largest = sizes.into_iter().max().unwrap_or_default();
        GpuError::check_limit("max_storage_buffer_binding_size", limits.max_storage_buffer_binding_size, largest)?;
        GpuError::check_limit("max_buffer_size", limits.max_buffer_size, largest)
    }

    /// A source is listed once, may make a gate due by each feed in each of two lists, and has two words for each channel
    /// of its outputs. A ray is listed once, and queued three times at most.
    fn list_bytes(self) -> u64 {
        4 * (self.elements * u64::from(1 + 2 * MAX_FEEDS_PER_WIRE + 2 * 3) + u64::from(self.rays()) * (1 + 3))
    }

    pub const fn elements(self) -> u32 {
        self.elements as u32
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
    pub rays: Buffer,
    pub hits: Buffer,
    grid: Buffer,
}

impl BoardBuffers {
    pub fn new(gpu: &Gpu, capacity: Capacity) -> Result<Self, GpuError> {
        capacity.check_limits(&gpu.device.limits())?;
        let storage = |label, size| gpu.buffer(label, size, Usage::STORAGE);
        let drawn = Usage::STORAGE | Usage::VERTEX | Usage::COPY_SRC;
        let report_bytes = Table::Numbers.bytes(capacity.elements as u32, capacity.number_bytes as usize / 4).end;
        Ok(Self {
            capacity,
            elements: storage("elements", capacity.element_bytes),
            gates: storage("gates", capacity.elements * size_of::<Gate>() as u64),
            bands: storage("bands", capacity.band_bytes),
            lists: storage("lists", capacity.list_bytes()),
            report: gpu.buffer("report", report_bytes, drawn | Usage::INDIRECT),
            segments: gpu.buffer("segments", u64::from(capacity.rays()) * size_of::<Segment>() as u64, drawn),
            grid: storage("grid", capacity.cells * 4),
            rays: storage("rays", capacity.ray_bytes),
            hits: storage("hits", capacity.hit_bytes),
        })
    }

    pub fn bind(&self, gpu: &Gpu, pipelines: &Pipelines, form: Form, fixed: &FixedBuffers) -> Stages<Bound> {
        let for_casting = self.for_casting(form, fixed);
        let for_flooding = self.for_flooding(fixed);
        Stages {
            fill_bands: bind(gpu, &pipelines.fill_bands, &for_casting, &[4, 5, 6]),
            cast: bind(gpu, &pipelines.cast, &for_casting, &[]),
            lay_wires: bind(gpu, &pipelines.lay_wires, &for_flooding, &[7, 8]),
            in_turn: Conducted {
                conduct: bind(gpu, &pipelines.in_turn.conduct, &for_flooding, &[]),
                flood_wide: bind(gpu, &pipelines.in_turn.flood_wide, &for_flooding, &[7, 8]),
                other_wide: bind(gpu, &pipelines.in_turn.other_wide, &for_flooding, &[8]),
            },
        }
    }

    /// The buffers of the stages that find the hits, in the order of their binding numbers.
    pub fn for_casting<'a>(&'a self, form: Form, fixed: &'a FixedBuffers) -> [&'a Buffer; 8] {
        let Self { elements, bands, lists, report, rays, hits, grid, .. } = self;
        let hit_table = if form == Form::Unfolded { hits } else { rays };
        [&fixed.direction_tables, &fixed.params, elements, grid, hit_table, lists, report, bands]
    }

    /// The buffers of the stages that follow the cast, in the order of their binding numbers.
    pub fn for_flooding<'a>(&'a self, fixed: &'a FixedBuffers) -> [&'a Buffer; 10] {
        let Self { elements, gates, lists, report, segments, rays, hits, .. } = self;
        let FixedBuffers { params, wide_groups, direction_tables, .. } = fixed;
        [direction_tables, params, elements, gates, rays, lists, report, segments, wide_groups, hits]
    }
}

/// A stage's pipeline, with its buffers.
pub type Bound = (wgpu::ComputePipeline, wgpu::BindGroup);

/// Binds each of `buffers` to its index. A pipeline's layout has only the bindings that its entry point uses, so the
/// `unused` ones are left out.
pub fn bind(gpu: &Gpu, pipeline: &wgpu::ComputePipeline, buffers: &[&Buffer], unused: &[u32]) -> Bound {
    let bindings = (0..).zip(buffers.iter().map(|buffer| buffer.as_entire_binding()));
    let used = bindings.filter(|(binding, _)| !unused.contains(binding));
    (pipeline.clone(), gpu.bind("tracer", &pipeline.get_bind_group_layout(0), used))
}
