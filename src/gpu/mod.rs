//! The device, and the tracer that runs on it.

mod buffers;
mod device;
mod readback;
pub mod records;
pub mod shader;
#[cfg(test)]
mod tests;
mod timer;
mod tracer;

pub use device::{Gpu, GpuError};
pub use readback::Readback;
pub use timer::{Pass, PassTimer};
pub use tracer::{GpuTracer, LightBuffers};
