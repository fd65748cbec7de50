//! The exhaustive solver, and the fairness check that is built on it. `docs/solver.md` argues each pruning.

mod batch;
mod budget;
mod deepen;
mod effort;
mod engine;
mod fairness;
mod gpu;
mod kit;
mod needs;
mod pool;
mod problem;
mod search;
mod sight;
mod survey;
#[cfg(test)]
mod tests;
mod workbench;

pub use batch::{Accelerator, Batch, Sieve};
pub use budget::Budget;
pub use deepen::{Answer, Query, solve};
pub use effort::Effort;
pub use engine::Engine;
pub use fairness::{Bypass, Flaw, bypass, flaws, without_kind};
pub use gpu::GpuSolver;
