//! The exhaustive solver, and the fairness check that is built on it. `docs/solver.md` argues each pruning.

mod batch;
mod budget;
mod deepen;
mod effort;
mod engine;
mod fairness;
#[cfg(not(web))]
mod gpu;
mod needs;
mod pool;
mod problem;
mod reachability;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod tool_type;
mod trial_board;

pub use batch::{Accelerator, Batch, Sieve};
pub use budget::Budget;
pub use deepen::{Answer, Query, solve};
pub use effort::Effort;
pub use engine::SearchEngine;
pub use fairness::{Bypass, Flaw, bypass, flaws, without_kind};
#[cfg(not(web))]
pub use gpu::GpuSolver;
