//! What the player may place, and at which angles.

use std::collections::BTreeMap;
use std::fmt;

use super::{Cell, Piece};
use crate::rules::optics::{Color, Dir, Kind, Optic};

pub const MAX_OF_ONE_TOOL: usize = 99;

/// A kind of piece as the briefcase counts it: each colour of filter is its own tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Tool {
    pub kind: Kind,
    pub color: Color,
}

impl Tool {
    pub const fn new(kind: Kind) -> Self {
        Self { kind, color: Piece::default_color(kind) }
    }

    pub const fn filter(color: Color) -> Self {
        Self { kind: Kind::Filter, color }
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Kind::ALL.into_iter().filter(|kind| kind.is_tool()).flat_map(|kind| match kind {
            Kind::Filter => Color::ALL.map(Self::filter).to_vec(),
            _ => vec![Self::new(kind)],
        })
    }

    /// Its key in a level's `tools`.
    pub fn key(self) -> String {
        if self.kind == Kind::Filter { format!("filter-{}", self.color) } else { self.kind.name().to_owned() }
    }

    /// As it looks in a panel or in the hand, at its best angle unless it has been turned.
    pub fn icon(self, angle: Option<Dir>) -> Optic {
        self.piece(Cell::default(), angle.unwrap_or(Dir::new(self.kind.facts().icon_degrees / 15))).optic()
    }

    pub fn piece(self, at: Cell, angle: Dir) -> Piece {
        Piece::new(self.kind, at).colored(self.color).facing(angle)
    }
}

impl Piece {
    /// The tool that this piece would be in a briefcase.
    pub const fn tool(&self) -> Tool {
        Tool { kind: self.kind, color: self.color }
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
pub struct Briefcase(BTreeMap<Tool, usize>);

impl Briefcase {
    pub fn count(&self, tool: Tool) -> usize {
        self.0.get(&tool).copied().unwrap_or(0)
    }

    pub fn set(&mut self, tool: Tool, count: usize) {
        if count == 0 {
            self.0.remove(&tool)
        } else {
            self.0.insert(tool, count)
        };
    }

    /// Each tool that it holds at least one of.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Tool, usize)> + Clone + '_ {
        self.0.iter().map(|(&tool, &count)| (tool, count))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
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
