//! The earlier steps of a run, kept so that any recent one can be shown again.
//!
//! A fast machine runs far too many steps to keep the state of each. But steps are deterministic, so it is enough to
//! mark the state now and then, and whenever the inputs change, and to run on from the nearest mark.

use std::collections::VecDeque;

use crate::rules::compiled::CompiledMachine;
use crate::rules::trace::{Machine, MachineState};

const MAX_MARKS: usize = 4096;
/// The marks of a large machine are fewer, so that together they take no more bytes than this.
const MAX_BYTES: usize = 32 << 20;

struct Mark {
    step: u64,
    /// The state before that step.
    state: MachineState,
    /// The inputs of that step, and of all up to the next mark.
    inputs: Vec<u64>,
}

#[derive(Default)]
pub struct Past {
    /// The marks are in the order of their steps.
    marks: VecDeque<Mark>,
}

impl Past {
    /// Notes what `step` starts from, in place of all that was known of it and of later steps.
    pub fn mark(&mut self, step: u64, state: MachineState, inputs: &[u64]) {
        self.marks.truncate(self.marks.partition_point(|mark| mark.step < step));
        let bytes = 1 + size_of_val(&state.0[..]) + size_of_val(inputs);
        let room = (MAX_BYTES / bytes).clamp(2, MAX_MARKS);
        if self.marks.len() >= room {
            self.marks.pop_front();
        }
        self.marks.push_back(Mark { step, state, inputs: inputs.to_vec() });
    }

    pub fn reaches(&self, step: u64) -> bool {
        self.marks.front().is_some_and(|oldest| oldest.step <= step)
    }

    /// The state before the step on show, which always has the last mark.
    pub fn latest_state(&self) -> &MachineState {
        &self.marks.back().expect("a run marks its first step as it is made").state
    }

    /// Brings `machine` to the state before a step that is within reach, and gives that step's inputs.
    pub fn rewind(&self, machine: &mut CompiledMachine, step: u64) -> Vec<u64> {
        debug_assert!(self.reaches(step));
        let mark = &self.marks[self.marks.partition_point(|mark| mark.step <= step) - 1];
        machine.tracer().start_from(&mark.state);
        for (input, &number) in mark.inputs.iter().enumerate() {
            machine.set_input(input, number);
        }
        let replayed = machine.advance(step - mark.step);
        debug_assert!(replayed.is_ok(), "these steps have settled before");
        mark.inputs.clone()
    }
}
