//! Counts what a machine is scored by.

use super::samples::sample_inputs;
use super::stepper::Stepper;
use super::wanted::Wanted;
use crate::rules::board::Piece;
use crate::rules::level::{Level, Measure, Scores};
use crate::rules::optics::Kind;

/// The rounds are the most that a step takes, in the wanted table and in so many seeded steps after it.
const STEPS_TIMED: usize = 64;

/// The gates and the area of the pieces that the player has placed.
pub fn size_of_a_circuit(placed: &[Piece]) -> Scores {
    let area = placed.iter().map(|piece| piece.cells().len() as u64).sum();
    Scores([(Measure::Gates, gates_in(placed)), (Measure::Area, area)].into())
}

/// The scores of a level's stored solution, which needs no judging since it is the standard itself.
pub fn scores_of_the_circuit(level: &Level) -> Scores {
    let wanted = Wanted::of(level);
    let mut stepper = Stepper::new(wanted.machine.clone());
    for row in &wanted.rows {
        if stepper.step(&row.inputs).is_err() {
            break;
        }
    }
    let mut scores = size_of_a_circuit(level.solution.as_deref().unwrap_or_default());
    scores.0.insert(Measure::Rounds, most_rounds(&wanted, stepper));
    scores
}

pub fn size_of_a_program(placed: &[Piece]) -> Scores {
    let words: usize = placed.iter().filter_map(|piece| piece.chip.as_ref()?.words()).sum();
    Scores([(Measure::Words, words as u64)].into())
}

fn gates_in(pieces: &[Piece]) -> u64 {
    let count = |piece: &Piece| match &piece.chip {
        Some(chip) => gates_in(&chip.pieces),
        None => u64::from(piece.kind.is_gate() || matches!(piece.kind, Kind::Combiner | Kind::Phosphor)),
    };
    pieces.iter().map(count).sum()
}

/// `stepper` has just been through the wanted table.
pub fn most_rounds(wanted: &Wanted, mut stepper: Stepper) -> u64 {
    for inputs in sample_inputs(&wanted.machine.inputs, &wanted.domain, STEPS_TIMED) {
        if stepper.step(&inputs).is_err() {
            break;
        }
    }
    stepper.most_rounds.into()
}
