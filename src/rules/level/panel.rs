//! The front panel of a machine in the Workshop: how its inputs are set, and how its outputs are shown.

use std::collections::BTreeMap;
use std::fmt;

use crate::rules::board::{Label, Numbers};

/// The panel has no effect on the machine's light. It may name inputs and outputs that the machine does not have.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Panel {
    /// How many steps a second the machine runs at, from 1.
    pub rate: u32,
    /// The numbers that the inputs start with. One that is left out is 0.
    pub inputs: Numbers,
    /// For an input, the name of the key that sets it while that is held.
    pub keys: BTreeMap<Label, String>,
    /// How an output is shown. One that is left out is shown as suits its width.
    pub displays: BTreeMap<Label, Display>,
    /// The inputs and outputs that the timeline shows, from the top.
    pub timeline: Vec<Label>,
}

impl Default for Panel {
    fn default() -> Self {
        Self { rate: 4, inputs: Numbers::new(), keys: BTreeMap::new(), displays: BTreeMap::new(), timeline: Vec::new() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Display {
    Lamp,
    Number,
    Letter,
    /// Pixels in rows of so many, from 1 to 64.
    Grid {
        columns: u8,
    },
}

impl Display {
    /// Reads the name that a level file gives it, in any capitals.
    pub fn from_name(name: &str) -> Option<Self> {
        let grids = (1..=u64::BITS as u8).map(|columns| Self::Grid { columns });
        let mut all = [Self::Lamp, Self::Number, Self::Letter].into_iter().chain(grids);
        all.find(|display| display.to_string().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Display {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lamp => f.write_str("lamp"),
            Self::Number => f.write_str("number"),
            Self::Letter => f.write_str("letter"),
            Self::Grid { columns } => write!(f, "grid-{columns}"),
        }
    }
}
