//! Making a chip in the Workshop, and the user's library in which chips are kept from one machine to the next.

use std::io;

use super::command::{LibraryCommand, WorkshopCommand};
use super::state::{Editing, LiveMachine};
use crate::games::edit::change::parts::built_board;
use crate::games::edit::files::notice::Notice;
use crate::games::edit::files::question::Question;
use crate::games::store::shelf::is_untitled;
use crate::games::workshop::{chip_of_board, chip_of_selection};
use crate::rules::board::{Label, Piece};
use crate::rules::text::quoted;

impl Editing {
    pub(super) fn suggested_chip_name(&self) -> String {
        let is_of_a_titled_machine =
            self.selection().is_empty() && self.path().is_empty() && !is_untitled(self.level());
        if is_of_a_titled_machine { self.level().title.clone() } else { "chip".into() }
    }

    /// Answers the question about a chip's name. The new chip goes into the library, and becomes the brush.
    pub(super) fn make_chip(&mut self) {
        let Some(Question::ChipName(name)) = self.document.question.take() else { return };
        let board = built_board(self.shown());
        let selected: Vec<&Piece> = self.session().selected().map(|(piece, _)| piece).collect();
        let made = if selected.is_empty() {
            chip_of_board(name.trim(), &board)
        } else {
            chip_of_selection(name.trim(), board.size, &board.pieces().cloned().collect::<Vec<_>>(), &selected)
        };
        let mut chip = match made {
            Ok(chip) => chip,
            Err(fault) => return self.tell(Notice::refusal(fault.to_string())),
        };
        let Some(machine) = &mut self.workspace.machine else { return };
        match machine.library.keep(&chip) {
            Ok(kept) => {
                chip = kept;
                let name = quoted(&chip.name);
                self.tell(Notice::note(format!("The chip {name} is in your library, and is now the brush.")));
            }
            Err(error) => {
                let advice = "It is the brush, so place it to keep it in this machine.";
                self.tell(Notice::warning(format!("The chip was not put in your library: {error}. {advice}")));
            }
        }
        self.carry_out_in_the_workshop(WorkshopCommand::TakeChip(chip));
    }

    pub(super) fn carry_out_in_the_library(&mut self, command: LibraryCommand) {
        let Some(machine) = &mut self.workspace.machine else { return };
        match change_the_library(machine, command) {
            Ok(Some(text)) => self.tell(Notice::note(text)),
            Ok(None) => self.workspace.notice = None,
            Err(error) => {
                let why = error.to_string();
                self.tell(Notice::refusal(format!("The library was not changed: {}.", why.trim_end_matches('.'))));
            }
        }
    }
}

/// Returns what to tell the designer, if the list of chips does not show it by itself.
fn change_the_library(machine: &mut LiveMachine, command: LibraryCommand) -> io::Result<Option<String>> {
    let LiveMachine { library, deleted_chips, .. } = machine;
    match command {
        LibraryCommand::Keep(chip) => {
            return Ok(Some(format!("The chip is in your library as {}.", quoted(&library.keep(&chip)?.name))));
        }
        LibraryCommand::Replace(chip) => {
            let mut text = format!("Your library now has this version of {}.", quoted(&chip.name));
            if let Some(deletion) = library.update(&chip)? {
                deleted_chips.push((chip.name.clone(), deletion));
                text += " The tab Chips can bring the old one back.";
            }
            return Ok(Some(text));
        }
        LibraryCommand::Rename(path, name) => library.rename(&path, name.trim())?,
        LibraryCommand::Delete(path) => {
            if let Some(entry) = library.entries().iter().find(|entry| entry.path == path) {
                let name = entry.chip.name.clone();
                deleted_chips.push((name, library.delete(&path)?));
            }
        }
        LibraryCommand::UndoDeletion => {
            if let Some((name, deletion)) = deleted_chips.last() {
                let told = |other: Label| {
                    format!("{} is back, and the newer chip is called {}.", quoted(name), quoted(&other))
                };
                let text = library.bring_back(name, deletion)?.map(told);
                deleted_chips.pop();
                return Ok(text);
            }
        }
    }
    Ok(None)
}
