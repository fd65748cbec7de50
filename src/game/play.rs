//! One level being played.

use std::sync::Arc;

use super::History;
use crate::board::{Board, Move, Refusal};
use crate::level::Level;

pub struct Play {
    pub level: Arc<Level>,
    pub history: History<Board>,
    /// The case whose light is on show.
    pub case: usize,
}

impl Play {
    /// `board` is the level's, with anything already placed.
    pub fn new(level: Arc<Level>, board: Board) -> Self {
        // With the most suns on there is the most light to work with.
        let cases = level.board.cases.iter().enumerate();
        let case = cases.min_by_key(|(_, case)| case.off.len()).map_or(0, |(index, _)| index);
        Self { history: History::new(board), level, case }
    }

    pub fn board(&self) -> &Board {
        self.history.present()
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
