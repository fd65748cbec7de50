//! What a running machine offers, whichever engine runs it.

use std::error::Error;
use std::sync::Arc;

use super::Unfolded;
use crate::rules::optics::Color;
use crate::rules::trace::{Light, Status};

/// How one step ended.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct StepResult {
    pub status: Status,
    pub rounds: u32,
    /// There is a number for each of [`Unfolded::outputs`] if the step was stable, and otherwise none.
    pub outputs: Vec<u64>,
}

/// All that a machine carries from one step to the next, as a colour for each node.
///
/// That is the output of each gate, combiner and pin, and the colour that each phosphor holds. Every other node is
/// dark. The inputs are no part of it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct MachineState(pub Vec<Color>);

impl MachineState {
    /// The state before the first step.
    pub fn dark(unfolded: &Unfolded) -> Self {
        Self(vec![Color::DARK; unfolded.node_count as usize])
    }

    /// Refuses a state that was taken from a machine of another size.
    pub fn check_fits(&self, unfolded: &Unfolded) -> Result<(), EngineError> {
        if self.0.len() == unfolded.node_count as usize {
            Ok(())
        } else {
            Err(EngineError::new("this state was taken from another machine"))
        }
    }
}

/// Why an engine could not do what it was asked. A step that does not settle is a result, and no error.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct EngineError(Box<dyn Error + Send + Sync>);

impl EngineError {
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }
}

/// A machine that keeps its state between steps. It starts dark, with every input 0.
pub trait Machine {
    fn unfolded(&self) -> &Arc<Unfolded>;

    /// Sets one of [`Unfolded::inputs`] for the steps to come. Bits that no sun carries are ignored.
    fn set_input(&mut self, input: usize, number: u64);

    /// Runs one step. One that does not settle leaves the state as it was before, though its light can be seen.
    fn step(&mut self) -> Result<StepResult, EngineError>;

    /// Runs `skipped` steps whose results are not wanted, and then one more. It stops at a step that does not settle.
    fn step_after(&mut self, skipped: u64) -> Result<StepResult, EngineError> {
        for _ in 0..skipped {
            let result = self.step()?;
            if result.status != Status::Stable {
                return Ok(result);
            }
        }
        self.step()
    }

    /// The light of the last step in each of these uses. Use 0 is the outermost board. Before the first step, and
    /// after [`Self::restore`], there is no last step, and the light means nothing.
    fn lights(&mut self, uses: &[u32]) -> Result<Vec<Light>, EngineError>;

    fn state(&mut self) -> Result<MachineState, EngineError>;

    /// Makes the next step start from `state`. To see an earlier step again, restore the state before it and run it.
    fn restore(&mut self, state: &MachineState) -> Result<(), EngineError>;

    /// Sets the input called `name`, and says whether there is one.
    #[cfg(test)]
    fn set_input_named(&mut self, name: &str, number: u64) -> bool {
        let found = super::Signal::position(&self.unfolded().inputs, name);
        if let Some(input) = found {
            self.set_input(input, number);
        }
        found.is_some()
    }

    /// Runs a step for each row of inputs, and stops after one that does not settle. The last row used stays set.
    fn run(&mut self, rows: &[Vec<u64>]) -> Result<Vec<StepResult>, EngineError> {
        let mut results = Vec::with_capacity(rows.len());
        for row in rows {
            for (input, &number) in row.iter().enumerate() {
                self.set_input(input, number);
            }
            let result = self.step()?;
            let has_settled = result.status == Status::Stable;
            results.push(result);
            if !has_settled {
                break;
            }
        }
        Ok(results)
    }

    /// The light of the last step in one use.
    fn light(&mut self, use_index: u32) -> Result<Light, EngineError> {
        Ok(self.lights(&[use_index])?.remove(0))
    }
}
