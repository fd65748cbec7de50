//! The table of what a level wants, as the player is shown it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::samples::{all_inputs, sample_inputs};
use super::stepper::Stepper;
use crate::rules::board::{Label, Numbers, TableStep};
use crate::rules::circuit::Circuit;
use crate::rules::level::{Display, Domain, Level};
use crate::rules::trace::{CpuMachine, Unfolded};

const MOST_ROWS_OF_A_WHOLE_TABLE: usize = 16;
const ROWS_OF_SAMPLES: usize = 8;
const ROWS_OF_A_SEQUENCE: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableShape {
    /// The machine has no memory, and there is a row for every input that counts.
    Whole,
    /// The machine has no memory, and the rows are only some of the inputs.
    Samples,
    /// The machine remembers, and the rows are steps that follow one another.
    Sequence,
    /// Each row is a run of its own, from dark until the machine has finished.
    Runs,
}

impl TableShape {
    /// Whether the outputs depend on anything but the present inputs.
    pub const fn has_memory(self) -> bool {
        matches!(self, Self::Sequence | Self::Runs)
    }
}

pub struct Wanted {
    /// The stored solution on its board.
    pub machine: Arc<Unfolded>,
    pub domain: Domain,
    pub shape: TableShape,
    /// The level's own `steps`, or else rows that the stored solution has filled in.
    pub rows: Vec<TableStep>,
    /// How the level shows those of its outputs that are not plain numbers.
    pub displays: BTreeMap<Label, Display>,
}

impl Wanted {
    pub fn of(level: &Level) -> Self {
        let board = level.solved_board().unwrap_or_else(|| level.board.clone());
        let machine = Arc::new(Unfolded::new(&board));
        let domain = level.task.as_ref().map(|task| task.domain(&board.steps)).unwrap_or_default();
        let all = all_inputs(&machine.inputs, &domain, MOST_ROWS_OF_A_WHOLE_TABLE);
        let (shape, inputs) = if level.task.as_ref().is_some_and(|task| task.finish.is_some()) {
            (TableShape::Runs, Vec::new())
        } else if remembers(&machine) {
            (TableShape::Sequence, sample_inputs(&machine.inputs, &domain, ROWS_OF_A_SEQUENCE))
        } else if let Some(all) = all.filter(|all| board.steps.is_empty() || lists_all(&machine, &board.steps, all)) {
            (TableShape::Whole, all)
        } else {
            (TableShape::Samples, sample_inputs(&machine.inputs, &domain, ROWS_OF_SAMPLES))
        };
        let mut rows = board.steps.to_vec();
        if rows.is_empty() {
            let mut stepper = Stepper::new(machine.clone());
            let filled = |inputs| Some(TableStep { outputs: stepper.step(&inputs).ok()?, inputs });
            rows = inputs.into_iter().map_while(filled).collect();
        }
        let displays = level.panel.as_ref().map(|panel| panel.displays.clone()).unwrap_or_default();
        Self { machine, domain, shape, rows, displays }
    }
}

fn lists_all(machine: &Unfolded, steps: &[TableStep], all: &[Numbers]) -> bool {
    all.iter().all(|row| steps.iter().any(|step| machine.input_row(&step.inputs) == machine.input_row(row)))
}

fn remembers(machine: &Arc<Unfolded>) -> bool {
    !Circuit::of(&CpuMachine::new(machine.clone())).is_ok_and(|circuit| circuit.registers.is_empty())
}
