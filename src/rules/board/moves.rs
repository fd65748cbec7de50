//! A move, and the pure function that applies it.

use super::{Board, Cell, MAX_PIECES, Piece, Tool};
use crate::rules::optics::{Dir, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Takes a tool from the briefcase. A portal's partner lands on the nearest free cell.
    Place { tool: Tool, at: Cell, angle: Dir },
    /// Moves and turns a placed piece.
    Adjust { from: Cell, to: Cell, angle: Dir },
    /// Puts a placed piece back, with its partner if it is a portal.
    Take { at: Cell },
    /// Puts every placed piece back.
    Reset,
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
}

impl Board {
    pub fn apply(&self, step: Move) -> Result<Self, Refusal> {
        let mut next = self.clone();
        match step {
            Move::Place { tool, at, angle } => next.place(tool, at, angle)?,
            Move::Adjust { from, to, angle } => {
                let index = self.liftable(from)?;
                if to != from {
                    self.vacant(to)?;
                }
                next.placed[index] = self.snapped(Piece { at: to, ..self.placed[index].clone() }.facing(angle))?;
            }
            Move::Take { at } => {
                let taken = next.placed.remove(self.liftable(at)?);
                next.placed.retain(|piece| piece.link.is_none() || piece.link != taken.link);
            }
            Move::Reset => next.placed.clear(),
        }
        Ok(next)
    }

    fn place(&mut self, tool: Tool, at: Cell, angle: Dir) -> Result<(), Refusal> {
        if self.remaining(tool) == 0 {
            return Err(Refusal::NoneLeft(tool));
        }
        self.vacant(at)?;
        let piece = self.snapped(tool.piece(at, angle))?;
        if tool.kind == Kind::Portal {
            let piece = Piece { link: Some(self.unused_link()), ..piece };
            self.placed.push(piece.clone());
            let partner_at = self.nearest_free(at).ok_or(Refusal::NoRoomForPartner)?;
            self.placed.push(Piece { at: partner_at, ..piece }.facing(angle.turned(12)));
        } else {
            self.placed.push(piece);
        }
        let covered: usize = self.pieces().map(|piece| piece.cells().len()).sum();
        if covered > MAX_PIECES { Err(Refusal::Full) } else { Ok(()) }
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
        let found = self.placed.iter().position(|piece| piece.at == cell);
        found.ok_or_else(|| self.piece_at(cell).map_or(Refusal::Empty, |piece| Refusal::Fixed(piece.kind)))
    }

    fn snapped(&self, piece: Piece) -> Result<Piece, Refusal> {
        if self.snap.allows(piece.angle) { Ok(piece) } else { Err(Refusal::OffSnap(self.snap.degrees())) }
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
