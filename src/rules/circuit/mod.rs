//! A machine as Boolean logic, with no light, geometry or rounds left in it.
//!
//! It is derived from the wires that the CPU's machine has laid. The compiled engine runs it, proofs try all of its
//! inputs, and Verilog is written from it. `graph` holds the logic, `order` sorts the gates and finds their loops,
//! `palette` finds how few bits each phosphor needs, and `derive` puts those together.

mod derive;
mod graph;
mod order;
mod palette;
#[cfg(test)]
mod tests;

pub use derive::{Circuit, Holder, NoCircuit, PlacedBit, Register};
pub use graph::{Bit, Graph, Node};
