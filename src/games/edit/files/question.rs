//! What the editor can ask, and the replies.

use std::path::PathBuf;

use super::picture::{PictureKind, PictureRenderer};
use crate::games::edit::change::arrange::Margins;
use crate::games::play::LevelRequest;
use crate::rules::level::{Level, PACKED, Solutions};
use crate::rules::text::has_ending;

/// What a page is published of: the open level, or the open pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Level,
    Pack,
}

/// What a file is to be written for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FilePurpose {
    Level,
    Picture { kind: PictureKind, case: usize, renderer: PictureRenderer },
    Page { scope: Scope, solutions: Solutions, renderer: PictureRenderer },
    Pack(Solutions),
    Table,
}

impl FilePurpose {
    /// What a file dialog calls such files, and their ending.
    pub const fn dialog_filter(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Level => ("Levels", &["toml"]),
            Self::Picture { kind: PictureKind::Animation, .. } => ("Animations", &["gif"]),
            Self::Page { .. } => ("Web pages", &["html"]),
            Self::Picture { .. } => ("Pictures", &["png"]),
            Self::Table => ("Tables", &["csv"]),
            Self::Pack(_) => ("Packs", &[PACKED]),
        }
    }

    pub const fn is_of_the_pack(self) -> bool {
        matches!(
            self,
            Self::Pack(_) | Self::Page { scope: Scope::Pack, .. } | Self::Picture { kind: PictureKind::Cover, .. }
        )
    }

    pub const fn ending(self) -> &'static str {
        self.dialog_filter().1[0]
    }

    pub fn with_its_ending(self, mut path: PathBuf) -> PathBuf {
        if !has_ending(&path, self.ending()) {
            path.add_extension(self.ending());
        }
        path
    }
}

/// A file that is to be written.
#[derive(Clone, Debug, PartialEq)]
pub struct SaveTarget {
    pub purpose: FilePurpose,
    pub path: PathBuf,
    /// The title that a level takes by being saved there. With none it keeps its own.
    pub title: Option<String>,
}

impl SaveTarget {
    pub const fn at(purpose: FilePurpose, path: PathBuf) -> Self {
        Self { purpose, path, title: None }
    }
}

/// A question that waits for the designer. It includes what they have entered in its fields so far.
#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    /// Save the open level before it is replaced?
    Unsaved,
    /// Restore an abandoned draft? `origin` names the file that it was made from.
    Recover {
        title: String,
        pieces: usize,
        origin: Option<String>,
    },
    /// Which level is to be opened?
    Open {
        recent: Vec<PathBuf>,
        own: Vec<(String, PathBuf)>,
        built_in: Vec<Level>,
        typed: String,
    },
    /// Under which name is this to be saved?
    Name {
        purpose: FilePurpose,
        name: String,
    },
    /// Overwrite a file? `is_own` says that it is the open level's file, which another program has changed.
    Overwrite {
        target: SaveTarget,
        name: String,
        is_own: bool,
    },
    ShareCode(String),
    Generate(LevelRequest),
    Resize(Margins),
    /// What is the new chip to be called? It is made of the selection, or of the whole board if there is none.
    ChipName(String),
}

/// The value of the field of a question.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Text(String),
    Request(LevelRequest),
    Margins(Margins),
}

impl Question {
    /// What the question's field holds, if it has one.
    pub fn field(&self) -> Option<Field> {
        match self {
            Self::Open { typed: text, .. }
            | Self::Name { name: text, .. }
            | Self::ShareCode(text)
            | Self::ChipName(text) => Some(Field::Text(text.clone())),
            Self::Generate(request) => Some(Field::Request(*request)),
            Self::Resize(margins) => Some(Field::Margins(*margins)),
            Self::Unsaved | Self::Recover { .. } | Self::Overwrite { .. } => None,
        }
    }

    /// A value of a type that this question has no field for is ignored.
    pub fn fill(&mut self, field: Field) {
        match (self, field) {
            (
                Self::Open { typed: text, .. }
                | Self::Name { name: text, .. }
                | Self::ShareCode(text)
                | Self::ChipName(text),
                Field::Text(new),
            ) => *text = new,
            (Self::Generate(request), Field::Request(new)) => *request = new,
            (Self::Resize(margins), Field::Margins(new)) => *margins = new,
            _ => {}
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Does what is proposed, with what the fields hold: saves, restores, opens, overwrites and so on.
    Accept,
    /// Gives up the unsaved work or the recovery copy.
    Discard,
    /// Leaves a recovery copy for another time.
    Later,
    OtherName,
    /// Asks for the system's dialog.
    Browse,
    File(PathBuf),
    /// Opens the built-in level at this place in the question's list.
    BuiltIn(usize),
    Cancel,
}
