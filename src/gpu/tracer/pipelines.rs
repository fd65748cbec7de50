//! The tracer's shaders and pipelines, and what they ask of a device.

use std::mem::offset_of;
use std::sync::{Arc, OnceLock};

use super::records::{MAX_FEEDS_PER_WIRE, MAX_ONWARD, Mode, SUMMARY_WORDS, TerminalRole, TraceReport};
use super::work::MAX_JOB_ITEMS;
use crate::gpu::records::SEGMENT_USE_SHIFT;
use crate::gpu::shader::{Compiled, Shader, WIDE_GROUP, compute_pipeline, shader, unsigned_constants};
use crate::gpu::{Gpu, GpuError};
use crate::rules::board::MAX_CASES;
use crate::rules::trace::{Limits, MAX_RAYS_PER_WIRE, Status};

/// Threads in the workgroup that steers a trace. It is the most that WebGPU's compatibility mode allows.
const CONDUCTOR_THREADS: u32 = 128;
/// How many pieces a thread follows its light through before it queues the rest.
const MAX_HOPS: u32 = 16;

/// The shaders are built in two forms, so that a board without chips or steps pays nothing for those.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    OneBoard,
    Unfolded,
}

impl Form {
    /// The shaders that fill the bands, that cast, that settle cases in turn, and that settle them side by side.
    pub fn shaders(self) -> [Shader; 4] {
        macro_rules! shaders_with {
            ($form:literal) => {
                [
                    shader!("fill bands": "common/pose", "common/optic", $form, "trace/element", "trace/params",
                        "trace/bands", "trace/fill_bands"),
                    shader!("cast": "common/pose", "common/optic", $form, "trace/element", "trace/params",
                        "trace/bands", "trace/walk", "trace/cast"),
                    shader!("flood": "common/pose", "common/optic", "common/optics", $form, "trace/element",
                        "trace/params", "trace/rays", "trace/state", "trace/meet", "trace/logic", "trace/flood",
                        "trace/wiring", "trace/settle", "trace/machine", "trace/judge", "trace/item", "trace/schedule",
                        "trace/jobs", "trace/wide", "trace/conduct"),
                    shader!("side by side": "common/pose", "common/optic", "common/optics", $form, "trace/element",
                        "trace/params", "trace/rays", "trace/state", "trace/meet", "trace/logic",
                        "trace/side_by_side/nets", "trace/side_by_side/laying", "trace/side_by_side/rounds",
                        "trace/side_by_side/results", "trace/side_by_side/schedule",
                        "trace/jobs", "trace/wide", "trace/conduct"),
                ]
            };
        }
        let shaders = match self {
            Self::OneBoard => shaders_with!("trace/one_board"),
            Self::Unfolded => shaders_with!("trace/unfolded"),
        };
        shaders.map(|shader| Shader { constants, ..shader })
    }
}

/// Only a single board is scouted, so this shader has one form.
pub const SCOUT_SHADER: Shader = Shader {
    constants,
    ..shader!("scout": "common/pose", "common/optic", "common/optics", "trace/one_board", "trace/element", "trace/params",
        "trace/rays", "trace/state", "trace/meet", "trace/bands", "trace/walk", "trace/scout")
};

fn constants() -> String {
    let statuses = Status::ALL.map(|status| (status.name(), status as u32));
    unsigned_constants(statuses)
        + &unsigned_constants([
            ("MAX_CASES", MAX_CASES as u32),
            ("CONDUCTOR_THREADS", CONDUCTOR_THREADS),
            ("MAX_HOPS", MAX_HOPS),
            ("MAX_RAYS_PER_WIRE", MAX_RAYS_PER_WIRE),
            ("MAX_FEEDS_PER_WIRE", MAX_FEEDS_PER_WIRE),
            ("MAX_ONWARD", MAX_ONWARD),
            ("SUMMARY_WORDS", SUMMARY_WORDS as u32),
            ("CELLS_WALKED", offset_of!(TraceReport, cells_walked) as u32 / 4),
            ("MODE_CASES", Mode::Cases as u32),
            ("MODE_STEPS", Mode::Steps as u32),
            ("MODE_HELD", Mode::Held as u32),
            ("INPUT_PIN", TerminalRole::InputPin as u32),
            ("OUTPUT_PIN", TerminalRole::OutputPin as u32),
            ("MACHINE_INPUT", TerminalRole::MachineInput as u32),
            ("MACHINE_OUTPUT", TerminalRole::MachineOutput as u32),
            ("SEGMENT_USE_SHIFT", SEGMENT_USE_SHIFT),
            ("UNLIMITED", Limits::UNLIMITED),
        ])
}

