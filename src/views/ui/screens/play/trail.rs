//! The player's board and its history as the level has them, however the screen is turned.

use super::PlayScreen;
use super::header::Command;
use crate::games::play::Trail;
use crate::rules::board::{Board, Piece, turned_on};

impl PlayScreen {
    fn placed_as_in_the_level(&self, shown: &Board) -> Vec<Piece> {
        turned_on(shown.size, &shown.placed, if self.unturned.is_some() { 3 } else { 0 })
    }

    fn as_on_show(&self, placed: &[Piece]) -> Board {
        let (size, quarters) = self.unturned.as_ref().map_or((self.play.board().size, 0), |own| (own.size, 1));
        self.play.board().with_placed(turned_on(size, placed, quarters))
    }

    pub fn board(&self) -> Board {
        let shown = self.play.board();
        self.unturned.as_ref().unwrap_or(shown).with_placed(self.placed_as_in_the_level(shown))
    }

    /// As one step that can be undone.
    pub fn lay_out(&mut self, placed: &[Piece]) {
        self.play.history.commit(self.as_on_show(placed), None);
    }

    pub fn trail(&self) -> Trail {
        let ((undo, redo), placed) = (self.play.history.steps(), |board| self.placed_as_in_the_level(board));
        let [undo, redo] =
            [undo.take(Trail::MOST_STEPS).map(placed).collect(), redo.take(Trail::MOST_STEPS).map(placed).collect()];
        Trail { undo, redo, hints_read: self.hints.read }
    }

    pub fn resuming(mut self, trail: &Trail) -> Self {
        let [undo, redo] = [&trail.undo, &trail.redo].map(|steps| steps.iter().map(|it| self.as_on_show(it)).collect());
        self.play.history.resume(undo, redo);
        self.hints.resume(trail.hints_read, &self.play);
        self
    }

    pub fn redo(&mut self) {
        self.perform(Command::Redo);
    }
}
