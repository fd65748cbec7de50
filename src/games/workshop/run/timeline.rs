//! The inputs and outputs of a run's last steps.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::rules::trace::{Signal, Unfolded};

/// How many steps are kept.
pub const TIMELINE_STEPS: usize = 1024;

/// An input and an output may have the same name, so a signal is known by its side too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Input,
    Output,
}

/// The inputs and the outputs of a board.
type Signals = Arc<[Vec<Signal>; 2]>;

struct Sample {
    step: u64,
    /// These are the signals that the board had in that step. An edit can change them.
    signals: Signals,
    /// The numbers of the inputs and of the outputs.
    rows: [Vec<u64>; 2],
}

pub struct Timeline {
    signals: Signals,
    samples: VecDeque<Sample>,
}

impl Timeline {
    pub fn new(unfolded: &Unfolded) -> Self {
        Self { signals: signals_of(unfolded), samples: VecDeque::new() }
    }

    /// Gives the signals of the steps that are noted from now on.
    pub fn set_signals(&mut self, unfolded: &Unfolded) {
        self.signals = signals_of(unfolded);
    }

    /// Notes a step, in place of any of that number or later.
    pub fn note(&mut self, step: u64, inputs: &[u64], outputs: &[u64]) {
        while self.samples.back().is_some_and(|last| last.step >= step) {
            self.samples.pop_back();
        }
        // A fast machine notes thousands of steps a frame, so the oldest sample's rows are used again.
        let oldest = if self.samples.len() == TIMELINE_STEPS { self.samples.pop_front() } else { None };
        let mut rows = oldest.map(|oldest| oldest.rows).unwrap_or_default();
        inputs.clone_into(&mut rows[Side::Input as usize]);
        outputs.clone_into(&mut rows[Side::Output as usize]);
        self.samples.push_back(Sample { step, signals: self.signals.clone(), rows });
    }

    pub fn numbers(&self, side: Side, name: &str) -> Vec<Option<u64>> {
        let mut numbers = Vec::with_capacity(self.samples.len());
        // The name is looked up again only where an edit has changed the signals.
        let mut signals = &self.signals;
        let mut position = Signal::position(&signals[side as usize], name);
        for sample in &self.samples {
            if !Arc::ptr_eq(signals, &sample.signals) {
                signals = &sample.signals;
                position = Signal::position(&signals[side as usize], name);
            }
            numbers.push(position.and_then(|position| sample.rows[side as usize].get(position).copied()));
        }
        numbers
    }
}

fn signals_of(unfolded: &Unfolded) -> Signals {
    Arc::new([unfolded.inputs.clone(), unfolded.outputs.clone()])
}
