//! A level taken apart for an edit, and what can come of that.

use std::collections::BTreeSet;

use crate::rules::board::{Cell, MAX_PIECES, Piece, Refusal, Size};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::text::{capitalised, counted, quoted};

/// A piece in the editor: fixed, or the player's and so part of the stored solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub piece: Piece,
    pub is_players: bool,
}

/// The fixed pieces, then the stored solution.
pub fn items(level: &Level) -> impl Iterator<Item = (&Piece, bool)> + Clone {
    let fixed = level.board.fixed.iter().map(|piece| (piece, false));
    fixed.chain(level.solution.iter().flatten().map(|piece| (piece, true)))
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditRefusal {
    #[error("{0}")]
    At(Refusal, Option<Cell>),
    #[error("a board has from 1 to 1,024 cells a side")]
    Size,
    #[error("a level has at most 64 cases")]
    Cases,
    #[error("a briefcase holds at most 99 of one tool")]
    Tools,
    #[error("a glyph takes exactly one letter")]
    Letter,
    #[error("another pair of portals has the link {}", quoted(.0))]
    LinkTaken(String),
    #[error("only tools can be the player's")]
    NoTool,
    #[error("the level would be larger than the limit of 16 MiB")]
    TooLarge,
}

impl EditRefusal {
    pub fn sentence(&self) -> String {
        match self {
            Self::At(why, Some(at)) => format!("That does not fit: at {at}, {why}."),
            other => format!("{}.", capitalised(&other.to_string())),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Edited {
    pub level: Level,
    /// What else changed, or what the designer should know.
    pub notes: Vec<String>,
    /// Where the pieces that were added or moved now stand.
    pub landed: Option<BTreeSet<Cell>>,
}

/// A level taken apart for one edit.
pub struct LevelParts {
    /// Its pieces and solution are out of date: `items` has them.
    pub level: Level,
    pub items: Vec<Item>,
    pub notes: Vec<String>,
    pub landed: Option<BTreeSet<Cell>>,
    /// Whether the briefcase grows and shrinks with the player's pieces, keeping its spares.
    pub briefcase_follows: bool,
}

impl LevelParts {
    pub fn size(&self) -> Size {
        self.level.board.size
    }

    /// The kind in each cell.
    pub fn occupants(&self) -> Vec<Option<Kind>> {
        let mut occupants = vec![None; self.size().area()];
        self.items.iter().for_each(|item| occupants[self.size().index(item.piece.at)] = Some(item.piece.kind));
        occupants
    }

    /// Takes the cell at `[x, y]` for a piece of `kind`, if it is on the board and empty.
    pub fn claim(&self, occupants: &mut [Option<Kind>], [x, y]: [i32; 2], kind: Kind) -> Result<Cell, EditRefusal> {
        let at = self.size().cell(x, y).ok_or(EditRefusal::At(Refusal::OffBoard, None))?;
        match occupants[self.size().index(at)].replace(kind) {
            Some(other) => Err(EditRefusal::At(Refusal::Occupied(other), Some(at))),
            None => Ok(at),
        }
    }

    /// Removes the items that `lose` picks, and says so with `why` if there are any.
    pub fn remove(&mut self, why: &str, mut lose: impl FnMut(&Item) -> bool) {
        let before = self.items.len();
        self.items.retain(|item| !lose(item));
        let lost = before - self.items.len();
        self.notes.extend((lost > 0).then(|| format!("Removed {} {why}.", counted(lost, "piece"))));
    }

    pub fn check_room(&self) -> Result<(), EditRefusal> {
        if self.items.len() > MAX_PIECES { Err(EditRefusal::At(Refusal::Full, None)) } else { Ok(()) }
    }
}