/// One of something for each of the shaders' entry points.
pub struct Stages<T> {
    pub fill_bands: T,
    pub cast: T,
    pub lay_wires: T,
    pub in_turn: Conducted<T>,
}

/// One of something for a conductor, and for each of the wide dispatches that stand by for it.
pub struct Conducted<T> {
    pub conduct: T,
    pub flood_wide: T,
    pub other_wide: T,
}

impl Conducted<wgpu::ComputePipeline> {
    fn new(gpu: &Gpu, shader: &Compiled) -> Self {
        Self {
            conduct: compute_pipeline(gpu, shader, "conduct", &[]),
            flood_wide: compute_pipeline(gpu, shader, "flood_wide", &[]),
            other_wide: compute_pipeline(gpu, shader, "other_wide", &[]),
        }
    }
}

/// One of something for each entry point of the scouts' shader.
pub struct ScoutStages<T> {
    pub plan_wave: T,
    pub scout: T,
    pub plan_cast: T,
}

pub type Pipelines = Stages<wgpu::ComputePipeline>;

impl Pipelines {
    pub fn new(gpu: &Gpu, form: Form, counts_cells: bool) -> Self {
        let [fill_bands, cast, flood, _] = form.shaders();
        let [fill_bands, cast, flood] = [fill_bands, cast, flood].map(|shader| shader.compile(gpu));
        Self {
            fill_bands: compute_pipeline(gpu, &fill_bands, "fill_bands", &[]),
            cast: compute_pipeline(gpu, &cast, "cast_rays", &[("COUNTS_CELLS", counts_cells.into())]),
            lay_wires: compute_pipeline(gpu, &flood, "lay_wires", &[]),
            in_turn: Conducted::new(gpu, &flood),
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

/// The pipelines of each form, built when they are first needed. Clones share them.
#[derive(Clone)]
pub struct PipelineCache {
    counts_cells: bool,
    forms: Arc<[OnceLock<Pipelines>; 2]>,
    side_by_side: Arc<[OnceLock<Conducted<wgpu::ComputePipeline>>; 2]>,
    scouts: Arc<OnceLock<ScoutStages<wgpu::ComputePipeline>>>,
}

impl PipelineCache {
    pub fn new(counts_cells: bool) -> Self {
        Self { counts_cells, forms: Arc::default(), side_by_side: Arc::default(), scouts: Arc::default() }
    }

    pub fn get(&self, gpu: &Gpu, form: Form) -> &Pipelines {
        self.forms[form as usize].get_or_init(|| Pipelines::new(gpu, form, self.counts_cells))
    }

    pub fn get_side_by_side(&self, gpu: &Gpu, form: Form) -> &Conducted<wgpu::ComputePipeline> {
        let [.., shader] = form.shaders();
        self.side_by_side[form as usize].get_or_init(|| Conducted::new(gpu, &shader.compile(gpu)))
    }

    pub fn get_scouts(&self, gpu: &Gpu) -> &ScoutStages<wgpu::ComputePipeline> {
        self.scouts.get_or_init(|| {
            let shader = SCOUT_SHADER.compile(gpu);
            ScoutStages {
                plan_wave: compute_pipeline(gpu, &shader, "plan_wave", &[]),
                scout: compute_pipeline(gpu, &shader, "scout", &[("COUNTS_CELLS", self.counts_cells.into())]),
                plan_cast: compute_pipeline(gpu, &shader, "plan_cast", &[]),
            }
        })
    }
}
