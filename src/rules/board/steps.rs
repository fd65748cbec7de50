//! A table of steps: what a level asks of a machine over time.

use std::collections::BTreeMap;

use super::piece::{Label, Piece};

pub const MAX_TABLE_STEPS: usize = 1024;

/// The numbers of some inputs or outputs, by their names.
pub type Numbers = BTreeMap<Label, u64>;

/// One row of a table of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TableStep {
    /// An input that is left out is 0.
    pub inputs: Numbers,
    /// What the machine must give in this step. An output that is left out may be anything.
    pub outputs: Numbers,
}

/// For each name among `pieces`, the bits of its number that some piece carries. Give it only suns, or only targets.
pub fn carried_bits<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Numbers {
    let mut masks = Numbers::new();
    for piece in pieces {
        if let Some(name) = &piece.name {
            *masks.entry(name.clone()).or_default() |= piece.carried_bits();
        }
    }
    masks
}
