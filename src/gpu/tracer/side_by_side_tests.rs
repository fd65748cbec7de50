//! Cases that are settled side by side, against the CPU, which settles them in turn.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt as _;

use super::work::WorkSplit;
use crate::gpu::{Gpu, GpuTracer, blocking};
use crate::rules::board::{Board, MAX_CASES};
use crate::rules::optics::Kind;
use crate::rules::trace::tests::{agreed_by, random_circuit, random_machine, sketch};
use crate::rules::trace::{CpuTracer, Layout, Limits, Status, Verdict};
use crate::rules::verify::strains::relay;
use crate::rules::verify::{Random, multiplier, random_board, seeded};

fn tracer() -> GpuTracer {
    GpuTracer::new(Gpu::for_tests()).unwrap()
}

/// The verdict on which both engines agree, and how many cases the GPU settled side by side.
fn agreed_verdict(tracer: &mut GpuTracer, layout: Layout) -> (Verdict, usize) {
    let layout = Arc::new(layout);
    let reading = blocking::reading(tracer, &layout, 1).unwrap();
    let expected = CpuTracer::default().reading(&layout, 1);
    assert_eq!(reading.verdict, expected.verdict);
    assert_eq!(reading, expected);
    (reading.verdict, tracer.work().cases_side_by_side as usize)
}

/// The board with `count` cases, which switch off its suns and darken its targets at random.
fn with_cases(board: &Board, count: usize, random: &mut Random) -> Layout {
    let mut layout = Layout::new(board);
    layout.case_count = count;
    for element in &mut layout.elements {
        let is_named = element.optic.kind == Kind::Sun || element.optic.kind.is_target();
        element.named_by = if is_named { random.random::<u64>() >> (MAX_CASES - count) } else { 0 };
    }
    layout
}

#[test]
fn a_multiplier_gives_all_its_products_in_a_few_submissions() {
    let mut tracer = tracer();
    let (verdict, side_by_side) = agreed_verdict(&mut tracer, Layout::new(&multiplier(8)));
    assert_eq!((verdict.won, side_by_side), (true, 64));
    assert!(tracer.work().submissions <= 3, "{:?}", tracer.work());

    // One wrong bit in one product fails just that case.
    let mut wrong = Layout::new(&multiplier(8));
    let crystal = wrong.indices_of(Kind::is_target).nth(7).unwrap();
    wrong.elements[crystal as usize].named_by ^= 1 << 40;
    let (verdict, _) = agreed_verdict(&mut tracer, wrong);
    let failed: Vec<usize> = (0..64).filter(|&case| !verdict.cases[case].passed).collect();
    assert_eq!((verdict.won, failed), (false, vec![40]));

    assert!(agreed_by(&mut tracer, Layout::new(&multiplier(3))).1);
}

#[test]
fn random_boards_circuits_and_machines_end_alike_in_every_case() {
    let (mut tracer, mut random) = (tracer(), seeded(24));
    let (mut endings, mut cases, mut cases_side_by_side) = (BTreeSet::new(), 0, 0);
    let makers: [fn(&mut Random) -> Board; 4] = [random_circuit, random_circuit, random_board, random_machine];
    for (make, count) in makers.into_iter().cycle().zip([9, 31, 32, 33, 64].into_iter().cycle()).take(120) {
        let board = make(&mut random);
        if board.fixed.len() <= 300 {
            let (verdict, side_by_side) = agreed_verdict(&mut tracer, with_cases(&board, count, &mut random));
            endings.extend(verdict.cases.iter().map(|case| (case.status.name(), case.passed)));
            cases += count;
            cases_side_by_side += side_by_side;
        }
    }
    assert!(endings.is_superset(&[("stable", true), ("stable", false), ("unstable", false)].into()), "{endings:?}");
    assert!(cases_side_by_side * 10 > cases * 9, "only {cases_side_by_side} of {cases} were settled side by side");
}

#[test]
fn the_limits_of_the_rules_end_each_case_where_they_would_end_it_alone() {
    let (mut tracer, mut random) = (tracer(), seeded(25));
    let mut overloaded = 0;
    for _ in 0..25 {
        let layout = with_cases(&random_circuit(&mut random), 12, &mut random);
        let rules = Limits::OF_THE_RULES;
        let rounds = random.random_range(1..8);
        for limits in [
            Limits { rounds, ..rules },
            Limits { rounds, out_of_rounds: Status::Unstable, ..rules },
            Limits { rays_in_a_round: random.random_range(1..200), rays_in_all: random.random_range(1..500), ..rules },
        ] {
            let (verdict, _) = agreed_verdict(&mut tracer, layout.clone().with_limits(limits));
            overloaded += verdict.cases.iter().filter(|case| case.status == Status::Overloaded).count();
        }
    }
    assert!(overloaded > 50, "only {overloaded} cases met a limit");
}

