//! The host's part in settling all of a board's cases at once. The shaders are in `shaders/trace/side_by_side`.

use wgpu::BufferUsages as Usage;

use super::buffers::{BoardBuffers, Bound, FixedBuffers, bind};
use super::pipelines::Conducted;
use super::records::{Net, Network};
use crate::gpu::{Buffer, Gpu};
use crate::rules::optics::Dir;

/// A machine that unfolds to more has its cases settled in turn. Up to here, neither buffer is larger than the lists.
const MAX_ELEMENTS: u32 = 1 << 17;

/// How much the nets of a board may take. A board that needs more has its cases settled in turn after all.
#[derive(Clone, Copy, Debug, Default)]
pub struct NetRoom {
    elements: u32,
    pub junctions: u32,
    /// The rays that end on a junction, a port or a target.
    pub ends: u32,
}

impl NetRoom {
    /// The room for a board of so many elements, unless it is too large to have any.
    pub fn for_elements(elements: u32) -> Option<Self> {
        (elements <= MAX_ELEMENTS).then(|| Self::of(elements))
    }

    /// A circuit has far fewer junctions than pieces. The rest is for a small board whose light runs in many loops.
    const fn of(elements: u32) -> Self {
        let junctions = elements + 512;
        Self { elements, junctions, ends: 4 * junctions }
    }

    /// There is a net for each element and each junction, and a spare one.
    pub const fn network_bytes(self) -> u64 {
        (size_of::<Network>() + (self.elements + self.junctions + 1) as usize * size_of::<Net>()) as u64
    }

    /// There is a word for each element and direction, and an end has two words in each of two lists.
    const fn link_bytes(self) -> u64 {
        4 * (self.elements * Dir::COUNT as u32 + 2 * 2 * self.ends) as u64
    }
}

/// The memory and the stages that only a board with many cases needs.
pub struct SideBySide {
    pub network: Buffer,
    _links: Buffer,
    pub stages: Conducted<Bound>,
}

impl SideBySide {
    /// It has room for any board that fits `buffers`.
    pub fn new(
        gpu: &Gpu,
        pipelines: &Conducted<wgpu::ComputePipeline>,
        buffers: &BoardBuffers,
        fixed: &FixedBuffers,
    ) -> Self {
        let room = NetRoom::of(buffers.capacity.elements().min(MAX_ELEMENTS));
        let network = gpu.buffer("network", room.network_bytes(), Usage::STORAGE);
        let links = gpu.buffer("links", room.link_bytes(), Usage::STORAGE);
        let all = [&buffers.for_flooding(fixed)[..], &[&network, &links]].concat();
        let stages = Conducted {
            conduct: bind(gpu, &pipelines.conduct, &all, &[3, 7]),
            flood_wide: bind(gpu, &pipelines.flood_wide, &all, &[3, 7, 8]),
            other_wide: bind(gpu, &pipelines.other_wide, &all, &[0, 3, 4, 7, 8, 9]),
        };
        Self { network, _links: links, stages }
    }
}
