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

/// The six bits of the numbers from 0 to 63, with one number in each bit of a word. As the values of six variables they
/// try every combination at once.
pub const COUNTING: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];
