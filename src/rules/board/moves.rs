//! A move, and the pure function that applies it.

use super::{Board, Cell, MAX_PIECES, Piece, Tool, count_unfolded};
use crate::rules::optics::{Dir, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Takes a tool from the briefcase. A portal's partner lands on the nearest free cell.
    Place { tool: Tool, at: Cell, angle: Dir },
    /// Moves and turns the placed piece that covers `from`, so that its first cell is `to`.
    Adjust { from: Cell, to: Cell, angle: Dir },
    /// Puts a placed piece back, with its partner if it is a portal.
    Take { at: Cell },
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("that is off the board")]
    OffBoard,
    #[error("nothing can stand on a pit")]
    Pit,
    #[error("the {0} is in the way")]
    Occupied(Kind),
    #[error("no {0} is left in the briefcase")]
    NoneLeft(Tool),
    #[error("the {0} is bolted down")]
    Fixed(Kind),
    #[error("there is no piece there")]
    Empty,
    #[error("tools turn in steps of {0}° here")]
    OffSnap(i64),
    #[error("there is no free cell for the second portal")]
    NoRoomForPartner,
    #[error("a board holds at most 65,536 pieces")]
    Full,
    #[error("a machine unfolds to at most 262,144 pieces")]
    TooLarge,
}

impl Board {
    pub fn apply(&self, step: Move) -> Result<Self, Refusal> {
        let mut next = self.clone();
        match step {
            Move::Place { tool, at, angle } => next.place(tool, at, angle)?,
            Move::Adjust { from, to, angle } => {
                let index = self.liftable(from)?;
                let lifted = next.placed.remove(index);
                let moved = Piece { at: to, ..lifted }.facing(angle);
                next.check_placing(&moved)?;
                next.placed.insert(index, moved);
            }
            Move::Take { at } => {
                let taken = next.placed.remove(self.liftable(at)?);
                next.placed.retain(|piece| piece.link.is_none() || piece.link != taken.link);
            }
        }
        Ok(next)
    }

    fn place(&mut self, tool: Tool, at: Cell, angle: Dir) -> Result<(), Refusal> {
        if self.remaining(tool) == 0 {
            return Err(Refusal::NoneLeft(tool));
        }
        let piece = self.tools.piece(tool, at, angle);
        self.check_placing(&piece)?;
        if tool.kind == Kind::Portal {
            let piece = Piece { link: Some(self.unused_link()), ..piece };
            self.placed.push(piece.clone());
            let partner_at = self.nearest_free(at).ok_or(Refusal::NoRoomForPartner)?;
            self.placed.push(Piece { at: partner_at, ..piece }.facing(angle.turned(12)));
        } else {
            self.placed.push(piece);
        }
        let covered: usize = self.pieces().map(|piece| piece.cells().len()).sum();
        if covered > MAX_PIECES {
            return Err(Refusal::Full);
        }
        count_unfolded(self.pieces()).map(drop).map_err(|_| Refusal::TooLarge)
    }

    fn vacant(&self, cell: Cell) -> Result<(), Refusal> {
        match self.piece_at(cell).map(|piece| piece.kind) {
            _ if !self.size.contains(cell) => Err(Refusal::OffBoard),
            Some(Kind::Pit) => Err(Refusal::Pit),
            Some(kind) => Err(Refusal::Occupied(kind)),
            None => Ok(()),
        }
    }

    /// The place in `placed` of the piece at `cell`.
    pub fn liftable(&self, cell: Cell) -> Result<usize, Refusal> {
        let found = self.placed.iter().position(|piece| piece.covers(cell));
        found.ok_or_else(|| self.piece_at(cell).map_or(Refusal::Empty, |piece| Refusal::Fixed(piece.kind)))
    }

    /// Refuses a piece whose cells are not all free, or whose angle is off the snap.
    fn check_placing(&self, piece: &Piece) -> Result<(), Refusal> {
        piece.cells().try_for_each(|cell| self.vacant(cell))?;
        let snap = self.snap_of(piece.kind);
        if snap.allows(piece.angle) { Ok(()) } else { Err(Refusal::OffSnap(snap.degrees())) }
    }

    /// The cells without a piece, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let mut taken = vec![false; self.size.area()];
        for cell in self.pieces().flat_map(Piece::cells) {
            taken[self.size.index(cell)] = true;
        }
        let size = self.size;
        size.cells().filter(move |&cell| !taken[size.index(cell)])
    }

    pub fn nearest_free(&self, to: Cell) -> Option<Cell> {
        self.free_cells().min_by_key(|cell| cell.distance_squared(to))
    }
}
