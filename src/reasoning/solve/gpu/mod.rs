//! The solver's half on the GPU. It waits for the device on the search's own thread.

mod device;
mod records;
mod route_sieve;
mod sieve;
mod solver;

pub use solver::GpuSolver;
