//! Makes a run that shows a fault as short and plain as is cheap, since someone has to read it.

/// `fails_in` gives the step in which some rows show a fault, if they do. The last of `rows` must be such a step. At
/// most about `steps_allowed` steps are run.
pub fn shortened(
    rows: Vec<Vec<u64>>,
    steps_allowed: usize,
    fails_in: impl FnMut(&[Vec<u64>]) -> Option<usize>,
) -> Vec<Vec<u64>> {
    let mut run = FailingRun { rows, steps_allowed, fails_in };
    loop {
        let before = run.rows.clone();
        run.drop_steps();
        run.clear_inputs();
        if run.rows == before {
            return run.rows;
        }
    }
}

struct FailingRun<F> {
    rows: Vec<Vec<u64>>,
    steps_allowed: usize,
    fails_in: F,
}

impl<F: FnMut(&[Vec<u64>]) -> Option<usize>> FailingRun<F> {
    /// Keeps a change if the run still fails with it, and says whether it did.
    fn try_change(&mut self, change: impl FnOnce(&mut Vec<Vec<u64>>)) -> bool {
        if self.steps_allowed == 0 {
            return false;
        }
        let mut rows = self.rows.clone();
        change(&mut rows);
        if rows == self.rows {
            return false;
        }
        self.steps_allowed = self.steps_allowed.saturating_sub(rows.len().max(1));
        let Some(step) = (self.fails_in)(&rows) else { return false };
        rows.truncate(step + 1);
        self.rows = rows;
        true
    }

    /// Drops stretches of steps, first long ones and then ever shorter.
    fn drop_steps(&mut self) {
        let mut length = self.rows.len() - 1;
        while length > 0 {
            let mut start = 0;
            while start + length < self.rows.len() {
                if !self.try_change(|rows| drop(rows.drain(start..start + length))) {
                    start += length;
                }
            }
            length /= 2;
        }
    }

    /// Sets whole inputs to 0, then single numbers, and then single bits.
    fn clear_inputs(&mut self) {
        let input_count = self.rows[0].len();
        for input in 0..input_count {
            self.try_change(|rows| rows.iter_mut().for_each(|row| row[input] = 0));
        }
        for step in 0..self.rows.len() {
            for input in 0..input_count {
                for bits in [u64::MAX].into_iter().chain((0..u64::BITS).rev().map(|place| 1 << place)) {
                    // A change may have cut the run short.
                    if self.rows.get(step).is_some_and(|row| row[input] & bits != 0) {
                        self.try_change(|rows| rows[step][input] &= !bits);
                    }
                }
            }
        }
    }
}
