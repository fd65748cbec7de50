//! Runs the prefilter of the search by routes on a GPU. The search's own threads wait for the device.

mod device;
mod prefilter;
mod solver;

pub use solver::GpuSolver;
