//! The compiled engine, which runs a machine's steps without its light. `docs/compiled-engine.md` explains it.
//!
//! It starts from the machine's [`Circuit`](super::circuit::Circuit). `words` and `buses` find the writes and reads of
//! its memory, `clusters` divides the other gates into small tables, `schedule` puts those in order, and `compile` makes
//! a `program` of them. `loops` runs the gates that must keep their rounds. `engine` joins the two, and `machine` hands
//! the state to and fro between that and the CPU's tracer.

mod buses;
mod clusters;
mod compile;
mod engine;
mod loops;
mod machine;
mod program;
mod schedule;
#[cfg(test)]
mod tests;
mod words;

pub use machine::{CompiledMachine, Unsettled};
