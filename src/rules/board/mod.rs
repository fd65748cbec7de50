//! Pieces on a grid, the briefcase, the cases, and the moves that change them.

mod briefcase;
mod cell;
mod chip;
mod moves;
mod piece;
mod steps;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use briefcase::{Briefcase, CHIP_KEY_PREFIX, MAX_OF_ONE_TOOL, Snap, Tool};
pub use cell::{Cell, Size};
pub use chip::{ChipError, Chips, MAX_CELLS_IN_CHIPS, MAX_CHIP_DEPTH, chips_used_by, count_unfolded, with_inner_chips};
pub use moves::{Move, Refusal};
pub use piece::{Chip, Label, Piece, Pin, Program};
pub use steps::{MAX_TABLE_STEPS, Numbers, TableStep, carried_bits};

use crate::rules::optics::Kind;

/// The most pieces on a board, placed ones included. Each cell of a chip counts as one.
pub const MAX_PIECES: usize = 65_536;
pub const MAX_CASES: usize = 64;

/// One row of a truth table.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Case {
    /// The names of the suns that are switched off.
    pub off: Vec<Label>,
    /// The names of the targets that no ray may reach.
    pub dark: Vec<Label>,
}

/// A level in play. Cloning it copies only what the player placed.
///
/// Every piece lies on the board, alone in its cell, and exactly two portals share each link.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Board {
    pub size: Size,
    pub snap: Snap,
    /// The whole briefcase, including the tools that are placed.
    pub tools: Briefcase,
    pub fixed: Arc<Vec<Piece>>,
    pub placed: Vec<Piece>,
    /// A board always has at least one case.
    pub cases: Arc<Vec<Case>>,
    /// If there are any, the level is won by meeting these, and has only the one plain case.
    pub steps: Arc<Vec<TableStep>>,
}

impl Board {
    /// A board with no tools and the one plain case.
    pub fn new(size: Size, fixed: Vec<Piece>) -> Self {
        let cases = Arc::new(vec![Case::default()]);
        Self {
            size,
            snap: Snap::Fine,
            tools: Briefcase::default(),
            fixed: Arc::new(fixed),
            placed: Vec::new(),
            cases,
            steps: Arc::default(),
        }
    }

    /// The fixed pieces, then the placed ones.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.fixed.iter().chain(&self.placed)
    }

    pub fn piece_at(&self, cell: Cell) -> Option<&Piece> {
        self.pieces().find(|piece| piece.covers(cell))
    }

    /// Whether it has a table of steps, a chip or a phosphor on it or in its briefcase, or a sun or target that carries
    /// more than the lowest bit of a number.
    pub fn is_machine(&self) -> bool {
        !self.steps.is_empty()
            || self.tools.iter().any(|(tool, _)| tool.kind.is_machine_part())
            || self.pieces().any(Piece::is_of_a_machine)
    }

    /// Every chip on it or in its briefcase, at any depth.
    pub fn chips(&self) -> Chips {
        with_inner_chips(self.pieces().filter_map(|piece| piece.chip.as_ref()).chain(self.tools.chips()))
    }

    /// The step in which `kind` turns here. A chip always turns by quarters.
    pub fn snap_of(&self, kind: Kind) -> Snap {
        if kind == Kind::Chip { Snap::Square } else { self.snap }
    }

    pub fn placed_at(&self, cell: Cell) -> Option<&Piece> {
        self.placed.iter().find(|piece| piece.covers(cell))
    }

    /// This board with `placed` in place of whatever the player had put on it.
    pub fn with_placed(&self, placed: Vec<Piece>) -> Self {
        Self { placed, ..self.clone() }
    }

    /// This board with `placed` on it, if a player could put those pieces there.
    pub fn with_placed_if_allowed(&self, placed: &[Piece]) -> Option<Self> {
        let is_allowed = |tool: &Piece| {
            let clashes = |fixed: &Piece| {
                tool.cells().any(|cell| fixed.covers(cell)) || (tool.link.is_some() && fixed.link == tool.link)
            };
            let used = tools_used(placed.iter().filter(|other| other.tool() == tool.tool()));
            let has_room = tool.cells().all(|cell| self.size.contains(cell)) && !self.fixed.iter().any(clashes);
            let is_the_same_chip = tool.chip.as_ref() == self.tools.chip(tool.tool());
            has_room
                && is_the_same_chip
                && self.snap_of(tool.kind).allows(tool.angle)
                && used <= self.tools.count(tool.tool())
        };
        if placed.iter().all(is_allowed) { Some(self.with_placed(placed.to_vec())) } else { None }
    }

    /// The whole board, turned clockwise by so many quarters. Its light turns with it, exactly.
    pub fn turned(&self, quarters: u8) -> Self {
        let size = if quarters.is_multiple_of(2) { self.size } else { Size::new(self.size.height, self.size.width) };
        let [fixed, placed] = [&self.fixed[..], &self.placed].map(|pieces| turned_on(self.size, pieces, quarters));
        Self { size, fixed: Arc::new(fixed), placed, ..self.clone() }
    }

    /// The index of the case with the most suns on, which has the most light to work with.
    pub fn brightest_case(&self) -> usize {
        self.cases.iter().enumerate().min_by_key(|(_, case)| case.off.len()).map_or(0, |(index, _)| index)
    }

    /// How many of `tool` are still in the briefcase.
    pub fn remaining(&self, tool: Tool) -> usize {
        self.tools.count(tool).saturating_sub(tools_used(self.placed.iter().filter(|piece| piece.tool() == tool)))
    }

    /// The first of "p1", "p2", … that no portal uses.
    pub fn unused_link(&self) -> Label {
        let used: std::collections::HashSet<&str> = self.pieces().filter_map(|piece| piece.link.as_deref()).collect();
        (1..).map(|n| format!("p{n}")).find(|link| !used.contains(link.as_str())).unwrap_or_default().into()
    }
}

/// Where `pieces` are once their board of `size` is turned clockwise by so many quarters.
pub fn turned_on(size: Size, pieces: &[Piece], quarters: u8) -> Vec<Piece> {
    let turned = |piece: &Piece| {
        let heights = [size.height, size.width].into_iter().cycle().take(quarters.into());
        let at = heights.fold(piece.at, |at, height| Cell::new(height - 1 - at.y, at.x));
        Piece { at, ..piece.clone() }.facing(piece.angle.turned(6 * i32::from(quarters)))
    };
    pieces.iter().map(turned).collect()
}

/// How many tools these pieces are: a portal pair is one.
pub fn tools_used<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> usize {
    let halves: usize = pieces.into_iter().map(|piece| if piece.kind == Kind::Portal { 1 } else { 2 }).sum();
    halves.div_ceil(2)
}
