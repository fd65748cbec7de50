//! Levels: what they hold, and their files.

mod bounded;
mod campaign;
mod chapter;
mod chip_table;
mod error;
mod file_text;
mod format;
mod hour;
mod manifest;
mod pack;
mod packed_file;
mod panel;
mod parcel;
mod puzzle_id;
mod read;
mod read_pieces;
pub mod rewrite;
mod share;
mod signals;
mod spellings;
#[cfg(test)]
mod tests;
mod toml_text;
mod value;
mod write;
mod write_pieces;

pub use bounded::{MAX_FILE_BYTES, Unreadable, read_record};
pub use campaign::{campaign, first_day};
pub use chapter::{Chapter, ChapterLevel};
pub use error::LevelError;
pub use file_text::{ascii_of, text_of};
pub use hour::Hour;
pub use manifest::{Entry, MOST_LEVELS, Manifest, PACK_FILE, Prelude};
pub use pack::{PACKED, Pack, PackFile, Solutions, is_a_levels_name, is_a_manifest};
pub use panel::{Display, Panel};
pub use parcel::Parcel;
pub use puzzle_id::digest;
pub use share::{is_share_code, share_code_of};
pub use spellings::{Spellings, folded};
#[cfg(test)]
pub use tests::{SAMPLE_PACK, SAMPLE_SOLUTION, sample_pack, samples};
pub use toml_text::{printable_toml, string as toml_string};
pub use write::is_within_the_limits;
pub use write_pieces::piece_line;

use crate::rules::board::{Board, Chips, Piece};
use crate::rules::optics::Kind;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Level {
    pub title: String,
    pub story: Option<String>,
    pub author: Option<String>,
    pub hour: Option<Hour>,
    pub hints: Vec<String>,
    pub teaches: Vec<Kind>,
    /// The whole word that the designer has typed, while the glyphs spell only its beginning. Only the editor uses it.
    pub planned_word: Option<String>,
    /// The board as the player finds it, with nothing placed.
    pub board: Board,
    pub solution: Option<Vec<Piece>>,
    /// A machine of the Workshop has one.
    pub panel: Option<Panel>,
    /// The file's table of chips. It may hold some that no piece uses.
    #[serde(with = "chip_table")]
    pub chips: Chips,
}

impl Level {
    pub fn is_same_but_for_words(&self, other: &Self) -> bool {
        (&self.board, &self.solution, &self.teaches) == (&other.board, &other.solution, &other.teaches)
    }

    /// Whether the two differ at most in the numbers that a machine's inputs start with.
    pub fn is_same_but_for_inputs(&self, other: &Self) -> bool {
        match (&self.panel, &other.panel) {
            (Some(own), Some(others)) if own.inputs != others.inputs => {
                let panel = Panel { inputs: others.inputs.clone(), ..own.clone() };
                Self { panel: Some(panel), ..self.clone() } == *other
            }
            _ => self == other,
        }
    }

    /// The kinds that it teaches, each once.
    pub fn taught(&self) -> std::collections::BTreeSet<Kind> {
        self.teaches.iter().copied().collect()
    }

    pub fn new(title: impl Into<String>, board: Board) -> Self {
        Self {
            title: title.into(),
            story: None,
            author: None,
            hour: None,
            hints: Vec::new(),
            teaches: Vec::new(),
            planned_word: None,
            panel: None,
            chips: board.chips(),
            board,
            solution: None,
        }
    }

    pub fn without_solution(&self) -> Self {
        Self { solution: None, ..self.clone() }
    }

    /// The board with the stored solution on it.
    pub fn solved_board(&self) -> Option<Board> {
        self.solution.clone().map(|solution| self.board.with_placed(solution))
    }

    /// Whether it is a machine to run, and no puzzle to win. One that was written with no panel counts, if it asks
    /// nothing of the player.
    pub fn opens_in_the_workshop(&self) -> bool {
        let board = &self.board;
        self.panel.is_some() || (board.is_machine() && board.tools.is_empty() && board.steps.is_empty())
    }

    /// The chips that its file must hold: those of its table, and any others that its pieces use.
    pub fn all_chips(&self) -> Chips {
        let mut chips = self.chips.clone();
        chips.extend(self.board.chips());
        chips
    }

    /// The glyphs' letters in file order.
    pub fn word(&self) -> String {
        self.board.fixed.iter().filter_map(|piece| piece.letter.as_deref()).collect()
    }
}
