//! The host's side of the GPU tracer.

mod beams;
mod buffers;
mod gpu_tracer;
mod parity;
#[cfg(test)]
mod tests;

pub use beams::Beams;
pub use gpu_tracer::{GpuTracer, Work};
pub use parity::compare_with_cpu;
