//! Matches the inputs and outputs of two machines by their names.

use std::collections::HashMap;

use super::outcome::{Side, Unlike};
use crate::rules::board::Label;
use crate::rules::trace::{Signal, Unfolded};

/// The signals are in the wanted machine's order throughout.
pub struct Pairing {
    /// Each has the bits that a sun of either machine carries. A machine ignores the bits for which it has no sun.
    pub inputs: Vec<Signal>,
    /// The bits of each input that both machines have a sun for.
    pub shared_masks: Vec<u64>,
    /// Where each input is among those of the given machine.
    pub given_inputs: Vec<usize>,
    /// Where each output is among those of the given machine.
    pub given_outputs: Vec<usize>,
}

impl Pairing {
    pub fn new(wanted: &Unfolded, given: &Unfolded) -> Result<Self, Unlike> {
        let given_inputs = positions(&wanted.inputs, &given.inputs, true)?;
        let given_outputs = positions(&wanted.outputs, &given.outputs, false)?;
        let mut inputs = wanted.inputs.clone();
        let mut shared_masks = Vec::new();
        for (input, &other) in inputs.iter_mut().zip(&given_inputs) {
            shared_masks.push(input.mask & given.inputs[other].mask);
            input.mask |= given.inputs[other].mask;
        }
        Ok(Self { inputs, shared_masks, given_inputs, given_outputs })
    }

    pub fn input_bits(&self) -> u32 {
        self.inputs.iter().map(|input| input.mask.count_ones()).sum()
    }
}

/// Where each of `wanted` is in `given`, if both have the same names.
fn positions(wanted: &[Signal], given: &[Signal], is_input: bool) -> Result<Vec<usize>, Unlike> {
    let unlike = |signal: &Signal, missing_from| Unlike { name: signal.name.clone(), is_input, missing_from };
    let mut unmatched: HashMap<&Label, usize> = given.iter().map(|signal| &signal.name).zip(0..).collect();
    let mut positions = Vec::new();
    for signal in wanted {
        positions.push(unmatched.remove(&signal.name).ok_or_else(|| unlike(signal, Side::Given))?);
    }
    match unmatched.into_values().min() {
        Some(extra) => Err(unlike(&given[extra], Side::Wanted)),
        None => Ok(positions),
    }
}
