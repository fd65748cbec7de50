use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rand::RngExt as _;

use super::{difference, machine, twins};
use crate::gpu::{Gpu, Need, blocking};
use crate::platform::JobContext;
use crate::reasoning::equal::engine::{join_in, sweep_on_the_cores_and};
use crate::reasoning::equal::gpu::work_on_a_gpu;
use crate::reasoning::equal::{Comparison, Fault, Outcome, PROGRESS_STEPS, Side};
use crate::rules::board::{Board, Numbers};
use crate::rules::level::Domain;
use crate::rules::optics::Kind;
use crate::rules::trace::tests::{random_machine, sketch};
use crate::rules::trace::{CpuMachine, Machine, Unfolded};
use crate::rules::verify::seeded;

/// The outcome, once one core, three cores, a GPU, and all of them together have been seen to give it.
#[track_caller]
fn agreed(comparison: &Comparison) -> Outcome {
    let (gpu, context) = (Gpu::for_tests(), || JobContext::on_threads(3));
    let outcome = comparison.run_on_the_cpu(&JobContext::on_threads(1));
    assert_eq!(comparison.run(&context()), outcome);
    assert_eq!(comparison.run_on_a_gpu(&context(), gpu).unwrap(), outcome);
    let together = comparison.run_infallibly(&context(), |sweep, context| {
        sweep_on_the_cores_and(sweep, context, |flag| join_in(sweep, gpu, &context.clock, 0.0, flag).unwrap());
    });
    assert_eq!(together, outcome);
    outcome
}

/// Multipliers that are built differently. The second gets its lowest bit wrong for each of `faults`.
fn multipliers(bits: u8, faults: &[[u64; 2]]) -> Comparison {
    twins(|it, is_given| {
        let (a, b) = (it.input("a", bits), it.input("b", bits));
        let mut product = if is_given { it.product(&b, &a) } else { it.product(&a, &b) };
        for &[of_a, of_b] in faults.iter().filter(|_| is_given) {
            let is_here = it.equals(&[&b[..], &a].concat(), of_a << bits | of_b);
            product[0] = it.gate(Kind::Xor, &[product[0], is_here]);
        }
        it.output("product", &product);
    })
}

#[test]
fn multipliers_that_are_built_differently_are_proven_equal() {
    for bits in [1, 3, 6, 8] {
        assert_eq!(agreed(&multipliers(bits, &[])), Outcome::Proven { input_bits: 2 * u32::from(bits) });
    }
}

#[test]
fn every_engine_gives_the_least_input_that_differs() {
    for faults in [&[[0, 0]][..], &[[1023, 1023]], &[[700, 2], [699, 1021], [1000, 0]], &[[3, 35], [3, 34]]] {
        let [a, b] = *faults.iter().min().unwrap();
        let found = difference(agreed(&multipliers(10, faults)));
        assert_eq!(found.rows, [[a, b]]);
        assert_eq!(found.fault, Fault::Wrong { output: "product".into(), wanted: a * b, got: (a * b) ^ 1 });
    }
}

#[test]
fn the_last_input_is_tried_however_few_lanes_are_needed() {
    for bits in 1..=13 {
        let comparison = twins(|it, is_given| {
            let number = it.input("n", bits);
            let out = if is_given { it.all(&number) } else { it.dark() };
            it.output("out", &[out]);
        });
        assert_eq!(difference(comparison.run(&JobContext::on_threads(1))).rows, [[(1 << bits) - 1]]);
    }
}

#[test]
fn the_very_last_input_of_32_bits_is_tried() {
    let comparison = twins(|it, is_given| {
        let bits = it.input("n", 32);
        let out = if is_given { it.all(&bits) } else { it.dark() };
        it.output("out", &[out]);
    });
    let skip_to_the_end = |sweep: &crate::reasoning::equal::sweep::Sweep| _ = sweep.take(sweep.block_count - 3);
    let context = JobContext::on_threads(1);
    let on_a_core = comparison.run_infallibly(&context, |sweep, _| {
        skip_to_the_end(sweep);
        sweep.work_on_a_core(|| false);
    });
    let on_a_gpu = comparison.run_infallibly(&context, |sweep, context| {
        skip_to_the_end(sweep);
        work_on_a_gpu(sweep, Gpu::for_tests(), &context.clock).unwrap();
    });
    assert_eq!(on_a_core, on_a_gpu);
    assert_eq!(difference(on_a_core).rows, [[u64::from(u32::MAX)]]);
}

#[test]
fn a_lost_gpu_leaves_no_input_untried() {
    let gpu = blocking::open(Need::Computing).unwrap();
    gpu.device.destroy();
    let outcome = multipliers(7, &[[0, 5]]).run_infallibly(&JobContext::on_threads(0), |sweep, context| {
        sweep_on_the_cores_and(sweep, context, |_| assert!(work_on_a_gpu(sweep, &gpu, &context.clock).is_err()));
    });
    assert_eq!(difference(outcome).rows, [[0, 5]]);
}

#[test]
fn a_software_adapter_that_is_slower_than_the_cores_gives_them_back() {
    let gpu = Gpu::for_tests();
    multipliers(16, &[]).run_infallibly(&JobContext::on_threads(1), |sweep, context| {
        let cores_give_way = AtomicBool::new(false);
        join_in(sweep, gpu, &context.clock, f64::INFINITY, &cores_give_way).unwrap();
        assert_eq!([cores_give_way.load(Relaxed), sweep.blocks_left() > 0], [gpu.is_software(); 2]);
    });
}

