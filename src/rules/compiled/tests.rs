use std::sync::Arc;

use proptest::prelude::*;
use rand::seq::IndexedRandom as _;

use super::buses::find_buses;
use super::words::find_words;
use super::{CompiledMachine, Unsettled};
use crate::rules::board::Board;
use crate::rules::circuit::{Bit, Circuit};
use crate::rules::optics::{Color, Kind};
use crate::rules::trace::tests::{random_machine, sketch};
use crate::rules::trace::{CpuMachine, Limits, Machine, Status, Unfolded};
use crate::rules::verify::{Net, Random, Reader, Schematic, Suite, seeded};
use crate::testing::seeded_cases;

/// Runs a machine compiled and on the tracer, in bursts of steps with random inputs, and holds all that can be seen of
/// one against the other. For each burst that settled, it says whether the engine finished it without the tracer.
fn compare(unfolded: Unfolded, random: &mut Random, burst_count: u32) -> Vec<bool> {
    let unfolded = Arc::new(unfolded);
    let (mut compiled, mut tracer) = (CompiledMachine::new(unfolded.clone()), CpuMachine::new(unfolded.clone()));
    let (mut outputs, mut expected_outputs) = (Vec::new(), Vec::new());
    let mut were_compiled = Vec::new();
    for _ in 0..burst_count {
        for input in 0..unfolded.inputs.len() {
            if random.random_bool(0.6) {
                let number = random.random();
                compiled.set_input(input, number);
                tracer.set_input(input, number);
            }
        }
        let count = random.random_range(1..=3);
        let expected = (0..count).try_for_each(|steps_done| {
            let result = tracer.run_step();
            if result.status != Status::Stable {
                return Err(Unsettled { steps_done, result });
            }
            expected_outputs = result.outputs;
            Ok(())
        });
        assert_eq!(compiled.advance(count), expected);
        were_compiled.extend(expected.is_ok().then(|| compiled.is_ahead_of_the_tracer()));
        compiled.write_outputs(&mut outputs);
        assert_eq!(outputs, expected_outputs);
        // Now and then the tracer takes over, and must find its own state, light and rounds.
        if random.random_bool(0.25) {
            assert_eq!(compiled.tracer().saved_state(), tracer.saved_state());
            for use_index in 0..unfolded.uses.len() as u32 {
                assert_eq!(compiled.tracer().emissions(use_index), tracer.emissions(use_index));
            }
            let result = tracer.run_step();
            assert_eq!(compiled.trace_step(), result);
            if result.status == Status::Stable {
                expected_outputs = result.outputs;
            }
        }
    }
    were_compiled
}

/// Hundreds of gates among phosphors and memories, so that there are large tables, words and buses. Some have latches
/// and rings too, fed through paths of unequal length, which makes glitches.
fn large_machine(random: &mut Random) -> Board {
    const GATES: [Kind; 6] = [Kind::And, Kind::Or, Kind::Xor, Kind::Xor, Kind::Nand, Kind::Nor];
    let mut schematic = Schematic::default();
    let mut nets = schematic.input("in", random.random_range(1..14));
    let phosphors: Vec<Net> = (0..random.random_range(0..12)).map(|_| schematic.gate(Kind::Phosphor, &[])).collect();
    nets.extend(&phosphors);
    let has_loops = random.random_bool(0.4);
    for _ in 0..random.random_range(20..300) {
        let recent = &nets[nets.len().saturating_sub(random.random_range(2..40))..];
        let [a, b, c, d, e, f, g] = [(); 7].map(|()| *recent.choose(random).unwrap());
        if random.random_ratio(1, 120) {
            let reader = *[Reader::GatesAndMerges, Reader::TreeOfSelectors].choose(random).unwrap();
            nets.extend(schematic.memory(&[a, b, c], &[d, e, f], g, reader));
        } else if has_loops && random.random_ratio(1, 60) {
            let first = schematic.gate(Kind::Nor, &[]);
            let second =
                schematic.gate(*[Kind::Nor, Kind::Nor, Kind::Nor, Kind::And].choose(random).unwrap(), &[first, b]);
            schematic.feed(first, &[a, second]);
            nets.push(first);
        } else {
            nets.push(schematic.gate(*GATES.choose(random).unwrap(), &[a, b]));
        }
    }
    for phosphor in phosphors {
        schematic.feed(phosphor, &[*nets.choose(random).unwrap()]);
    }
    let shown: Vec<Net> = (0..64).map(|_| *nets.choose(random).unwrap()).collect();
    schematic.output("out", &shown);
    schematic.board()
}

