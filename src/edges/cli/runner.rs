//! Runs a machine through its table of inputs for `solstice run`, on whichever engine is asked for.

use std::sync::Arc;

use anyhow::Result;

use super::csv_inputs::InputTable;
use super::csv_output::write_row;
use super::engine::{Machines, TraceEngineFlag, Tracers};
use crate::rules::compiled::CompiledMachine;
use crate::rules::text::counted;
use crate::rules::trace::{Machine as _, Status, StepResult, Unfolded};

enum Engine {
    Compiled(Box<CompiledMachine>),
    Traced(Machines),
}

pub struct Runner {
    engine: Engine,
    table: InputTable,
    /// The inputs of the last step that was begun.
    inputs: Vec<u64>,
    /// How many steps have settled.
    pub steps_done: u64,
    /// The outputs of the last of those.
    pub outputs: Vec<u64>,
}

impl Runner {
    pub fn new(flag: TraceEngineFlag, unfolded: &Arc<Unfolded>, table: InputTable) -> Result<Self> {
        let engine = if flag == TraceEngineFlag::Auto {
            Engine::Compiled(Box::new(CompiledMachine::new(unfolded.clone())))
        } else {
            Engine::Traced(Tracers::open(flag)?.machines(unfolded)?)
        };
        Ok(Self { engine, table, inputs: vec![0; unfolded.inputs.len()], steps_done: 0, outputs: Vec::new() })
    }

    /// Runs on until `end` steps are done, and adds a row of CSV to `text` for each. If a step fails, it says why.
    pub fn run_until(&mut self, end: u64, mut text: Option<&mut Vec<u8>>) -> Result<Option<String>> {
        match &mut self.engine {
            Engine::Compiled(machine) => {
                while self.steps_done < end {
                    self.table.fill(self.steps_done, &mut self.inputs);
                    for (input, &number) in self.inputs.iter().enumerate() {
                        machine.set_input(input, number);
                    }
                    // Past the table the inputs stay as they are, so steps that are not printed need no attention.
                    let is_past_the_table = self.steps_done >= self.table.row_count as u64;
                    let count = if text.is_none() && is_past_the_table { end - self.steps_done } else { 1 };
                    let ending = machine.advance(count);
                    machine.write_outputs(&mut self.outputs);
                    if let Err(unsettled) = ending {
                        self.steps_done += unsettled.steps_done;
                        return Ok(Some(failure_to_settle(&unsettled.result, self.steps_done + 1)));
                    }
                    self.steps_done += count;
                    if let Some(text) = &mut text {
                        write_row(text, &self.outputs)?;
                    }
                }
            }
            Engine::Traced(machines) => {
                let mut rows = vec![self.inputs.clone(); (end - self.steps_done) as usize];
                for (step, row) in (self.steps_done..).zip(&mut rows) {
                    self.table.fill(step, row);
                }
                let (results, difference) = machines.run(&rows)?;
                // A batch ends early only at a step that fails, so that step is its last.
                let last_step = self.steps_done + results.len() as u64;
                for (step, result) in (self.steps_done + 1..).zip(results) {
                    if let Some(difference) = difference.as_ref().filter(|_| step == last_step) {
                        let difference = difference.between(["CPU", "GPU"]);
                        return Ok(Some(format!("the engines differ in step {step}: {difference}")));
                    }
                    if result.status != Status::Stable {
                        return Ok(Some(failure_to_settle(&result, step)));
                    }
                    (self.steps_done, self.outputs) = (step, result.outputs);
                    if let Some(text) = &mut text {
                        write_row(text, &self.outputs)?;
                    }
                }
            }
        }
        Ok(None)
    }
}

fn failure_to_settle(result: &StepResult, step: u64) -> String {
    format!("step {step} does not settle: it is {} after {}", result.status.name(), counted(result.rounds, "round"))
}
