//! What two tracers are compared on.

use crate::rules::board::{Board, Label, Numbers, Piece, count_unfolded};
use crate::rules::optics::Kind;

/// A board whose cases are traced, and which is then run as a machine for a step with each row of `inputs`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub board: Board,
    /// An input that a row does not name is 0. There are no rows unless machines are compared.
    pub inputs: Vec<Numbers>,
}

impl Trial {
    pub const fn of_board(board: Board) -> Self {
        Self { board, inputs: Vec::new() }
    }

    /// The pieces inside a chip count again for each use of it.
    pub fn piece_count(&self) -> usize {
        count_unfolded(self.board.pieces()).unwrap_or(usize::MAX)
    }
}

/// The input that a piece carries, if it is a named sun.
pub(super) fn input_name(piece: &Piece) -> Option<&Label> {
    if piece.kind == Kind::Sun { piece.name.as_ref() } else { None }
}

/// The bits of the input `name` that some sun among `pieces` carries.
pub(super) fn input_mask(pieces: &[Piece], name: &Label) -> u64 {
    let suns = pieces.iter().filter(|piece| input_name(piece) == Some(name));
    suns.fold(0, |mask, sun| mask | ((1 << sun.bits) - 1) << sun.place)
}
