//! The GPU, and the tracer that runs on it. `docs/gpu-tracer.md` explains the method.
//!
//! From the bottom up:
//!
//! - `device` opens a GPU, and has the plumbing that any user of one needs: errors, memory, readbacks and timers.
//! - `records` and `shader` are what Rust and WGSL share: the layout of data in buffers, and the constants.
//! - `light` is a traced board in the form that the renderer draws, whichever tracer it came from.
//! - `tracer` runs the compute shaders of `shaders/trace`.
//! - `blocking` and `browser` wait for the device, on the desktop and on the web. All else is asynchronous.

#[cfg(not(web))]
pub mod blocking;
#[cfg(web)]
pub mod browser;
mod device;
mod light;
pub mod records;
pub mod shader;
mod tracer;

pub use device::{Buffer, Gpu, GpuError, Need, Pass, PassTimer, Readback, Texture};
pub use light::{LightBuffers, RayCount, UploadedLight};
#[cfg(test)]
pub use shader::checks as shader_checks;
#[cfg(web)]
pub use tracer::compare_trial_with_cpu;
pub use tracer::{Beams, GpuMachine, GpuTracer, Work, compare_with_cpu, differ_only_in_outputs};
