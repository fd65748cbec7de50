//! Compares two tracers on random boards, and shrinks a board on which they disagree until it shows only the cause.

mod boards;
mod circuits;
mod disagreement;
mod exact_grazes;
mod gates;
mod grazing;
mod hunt;
mod machines;
#[cfg(any(test, feature = "game"))]
mod memory;
#[cfg(all(desktop, feature = "game"))]
mod multiplier;
mod random;
mod results;
#[cfg(any(test, feature = "game"))]
mod schematic;
mod shrink;
mod steps;
pub mod strains;
#[cfg(test)]
mod tests;
mod trial;

pub use boards::random_board;
pub use disagreement::{Disagreement, first_disagreement, first_step_disagreement};
pub use gates::{GateInRound, gates_by_round};
pub use hunt::{Mismatch, Suite, at_once, hunt};
#[cfg(any(test, feature = "game"))]
pub use memory::Reader;
#[cfg(all(desktop, feature = "game"))]
pub use multiplier::multiplier;
pub use random::{Random, seeded};
pub use results::{CaseResult, TraceResult};
#[cfg(any(test, feature = "game"))]
pub use schematic::{Net, Schematic};
pub use steps::{NamedStep, check_fits, checked_input, input_rows, no_such_input, run_named};
pub use trial::Trial;
