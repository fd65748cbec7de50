//! What a repair may do to a level.

use std::fmt;
use std::sync::Arc;

use crate::rules::board::{Cell, Piece, Tool};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::text::counted;

/// One change to a level. Where two are equally useful, the one that sorts first is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Change {
    /// Takes spare tools out of the briefcase, so that this many are left.
    Leave(Tool, usize),
    /// A wall or a pit.
    Add(Kind, Cell),
}

impl Change {
    pub(super) fn wall(self) -> Option<Cell> {
        if let Self::Add(Kind::Wall, at) = self { Some(at) } else { None }
    }

    /// Whether both concern one tool, or one cell.
    pub(super) fn covers(self, other: Self) -> bool {
        match (self, other) {
            (Self::Leave(tool, _), Self::Leave(other, _)) => tool == other,
            (Self::Add(_, at), Self::Add(_, other)) => at == other,
            _ => false,
        }
    }

    pub fn is_made_in(self, level: &Level) -> bool {
        match self {
            Self::Leave(tool, left) => level.board.tools.count(tool) <= left,
            Self::Add(kind, at) => level.board.piece_at(at).is_some_and(|piece| piece.kind == kind),
        }
    }
}

/// `level` with the changes made. A wall takes the place of a new pit in the same cell.
pub fn changed<'a>(level: &Level, changes: impl IntoIterator<Item = &'a Change>) -> Level {
    let (mut level, mut added) = (level.clone(), Vec::<Piece>::new());
    for &change in changes {
        match change {
            Change::Leave(tool, left) => level.board.tools.set(tool, left.min(level.board.tools.count(tool))),
            Change::Add(kind, at) => match added.iter_mut().find(|piece| piece.at == at) {
                Some(piece) => piece.kind = Kind::Wall,
                None => added.push(Piece::new(kind, at)),
            },
        }
    }
    Arc::make_mut(&mut level.board.fixed).extend(added);
    level
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Leave(tool, 0) => write!(f, "no {tool} in the briefcase"),
            Self::Leave(tool, left) => write!(f, "only {} in the briefcase", counted(left, &tool.to_string())),
            Self::Add(kind, at) => write!(f, "a {kind} at {at}"),
        }
    }
}
