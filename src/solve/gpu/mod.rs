//! The solver's half on the GPU. It waits for the device on the search's own thread.

mod records;
mod sieve;

pub use sieve::GpuSolver;
