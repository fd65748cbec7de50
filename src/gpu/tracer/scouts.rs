//! The memory and the stages of the scouts, which cast only the rays that light can reach. Their shader is
//! `shaders/trace/scout.wgsl`.

use wgpu::BufferUsages as Usage;

use super::buffers::{BoardBuffers, Bound, FixedBuffers, bind};
use super::pipelines::{Form, ScoutStages};
use super::records::Scouting;
use crate::gpu::{Buffer, Gpu};
use crate::rules::board::MAX_PIECES;
use crate::rules::optics::Dir;

/// What only a scouted board needs on the device.
pub struct Scouts {
    pub scouting: Buffer,
    pub stages: ScoutStages<Bound>,
}

impl Scouts {
    /// It has room for any single board that fits `buffers`, with a limit of up to one ray for each word of marks.
    pub fn new(
        gpu: &Gpu,
        pipelines: &ScoutStages<wgpu::ComputePipeline>,
        buffers: &BoardBuffers,
        fixed: &FixedBuffers,
    ) -> Self {
        // A machine may have grown the buffers far past any single board.
        let elements = buffers.capacity.elements().min(MAX_PIECES as u32);
        let queue_bytes = 4 * u64::from(elements) * Dir::COUNT as u64;
        let scouting = gpu.buffer("scouting", Self::bytes_before_the_queue(elements) + queue_bytes, Usage::STORAGE);
        let casting = buffers.for_casting(Form::OneBoard, fixed);
        let all = [&casting[..], &[&fixed.wide_groups, &buffers.hits, &scouting]].concat();
        let unused_by_plans = [0, 2, 3, 4, 5, 6, 7, 9];
        let stages = ScoutStages {
            plan_wave: bind(gpu, &pipelines.plan_wave, &all, &unused_by_plans),
            scout: bind(gpu, &pipelines.scout, &all, &[8]),
            plan_cast: bind(gpu, &pipelines.plan_cast, &all, &unused_by_plans),
        };
        Self { scouting, stages }
    }

    /// The size of the counters and the marks, which have to start at zero. Each element has a word of marks for
    /// each direction.
    pub fn bytes_before_the_queue(elements: u32) -> u64 {
        size_of::<Scouting>() as u64 + 4 * u64::from(elements) * Dir::COUNT as u64
    }
}
