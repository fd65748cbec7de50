//! One piece on the board.

use std::fmt;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation as _;

use super::{Cell, Tool};
use crate::rules::optics::{Color, Dir, Kind, Optic};
use crate::rules::text::quoted;

/// A short text from a level: a letter, a link or a name.
pub type Label = Arc<str>;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Piece {
    pub kind: Kind,
    pub at: Cell,
    /// East for a kind that has no angle.
    pub angle: Dir,
    /// Dark for a kind that has no colour, and for a crystal that takes any.
    pub color: Color,
    pub letter: Option<Label>,
    pub link: Option<Label>,
    pub name: Option<Label>,
}

impl Piece {
    pub fn new(kind: Kind, at: Cell) -> Self {
        Self { kind, at, angle: Dir::EAST, color: Self::default_color(kind), letter: None, link: None, name: None }
    }

    pub const fn default_color(kind: Kind) -> Color {
        if kind.has_color() && !matches!(kind, Kind::Crystal) { Color::WHITE } else { Color::DARK }
    }

    /// One letter may be several code points, as with a combining accent or a Devanagari vowel sign.
    pub fn is_letter(text: &str) -> bool {
        text.graphemes(true).count() == 1 && !text.chars().any(|c| c.is_control() || c.is_whitespace())
    }

    /// This piece turned to `angle`, if its kind turns.
    pub fn facing(self, angle: Dir) -> Self {
        if self.kind.has_angle() { Self { angle, ..self } } else { self }
    }

    /// This piece in `color`, if its kind has one.
    pub fn colored(self, color: Color) -> Self {
        if self.kind.has_color() { Self { color, ..self } } else { self }
    }

    /// Whether `other` is this piece, or the other end of its portal pair.
    pub fn is_same_tool(&self, other: &Self) -> bool {
        self.at == other.at || (self.link.is_some() && self.link == other.link)
    }

    pub const fn optic(&self) -> Optic {
        Optic { kind: self.kind, angle: self.angle, color: self.color }
    }

    /// The tool that this piece would be in a briefcase.
    pub const fn tool(&self) -> Tool {
        Tool { kind: self.kind, color: self.color }
    }
}

/// The piece as a message names it: `glyph "S" at [3, 1]`.
impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.kind == Kind::Filter {
            write!(f, "{}", self.tool())?
        } else {
            write!(f, "{}", self.kind)?
        }
        if let Some(label) = self.letter.as_ref().or(self.name.as_ref()) {
            write!(f, " {}", quoted(label))?;
        }
        write!(f, " at {}", self.at)
    }
}
