//! Levels: what they hold, and their files.

mod bounded;
mod campaign;
mod chapter;
mod chip_table;
mod engine;
mod error;
mod examples;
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
mod scores;
mod share;
mod signals;
mod spellings;
mod task;
mod task_keys;
#[cfg(test)]
mod tests;
mod toml_text;
mod value;
mod work;
mod write;
mod write_pieces;

pub use bounded::{MAX_FILE_BYTES, Unreadable, read_record};
pub use campaign::{campaign, first_day};
pub use chapter::{Chapter, ChapterLevel};
pub use engine::{ENGINE_FILE, Engine, EngineFile, Inheritance, engine_names};
pub use error::LevelError;
pub use examples::example;
pub use file_text::{ascii_of, text_of};
pub use hour::Hour;
pub use manifest::{Entry, MOST_LEVELS, Manifest, PACK_FILE, Percents, Prelude};
pub use pack::{PACKED, Pack, PackFile, Solutions, is_a_levels_name, is_a_manifest};
pub use panel::{Display, Panel};
pub use parcel::Parcel;
pub use puzzle_id::digest;
pub use scores::{Measure, Scores};
pub use share::{is_share_code, share_code_of};
pub use spellings::{Spellings, folded};
pub use task::{Domain, FITTINGS, Finish, KitItem, Task};
#[cfg(test)]
pub use tests::{BUILD_LEVEL, SAMPLE_PACK, SAMPLE_SOLUTION, sample_pack, samples};
pub use toml_text::{printable_toml, string as toml_string};
pub use write::is_within_the_limits;
pub use write_pieces::piece_line;

use crate::rules::board::{Board, Chips, Piece, chips_used_by};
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
    /// A build level has one, and then its solution is the machine that it asks for.
    pub task: Option<Task>,
    /// A machine of the Workshop has one.
    pub panel: Option<Panel>,
    /// The file's table of chips. It may hold some that no piece uses.
    #[serde(with = "chip_table")]
    pub chips: Chips,
}

impl Level {
    pub fn is_same_but_for_words(&self, other: &Self) -> bool {
        let unworded = |level: &Self| level.task.clone().map(|task| Task { text: String::new(), ..task });
        (&self.board, &self.solution, &self.teaches) == (&other.board, &other.solution, &other.teaches)
            && unworded(self) == unworded(other)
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
            task: None,
            panel: None,
            chips: board.chips(),
            board,
            solution: None,
        }
    }

    /// A build level keeps its solution, since nothing could be judged without it.
    pub fn without_solution(&self) -> Self {
        if self.task.is_some() {
            return self.clone();
        }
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
        let asks_nothing = board.is_machine() && board.tools.is_empty() && board.steps.is_empty();
        self.task.is_none() && (self.panel.is_some() || asks_nothing)
    }

    /// The chips that its file must hold: those of its table, and any others that its pieces use.
    pub fn all_chips(&self) -> Chips {
        let mut chips = self.chips.clone();
        chips.extend(self.board.chips());
        if self.task.is_some() {
            for (name, chip) in chips_used_by(self.stored_machines()) {
                chips.entry(name).or_insert(chip);
            }
        }
        chips
    }

    /// The pieces of the solution, and in a build level those of the start and the rivals too.
    fn stored_machines(&self) -> impl Iterator<Item = &Piece> + Clone {
        let others = self.task.iter().flat_map(|task| task.start.iter().chain(task.rivals.iter().flatten()));
        self.solution.iter().flatten().chain(others)
    }

    /// The glyphs' letters in file order.
    pub fn word(&self) -> String {
        self.board.fixed.iter().filter_map(|piece| piece.letter.as_deref()).collect()
    }
}
