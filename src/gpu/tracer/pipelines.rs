//! The tracer's shaders and pipelines, and what they ask of a device.

use std::mem::offset_of;

use super::records::{MAX_FEEDS_PER_WIRE, Pause, SUMMARY_WORDS, TraceReport};
use super::work::MAX_JOB_ITEMS;
use crate::gpu::shader::{Shader, WIDE_GROUP, compute_pipeline, shader, unsigned_constants};
use crate::gpu::{Gpu, GpuError};
use crate::rules::trace::MOST_RAYS_A_WIRE;

/// Threads in the workgroup that steers a trace. It is the most that WebGPU's compatibility mode allows.
const CONDUCTOR_THREADS: u32 = 128;
/// How many pieces a thread follows its light through before it queues the rest.
const MAX_HOPS: u32 = 16;

pub const FILL_BANDS: Shader = Shader {
    constants,
    ..shader!("fill bands": "common/place", "common/optic", "trace/element", "trace/params", "trace/bands",
        "trace/fill_bands")
};
pub const CAST: Shader = Shader {
    constants,
    ..shader!("cast": "common/place", "common/optic", "trace/element", "trace/params", "trace/bands", "trace/cast")
};
/// Every stage after the cast.
pub const FLOOD: Shader = Shader {
    constants,
    ..shader!("flood": "common/place", "common/optic", "common/optics", "trace/element", "trace/params", "trace/rays",
        "trace/state", "trace/flood", "trace/wiring", "trace/settle", "trace/judge", "trace/item", "trace/wide",
        "trace/schedule", "trace/conduct")
};

fn constants() -> String {
    unsigned_constants([
        ("CONDUCTOR_THREADS", CONDUCTOR_THREADS),
        ("MAX_HOPS", MAX_HOPS),
        ("MAX_RAYS_PER_WIRE", MOST_RAYS_A_WIRE),
        ("MAX_FEEDS_PER_WIRE", MAX_FEEDS_PER_WIRE),
        ("SUMMARY_WORDS", SUMMARY_WORDS as u32),
        ("CELLS_WALKED", offset_of!(TraceReport, cells_walked) as u32 / 4),
        ("PAUSE_NEVER", Pause::Never as u32),
        ("PAUSE_AFTER_CASE", Pause::AfterCase as u32),
        ("PAUSE_AFTER_ROUND", Pause::AfterRound as u32),
    ])
}

/// One of something for each of the shaders' entry points.
pub struct Stages<T> {
    pub fill_bands: T,
    pub cast: T,
    pub lay_wires: T,
    pub conduct: T,
    pub flood_wide: T,
    pub other_wide: T,
}

pub type Pipelines = Stages<wgpu::ComputePipeline>;

impl Pipelines {
    pub fn new(gpu: &Gpu, counts_cells: bool) -> Self {
        let flood = FLOOD.compile(gpu);
        Self {
            fill_bands: compute_pipeline(gpu, &FILL_BANDS.compile(gpu), "fill_bands", &[]),
            cast: compute_pipeline(gpu, &CAST.compile(gpu), "cast_rays", &[("COUNTS_CELLS", counts_cells.into())]),
            lay_wires: compute_pipeline(gpu, &flood, "lay_wires", &[]),
            conduct: compute_pipeline(gpu, &flood, "conduct", &[]),
            flood_wide: compute_pipeline(gpu, &flood, "flood_wide", &[]),
            other_wide: compute_pipeline(gpu, &flood, "other_wide", &[]),
        }
    }

    /// Refuses a device on which the pipelines could not be built or dispatched.
    pub fn check_limits(limits: &wgpu::Limits) -> Result<(), GpuError> {
        macro_rules! at_least {
            ($limit:ident, $needs:expr) => {
                GpuError::check_limit(stringify!($limit), limits.$limit, $needs)
            };
        }
        at_least!(max_compute_invocations_per_workgroup, CONDUCTOR_THREADS)?;
        at_least!(max_compute_workgroup_size_x, CONDUCTOR_THREADS)?;
        at_least!(max_compute_workgroups_per_dimension, MAX_JOB_ITEMS / WIDE_GROUP)?;
        at_least!(max_storage_buffers_per_shader_stage, 8_u32)
    }
}
