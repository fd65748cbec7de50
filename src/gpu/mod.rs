//! The device, and the tracer and the search that run on it.

mod buffers;
mod device;
mod light;
mod readback;
pub mod records;
pub mod shader;
#[cfg(test)]
pub mod shader_checks;
mod sieve;
pub mod sieve_records;
#[cfg(test)]
mod tests;
mod timer;
mod tracer;

pub use device::{Gpu, GpuError, Need};
pub use light::{LightBuffers, RayCount, UploadedLight};
pub use readback::Readback;
pub use sieve::GpuSolver;
pub use timer::{Pass, PassTimer};
pub use tracer::{GpuTracer, Work};
