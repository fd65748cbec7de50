//! The exhaustive solver, and the fairness check that is built on it. `docs/solver.md` argues each pruning.

mod batch;
mod deepen;
mod effort;
mod engine;
mod fairness;
mod kit;
mod needs;
mod problem;
mod search;
mod sight;
mod survey;
#[cfg(test)]
mod tests;
mod threads;
mod workbench;

pub use batch::{Accelerator, Batch, Sieve};
pub use deepen::{Answer, Query, solve};
pub use effort::{Effort, Progress};
pub use engine::Engine;
pub use fairness::{Bypass, Flaw, bypass, flaws, without_kind};
pub use kit::alike;
pub use threads::{core_count, run_threads, spare_cores};
