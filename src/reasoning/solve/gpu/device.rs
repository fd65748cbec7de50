//! The solver's device, with its one pipeline and the first error that it gave.

use std::sync::{Arc, OnceLock};

use crate::gpu::shader::{Shader, compute_pipeline, shader, unsigned_constants};
use crate::gpu::{Gpu, GpuError};
use crate::reasoning::solve::routes::shader_constants;

/// A branch that takes a thread more steps than this goes back to the CPU, which divides it.
const MOST_STEPS: u32 = 4096;

pub const PREFILTER: Shader = Shader {
    constants: || unsigned_constants(shader_constants().into_iter().chain([("MOST_STEPS", MOST_STEPS)])),
    ..shader!("prefilter routes": "common/pose", "common/optic", "common/optics", "solve/tables", "solve/state",
        "solve/goal_choice", "solve/new_tools", "solve/following", "solve/walk")
};

/// The solver has a device of its own, so that waiting for it holds up no window.
pub struct SolverDevice {
    pub gpu: Gpu,
    /// It is slow to compile, so it is built when first needed. It holds none if that failed.
    pipeline: OnceLock<Option<wgpu::ComputePipeline>>,
    first_error: OnceLock<GpuError>,
}

impl SolverDevice {
    pub fn new(gpu: &Gpu) -> Result<Arc<Self>, GpuError> {
        gpu.check()?;
        Ok(Arc::new(Self { gpu: gpu.clone(), pipeline: OnceLock::new(), first_error: OnceLock::new() }))
    }

    pub fn check(&self) -> Result<(), GpuError> {
        self.first_error.get().cloned().map_or(Ok(()), Err)
    }

    /// Keeps an error for [`Self::check`], so that the search can go on without the device.
    pub fn note_error<T>(&self, result: Result<T, GpuError>) -> Option<T> {
        result.map_err(|error| self.first_error.set(error)).ok()
    }

    pub fn pipeline(&self) -> Option<wgpu::ComputePipeline> {
        let build = || {
            let pipeline = compute_pipeline(&self.gpu, &PREFILTER.compile(&self.gpu), "prefilter", &[]);
            self.note_error(self.gpu.check().map(|()| pipeline))
        };
        self.pipeline.get_or_init(build).clone()
    }
}
