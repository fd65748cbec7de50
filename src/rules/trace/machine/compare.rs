//! Runs one step on two machines, and finds the first thing in which they disagree.

use super::{EngineError, Machine, MachineState, StepResult, Unfolded};
use crate::rules::board::{Cell, Label};
use crate::rules::optics::Color;
use crate::rules::text::quoted;
use crate::rules::trace::{Difference, Light, first_difference};

/// A thing in which two steps differ, as each of the two has it. A `path` is that of [`super::Unfolded::path_to`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepDifference {
    Light { path: Vec<Cell>, difference: Difference },
    Output { name: Label, numbers: [u64; 2] },
    State { path: Vec<Cell>, at: Cell, colors: [Color; 2] },
}

/// All that can be seen of one step of a machine.
pub struct SeenStep {
    pub result: StepResult,
    /// The light in each use, from the outermost board on.
    pub lights: Vec<Light>,
    pub state: MachineState,
}

impl SeenStep {
    /// Runs the machine's next step.
    pub fn run(machine: &mut dyn Machine) -> Result<Self, EngineError> {
        let uses: Vec<u32> = (0..machine.unfolded().uses.len() as u32).collect();
        Ok(Self { result: machine.step()?, lights: machine.lights(&uses)?, state: machine.state()? })
    }

    /// Compares two steps of `unfolded` ray for ray in every use of every chip, then by their outputs, and then by the
    /// state that they keep.
    pub fn first_difference(&self, other: &Self, unfolded: &Unfolded) -> Option<StepDifference> {
        // Each light has the step's status and rounds too, so this also compares those.
        for (use_index, (ours, theirs)) in (0..).zip(self.lights.iter().zip(&other.lights)) {
            if let Some(difference) = first_difference(unfolded.layout_of(use_index), ours, theirs) {
                return Some(StepDifference::Light { path: unfolded.path_to(use_index), difference });
            }
        }
        for (index, output) in unfolded.outputs.iter().enumerate() {
            let numbers = [self, other].map(|step| step.result.outputs.get(index).copied().unwrap_or(0));
            if numbers[0] != numbers[1] {
                return Some(StepDifference::Output { name: output.name.clone(), numbers });
            }
        }
        for node in 0..unfolded.node_count {
            let colors = [self, other].map(|step| step.state.0[node as usize]);
            if colors[0] != colors[1] {
                let use_index = unfolded.use_of(node);
                let at = unfolded.cell_of(use_index, node);
                return Some(StepDifference::State { path: unfolded.path_to(use_index), at, colors });
            }
        }
        None
    }
}

/// Steps two machines of the same board, whose inputs the caller has set alike. It gives the first one's result, and the
/// first thing in which the two differ.
pub fn step_both(
    one: &mut dyn Machine,
    other: &mut dyn Machine,
) -> Result<(StepResult, Option<StepDifference>), EngineError> {
    let [ours, theirs] = [SeenStep::run(one)?, SeenStep::run(other)?];
    let difference = ours.first_difference(&theirs, one.unfolded());
    Ok((ours.result, difference))
}

impl StepDifference {
    /// In words, with a name for each side.
    pub fn between(&self, sides: [&str; 2]) -> String {
        let [one, other] = sides;
        match self {
            Self::Light { path, difference } => format!("{}{}", whereabouts(path), difference.between(sides)),
            Self::Output { name, numbers: [ours, theirs] } => {
                let name = quoted(name);
                format!("the {one} gives {ours} for {name}, but the {other} gives {theirs}")
            }
            Self::State { path, at, colors: [ours, theirs] } => {
                format!(
                    "{}the {one} keeps {ours} in the piece at {at}, but the {other} keeps {theirs}",
                    whereabouts(path)
                )
            }
        }
    }
}

/// "in the chip at [1, 0], in the chip at [4, 2], " for a use that lies two chips deep, the innermost first.
fn whereabouts(path: &[Cell]) -> String {
    path.iter().rev().map(|cell| format!("in the chip at {cell}, ")).collect()
}
