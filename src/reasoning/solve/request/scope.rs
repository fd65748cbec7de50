//! Which boards the solver searches.
//!
//! Its prunings assume that a sun has one colour, that a target is lit or not, and that every piece is one cell whose
//! rule `rules::optics` gives. The parts of a machine break those assumptions, so a board that has one is only traced
//! as it stands.

use crate::rules::board::Board;

/// The reason to give when [`is_searched`] is false.
pub const NOT_SEARCHED: &str =
    "the solver does not search a board with a chip, a phosphor or a three-bit sun or crystal";

pub fn is_searched(board: &Board) -> bool {
    board.pieces().all(|piece| !piece.kind.is_machine_part() && piece.bits == 1)
}
