//! Undo and redo over whole states.

use std::collections::VecDeque;

/// The oldest steps beyond this are forgotten, which keeps memory flat.
const MOST_STEPS: usize = 2000;

#[derive(Clone, Debug)]
pub struct History<T> {
    past: VecDeque<T>,
    present: T,
    future: Vec<T>,
    /// The gesture that made the present state, if more of it may follow.
    gesture: Option<u64>,
}

impl<T: PartialEq> History<T> {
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
        let previous = std::mem::replace(&mut self.present, next);
        self.future.clear();
        if gesture.is_none() || gesture != self.gesture {
            self.past.push_back(previous);
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.gesture = gesture;
        } else if self.past.back() == Some(&self.present) {
            self.past.pop_back();
            self.gesture = None;
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(previous) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, previous));
            self.gesture = None;
        }
    }

    pub fn redo(&mut self) {
        if let Some(next) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, next));
            self.gesture = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
