//! How each kind of piece is introduced: a line on what it does, and its best side.

use crate::board::{Cell, Tool};
use crate::optics::{Dir, Kind, Optic};

pub const fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Sun => "A sun shines one beam of its colour.",
        Kind::Wall => "A wall stops light.",
        Kind::Pit => "Light passes over a pit, but nothing can stand on it.",
        Kind::Glyph => "A glyph shows its letter in light of exactly its colour, and lets the beam pass.",
        Kind::Crystal => "A crystal wakes in light of its colour, and ends the beam.",
        Kind::Mirror => "A mirror reflects on both faces.",
        Kind::Splitter => "A splitter reflects a beam and also lets it pass.",
        Kind::Prism => "A prism lets a beam pass, and sends a copy at a right angle, to the side that it points to.",
        Kind::Filter => "A filter keeps only the part of the light that has its colour.",
        Kind::Combiner => "A combiner mixes the light on its two flanks, once both are lit.",
        Kind::Portal => "Light that enters one portal's mouth leaves its partner's.",
        Kind::Bender => "A bender catches light from the front, and sends it out 45° from where it faces.",
        Kind::Shade => "A shade stops light.",
        Kind::And => "The AND gate shines when both flanks are lit.",
        Kind::Or => "The OR gate shines when either flank is lit.",
        Kind::Xor => "The XOR gate shines when exactly one flank is lit.",
        Kind::Not => "The NOT gate shines unless its back is lit.",
        Kind::Nand => "The NAND gate shines unless both flanks are lit.",
        Kind::Nor => "The NOR gate shines when neither flank is lit.",
    }
}

/// A piece as it looks in a panel or in the hand, at its best angle unless it has been turned.
pub fn portrait_of(tool: Tool, angle: Option<Dir>) -> Optic {
    let resting = match tool.kind {
        Kind::Mirror | Kind::Splitter | Kind::Shade => Dir::new(3),
        Kind::Prism => Dir::new(18),
        _ => Dir::EAST,
    };
    tool.piece(Cell::default(), angle.unwrap_or(resting)).optic()
}
