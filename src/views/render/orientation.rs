//! Which way up a board is shown.
//!
//! An upright screen may show a wide board on its end. Only the picture turns: the board, its layout and its light keep
//! their own cells and angles, and are converted here on their way to the screen and back.

use crate::rules::board::{Cell, Size};
use crate::rules::optics::{Dir, Optic};

/// A quarter of a turn, in steps of 15°.
const QUARTER_TURN: i32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Orientation {
    /// As the level's author drew it, with east to the right.
    #[default]
    AsDrawn,
    /// A quarter turn clockwise, so that east points down the screen and the board's top row is its right column.
    Turned,
}

impl Orientation {
    /// How many cells wide and high a board of `size` is on screen.
    pub const fn shown_size(self, size: Size) -> Size {
        match self {
            Self::AsDrawn => size,
            Self::Turned => Size::new(size.height, size.width),
        }
    }

    /// The column and row on screen of a cell, which must lie on the board of `size`.
    pub const fn shown_cell(self, size: Size, cell: Cell) -> Cell {
        match self {
            Self::AsDrawn => cell,
            Self::Turned => Cell::new(size.height - 1 - cell.y, cell.x),
        }
    }

    /// Where a direction of the board points on screen.
    pub const fn shown_dir(self, dir: Dir) -> Dir {
        dir.turned(self.steps())
    }

    /// A piece as it looks on screen. A kind that has no angle stays upright.
    pub fn shown_optic(self, optic: Optic) -> Optic {
        if optic.kind.has_angle() { Optic { angle: self.shown_dir(optic.angle), ..optic } } else { optic }
    }

    /// The step on the board that goes so many cells right and down on screen, as an arrow key asks for.
    pub const fn board_step(self, [right, down]: [i32; 2]) -> [i32; 2] {
        match self {
            Self::AsDrawn => [right, down],
            Self::Turned => [down, -right],
        }
    }

    /// A vector of the board as it lies on screen.
    pub fn shown_vector(self, vector: egui::Vec2) -> egui::Vec2 {
        match self {
            Self::AsDrawn => vector,
            Self::Turned => egui::vec2(-vector.y, vector.x),
        }
    }

    /// A vector on screen as it lies on the board.
    pub fn board_vector(self, shown: egui::Vec2) -> egui::Vec2 {
        match self {
            Self::AsDrawn => shown,
            Self::Turned => egui::vec2(shown.y, -shown.x),
        }
    }

    /// How far the board is turned clockwise, in steps of 15°.
    pub const fn steps(self) -> i32 {
        match self {
            Self::AsDrawn => 0,
            Self::Turned => QUARTER_TURN,
        }
    }
}
