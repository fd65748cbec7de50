//! Writes a level as a person would: one piece a line, defaults left out.

use super::bounded::{HEAVIEST_LEVEL, overweight_at};
use super::format::{MACHINE_FORMAT, PUZZLE_FORMAT};
use super::signals::{panel_section, step_line};
use super::task_keys::{write_other_machines, write_task};
use super::toml_text::{Assignments, key, lines, string};
use super::write_pieces::{chip_sections, piece_line, size};
use super::{Level, MAX_FILE_BYTES};
use crate::rules::board::{Case, Chips, MAX_CELLS_IN_CHIPS, MAX_PIECES, MAX_TABLE_STEPS, Piece, count_unfolded};

/// So many items of lists are within the weight of a file, however many pieces it has.
const ITEMS_BESIDE_ALL_PIECES: usize = 50_000;

/// Whether a file with this text would not be refused for its size.
pub fn is_within_the_limits(text: &str) -> bool {
    text.len() as u64 <= MAX_FILE_BYTES && overweight_at(text, HEAVIEST_LEVEL).is_none()
}

impl Level {
    /// Whether [`Self::to_toml`] is within all the limits of a file.
    pub fn fits_in_a_file(&self) -> bool {
        let on_the_board = self.board.fixed.iter().chain(self.solution.iter().flatten());
        let chips = self.all_chips();
        let pieces =
            self.board.fixed.iter().chain(self.stored_machines()).chain(chips.values().flat_map(|chip| &chip.pieces));
        let cells_covered =
            |pieces: &mut dyn Iterator<Item = &Piece>| pieces.map(|piece| piece.cells().len()).sum::<usize>();
        pieces.clone().count() <= MAX_PIECES
            && cells_covered(&mut on_the_board.clone()) <= MAX_PIECES
            && chips.values().all(|chip| cells_covered(&mut chip.pieces.iter()) <= MAX_PIECES)
            && chips.values().map(|chip| chip.size.area()).fold(0, usize::saturating_add) <= MAX_CELLS_IN_CHIPS
            && count_unfolded(on_the_board).is_ok()
            && self.board.steps.len() <= MAX_TABLE_STEPS
            && (self.is_far_within_the_limits(pieces, &chips) || is_within_the_limits(&self.to_toml()))
    }

    /// Writing a large level takes a while, so this generous estimate of its text settles nearly all.
    fn is_far_within_the_limits<'a>(
        &'a self,
        pieces: impl Iterator<Item = &'a Piece> + Clone,
        chips: &'a Chips,
    ) -> bool {
        let of_steps = self.board.steps.iter().flat_map(|step| step.inputs.keys().chain(step.outputs.keys()));
        let chip_names = pieces.clone().filter_map(|piece| Some(&piece.chip.as_ref()?.name)).chain(chips.keys());
        let of_pieces = pieces.clone().flat_map(|piece| [&piece.letter, &piece.link, &piece.name]).flatten();
        let of_cases = self.board.cases.iter().flat_map(|case| case.off.iter().chain(&case.dark));
        let texts = self.hints.iter().chain(&self.story).chain(&self.author).chain(&self.planned_word);
        let labels =
            of_pieces.chain(of_cases.clone()).chain(of_steps.clone()).chain(chip_names).map(|label| label.len());
        // An escape turns one byte into at most six, and a text also needs its key, quotes and a comma.
        let programs = chips.values().filter_map(|chip| Some(&chip.program.as_ref()?.text));
        let lengths = labels.chain(texts.chain(programs).chain([&self.title]).map(String::len));
        let text_bytes: usize = lengths.map(|bytes| 6 * bytes + 16).sum();
        let mut task_keys = Assignments::default();
        if let Some(task) = &self.task {
            write_task(&mut task_keys, task);
        }
        let panel_bytes = self.panel.as_ref().map_or(0, |panel| panel_section(panel).len());
        let other_bytes = panel_bytes + task_keys.inline_table().len();
        let bytes = 4096 + 12 * self.teaches.len() + 100 * pieces.count() + 2 * text_bytes + other_bytes;
        // An entry of a table weighs as much as a few items of a list, and a step or a chip as much as a few dozen.
        let in_tables = 4 * of_steps.count() + 40 * (self.board.steps.len() + chips.len()) + other_bytes;
        let list_items = of_cases.count() + self.hints.len() + self.teaches.len() + in_tables;
        list_items <= ITEMS_BESIDE_ALL_PIECES && bytes <= MAX_FILE_BYTES as usize
    }

    /// The oldest format that can hold it.
    fn format(&self) -> i64 {
        if self.board.is_machine() || self.panel.is_some() || self.task.is_some() || !self.chips.is_empty() {
            MACHINE_FORMAT
        } else {
            PUZZLE_FORMAT
        }
    }

    pub fn to_toml(&self) -> String {
        let board = &self.board;
        let mut header = Assignments::default();
        header.set("format", self.format());
        header.set("title", string(&self.title));
        header.set_text("story", self.story.as_deref());
        header.set_text("author", self.author.as_deref());
        header.set_text("hour", self.hour.map(|hour| hour.to_string()).as_deref());
        header.set_texts("hints", &self.hints);
        header.set("size", size(board.size));
        header.set("snap", board.snap.degrees());
        if !board.tools.is_empty() {
            let mut tools = Assignments::default();
            for (tool, count) in board.tools.iter() {
                tools.set(&key(&board.tools.key_of(tool)), count);
            }
            header.set("tools", tools.inline_table());
        }
        header.set_texts("teaches", self.teaches.iter().map(|kind| kind.name()));
        header.set_text("planned_word", self.planned_word.as_deref());
        if let Some(task) = &self.task {
            write_task(&mut header, task);
        }

        let mut lists = Assignments::default();
        lists.set("pieces", lines(board.fixed.iter().map(piece_line)));
        if **board.cases != [Case::default()] {
            lists.set("cases", lines(board.cases.iter().map(case_line)));
        }
        if !board.steps.is_empty() {
            lists.set("steps", lines(board.steps.iter().map(step_line)));
        }
        if let Some(solution) = &self.solution {
            lists.set("solution", lines(solution.iter().map(piece_line)));
        }
        if let Some(task) = &self.task {
            write_other_machines(&mut lists, task);
        }
        let panel = self.panel.as_ref().map(panel_section).unwrap_or_default();
        format!("{}\n\n{}\n{panel}{}", header.0.join("\n"), lists.0.join("\n\n"), chip_sections(&self.all_chips()))
    }
}

fn case_line(case: &Case) -> String {
    let mut keys = Assignments::default();
    keys.set_texts("off", &case.off);
    keys.set_texts("dark", &case.dark);
    keys.inline_table()
}
