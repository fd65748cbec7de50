//! A machine whose inputs and outputs go by their names.

use std::sync::Arc;

use crate::rules::board::Numbers;
use crate::rules::trace::{CpuMachine, Machine as _, Status, Unfolded};

pub struct Stepper {
    machine: CpuMachine,
    /// The most rounds that any step has taken.
    pub most_rounds: u32,
}

impl Stepper {
    pub fn new(unfolded: Arc<Unfolded>) -> Self {
        Self { machine: CpuMachine::new(unfolded), most_rounds: 0 }
    }

    /// The outputs of one more step, or else how that step failed to settle.
    pub fn step(&mut self, inputs: &Numbers) -> Result<Numbers, Status> {
        for (input, number) in self.machine.unfolded().input_row(inputs).into_iter().enumerate() {
            self.machine.set_input(input, number);
        }
        let result = self.machine.run_step();
        if result.status != Status::Stable {
            return Err(result.status);
        }
        self.most_rounds = self.most_rounds.max(result.rounds);
        Ok(self.machine.unfolded().outputs.iter().map(|output| output.name.clone()).zip(result.outputs).collect())
    }
}
