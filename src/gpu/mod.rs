//! The device, and the tracer that runs on it.

mod adapters;
#[cfg(not(web))]
pub mod blocking;
#[cfg(web)]
pub mod browser;
mod buffers;
#[cfg(test)]
mod coherence;
mod device;
mod light;
mod owned;
mod parity;
mod readback;
pub mod records;
pub mod shader;
#[cfg(test)]
pub mod shader_checks;
#[cfg(test)]
mod tests;
mod timer;
mod tracer;

pub use adapters::Need;
pub use device::{Gpu, GpuError};
pub use light::{LightBuffers, RayCount, UploadedLight};
pub use owned::{Buffer, Texture};
pub use parity::compare_with_cpu;
pub use readback::Readback;
pub use timer::{Pass, PassTimer};
pub use tracer::{GpuTracer, Work};
