//! The question that a search is asked, and its answer.

use crate::rules::board::Piece;

#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// Also count the *layouts* that win with the fewest tools: the sets of (tool, cell), whatever their angles.
    pub count: bool,
    /// Look for no solution with more tools than this.
    pub most_tools: Option<usize>,
    /// Run no random restarts. That suits a caller who has no use for a win until it is proven to be the smallest.
    pub skips_restarts: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Answer {
    /// `solution` adds the fewest tools that win. `layouts` is there if it was asked for and the count finished.
    Solved { solution: Vec<Piece>, layouts: Option<usize> },
    /// Nothing wins with as few tools as the query allows.
    Unsolvable,
    /// The effort ran out, or the solver does not search such a board. Fewer tools than this are proven not to win.
    Unknown { at_least: usize },
}
