//! What a build level asks for: a machine that does what its stored solution does, made from a kit.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::scores::Scores;
use crate::rules::board::{CHIP_KEY_PREFIX, Chip, Chips, Label, Numbers, Piece, TableStep, Tool};
use crate::rules::optics::Kind;

/// The kinds that carry a beam from one part to another. Every kit has them.
pub const FITTINGS: [Kind; 3] = [Kind::Mirror, Kind::Splitter, Kind::Shade];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// What is wanted, in words. A name stands between backticks.
    pub text: String,
    pub kit: Kit,
    /// The name of the chip that a winning machine becomes.
    pub gives: Option<Label>,
    /// The best scores that are known.
    pub records: Scores,
    /// Pieces of the kit that are on the board when the player first sees it.
    pub start: Vec<Piece>,
    /// Other winning machines, which prove the records that the stored solution does not hold.
    pub rivals: Vec<Vec<Piece>>,
    /// The least and the greatest number that counts, for some of the inputs.
    pub ranges: BTreeMap<Label, [u64; 2]>,
    /// Inputs do not count if they have all the numbers of one of these rows.
    pub never: Vec<Numbers>,
    /// Each seeded run begins with so many of the level's first steps.
    pub warm_up: usize,
    /// A level that asks for a program has one.
    pub finish: Option<Finish>,
}

impl Task {
    /// The inputs that count. `steps` is the level's table.
    pub fn domain(&self, steps: &[TableStep]) -> Domain {
        Domain {
            ranges: self.ranges.clone(),
            never: self.never.clone(),
            lead_in: steps.iter().take(self.warm_up).map(|step| step.inputs.clone()).collect(),
        }
    }
}

/// How a machine is judged that may take its own time. It runs from dark with its inputs held, until it says that it
/// has finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finish {
    /// The output that is lit once it has finished.
    pub when: Label,
    /// The most steps that it may take.
    pub within: u32,
    /// How many seeded inputs are tried after those of the table.
    pub tries: u32,
    pub speech: Option<Speech>,
}

/// A machine *says* the number of one output in each step in which another output, the strobe, is lit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    pub strobe: Label,
    pub says: Label,
}

/// The inputs for which two machines have to agree. By default that is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Domain {
    pub ranges: BTreeMap<Label, [u64; 2]>,
    pub never: Vec<Numbers>,
    /// The inputs of some steps with which each seeded run begins, and in which the outputs may differ.
    pub lead_in: Vec<Numbers>,
}

impl Domain {
    /// An input that is left out is 0.
    pub fn admits(&self, inputs: &Numbers) -> bool {
        let number_of = |name: &Label| inputs.get(name).copied().unwrap_or(0);
        self.ranges.iter().all(|(name, &[least, greatest])| (least..=greatest).contains(&number_of(name)))
            && !self.never.iter().any(|row| row.iter().all(|(name, &number)| number_of(name) == number))
    }
}

/// One thing that a player may place any number of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KitItem {
    Tool(Tool),
    /// The chip of this name in the level's table.
    Chip(Label),
    /// Any chip that holds a program.
    Program,
}

impl KitItem {
    /// The item that `piece` is, if a kit could hold it.
    pub fn of(piece: &Piece) -> Option<Self> {
        match &piece.chip {
            Some(chip) if chip.program.is_some() => Some(Self::Program),
            Some(chip) => Some(Self::Chip(chip.name.clone())),
            None if piece.can_be_a_tool() => Some(Self::Tool(piece.tool())),
            None => None,
        }
    }

    /// Its name in a level's `kit`.
    pub fn key(&self) -> String {
        match self {
            Self::Tool(tool) => tool.key(),
            Self::Chip(name) => format!("{CHIP_KEY_PREFIX}{name}"),
            Self::Program => "program".into(),
        }
    }
}

/// The items are in the order of the palette. The [`FITTINGS`] need not be among them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit(pub Vec<KitItem>);

impl Kit {
    pub fn allows(&self, piece: &Piece) -> bool {
        let is_named = piece.chip.as_ref().is_some_and(|chip| self.0.contains(&KitItem::Chip(chip.name.clone())));
        is_named || FITTINGS.contains(&piece.kind) || KitItem::of(piece).is_some_and(|item| self.0.contains(&item))
    }

    /// Its chips, as `table` has them.
    pub fn chips<'a>(&'a self, table: &'a Chips) -> impl Iterator<Item = &'a Arc<Chip>> {
        self.0.iter().filter_map(|item| match item {
            KitItem::Chip(name) => table.get(name),
            _ => None,
        })
    }
}
