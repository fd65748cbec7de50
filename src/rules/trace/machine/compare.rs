//! Runs one step on two machines, and finds the first thing in which they disagree.

use super::{EngineError, Machine, StepResult};
use crate::rules::board::{Cell, Label};
use crate::rules::optics::Color;
use crate::rules::text::quoted;
use crate::rules::trace::{Difference, first_difference};

/// A thing in which two steps differ, as each of the two has it. A `path` is that of [`super::Unfolded::path_to`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StepDifference {
    Light { path: Vec<Cell>, difference: Difference },
    Output { name: Label, numbers: [u64; 2] },
    State { path: Vec<Cell>, at: Cell, colors: [Color; 2] },
}

/// Steps two machines of the same board, whose inputs the caller has set alike, and gives the first one's result. They
/// are compared ray for ray in every use of every chip, then by their outputs, and then by the state that they keep.
pub fn step_both(
    one: &mut dyn Machine,
    other: &mut dyn Machine,
) -> Result<(StepResult, Option<StepDifference>), EngineError> {
    let results = [one.step()?, other.step()?];
    let difference = find_difference(one, other, &results)?;
    let [result, _] = results;
    Ok((result, difference))
}

fn find_difference(
    one: &mut dyn Machine,
    other: &mut dyn Machine,
    results: &[StepResult; 2],
) -> Result<Option<StepDifference>, EngineError> {
    let unfolded = one.unfolded().clone();
    // Each light has the step's status and rounds too, so this also compares those.
    let uses: Vec<u32> = (0..unfolded.uses.len() as u32).collect();
    let lights = [one.lights(&uses)?, other.lights(&uses)?];
    for use_index in uses {
        let [ours, theirs] = lights.each_ref().map(|lights| &lights[use_index as usize]);
        if let Some(difference) = first_difference(unfolded.layout_of(use_index), ours, theirs) {
            return Ok(Some(StepDifference::Light { path: unfolded.path_to(use_index), difference }));
        }
    }
    for (index, output) in unfolded.outputs.iter().enumerate() {
        let numbers = results.each_ref().map(|result| result.outputs.get(index).copied().unwrap_or(0));
        if numbers[0] != numbers[1] {
            return Ok(Some(StepDifference::Output { name: output.name.clone(), numbers }));
        }
    }
    let states = [one.state()?, other.state()?];
    for node in 0..unfolded.node_count {
        let colors = states.each_ref().map(|state| state.0[node as usize]);
        if colors[0] != colors[1] {
            let use_index = unfolded.use_of(node);
            let at = unfolded.cell_of(use_index, node);
            return Ok(Some(StepDifference::State { path: unfolded.path_to(use_index), at, colors }));
        }
    }
    Ok(None)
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