proptest! {
    #![proptest_config(seeded_cases(1500))]

    #[test]
    fn a_small_machine_runs_compiled_as_it_does_on_the_tracer(seed: u64) {
        let mut random = seeded(seed);
        let wired = Suite::Machines.trials(seed).next().unwrap().board;
        for board in [random_machine(&mut random), wired] {
            // With few rounds allowed, many steps are near that limit or past it.
            let rounds = if random.random_bool(0.3) { random.random_range(1..12) } else { Limits::OF_A_MACHINE.rounds };
            compare(Unfolded::with_limits(&board, Limits { rounds, ..Limits::OF_A_MACHINE }), &mut random, 8);
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(200))]

    #[test]
    fn a_large_machine_runs_compiled_as_it_does_on_the_tracer(seed: u64) {
        let mut random = seeded(seed);
        compare(Unfolded::new(&large_machine(&mut random)), &mut random, 40);
    }
}

#[test]
fn the_engine_does_the_work_itself_even_on_machines_with_loops() {
    let mut looped_count = 0;
    for seed in 0..30 {
        let mut random = seeded(seed);
        let unfolded = Unfolded::new(&large_machine(&mut random));
        let has_loop = Circuit::of(&CpuMachine::new(Arc::new(unfolded.clone()))).is_err();
        let were_compiled = compare(unfolded, &mut random, 10);
        assert!(!were_compiled.contains(&false), "seed {seed}");
        looped_count += usize::from(has_loop) * were_compiled.len();
    }
    assert!(looped_count >= 20, "{looped_count}");
}

#[test]
fn a_latch_catches_a_glitch_that_no_settled_gate_shows() {
    // `in` AND NOT `in` is lit for one round as `in` comes on, and the OR that feeds itself keeps that.
    let mut schematic = Schematic::default();
    let input = schematic.input("in", 1)[0];
    let late = schematic.gate(Kind::Not, &[input]);
    let glitch = schematic.gate(Kind::And, &[input, late]);
    let latch = schematic.gate(Kind::Or, &[]);
    schematic.feed(latch, &[glitch, latch]);
    schematic.output("out", &[glitch, latch]);
    let mut machine = CompiledMachine::new(Arc::new(Unfolded::new(&schematic.board())));
    let mut row = Vec::new();
    for (input, output) in [(0, 0b00), (1, 0b10), (0, 0b10)] {
        machine.set_input(0, input);
        machine.advance(1).unwrap();
        machine.write_outputs(&mut row);
        assert_eq!((row[0], machine.is_ahead_of_the_tracer()), (output, true));
    }
}

#[test]
fn a_memory_becomes_a_word_for_each_address_and_one_bus_however_it_is_read() {
    for reader in [Reader::GatesAndMerges, Reader::TreeOfSelectors] {
        let mut schematic = Schematic::default();
        let [address, data, write] =
            [("address", 5), ("data", 6), ("write", 1)].map(|(name, bits)| schematic.input(name, bits));
        let read = schematic.memory(&address, &data, write[0], reader);
        schematic.output("read", &read);
        let mut circuit = Circuit::of(&CpuMachine::new(Arc::new(Unfolded::new(&schematic.board())))).unwrap();

        let words = find_words(&mut circuit.graph, &circuit.registers);
        assert_eq!(words.iter().filter(|word| word.registers.len() == 6).count(), 32);
        let outputs: Vec<Bit> = circuit.outputs[0].iter().map(|&(_, bit)| bit).collect();
        let buses = find_buses(&mut circuit.graph, &outputs);
        assert_eq!(buses.iter().map(|bus| (bus.lines.len(), bus.columns.len())).collect::<Vec<_>>(), [(32, 6)]);
    }
}

#[test]
fn a_colour_that_the_machine_could_not_have_made_is_carried_on() {
    // Only white ever reaches these phosphors, but an edit can leave any colour in them.
    let board = sketch([8, 1], "sun 0 0 @in; phosphor 1 0; phosphor 2 0; crystal 7 0 @out *3", "").board;
    let mut machine = CompiledMachine::new(Arc::new(Unfolded::new(&board)));
    machine.advance(3).unwrap();
    let mut state = machine.tracer().saved_state();
    state.0[1] = Color::MAGENTA;
    machine.tracer().start_from(&state);
    let mut row = Vec::new();
    machine.advance(2).unwrap();
    machine.write_outputs(&mut row);
    assert_eq!((row[0], machine.is_ahead_of_the_tracer()), (5, true));
}
