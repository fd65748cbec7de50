//! The chips that come to the library from outside the Workshop: from a level that is won, and from a link.

use std::sync::Arc;

use super::state::GameState;
use crate::games::workshop::{ChipLibrary, chip_of_board, shared_chip};
use crate::rules::board::{Board, Chip};
use crate::rules::level::Level;
use crate::rules::text::quoted;

impl GameState {
    /// Keeps a board, with the player's tools on it, as a chip.
    pub fn keep_as_a_chip(&mut self, name: &str, board: &Board) {
        match chip_of_board(name, board) {
            Ok(chip) => self.keep_chip(&chip),
            Err(fault) => self.notices.push(fault.to_string()),
        }
    }

    /// Offers the chip that `level` was shared for, if it was, and if the library lacks that chip.
    pub(super) fn offer_a_shared_chip(&mut self, level: &Level) {
        let Some(chip) = shared_chip(level) else { return };
        if ChipLibrary::open(&self.home()).entries().iter().all(|entry| entry.chip != *chip) {
            self.offered_chip = Some(chip.clone());
        }
    }

    pub fn answer_the_offer_of_a_chip(&mut self, is_wanted: bool) {
        if let Some(chip) = self.offered_chip.take()
            && is_wanted
        {
            self.keep_chip(&chip);
        }
    }

    fn keep_chip(&mut self, chip: &Arc<Chip>) {
        match ChipLibrary::open(&self.home()).keep(chip) {
            Ok(kept) => self.remark = Some(format!("The chip {} is in the Workshop's library.", quoted(&kept.name))),
            Err(error) => self.notices.push(format!("The chip was not kept: {error}.")),
        }
    }
}