#[test]
fn the_smallest_submissions_give_every_case_the_same_light() {
    let (mut tracer, mut random) = (tracer(), seeded(26));
    for (max_narrow_items, wide_jobs_per_submission) in [(0, 3), (5, 1), (40, 0)].into_iter().cycle().take(9) {
        tracer.split = Some(WorkSplit {
            max_narrow_items,
            max_job_items: 40,
            wide_jobs_per_submission,
            fuel: 100,
            casts_per_submission: 1,
            min_cases_side_by_side: 2,
            scout_limits: None,
        });
        for board in [random_circuit(&mut random), random_machine(&mut random)] {
            agreed_by(&mut tracer, with_cases(&board, 3, &mut random));
            assert_eq!(tracer.work().cases_side_by_side, 3);
        }
    }
}

#[test]
fn a_port_with_many_feeds_and_a_gate_with_many_readers_stay_side_by_side() {
    let (mut tracer, mut random) = (tracer(), seeded(27));
    // Each not gate shines down on a splitter, which sends half of that east to the last gate.
    let feeds: String = (0..200).map(|x| format!("sun {x} 0 90; not {x} 1 90 red; splitter {x} 2 135;")).collect();
    let merging = sketch([202, 3], &format!("{feeds} not 200 2 0; crystal 201 2"), "").board;
    let mut layout = with_cases(&merging, 64, &mut random);
    // Case `n` switches off only the sun at `3 n`, and the last case none.
    for element in layout.elements.iter_mut().filter(|element| element.optic.kind == Kind::Sun) {
        let x = element.at.x;
        element.named_by = if x % 3 == 0 && x / 3 < 63 { 1 << (x / 3) } else { 0 };
    }
    let (verdict, side_by_side) = agreed_verdict(&mut tracer, layout);
    // Beside the 200 suns' rays, the first gate's beam makes two more at each splitter. With no gate's, the last shines.
    assert_eq!((side_by_side, verdict.cases[0].ray_count, verdict.cases[63].ray_count), (64, 199 + 1 + 400, 200 + 1));

    let readers: String = (2..300).map(|x| format!("splitter {x} 0 135; not {x} 1 90; crystal {x} 2;")).collect();
    let forking = sketch([300, 3], &format!("sun 0 0 0; not 1 0 0; {readers}"), "").board;
    assert_eq!(agreed_verdict(&mut tracer, with_cases(&forking, 64, &mut random)).1, 64);
}

#[test]
fn light_in_a_loop_dies_with_the_gate_that_fed_it() {
    // The second gate shines into a ring of four pieces in round 2. It goes dark again in case 1, whose sun is off.
    let rows = "sun 0 1 0; not 1 1 0; not 2 1 0; splitter 3 1 135; mirror 5 1 45; mirror 5 0 135; mirror 3 0 45";
    let mut layout = with_cases(&sketch([6, 2], rows, "").board, 10, &mut seeded(0));
    layout.elements[0].named_by = 0b10;
    let (verdict, side_by_side) = agreed_verdict(&mut tracer(), layout);
    assert_eq!((side_by_side, verdict.cases[0].ray_count, verdict.cases[1].ray_count), (10, 7, 1));
}

#[test]
fn a_deep_chain_ends_in_the_round_of_each_case() {
    let mut layout = with_cases(&relay(300), 64, &mut seeded(0));
    layout.elements[0].named_by = 1 << 33;
    let mut tracer = tracer();
    let (verdict, side_by_side) = agreed_verdict(&mut tracer, layout.clone());
    assert_eq!((side_by_side, verdict.cases[0].rounds, verdict.cases[33].rounds), (64, 300, 301));

    // The survey has 301 rays, so this limit is sure to hold for only 300 rounds. The last case is then settled in turn.
    let limits = Limits { rays_in_all: 300 * 301, ..Limits::OF_THE_RULES };
    assert_eq!(agreed_verdict(&mut tracer, layout.with_limits(limits)), (verdict, 63));
}
