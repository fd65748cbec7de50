//! Judges a machine against what a build level asks for, and scores it.
//!
//! - `samples`: seeded inputs that keep to a level's limits.
//! - `wanted`: the table that the player is shown.
//! - `verdict`: what judging finds, and how that is said.
//! - `stepper`: a machine that takes and gives numbers by their names.
//! - `runs`: judging a machine that may take its own time, as one that runs a program does.
//! - `scoring`: counting gates, cells, rounds and words.
//! - `judging`: all of these in their order, and the job that does it in the background.
//! - `audit`: whether the level itself is sound.

mod audit;
mod judging;
mod runs;
mod samples;
mod scoring;
mod stepper;
#[cfg(test)]
pub mod tests;
mod verdict;
mod wanted;

pub use audit::{Audit, audit};
pub use judging::JudgeRequest;
pub use scoring::scores_of_the_circuit;
pub use stepper::Stepper;
pub use verdict::{Certainty, Failure, Fault, Judgement, Verdict, first_wrong};
pub use wanted::{TableShape, Wanted};
