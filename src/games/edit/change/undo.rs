//! An earlier state of a level, kept as little more than the pieces that differ.

use std::sync::Arc;

use crate::games::play::Undoable;
use crate::rules::board::Piece;
use crate::rules::level::Level;

#[derive(Debug)]
pub struct LevelDiff {
    /// The earlier level, without its fixed pieces.
    rest: Level,
    /// How many fixed pieces the two levels share at the start of their lists.
    head: usize,
    /// How many fixed pieces the two levels share at the end of their lists.
    tail: usize,
    /// The earlier level's fixed pieces between the head and the tail.
    middle: Vec<Piece>,
}

impl Undoable for Level {
    type Record = LevelDiff;

    fn record(mut self, beside: &Self) -> LevelDiff {
        let (ours, theirs) = (std::mem::take(&mut self.board.fixed), &beside.board.fixed);
        let head = ours.iter().zip(theirs.iter()).take_while(|(a, b)| a == b).count();
        let tail = ours[head..].iter().rev().zip(theirs[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        LevelDiff { rest: self, head, tail, middle: ours[head..ours.len() - tail].to_vec() }
    }

    fn pieces_in(record: &LevelDiff) -> usize {
        record.middle.len()
    }

    fn restore(LevelDiff { mut rest, head, tail, middle }: LevelDiff, beside: &Self) -> Self {
        let theirs = &beside.board.fixed;
        rest.board.fixed = Arc::new([&theirs[..head], &middle, &theirs[theirs.len() - tail..]].concat());
        rest
    }
}

/// What undo and redo move between.
#[derive(PartialEq)]
pub struct UndoState {
    /// A machine has the default panel here.
    pub level: Level,
    /// Which of the session's panels goes with the level.
    pub panel_index: usize,
}

impl Undoable for UndoState {
    type Record = (LevelDiff, usize);

    fn record(self, beside: &Self) -> Self::Record {
        (self.level.record(&beside.level), self.panel_index)
    }

    fn pieces_in((diff, _): &Self::Record) -> usize {
        Level::pieces_in(diff)
    }

    fn restore((diff, panel_index): Self::Record, beside: &Self) -> Self {
        Self { level: Level::restore(diff, &beside.level), panel_index }
    }
}
