//! How far the search of one board has come, so that it can be stopped and taken up again.

use crate::reasoning::solve::request::method::Method;
use crate::rules::board::{Piece, tools_used};

/// The rounds of random restarts before the first long depth. Each later depth gets four times as many.
const FIRST_RESTART_ROUNDS: u64 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Frontier {
    /// The present depth. Fewer tools are proven not to win.
    pub at_least: usize,
    /// The smallest win that is known.
    pub best: Option<Vec<Piece>>,
    /// Once they are counted: the wins with the fewest tools, at each set of angles that light tells apart.
    pub wins: Vec<Vec<Piece>>,
    /// Whether `wins` holds all of them. It does not if there were too many to keep.
    pub has_every_win: bool,
    /// At the present depth, so many subtrees are known to hold no win. Each method numbers them in its own way.
    pub(super) subtrees_done: u64,
    /// How many depths have been long, with the present one if it has shown itself to be.
    pub(super) long_depths: u32,
    pub(super) restart_rounds_done: u64,
    /// The method that has taken over from the first, by proving cheaper on this board.
    pub(super) method: Option<Method>,
}

impl Frontier {
    /// For a board on which fewer tools are known not to win.
    pub fn from_depth(at_least: usize) -> Self {
        Self { at_least, ..Self::default() }
    }

    #[cfg(test)]
    pub fn after_a_long_depth() -> Self {
        Self { long_depths: 1, ..Self::default() }
    }

    /// Takes note of a placement that is known to win.
    pub fn offer(&mut self, win: &[Piece]) {
        if self.best.as_ref().is_none_or(|best| tools_used(win) < tools_used(best)) {
            self.best = Some(win.to_vec());
        }
    }

    /// The best win, if it is proven to be the smallest.
    pub(super) fn least_win(&self) -> Option<Vec<Piece>> {
        self.best.clone().filter(|best| tools_used(best) == self.at_least)
    }

    /// How many rounds of random restarts should have run in all before `method` searches the present depth.
    pub(super) fn restart_rounds_due(&self, method: Method) -> u64 {
        let Some(earlier_long_depths) = self.long_depths.checked_sub(1) else { return 0 };
        let rounds = FIRST_RESTART_ROUNDS << (2 * earlier_long_depths.min(8));
        // Restarts search by routes. On a board that suits another method better they are less likely to succeed.
        if method == Method::Routes { rounds } else { rounds / 16 }
    }

    /// Moves on to one more tool. Every depth after a long one is long.
    pub(super) fn deepen(&mut self) {
        self.at_least += 1;
        self.subtrees_done = 0;
        self.long_depths += u32::from(self.long_depths > 0);
    }
}
