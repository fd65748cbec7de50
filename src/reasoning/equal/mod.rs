//! Whether two machines give the same outputs. `docs/proofs.md` explains the method.
//!
//! | Part | Job |
//! |---|---|
//! | `comparison` | is what a caller holds. It runs the `plan`, which is a proof or seeded runs, and gives the `outcome` |
//! | `bounds` | which inputs count |
//! | `pairing`, `miter` | match the machines' signals by name, and join their circuits into one |
//! | `sweep`, `engine`, `gpu` | the proof: every input, on the cores and on a GPU |
//! | `schedule`, `stimulus` | the seeded runs, and their inputs |
//! | `wide_runs`, `stepping` | step those runs: thousands at once in a miter, or else one at a time |
//! | `shorten` | makes a failing run fit to be read |

mod bounds;
mod comparison;
mod engine;
#[cfg(not(web))]
mod gpu;
mod meter;
mod miter;
mod outcome;
mod pairing;
mod plan;
mod schedule;
mod shorten;
mod stepping;
mod stimulus;
mod sweep;
#[cfg(test)]
mod tests;
mod wide_runs;

pub use comparison::Comparison;
pub use meter::PROGRESS_STEPS;
pub use outcome::{Difference, Fault, Outcome, Side};
