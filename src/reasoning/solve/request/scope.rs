//! Which boards the solver searches.
//!
//! Its prunings assume that a sun has one colour, that a target is lit or not, that each piece is one cell, and that
//! nothing is remembered from one step to the next. A machine breaks those assumptions, so it is only traced as it
//! stands.

use crate::rules::board::Board;

/// The reason to give for a level that has a task.
pub const NOT_A_PUZZLE: &str = "this is a build level, whose kit has no end, so the solver does not search it";

/// The reason to give when [`is_searched`] is false.
pub const NOT_SEARCHED: &str =
    "the solver does not search a board with chips, phosphors, three-bit pieces or a table of steps";

/// False for a board that has such a part on it or in its briefcase, or that is judged by a table of steps.
pub fn is_searched(board: &Board) -> bool {
    board.steps.is_empty()
        && board.tools.iter().all(|(tool, _)| !tool.kind.is_machine_part())
        && board.pieces().all(|piece| !piece.kind.is_machine_part() && piece.bits == 1)
}
