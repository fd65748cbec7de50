//! Steps many seeded runs of a miter at once, one in each lane.

use super::bounds::Bounds;
use super::miter::Miter;
use super::schedule::{Batch, Ending};
use super::stimulus::Stimulus;
use crate::reasoning::wide::Evaluator;
use crate::rules::trace::Signal;

/// Runs a batch from dark. `goes_on` is asked before each step.
pub fn run_wide(
    miter: &Miter,
    inputs: &[Signal],
    bounds: &Bounds,
    batch: &Batch,
    goes_on: &dyn Fn() -> bool,
) -> Ending {
    // For each input, the place and the variable of each of its bits.
    let mut variables = vec![Vec::new(); inputs.len()];
    for (variable, bit) in miter.input_bits.iter().enumerate() {
        variables[bit.input].push((bit.place as usize, variable));
    }
    let mut stimuli: Vec<Stimulus> = batch.runs.clone().map(|run| Stimulus::new(inputs, bounds, run)).collect();
    let mut evaluator = Evaluator::new(&miter.program, stimuli.len());
    for step in 0..bounds.lead_in.len() + batch.steps {
        if !goes_on() {
            return Ending::Stopped;
        }
        for (word, stimuli) in stimuli.chunks_mut(64).enumerate() {
            stimuli.iter_mut().for_each(Stimulus::advance);
            for (input, variables) in variables.iter().enumerate() {
                let mut numbers = [0; 64];
                for (number, stimulus) in numbers.iter_mut().zip(&*stimuli) {
                    *number = stimulus.row()[input];
                }
                transpose(&mut numbers);
                for &(place, variable) in variables {
                    evaluator.set_word(variable, word, numbers[place]);
                }
            }
        }
        evaluator.run();
        // The lanes past the last run have no stimulus.
        if step >= bounds.lead_in.len()
            && let Some(lane) = evaluator.result(0).first_set_lane().filter(|&lane| lane < stimuli.len())
        {
            return Ending::Parted { run: batch.runs.start + lane, step };
        }
        evaluator.feed_back(miter.register_count());
    }
    Ending::Agreed { steps: (batch.steps * stimuli.len()) as u64 }
}

/// Takes the words as the rows of a square of bits, and mirrors it: bit `j` of word `i` becomes bit `i` of word `j`.
///
/// It swaps the two quarters that lie off the diagonal, then does the same within every quarter, and so on down.
fn transpose(words: &mut [u64; 64]) {
    let mut side = 32;
    let mut low_halves = u64::MAX >> 32;
    while side > 0 {
        for square in words.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let changes = ((*upper >> side) ^ *lower) & low_halves;
                *upper ^= changes << side;
                *lower ^= changes;
            }
        }
        side /= 2;
        low_halves ^= low_halves << side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_crosses_the_diagonal() {
        for (row, column) in (0..64).flat_map(|row| (0..64).map(move |column| (row, column))) {
            let only = |row: usize, column: usize| std::array::from_fn(|word| u64::from(word == row) << column);
            let mut words = only(row, column);
            transpose(&mut words);
            assert_eq!(words, only(column, row));
        }
    }
}