#[test]
fn the_cores_finish_what_they_gave_way_for() {
    let outcome = multipliers(9, &[[511, 511]]).run_infallibly(&JobContext::on_threads(2), |sweep, context| {
        sweep_on_the_cores_and(sweep, context, |cores_give_way| cores_give_way.store(true, Relaxed));
    });
    assert_eq!(difference(outcome).rows, [[511, 511]]);
}

#[test]
fn progress_reaches_its_end_and_a_cancelled_proof_proves_nothing() {
    let (comparison, context) = (multipliers(8, &[]), JobContext::on_threads(2));
    assert!(comparison.run(&context).agrees());
    assert_eq!(context.progress.steps(), PROGRESS_STEPS);

    let outcome = multipliers(16, &[]).run_infallibly(&context, |sweep, context| {
        sweep.work_on_a_core(|| {
            if sweep.blocks_left() < sweep.block_count {
                context.progress.cancel();
            }
            false
        });
    });
    assert_eq!(outcome, Outcome::Cancelled);
}

#[test]
fn signals_are_matched_by_name_and_a_missing_one_is_named() {
    let of = |rows| Arc::new(Unfolded::new(&sketch([3, 3], rows, "").board));
    let outcome =
        |given| agreed(&Comparison::new(of("sun 0 0 @a; crystal 2 0 @x; sun 0 1 @b; crystal 2 1 @y"), of(given)));
    assert_eq!(outcome("sun 0 0 @b; crystal 2 0 @y; sun 0 1 @a; crystal 2 1 @x"), Outcome::Proven { input_bits: 2 });
    assert_eq!(difference(outcome("sun 0 0 @b; crystal 2 0 @x; sun 0 1 @a; crystal 2 1 @y")).rows, [[0, 1]]);
    let Outcome::Unlike(unlike) = outcome("sun 0 0 @a; crystal 2 0 @x; sun 0 1 @b") else { panic!() };
    assert_eq!((unlike.missing_from, unlike.to_string().as_str()), (Side::Given, "no output \"y\""));

    // A bit that only one machine has is set only if nothing else shows a difference.
    let wider = "sun 0 0 @a; not 1 0; crystal 2 0 @x; sun 0 1 @b; crystal 2 1 @y; sun 0 2 @b ^1; crystal 2 2 @y ^1";
    assert_eq!(difference(outcome(wider)).rows, [[0, 0]]);
    assert_eq!(difference(outcome(&wider.replace("not 1 0;", "").leak()[..])).rows, [[0, 2]]);
}

#[test]
fn only_the_inputs_of_the_domain_count() {
    let never = |a, b| Numbers::from([("a".into(), a), ("b".into(), b)]);
    let outcome = |ends, never| {
        let domain = Domain { ranges: [("a".into(), ends)].into(), never, lead_in: vec![Numbers::new()] };
        multipliers(4, &[[2, 7], [9, 1], [10, 0]]).within(&domain).run(&JobContext::on_threads(1))
    };
    assert!(outcome([3, 8], vec![]).agrees());
    assert_eq!(difference(outcome([2, 8], vec![never(2, 6)])).rows, [[2, 7]]);
    assert_eq!(difference(outcome([3, 9], vec![])).rows, [[9, 1]]);
    assert_eq!(difference(outcome([0, 99], vec![never(2, 7), never(9, 1)])).rows, [[10, 0]]);
}

#[test]
fn a_phosphor_that_no_output_reads_is_no_memory() {
    let with_phosphor = machine(|it| {
        let a = it.input("a", 1);
        it.gate(Kind::Phosphor, &a);
        it.output("x", &a);
    });
    assert_eq!(agreed(&Comparison::new(with_phosphor.clone(), with_phosphor)), Outcome::Proven { input_bits: 1 });
}

#[test]
fn the_verdict_on_a_random_machine_and_a_changed_copy_is_that_of_tracing_every_input() {
    let (mut proven, mut parted) = (0, 0);
    for seed in 0..600 {
        let mut random = seeded(seed);
        let board = random_machine(&mut random);
        let mut pieces = board.fixed.to_vec();
        let taken = random.random_range(0..pieces.len().max(1));
        if pieces.get(taken).is_none_or(|piece| piece.name.is_some() || piece.link.is_some()) {
            continue;
        }
        pieces.remove(taken);
        let machines = [&board, &Board::new(board.size, pieces)].map(|board| Arc::new(Unfolded::new(board)));
        let comparison = Comparison::new(machines[0].clone(), machines[1].clone());
        let masks: Vec<u64> = machines[0].inputs.iter().map(|input| input.mask).collect();
        if !comparison.is_a_proof() || masks.iter().map(|mask| mask.count_ones()).sum::<u32>() > 8 {
            continue;
        }
        let mut rows = vec![Vec::new()];
        for mask in masks {
            let numbers = std::iter::successors(Some(0), |&n: &u64| Some((n | !mask).checked_add(1)? & mask));
            rows = rows.iter().flat_map(|row| numbers.clone().map(move |n| [&row[..], &[n]].concat())).collect();
        }
        let [wanted, given] = machines.map(|machine| CpuMachine::new(machine).run(&rows).unwrap());
        let first = (0..rows.len()).find(|&row| wanted[row].outputs != given[row].outputs);
        match (comparison.run(&JobContext::on_threads(1)), first) {
            (Outcome::Proven { .. }, None) => proven += 1,
            (Outcome::Differs(found), Some(row)) if found.rows == rows[row..=row] => parted += 1,
            other => panic!("seed {seed}: {other:?}"),
        }
    }
    assert!(proven > 20 && parted > 5, "{proven} {parted}");
}
