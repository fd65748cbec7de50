//! Steps both machines side by side on the compiled engine, one run at a time. This serves for any machine.

use std::sync::Arc;

use super::bounds::Bounds;
use super::outcome::{Fault, Side};
use super::pairing::Pairing;
use super::schedule::{Batch, Ending};
use super::stimulus::Stimulus;
use crate::rules::compiled::CompiledMachine;
use crate::rules::trace::{Machine, MachineState, Status, Unfolded};

/// How one step of both machines ended.
enum Joint {
    Same,
    /// The run cannot go on, though neither machine is at fault.
    Over,
    Parted(Fault),
}

pub struct BothMachines<'a> {
    pairing: &'a Pairing,
    bounds: &'a Bounds,
    /// How many steps there have been since the machines were dark.
    steps: usize,
    wanted: CompiledMachine,
    given: CompiledMachine,
    /// The outputs of the last step in which each machine settled.
    wanted_outputs: Vec<u64>,
    given_outputs: Vec<u64>,
}

impl<'a> BothMachines<'a> {
    pub fn new(machines: &[Arc<Unfolded>; 2], pairing: &'a Pairing, bounds: &'a Bounds) -> Self {
        let [wanted, given] = machines.clone().map(CompiledMachine::new);
        Self { pairing, bounds, steps: 0, wanted, given, wanted_outputs: Vec::new(), given_outputs: Vec::new() }
    }

    fn darken(&mut self) {
        self.steps = 0;
        for machine in [&mut self.wanted, &mut self.given] {
            machine.start_from(&MachineState::dark(machine.unfolded()));
        }
    }

    fn step(&mut self, row: &[u64]) -> Joint {
        let is_leading_in = self.steps < self.bounds.lead_in.len();
        self.steps += 1;
        if !is_leading_in && !self.bounds.admit(row) {
            return Joint::Over;
        }
        for (input, &number) in row.iter().enumerate() {
            self.wanted.set_input(input, number);
            self.given.set_input(self.pairing.given_inputs[input], number);
        }
        match (self.wanted.step_into(&mut self.wanted_outputs), self.given.step_into(&mut self.given_outputs)) {
            (Status::Stable, Status::Stable) if is_leading_in => return Joint::Same,
            (Status::Stable, Status::Stable) => {}
            (Status::Stable, status) => return Joint::Parted(Fault::Unsettled { side: Side::Given, status }),
            (status, Status::Stable) if !self.bounds.needs_wanted_to_settle => {
                return Joint::Parted(Fault::Unsettled { side: Side::Wanted, status });
            }
            _ => return Joint::Over,
        }
        for (output, &wanted) in self.wanted_outputs.iter().enumerate() {
            let got = self.given_outputs[self.pairing.given_outputs[output]];
            if got != wanted {
                return Joint::Parted(Fault::Wrong {
                    output: self.wanted.unfolded().outputs[output].name.clone(),
                    wanted,
                    got,
                });
            }
        }
        Joint::Same
    }

    /// Runs each run of a batch from dark. `goes_on` is asked before each step.
    pub fn run(&mut self, batch: &Batch, goes_on: &dyn Fn() -> bool) -> Ending {
        let mut steps = 0;
        for run in batch.runs.clone() {
            let mut stimulus = Stimulus::new(&self.pairing.inputs, self.bounds, run);
            self.darken();
            for step in 0..self.bounds.lead_in.len() + batch.steps {
                if !goes_on() {
                    return Ending::Stopped;
                }
                stimulus.advance();
                match self.step(stimulus.row()) {
                    Joint::Same => steps += 1,
                    Joint::Over => break,
                    Joint::Parted(_) => return Ending::Parted { run, step },
                }
            }
        }
        Ending::Agreed { steps }
    }

    /// The step, counted from 0, in which the machines part when they run through `rows` from dark.
    pub fn first_fault<'r>(&mut self, rows: impl IntoIterator<Item = &'r Vec<u64>>) -> Option<(usize, Fault)> {
        self.darken();
        for (step, row) in rows.into_iter().enumerate() {
            match self.step(row) {
                Joint::Same => {}
                Joint::Over => return None,
                Joint::Parted(fault) => return Some((step, fault)),
            }
        }
        None
    }
}
