//! A table of steps: what a level asks of a machine over time.

use std::collections::BTreeMap;

use super::piece::Label;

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
