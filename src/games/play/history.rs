//! Undo and redo over states.

use std::collections::VecDeque;

use crate::rules::board::Board;

/// The oldest steps beyond either of these are forgotten, which keeps memory flat.
const MOST_STEPS: usize = 2000;
const MOST_PIECES: usize = 4_000_000;

/// A state that can be kept as how it differs from a neighbouring one.
pub trait Undoable: PartialEq + Sized {
    type Record;
    fn record(self, beside: &Self) -> Self::Record;
    fn restore(record: Self::Record, beside: &Self) -> Self;

    /// How many pieces a record holds, where that can be a great many.
    fn pieces_in(_: &Self::Record) -> usize {
        0
    }
}

/// A board shares all but its placed pieces with its neighbours already.
impl Undoable for Board {
    type Record = Self;

    fn record(self, _: &Self) -> Self {
        self
    }

    fn restore(record: Self, _: &Self) -> Self {
        record
    }
}

pub struct History<T: Undoable> {
    past: VecDeque<T::Record>,
    present: T,
    future: Vec<T::Record>,
    /// The gesture that made the present state, if more of it may follow.
    gesture: Option<u64>,
}

impl<T: Undoable> History<T> {
    pub fn new(start: T) -> Self {
        Self { past: VecDeque::new(), present: start, future: Vec::new(), gesture: None }
    }

    pub fn present(&self) -> &T {
        &self.present
    }

    /// Makes `next` the present. Changes in a row with the same `gesture` undo as one; no change is no step.
    pub fn commit(&mut self, next: T, gesture: Option<u64>) {
        if next == self.present {
            return;
        }
        let mut previous = std::mem::replace(&mut self.present, next);
        if let Some(start) = self.past.pop_back_if(|_| gesture.is_some() && gesture == self.gesture) {
            previous = T::restore(start, &previous);
        }
        self.future.clear();
        self.gesture = gesture.filter(|_| previous != self.present);
        if previous != self.present {
            self.past.push_back(previous.record(&self.present));
            let mut pieces = 0;
            let fits = |record: &&T::Record| {
                pieces += T::pieces_in(record);
                pieces <= MOST_PIECES
            };
            let kept = self.past.iter().rev().take(MOST_STEPS).take_while(fits).count();
            self.past.drain(..self.past.len() - kept);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        let left = self.past.pop_back().map(|record| self.go_to(record));
        self.future.extend(left);
    }

    pub fn redo(&mut self) {
        let left = self.future.pop().map(|record| self.go_to(record));
        self.past.extend(left);
    }

    /// Returns the record of the state that it leaves.
    fn go_to(&mut self, record: T::Record) -> T::Record {
        let next = T::restore(record, &self.present);
        self.gesture = None;
        std::mem::replace(&mut self.present, next).record(&self.present)
    }
}

impl History<Board> {
    /// The states that undo and redo lead to, the nearest first.
    pub fn steps(&self) -> (impl Iterator<Item = &Board>, impl Iterator<Item = &Board>) {
        (self.past.iter().rev(), self.future.iter().rev())
    }

    /// Takes such states for its own.
    pub fn resume(&mut self, undo: Vec<Board>, redo: Vec<Board>) {
        (self.past, self.future) = (undo.into_iter().rev().collect(), redo.into_iter().rev().collect());
    }

    /// Changes every state alike.
    pub fn change_all(&mut self, change: impl Fn(&Board) -> Board) {
        self.past
            .iter_mut()
            .chain([&mut self.present])
            .chain(&mut self.future)
            .for_each(|board| *board = change(board));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Undoable for i32 {
        type Record = Self;

        fn record(self, beside: &Self) -> Self {
            self - beside
        }

        fn restore(record: Self, beside: &Self) -> Self {
            record + beside
        }
    }

    #[test]
    fn a_gesture_is_one_step_and_none_if_it_ends_where_it_began() {
        let mut history = History::new(0);
        [1, 2, 3].into_iter().for_each(|state| history.commit(state, Some(7)));
        [4, 3].into_iter().for_each(|state| history.commit(state, Some(8)));
        history.undo();
        assert_eq!((*history.present(), history.can_undo()), (0, false));
        history.redo();
        assert_eq!((*history.present(), history.can_redo()), (3, false));
    }

    #[test]
    fn a_new_step_ends_the_future_but_no_change_does_not() {
        let mut history = History::new(0);
        history.commit(1, None);
        history.undo();
        history.commit(0, None);
        assert!(history.can_redo());
        history.commit(2, None);
        assert!(!history.can_redo());
    }
}
