//! Decides which searches to run: with how many tools, by which method, and on which engine.

pub mod deepening;
mod depth;
mod engine_choice;
pub mod frontier;
mod method_choice;
mod restarts;
