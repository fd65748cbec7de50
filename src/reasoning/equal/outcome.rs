//! What a comparison of two machines finds.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::board::{Label, Numbers};
use crate::rules::text::quoted;
use crate::rules::trace::Status;

/// One of the two machines: the one that sets the standard, or the one that is held against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Wanted,
    Given,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// Neither machine has memory, and they give the same outputs for every value of their `input_bits` bits.
    Proven {
        input_bits: u32,
    },
    /// The machines agreed in seeded runs from dark, of so many steps in all. That is no proof.
    Tested {
        steps: u64,
        why: NoProof,
    },
    Differs(Difference),
    Unlike(Unlike),
    Cancelled,
}

#[cfg(test)]
impl Outcome {
    /// Whether the comparison came to its end and found nothing wrong.
    pub const fn agrees(&self) -> bool {
        matches!(self, Self::Proven { .. } | Self::Tested { .. })
    }
}

/// Why not every input could be tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoProof {
    /// An output depends on a phosphor.
    Phosphors,
    /// Gates form a loop, which may remember.
    Loop,
    /// The inputs have so many bits in all.
    TooWide { bits: u32 },
    /// Some input might overload a step, which only tracing can tell.
    TooMuchLight,
}

/// A run from dark, in whose last step the machines first part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    /// The names of the inputs, in the order of the wanted machine.
    pub inputs: Vec<Label>,
    /// Each step has a number for each of `inputs`. There is at least one step, and without memory exactly one.
    pub rows: Vec<Vec<u64>>,
    pub fault: Fault,
}

impl Difference {
    /// The inputs of each step, by their names.
    pub fn steps(&self) -> Vec<Numbers> {
        self.rows.iter().map(|row| self.inputs.iter().cloned().zip(row.iter().copied()).collect()).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fault {
    /// The first output that differs, in the order of the wanted machine.
    Wrong { output: Label, wanted: u64, got: u64 },
    /// One machine does not settle, though the other does.
    Unsettled { side: Side, status: Status },
}

/// A name that only one of the machines has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unlike {
    pub name: Label,
    pub is_input: bool,
    pub missing_from: Side,
}

impl fmt::Display for NoProof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Phosphors => write!(f, "phosphors remember earlier steps"),
            Self::Loop => write!(f, "a loop of gates may remember earlier steps"),
            Self::TooWide { bits } => write!(f, "the inputs have {bits} bits, which are too many to try"),
            Self::TooMuchLight => write!(f, "there is so much light that a step may be overloaded"),
        }
    }
}

/// What the machine that lacks the name is said to have: `no input "a"`.
impl fmt::Display for Unlike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no {} {}", if self.is_input { "input" } else { "output" }, quoted(&self.name))
    }
}
