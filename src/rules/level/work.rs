//! A player's work on a build level: as text to be saved, and as the chip that a win gives.

use super::chip_table::read_chips;
use super::format::{MACHINE_FORMAT, read_format};
use super::read_pieces::PieceReader;
use super::task_keys::read_placed;
use super::toml_text::lines;
use super::value::{Fault, Table, document};
use super::write_pieces::{chip_sections, piece_line};
use super::{Level, LevelError};
use crate::rules::board::{Chip, ChipError, Chips, Label, Piece, chips_used_by, with_inner_chips};

impl Level {
    /// The chips that the player is given, on the board or in the kit, with all that those hold.
    pub fn given_chips(&self) -> Chips {
        let in_the_kit = self.task.iter().flat_map(|task| task.kit.chips(&self.chips));
        with_inner_chips(self.board.fixed.iter().filter_map(|piece| piece.chip.as_ref()).chain(in_the_kit))
    }

    /// The text has a chip of the kit only by its name, so the work follows when that chip is improved.
    pub fn work_text(&self, placed: &[Piece]) -> String {
        let given = self.given_chips();
        let mut own = chips_used_by(placed);
        own.retain(|name, _| !given.contains_key(name));
        format!("format = {MACHINE_FORMAT}\nplaced = {}\n{}", lines(placed.iter().map(piece_line)), chip_sections(&own))
    }

    /// Reads what [`Self::work_text`] wrote, and refuses work that does not fit this level's board and kit.
    pub fn read_work(&self, text: &str) -> Result<Vec<Piece>, LevelError> {
        self.placed_in(text).map_err(|fault| fault.in_file(text, "the saved machine"))
    }

    fn placed_in(&self, text: &str) -> Result<Vec<Piece>, Fault> {
        let document = document(text)?;
        let root = Table::root(document.get_ref(), "a saved machine");
        let format = read_format(root.require("format")?, MACHINE_FORMAT)?;
        root.allow_only(&["format", "placed", "chips"])?;
        let given = self.given_chips();
        let chips = root.optional("chips", |table| read_chips(table, &given))?.unwrap_or(given);
        let mut reader = PieceReader::new(self.board.size, format, &chips, 0);
        reader.reserve(&self.board.fixed);
        let kit = self.task.as_ref().map(|task| task.kit.clone()).unwrap_or_default();
        read_placed(root.require("placed")?, &self.board, &kit, &mut reader)
    }

    /// The name of the chip that a win gives.
    pub fn gives(&self) -> Option<&Label> {
        self.task.as_ref()?.gives.as_ref()
    }

    /// The chip that this level gives for a machine of the `placed` pieces, if it gives one.
    pub fn chip_of(&self, placed: &[Piece]) -> Option<Result<Chip, ChipError>> {
        let name = self.gives()?.clone();
        Some(Chip::new(name, self.board.size, [&self.board.fixed[..], placed].concat()))
    }
}
