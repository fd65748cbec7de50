//! The controls that the game teaches, and when each is due.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::rules::board::{Board, Cell, Piece};
use crate::rules::optics::Kind;

/// Time on one level after which a player hears of hints.
const STUCK_SECONDS: f32 = 75.0;

/// In the order in which they are taught.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    Place,
    Turn,
    /// It can only be read, not shown.
    Colours,
    Move,
    PutBack,
    MovePortal,
    Rows,
    Hint,
}

impl Lesson {
    /// What a player shows that they know by changing `before` into `after`.
    pub fn shown_by(before: &Board, after: &Board) -> Vec<Self> {
        if after.placed.len() != before.placed.len() {
            return vec![if after.placed.len() > before.placed.len() { Self::Place } else { Self::PutBack }];
        }
        let shown = |(old, new): (&Piece, &Piece)| {
            let has_moved = old.at != new.at;
            [
                (old.angle != new.angle).then_some(Self::Turn),
                has_moved.then_some(Self::Move),
                (has_moved && new.kind == Kind::Portal).then_some(Self::MovePortal),
            ]
        };
        before.placed.iter().zip(&after.placed).flat_map(shown).flatten().collect()
    }

    /// The first lesson that is not known and has its occasion on this unsolved board, with any piece that it is about.
    pub fn due(known: &BTreeSet<Self>, board: &Board, seconds_spent: f32) -> Option<(Self, Option<Cell>)> {
        let newest = |test: fn(Kind) -> bool| board.placed.iter().rfind(|piece| test(piece.kind)).map(|p| Some(p.at));
        let is_used_up = board.tools.iter().all(|(tool, _)| board.remaining(tool) == 0);
        let occasions = [
            (Self::Place, (!is_used_up).then_some(None)),
            (Self::Turn, newest(Kind::has_angle)),
            (Self::Colours, board.fixed.iter().find(|piece| piece.kind == Kind::Glyph).map(|piece| Some(piece.at))),
            (Self::Move, newest(|_| true)),
            (Self::PutBack, newest(|_| true).filter(|_| is_used_up)),
            (Self::MovePortal, newest(|kind| kind == Kind::Portal)),
            (Self::Rows, (board.cases.len() > 1).then_some(None)),
            (Self::Hint, (seconds_spent > STUCK_SECONDS).then_some(None)),
        ];
        occasions.into_iter().filter(|(lesson, _)| !known.contains(lesson)).find_map(|(lesson, at)| Some((lesson, at?)))
    }
}
