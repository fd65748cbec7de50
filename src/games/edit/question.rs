//! What the editor can ask, and the replies.

use std::path::PathBuf;

use super::arrange::Margins;
use crate::games::play::LevelRequest;
use crate::rules::level::{Level, PACKED, Solutions};
use crate::rules::text::has_ending;

/// What a file is to be written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Level,
    Picture { case: usize },
    Pack(Solutions),
}

impl Purpose {
    /// What a file dialog calls such files, and their ending.
    pub const fn sort(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Level => ("Levels", &["toml"]),
            Self::Picture { .. } => ("Pictures", &["png"]),
            Self::Pack(_) => ("Packs", &[PACKED]),
        }
    }

    pub const fn ending(self) -> &'static str {
        self.sort().1[0]
    }

    pub fn with_its_ending(self, mut path: PathBuf) -> PathBuf {
        if !has_ending(&path, self.ending()) {
            path.add_extension(self.ending());
        }
        path
    }
}

/// A file that is to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub purpose: Purpose,
    pub path: PathBuf,
    /// The title that a level takes by being saved there. With none it keeps its own.
    pub title: Option<String>,
}

impl Target {
    pub const fn at(purpose: Purpose, path: PathBuf) -> Self {
        Self { purpose, path, title: None }
    }
}

/// Each holds what its dialog's fields hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Unsaved,
    Recover { title: String, pieces: usize, origin: Option<String> },
    Open { recent: Vec<PathBuf>, own: Vec<(String, PathBuf)>, built_in: Vec<Level>, typed: String },
    Name { purpose: Purpose, name: String },
    Overwrite { target: Target, name: String, is_own: bool },
    ShareCode(String),
    Generate(LevelRequest),
    Resize(Margins),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Does what is proposed, with what the fields hold: saves, restores, opens, overwrites and so on.
    Accept,
    /// Of unsaved work or a recovery copy.
    Discard,
    /// Leaves a recovery copy for another time.
    Later,
    OtherName,
    /// Asks for the system's dialog.
    Browse,
    File(PathBuf),
    BuiltIn(usize),
    Cancel,
}
