//! Levels: what they hold, and their files.

mod campaign;
mod hour;
mod read;
pub mod rewrite;
mod share;
#[cfg(test)]
mod tests;
mod value;
mod write;

use std::fs::File;
use std::io::Read as _;
use std::path::Path;

pub use campaign::{CampaignLevel, Chapter, campaign};
pub use hour::Hour;
pub use share::is_share_code;
#[cfg(test)]
pub use tests::samples;
pub use write::piece_line;

use crate::board::{Board, Piece};
use crate::optics::Kind;
use crate::text::printable;

/// The newest format that this program reads, and the one that it writes.
pub const FORMAT: i64 = 1;
pub const MAX_FILE_BYTES: u64 = 16 << 20;
const TOO_LARGE: &str = "it is larger than the limit of 16 MiB";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub title: String,
    pub story: Option<String>,
    pub author: Option<String>,
    pub hour: Option<Hour>,
    pub hints: Vec<String>,
    pub teaches: Vec<Kind>,
    /// With nothing placed.
    pub board: Board,
    pub solution: Option<Vec<Piece>>,
}

/// What is wrong with a level file. Printed as `file:line: cause`.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", printable(file), line.map(|line| format!(":{line}")).unwrap_or_default())]
pub struct LevelError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

impl Level {
    pub fn new(title: impl Into<String>, board: Board) -> Self {
        let (hints, teaches) = (Vec::new(), Vec::new());
        Self { title: title.into(), story: None, author: None, hour: None, hints, teaches, board, solution: None }
    }

    pub fn load(path: &Path) -> Result<Self, LevelError> {
        Self::parse(&read_text(path)?, &path.display().to_string())
    }

    /// `file` names the text in messages.
    pub fn parse(text: &str, file: &str) -> Result<Self, LevelError> {
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(LevelError { file: file.to_owned(), line: None, cause: TOO_LARGE.into() });
        }
        read::level(text).map_err(|fault| LevelError {
            file: file.to_owned(),
            line: Some(line_at(text.as_bytes(), fault.offset)),
            cause: fault.cause,
        })
    }

    /// The board with the stored solution on it.
    pub fn solved_board(&self) -> Option<Board> {
        self.solution.clone().map(|solution| self.board.with_placed(solution))
    }

    /// The glyphs' letters in file order.
    pub fn word(&self) -> String {
        self.board.fixed.iter().filter_map(|piece| piece.letter.as_deref()).collect()
    }
}

/// The text of a level file.
pub fn read_text(path: &Path) -> Result<String, LevelError> {
    let error = |line, cause| LevelError { file: path.display().to_string(), line, cause };
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|opened| opened.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| error(None, format!("cannot be read: {cause}")))? as u64 > MAX_FILE_BYTES {
        return Err(error(None, TOO_LARGE.into()));
    }
    String::from_utf8(bytes).map_err(|cause| {
        let line = line_at(cause.as_bytes(), cause.utf8_error().valid_up_to());
        error(Some(line), "this is not UTF-8 text; save the file as UTF-8".into())
    })
}

fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
