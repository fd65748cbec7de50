//! One level being played.

use std::sync::Arc;

use super::History;
use crate::rules::board::{Board, Move, Refusal, turned_on};
use crate::rules::level::Level;

pub struct Play {
    pub level: Arc<Level>,
    pub history: History<Board>,
    /// The case whose light is on show.
    pub case: usize,
}

impl Play {
    /// `board` is the level's, with anything already placed.
    pub fn new(level: Arc<Level>, board: Board) -> Self {
        Self { case: board.brightest_case(), history: History::new(board), level }
    }

    pub fn board(&self) -> &Board {
        self.history.present()
    }

    /// Turns the level and all that has been done on it clockwise, by so many quarters.
    pub fn turn(&mut self, quarters: u8) {
        let (size, bare) = (self.level.board.size, self.level.board.turned(quarters));
        self.history.change_all(|board| bare.with_placed(turned_on(size, &board.placed, quarters)));
        let solution = self.level.solution.as_ref().map(|pieces| turned_on(size, pieces, quarters));
        self.level = Arc::new(Level { board: bare, solution, ..Level::clone(&self.level) });
    }

    /// Goes to a case that lights the most glyphs, unless the present one does.
    pub fn show_the_word(&mut self) {
        let board = self.history.present();
        let names =
            || board.fixed.iter().filter(|piece| piece.letter.is_some()).filter_map(|glyph| glyph.name.as_ref());
        let darkness =
            |&case: &usize| (names().filter(|name| board.cases[case].dark.contains(name)).count(), case != self.case);
        self.case = (0..board.cases.len()).min_by_key(darkness).unwrap_or(self.case);
    }

    /// Moves in a row with the same `gesture` undo as one.
    pub fn make(&mut self, step: Move, gesture: Option<u64>) -> Result<(), Refusal> {
        self.history.commit(self.board().apply(step)?, gesture);
        Ok(())
    }
}
