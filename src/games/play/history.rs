//! Undo and redo, for a play and for the editor: the present state, with a record of each state before and after it.

use std::collections::VecDeque;

/// Older steps than this are forgotten, which bounds the memory.
const MOST_STEPS: usize = 2000;
/// Old steps are also forgotten once their records hold this many pieces together.
const MOST_PIECES: usize = 4_000_000;

/// A state that can be recorded as its difference from the state `beside` it in the history.
pub trait Undoable: PartialEq + Sized {
    type Record;
    fn record(self, beside: &Self) -> Self::Record;
    fn restore(record: Self::Record, beside: &Self) -> Self;

    /// How many pieces a record holds, where that can be a great many.
    fn pieces_in(_: &Self::Record) -> usize {
        0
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
        // A gesture that goes on replaces its own step, so the state before it is the one at which it started.
        let goes_on = gesture.is_some() && gesture == self.gesture;
        if goes_on && let Some(start) = self.past.pop_back() {
            previous = T::restore(start, &previous);
        }
        self.future.clear();
        if previous == self.present {
            self.gesture = None;
        } else {
            self.gesture = gesture;
            self.past.push_back(previous.record(&self.present));
            self.forget_the_oldest();
        }
    }

    fn forget_the_oldest(&mut self) {
        let mut pieces = 0;
        let fits = |record: &&T::Record| {
            pieces += T::pieces_in(record);
            pieces <= MOST_PIECES
        };
        let kept = self.past.iter().rev().take(MOST_STEPS).take_while(fits).count();
        self.past.drain(..self.past.len() - kept);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(record) = self.past.pop_back() {
            let left = self.go_to(record);
            self.future.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(record) = self.future.pop() {
            let left = self.go_to(record);
            self.past.push_back(left);
        }
    }

    /// Returns the record of the state that it leaves.
    fn go_to(&mut self, record: T::Record) -> T::Record {
        let next = T::restore(record, &self.present);
        self.gesture = None;
        std::mem::replace(&mut self.present, next).record(&self.present)
    }
}

/// A history whose records are whole states can be saved and resumed.
impl<T: Undoable<Record = T>> History<T> {
    /// The states that undo leads to and those that redo leads to, each with the nearest first.
    pub fn steps(&self) -> (impl Iterator<Item = &T>, impl Iterator<Item = &T>) {
        (self.past.iter().rev(), self.future.iter().rev())
    }

    /// Replaces the steps of undo and redo, which are given with the nearest first.
    pub fn resume(&mut self, undo: Vec<T>, redo: Vec<T>) {
        self.past = undo.into_iter().rev().collect();
        self.future = redo.into_iter().rev().collect();
    }

    /// Changes every state: past, present and future.
    pub fn change_all(&mut self, change: impl FnMut(&mut T)) {
        self.past.iter_mut().chain([&mut self.present]).chain(&mut self.future).for_each(change);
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
