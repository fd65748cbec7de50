//! Holds a machine against a table of steps: the inputs of each step, and the outputs that it must give.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::{CpuMachine, EngineError, Layout, Machine, Signal, Status, StepResult, Unfolded};
use crate::rules::board::{Board, Label, TableStep};
use crate::rules::text::quoted;

/// The first thing that goes wrong with a table. Its `step` counts from 0, though its message counts from 1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum TableFault {
    Unsettled { step: usize, status: Status },
    Wrong { step: usize, output: Label, wanted: u64, got: u64 },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableVerdict {
    /// The steps go on past a wrong output, and end early only at one that does not settle.
    pub steps: Vec<StepResult>,
    /// What the numbers of each step's result are.
    pub outputs: Vec<Signal>,
    pub fault: Option<TableFault>,
}

impl TableVerdict {
    fn new(unfolded: &Unfolded, table: &[TableStep], steps: Vec<StepResult>) -> Self {
        let indices: HashMap<&Label, usize> = unfolded.outputs.iter().map(|output| &output.name).zip(0..).collect();
        let fault_in = |step: usize| {
            let result = &steps[step];
            if result.status != Status::Stable {
                return Some(TableFault::Unsettled { step, status: result.status });
            }
            table[step].outputs.iter().find_map(|(name, &wanted)| {
                // A name that no target has is as dark as one whose targets get no light.
                let got = indices.get(name).map_or(0, |&index| result.outputs[index]);
                if got == wanted { None } else { Some(TableFault::Wrong { step, output: name.clone(), wanted, got }) }
            })
        };
        let fault = (0..steps.len()).find_map(fault_in);
        Self { steps, outputs: unfolded.outputs.clone(), fault }
    }

    pub const fn is_met(&self) -> bool {
        self.fault.is_none()
    }

    /// What the machine gave for one output in one step, if that step was reached and settled.
    pub fn output(&self, step: usize, name: &str) -> Option<u64> {
        let index = Signal::position(&self.outputs, name)?;
        self.steps.get(step)?.outputs.get(index).copied()
    }
}

/// Runs a board from dark through its own table of steps, on the CPU.
pub fn judge_steps(board: &Board) -> TableVerdict {
    let (machine, steps) = run_table(board, &board.steps);
    TableVerdict::new(machine.unfolded(), &board.steps, steps)
}

/// Runs a machine that has not run yet through a table of steps.
pub fn judge_steps_on(machine: &mut dyn Machine, table: &[TableStep]) -> Result<TableVerdict, EngineError> {
    let steps = machine.run(&input_rows(machine.unfolded(), table))?;
    Ok(TableVerdict::new(machine.unfolded(), table, steps))
}

/// The outermost board in one step of its table, counted from 0, or in an earlier one that does not settle.
pub fn picture_of_step(board: &Board, step: usize) -> Layout {
    run_table(board, &board.steps[..board.steps.len().min(step + 1)]).0.picture(0)
}

fn input_rows(unfolded: &Unfolded, table: &[TableStep]) -> Vec<Vec<u64>> {
    table.iter().map(|step| unfolded.input_row(&step.inputs)).collect()
}

fn run_table(board: &Board, table: &[TableStep]) -> (CpuMachine, Vec<StepResult>) {
    let mut machine = CpuMachine::new(Arc::new(Unfolded::new(board)));
    let steps = machine.run(&input_rows(machine.unfolded(), table)).expect("the CPU's steps cannot fail");
    (machine, steps)
}

impl TableFault {
    /// The step that is at fault, counted from 0.
    pub const fn step(&self) -> usize {
        match *self {
            Self::Unsettled { step, .. } | Self::Wrong { step, .. } => step,
        }
    }
}

impl fmt::Display for TableFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = self.step() + 1;
        match self {
            Self::Unsettled { status: Status::Overloaded, .. } => write!(f, "Step {step} is overloaded."),
            Self::Unsettled { .. } => write!(f, "Step {step} does not settle."),
            Self::Wrong { output, wanted, got, .. } => {
                write!(f, "In step {step}, {} is {got}, and should be {wanted}.", quoted(output))
            }
        }
    }
}
