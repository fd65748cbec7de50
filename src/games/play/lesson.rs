//! The controls that the game teaches, and when each is due.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::board::{Board, Cell};
use crate::rules::optics::Kind;

/// A player who has spent this long on one level is told of hints.
const STUCK_SECONDS: f32 = 75.0;

/// The names are saved in the player's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    Place,
    Turn,
    /// No move shows that the player knows this one, so it is done once its prompt has been read.
    Colours,
    Move,
    PutBack,
    MovePortal,
    Rows,
    Hint,
}

/// A lesson that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub lesson: Lesson,
    /// The cell of the piece that it is about, if it is about one.
    pub at: Option<Cell>,
}

impl Lesson {
    /// Every lesson, in the order in which they are taught.
    const ALL: [Self; 8] =
        [Self::Place, Self::Turn, Self::Colours, Self::Move, Self::PutBack, Self::MovePortal, Self::Rows, Self::Hint];

    /// What a player shows that they know by changing `before` into `after`.
    pub fn shown_by(before: &Board, after: &Board) -> Vec<Self> {
        if after.placed.len() != before.placed.len() {
            return vec![if after.placed.len() > before.placed.len() { Self::Place } else { Self::PutBack }];
        }
        let mut shown = Vec::new();
        for (old, new) in before.placed.iter().zip(&after.placed) {
            if old.angle != new.angle {
                shown.push(Self::Turn);
            }
            if old.at != new.at {
                shown.push(Self::Move);
                if new.kind == Kind::Portal {
                    shown.push(Self::MovePortal);
                }
            }
        }
        shown
    }

    /// The first lesson that is not `known` and that this unsolved board gives an occasion for.
    pub fn due(known: &BTreeSet<Self>, board: &Board, seconds_spent: f32) -> Option<Prompt> {
        let mut unknown = Self::ALL.into_iter().filter(|lesson| !known.contains(lesson));
        unknown.find_map(|lesson| lesson.prompt_on(board, seconds_spent))
    }

    fn prompt_on(self, board: &Board, seconds_spent: f32) -> Option<Prompt> {
        let newest = |test: fn(Kind) -> bool| board.placed.iter().rfind(|piece| test(piece.kind)).map(|piece| piece.at);
        let is_used_up = board.tools.iter().all(|(tool, _)| board.remaining(tool) == 0);
        let at = match self {
            Self::Place if !is_used_up => None,
            Self::Turn => Some(newest(Kind::has_angle)?),
            Self::Colours => Some(board.fixed.iter().find(|piece| piece.kind == Kind::Glyph)?.at),
            Self::Move => Some(board.placed.last()?.at),
            Self::PutBack if is_used_up => Some(board.placed.last()?.at),
            Self::MovePortal => Some(newest(|kind| kind == Kind::Portal)?),
            Self::Rows if board.cases.len() > 1 => None,
            Self::Hint if seconds_spent > STUCK_SECONDS => None,
            Self::Place | Self::PutBack | Self::Rows | Self::Hint => return None,
        };
        Some(Prompt { lesson: self, at })
    }
}
