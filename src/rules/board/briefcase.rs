//! What the player may place, and at which angles.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::{Cell, Chip, Piece};
use crate::rules::optics::{Color, Dir, Kind, Optic};

pub const MAX_OF_ONE_TOOL: usize = 99;
/// A chip's key in a level's `tools` is this, followed by its name.
pub const CHIP_KEY_PREFIX: &str = "chip-";

/// A kind of piece as the briefcase counts it: each colour of filter is its own tool, and so is each chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Tool {
    pub kind: Kind,
    pub color: Color,
    /// For a chip this is a hash of its name, by which a [`Briefcase`] finds it. For any other tool it is 0.
    pub chip_id: u64,
}

impl Tool {
    pub const fn new(kind: Kind) -> Self {
        Self { kind, color: Piece::default_color(kind), chip_id: 0 }
    }

    pub const fn filter(color: Color) -> Self {
        Self { color, ..Self::new(Kind::Filter) }
    }

    pub fn chip(chip: &Chip) -> Self {
        Self { chip_id: BuildHasherDefault::<DefaultHasher>::default().hash_one(&chip.name), ..Self::new(Kind::Chip) }
    }

    /// Every tool of a level that is no machine.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Kind::ALL.into_iter().filter(|kind| kind.is_tool()).flat_map(|kind| match kind {
            Kind::Filter => Color::ALL.map(Self::filter).to_vec(),
            _ => vec![Self::new(kind)],
        })
    }

    /// Its key in a level's `tools`. A chip's is known only to [`Briefcase::key_of`].
    pub fn key(self) -> String {
        if self.kind == Kind::Filter { format!("filter-{}", self.color) } else { self.kind.name().to_owned() }
    }

    /// As it looks in a panel or in the hand, at its best angle unless it has been turned.
    pub fn icon(self, angle: Option<Dir>) -> Optic {
        self.piece(Cell::default(), angle.unwrap_or(Dir::new(self.kind.facts().icon_degrees / 15))).optic()
    }

    /// The piece that it becomes on the board. A chip can be had only from [`Briefcase::piece`].
    pub fn piece(self, at: Cell, angle: Dir) -> Piece {
        Piece::new(self.kind, at).colored(self.color).facing(angle)
    }
}

impl Piece {
    /// The tool that this piece would be in a briefcase.
    pub fn tool(&self) -> Tool {
        match &self.chip {
            Some(chip) => Tool::chip(chip),
            None => Tool { color: self.color, ..Tool::new(self.kind) },
        }
    }

    /// Whether a briefcase could hold it.
    pub const fn can_be_a_tool(&self) -> bool {
        self.kind.is_tool() || self.kind.is_machine_part()
    }
}

impl fmt::Display for Tool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Filter => write!(f, "{} filter", self.color),
            Kind::Portal => f.write_str("portal pair"),
            kind => write!(f, "{kind}"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Briefcase {
    counts: BTreeMap<Tool, usize>,
    /// What each of its tools of the kind `chip` holds.
    chips: BTreeMap<Tool, Arc<Chip>>,
}

impl Briefcase {
    pub fn count(&self, tool: Tool) -> usize {
        self.counts.get(&tool).copied().unwrap_or(0)
    }

    /// Sets how many there are of a tool. A chip that the briefcase does not hold yet needs [`Self::set_chip`].
    pub fn set(&mut self, tool: Tool, count: usize) {
        if count == 0 {
            self.counts.remove(&tool);
            self.chips.remove(&tool);
        } else if tool.kind != Kind::Chip || self.chips.contains_key(&tool) {
            self.counts.insert(tool, count);
        }
    }

    /// Puts in so many of `chip`, in place of any chip of its name.
    pub fn set_chip(&mut self, chip: &Arc<Chip>, count: usize) {
        self.chips.insert(Tool::chip(chip), chip.clone());
        self.set(Tool::chip(chip), count);
    }

    pub fn chip(&self, tool: Tool) -> Option<&Arc<Chip>> {
        self.chips.get(&tool)
    }

    pub fn chips(&self) -> impl Iterator<Item = &Arc<Chip>> {
        self.chips.values()
    }

    /// The piece that a tool becomes on the board.
    pub fn piece(&self, tool: Tool, at: Cell, angle: Dir) -> Piece {
        Piece { chip: self.chip(tool).cloned(), ..tool.piece(at, angle) }
    }

    /// The tool as a sentence names it.
    pub fn name_of(&self, tool: Tool) -> String {
        self.chip(tool).map_or_else(|| tool.to_string(), |chip| format!("{} chip", chip.name))
    }

    /// The tool's key in a level's `tools`, and in saves.
    pub fn key_of(&self, tool: Tool) -> String {
        self.chip(tool).map_or_else(|| tool.key(), |chip| format!("{CHIP_KEY_PREFIX}{}", chip.name))
    }

    /// Each tool that it holds at least one of.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Tool, usize)> + Clone + '_ {
        self.counts.iter().map(|(&tool, &count)| (tool, count))
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }
}

impl FromIterator<(Tool, usize)> for Briefcase {
    fn from_iter<I: IntoIterator<Item = (Tool, usize)>>(tools: I) -> Self {
        let mut briefcase = Self::default();
        for (tool, count) in tools {
            briefcase.set(tool, briefcase.count(tool) + count);
        }
        briefcase
    }
}

/// The step in which placed tools turn. Its value is that step in directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Snap {
    Fine = 1,
    Diagonal = 3,
    Square = 6,
}

impl Snap {
    pub const ALL: [Self; 3] = [Self::Fine, Self::Diagonal, Self::Square];

    pub const fn steps(self) -> i32 {
        self as i32
    }

    pub const fn degrees(self) -> i64 {
        self as i64 * 15
    }

    pub const fn allows(self, angle: Dir) -> bool {
        angle.steps() % self.steps() == 0
    }

    pub fn angles(self) -> impl Iterator<Item = Dir> + Clone {
        Dir::all().step_by(self as usize)
    }

    /// The allowed angle closest to `radians`.
    pub fn nearest(self, radians: f32) -> Dir {
        Dir::new((radians.to_degrees() / self.degrees() as f32).round() as i32 * self.steps())
    }
}
