//! The exhaustive solver, and the fairness check that is built on it. `docs/solver.md` argues each pruning.

mod deepen;
mod effort;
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

pub use deepen::{Answer, Query, solve};
pub use effort::{Effort, Progress};
pub use fairness::{Bypass, Flaw, bypass, flaws, without_kind};
pub use threads::{core_count, run_threads, spare_cores};
