//! The device, and the tracer and the search that run on it.

mod buffers;
mod device;
mod readback;
pub mod records;
pub mod shader;
mod sieve;
pub mod sieve_records;
#[cfg(test)]
mod tests;
mod timer;
mod tracer;

pub use device::{Gpu, GpuError};
pub use readback::Readback;
pub use sieve::GpuSolver;
pub use timer::{Pass, PassTimer};
pub use tracer::{GpuTracer, LightBuffers};
