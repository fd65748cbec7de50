//! A machine's steps with their inputs and outputs by name, as people and other programs give and take them.

use crate::rules::board::Numbers;
use crate::rules::text::{listed, quoted};
use crate::rules::trace::{EngineError, Machine, Signal, Status, StepResult, Unfolded};

/// A message lists at most this many of a machine's inputs.
const MOST_NAMES_LISTED: usize = 12;

/// How one step of a machine ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedStep {
    pub status: Status,
    pub rounds: u32,
    /// A step that does not settle has no outputs.
    pub outputs: Numbers,
}

impl NamedStep {
    pub fn of(outputs: &[Signal], result: StepResult) -> Self {
        let names = outputs.iter().map(|output| output.name.clone());
        Self { status: result.status, rounds: result.rounds, outputs: names.zip(result.outputs).collect() }
    }
}

/// Runs a step for each row of inputs, and stops after one that does not settle.
pub fn run_named(machine: &mut dyn Machine, inputs: &[Numbers]) -> Result<Vec<NamedStep>, EngineError> {
    let unfolded = machine.unfolded().clone();
    let results = machine.run(&input_rows(&unfolded, inputs).map_err(EngineError::new)?)?;
    Ok(results.into_iter().map(|result| NamedStep::of(&unfolded.outputs, result)).collect())
}

/// Each row as a number for each of the machine's inputs, in their order. An input that a row does not name is 0.
pub fn input_rows(unfolded: &Unfolded, inputs: &[Numbers]) -> Result<Vec<Vec<u64>>, String> {
    let mut rows = Vec::with_capacity(inputs.len());
    for named in inputs {
        let mut row = vec![0; unfolded.inputs.len()];
        for (name, &number) in named {
            row[checked_input(unfolded, name, number)?] = number;
        }
        rows.push(row);
    }
    Ok(rows)
}

/// The index of the input called `name`, if there is one and `number` fits it.
pub fn checked_input(unfolded: &Unfolded, name: &str, number: u64) -> Result<usize, String> {
    let index = unfolded.inputs.iter().position(|input| &*input.name == name);
    let index = index.ok_or_else(|| no_such_input(&unfolded.inputs, name))?;
    check_fits(&unfolded.inputs[index], number).map(|()| index)
}

/// Refuses a number with a bit above the highest that the input's suns carry, which would be lost without a word.
pub fn check_fits(input: &Signal, number: u64) -> Result<(), String> {
    let greatest = u64::MAX.checked_shr(input.mask.leading_zeros()).unwrap_or(0);
    if number > greatest {
        return Err(format!("{number} does not fit the input {}, which takes 0 to {greatest}", quoted(&input.name)));
    }
    Ok(())
}

pub fn no_such_input(inputs: &[Signal], name: &str) -> String {
    let mut names: Vec<String> = inputs.iter().take(MOST_NAMES_LISTED).map(|input| quoted(&input.name)).collect();
    if inputs.len() > names.len() {
        names.push(format!("{} more", inputs.len() - names.len()));
    }
    let known = if names.is_empty() { "none, since no sun has a name".into() } else { listed(names, "and") };
    format!("the machine has no input {}; it has {known}", quoted(name))
}
