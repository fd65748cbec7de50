//! The exhaustive solver: it finds the fewest tools that win a board, or proves that none do. `docs/solver.md` is the
//! overview, and `docs/solver-prunings.md` works through each pruning.
//!
//! | Part | Job |
//! |---|---|
//! | `request/` | what is asked and answered, and what the search may spend |
//! | `problem/` | what is worked out about a board before any search |
//! | `strategy/` | iterative deepening, the choice of method and engine, and random restarts |
//! | `routes/` | two methods that build a path of light to each target: by routes, and by flooding |
//! | `light/` | the method that tries tools on the present light. It also finishes the boards of the other two |
//! | `pool.rs` | shares any of those searches among threads |
//! | `gpu/` | runs the deepest levels of the search by routes on a GPU |
//! | `questions/` | what is built on the search: whether a level is fair, and how many ideas win it |

#[cfg(not(web))]
mod gpu;
mod light;
mod pool;
mod problem;
mod questions;
mod request;
mod routes;
mod strategy;
#[cfg(test)]
mod tests;

#[cfg(not(web))]
pub use gpu::GpuSolver;
pub use questions::fairness::{Bypass, Flaw, bypass, flaws, flaws_of_the_solution, stand_ins, without_kind};
pub use questions::ideas::{Idea, Signature, ideas};
pub use request::budget::{Budget, BudgetMeter};
pub use request::effort::Effort;
pub use request::engine::{Accelerator, SearchEngine};
pub use request::method::Method;
pub use request::query::{Answer, Query};
pub use request::scope::{NOT_A_PUZZLE, NOT_SEARCHED, is_searched};
pub use routes::{BranchBatch, PackedTables, Prefilter};
pub use strategy::deepening::{resume, resume_reporting, solve};
pub use strategy::frontier::Frontier;
