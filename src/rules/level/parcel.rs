//! Whatever can arrive as a file, a code or a link.

use super::pack::Pack;
use super::packed_file::is_packed;
use super::share::{CODE, is_share_code, share_code_of, text_in_a_code};
use super::{Level, LevelError};
use crate::rules::board::Piece;

/// The first line of a level whose `solution` is a player's. As a comment, it leaves the code good for every command.
const SOLUTION_MARK: &str = "# A player's solution\n";

#[derive(Debug, PartialEq)]
pub enum Parcel {
    Level(Level),
    Solution(Level),
    Pack(Box<Pack>),
}

impl Parcel {
    /// `text` is that of a file, which may hold a share code.
    pub fn parse(text: &str, file: &str) -> Result<Self, LevelError> {
        if is_share_code(text) {
            Self::from_share_code(text).map_err(|error| LevelError { file: format!("{file}: {}", error.file), ..error })
        } else {
            Self::plain(text, file)
        }
    }

    pub fn from_share_code(message: &str) -> Result<Self, LevelError> {
        let text = text_in_a_code(message)?;
        Ok(match Self::plain(&text, CODE)? {
            Self::Level(level) if text.starts_with(SOLUTION_MARK) => Self::Solution(level),
            other => other,
        })
    }

    fn plain(text: &str, file: &str) -> Result<Self, LevelError> {
        if is_packed(text) {
            Pack::unpacked(text, file).map(|pack| Self::Pack(pack.into()))
        } else {
            Level::parse(text, file).map(Self::Level)
        }
    }
}

impl Level {
    /// The level with `placed` for its solution, as a code that opens behind a warning.
    pub fn solution_code(&self, placed: &[Piece]) -> String {
        let solved = Self { solution: Some(placed.to_vec()), ..self.clone() };
        share_code_of(format!("{SOLUTION_MARK}{}", solved.to_toml()).as_bytes())
    }
}
