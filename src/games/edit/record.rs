//! An earlier state of a level, kept as little more than the pieces that differ.

use std::sync::Arc;

use crate::games::play::Undoable;
use crate::rules::board::Piece;
use crate::rules::level::Level;

#[derive(Debug)]
pub struct Record {
    /// With no fixed pieces.
    rest: Level,
    /// How many fixed pieces at each end the two states share, and those between.
    head: usize,
    tail: usize,
    middle: Vec<Piece>,
}

impl Undoable for Level {
    type Record = Record;

    fn record(mut self, beside: &Self) -> Record {
        let (ours, theirs) = (std::mem::take(&mut self.board.fixed), &beside.board.fixed);
        let head = ours.iter().zip(theirs.iter()).take_while(|(a, b)| a == b).count();
        let tail = ours[head..].iter().rev().zip(theirs[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        Record { rest: self, head, tail, middle: ours[head..ours.len() - tail].to_vec() }
    }

    fn pieces_in(record: &Record) -> usize {
        record.middle.len()
    }

    fn restore(Record { mut rest, head, tail, middle }: Record, beside: &Self) -> Self {
        let theirs = &beside.board.fixed;
        rest.board.fixed = Arc::new([&theirs[..head], &middle, &theirs[theirs.len() - tail..]].concat());
        rest
    }
}
