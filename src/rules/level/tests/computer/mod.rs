//! The stored chips of the Engine's first three chapters, held to models of their tasks.

mod models;
mod programs;

use std::sync::Arc;

use rand::RngExt as _;

use crate::rules::board::{Board, Numbers};
use crate::rules::level::{Engine, Level, Measure};
use crate::rules::trace::{CpuMachine, Signal, Status, Unfolded};
use crate::rules::verify::{Random, run_named, seeded};

/// The levels as far as the one that gives the computer.
fn levels() -> Vec<Arc<Level>> {
    let mut levels: Vec<_> = Engine::built_in().unwrap().levels.into_iter().map(|entry| entry.level).collect();
    let last = levels.iter().position(|level| chip_name(level) == "computer").unwrap();
    levels.truncate(last + 1);
    levels
}

fn chip_name(level: &Level) -> &str {
    level.task.as_ref().unwrap().gives.as_deref().unwrap()
}

/// Every combination of the inputs, if they have ten bits at most.
fn all_rows(inputs: &[Signal]) -> Vec<Numbers> {
    let bits: u32 = inputs.iter().map(|input| input.mask.count_ones()).sum();
    if bits > 10 {
        return Vec::new();
    }
    let row = |mut rest: u64| {
        let mut row = Numbers::new();
        for input in inputs {
            row.insert(input.name.clone(), rest & input.mask);
            rest >>= input.mask.count_ones();
        }
        row
    };
    (0..1 << bits).map(row).collect()
}

/// A word whose beams are often dark or white, so that carries run far and addresses come again.
fn random_word(random: &mut Random) -> u64 {
    let digit = |_| [0, 0, 7, random.random_range(0..8), random.random_range(0..8)][random.random_range(0..5)];
    (0..3).map(digit).fold(0, |word, digit| word << 3 | digit)
}

fn random_row(random: &mut Random, inputs: &[Signal]) -> Numbers {
    let number = |input: &Signal| {
        let number = if input.mask > 7 { random_word(random) } else { random.random_range(0..=input.mask) };
        (input.name.clone(), number)
    };
    inputs.iter().map(number).collect()
}

/// Runs the board on `rows`, and holds each step to the model of `chip`. Returns the outputs of every step.
fn run_against_model(chip: &str, board: &Board, rows: &[Numbers]) -> Vec<Numbers> {
    let mut model = models::model_of(chip);
    let steps = run_named(&mut CpuMachine::new(Arc::new(Unfolded::new(board))), rows).unwrap();
    for (index, (row, step)) in rows.iter().zip(&steps).enumerate() {
        let wanted: Numbers = model(row).into_iter().map(|(name, number)| (name.into(), number)).collect();
        assert_eq!((step.status, &step.outputs), (Status::Stable, &wanted), "{chip}, step {index}: {row:?}");
    }
    steps.into_iter().map(|step| step.outputs).collect()
}

#[test]
fn every_stored_machine_does_what_its_task_says() {
    for level in levels() {
        let (chip, task) = (chip_name(&level), level.task.as_ref().unwrap());
        let inputs = Unfolded::new(&level.board).inputs;
        let mut random = seeded(1);
        let mut rows = all_rows(&inputs);
        // The counter is told to count in half of these, which takes it all the way round.
        rows.extend((0..1200).map(|_| random_row(&mut random, &inputs)));
        if chip == "latch" {
            rows.retain(|row| row["set"] & row["reset"] == 0);
        }
        for placed in level.solution.iter().chain(&task.rivals) {
            let outputs = run_against_model(chip, &level.board.with_placed(placed.clone()), &rows);
            for name in outputs[0].keys() {
                assert!(outputs.iter().any(|step| step[name] != outputs[0][name]), "{chip}: `{name}` never changed");
            }
        }
    }
}

#[test]
fn every_level_has_a_record_in_each_measure() {
    for level in levels() {
        let records = &level.task.as_ref().unwrap().records;
        assert!(records.0.keys().eq(&Measure::OF_A_CIRCUIT), "{}", chip_name(&level));
    }
}

#[test]
fn the_computer_keeps_a_word_of_its_own_at_each_address_of_the_memory_and_the_screen() {
    let instruction = |verb, mode, n| -> Numbers {
        let row = [("verb", verb), ("op", 0), ("mode", mode), ("n", n), ("keys", 0), ("dial", 0)];
        row.into_iter().map(|(name, number)| (name.into(), number)).collect()
    };
    let computer = levels().pop().unwrap().solved_board().unwrap();
    // Between them, the two passes light every bit of every word and leave it dark.
    for turned_over in [0, 511] {
        let word_for = |address: u64| (address * 7 + 1) ^ turned_over;
        let writes = (0..71).flat_map(|address| [instruction(1, 0, word_for(address)), instruction(2, 0, address)]);
        let reads = (0..=71).map(|address| instruction(1, 1, address));
        let outputs = run_against_model("computer", &computer, &writes.chain(reads).collect::<Vec<_>>());
        let read_back: Vec<u64> = outputs[outputs.len() - 71..].iter().map(|step| step["a"]).collect();
        assert_eq!(read_back, (0..71).map(word_for).collect::<Vec<_>>());
    }
}
