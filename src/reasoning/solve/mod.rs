//! The exhaustive solver, and the fairness check that is built on it. `docs/solver.md` argues each pruning.

mod batch;
mod budget;
mod deepen;
mod depth;
mod effort;
mod engine;
mod fairness;
#[cfg(not(web))]
mod gpu;
mod hunt;
mod ideas;
mod method;
mod method_choice;
mod needs;
mod pool;
mod problem;
mod reachability;
mod routes;
mod search;
mod survey;
#[cfg(test)]
mod tests;
mod tool_type;
mod trial_board;

pub use batch::{Batch, Sieve};
pub use budget::{Budget, BudgetMeter};
pub use deepen::{Answer, Frontier, Query, resume, resume_telling, solve};
pub use effort::Effort;
pub use engine::{Accelerator, SearchEngine};
pub use fairness::{Bypass, Flaw, bypass, flaws, flaws_of_the_solution, stand_ins, without_kind};
#[cfg(not(web))]
pub use gpu::GpuSolver;
pub use ideas::{Idea, Signature, ideas};
pub use method::Method;
pub use routes::{RouteBatch, RouteSieve, RouteTables};
