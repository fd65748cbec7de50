//! Whole programs on the stored computer, held step for step to the model of its instructions.

use std::sync::Arc;

use rand::RngExt as _;

use super::models::model_of;
use crate::rules::board::{Chip, Numbers};
use crate::rules::compiled::CompiledMachine;
use crate::rules::level::{Engine, Level, example};
use crate::rules::program::assemble;
use crate::rules::trace::{Machine as _, Unfolded};
use crate::rules::verify::seeded;

const STEPS: usize = 3000;

/// Runs `program` on the board of `bench`, with seeded keys. The model is given the word of the text at `pc`, so the
/// program chip's light is tested with the computer's. Returns how many of the words were reached.
fn run_against_the_model(bench: &Level, program: &Arc<Chip>, keys: &[u64]) -> usize {
    let mut placed = bench.solution.clone().unwrap();
    placed[0].chip = Some(program.clone());
    let unfolded = Arc::new(Unfolded::new(&bench.board.with_placed(placed)));
    let words = assemble(&program.program.as_ref().unwrap().text).unwrap();
    let (mut machine, mut model, mut random) =
        (CompiledMachine::new(unfolded.clone()), model_of("computer"), seeded(1));
    let (mut row, mut key, mut reached) = (Vec::new(), 0, std::collections::BTreeSet::new());
    for step in 0..STEPS {
        if step % 20 == 0 {
            key = if key == 0 { keys[random.random_range(0..keys.len())] } else { 0 };
        }
        assert!(machine.set_input_named("keys", key) && machine.set_input_named("dial", 58));
        machine.advance(1).unwrap();
        machine.write_outputs(&mut row);
        let given: Numbers = unfolded.outputs.iter().map(|output| output.name.clone()).zip(row.clone()).collect();

        let word = u64::from(words[given["pc"] as usize].1.bits());
        let fields = [("verb", word & 7), ("op", word >> 3 & 7), ("mode", word >> 6 & 7), ("n", word >> 9)];
        let inputs = fields.into_iter().chain([("keys", key), ("dial", 58)]);
        let mut wanted: Numbers = named(model(&named(inputs)));
        wanted.retain(|name, _| given.contains_key(name));
        assert_eq!(given, wanted, "{}, step {step}", program.name);
        reached.insert(given["pc"]);
    }
    reached.len()
}

fn named(numbers: impl IntoIterator<Item = (&'static str, u64)>) -> Numbers {
    numbers.into_iter().map(|(name, number)| (name.into(), number)).collect()
}

#[test]
fn the_examples_programs_run_as_the_model_says() {
    let levels = Engine::built_in().unwrap().levels;
    // This level's board has the registers and the screen among its outputs.
    let bench = &levels.iter().find(|entry| entry.id == "engine-cross-hairs").unwrap().level;
    let keypad = [16, 19, 23, 25, 32, 33, 34, 35, 36, 37];
    for (name, keys) in [("clock", &[23][..]), ("calculator", &keypad), ("catch", &[1, 2])] {
        let program = example(name).unwrap().unwrap().chips[name].clone();
        let reached = run_against_the_model(bench, &program, keys);
        assert!(reached * 4 > program.words().unwrap() * 3, "{name}: only {reached} words were reached");
    }
}
