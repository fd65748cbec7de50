//! The GPU's machine against the CPU's. The machines that were worked out by hand, in `rules::trace`, run on both.

use std::sync::{Arc, LazyLock};

use rand::RngExt as _;

use super::work::WorkSplit;
use crate::gpu::{Gpu, GpuMachine, GpuTracer};
use crate::rules::board::Board;
use crate::rules::trace::tests::{agreed, agreed_by, random_circuit, random_machine, sketch, sketch_chip};
use crate::rules::trace::{CpuMachine, Layout, Limits, Machine, Status, Unfolded, step_both};
use crate::rules::verify::{Random, random_board, seeded};

impl GpuMachine {
    /// One whose pipelines all tests share.
    pub fn for_tests(unfolded: Arc<Unfolded>) -> Self {
        static TRACER: LazyLock<GpuTracer> = LazyLock::new(|| GpuTracer::new(Gpu::for_tests()).unwrap());
        Self::new(&TRACER, unfolded).unwrap()
    }
}

fn machine_of(board: &Board) -> GpuMachine {
    GpuMachine::for_tests(Arc::new(Unfolded::new(board)))
}

fn random_row(random: &mut Random, unfolded: &Unfolded) -> Vec<u64> {
    unfolded.inputs.iter().map(|_| random.random()).collect()
}

/// Steps both machines ray for ray, on past steps that do not settle and back to an earlier state. Returns each status.
fn assert_agrees(mut gpu: GpuMachine, random: &mut Random) -> Vec<Status> {
    let unfolded = gpu.unfolded().clone();
    let mut cpu = CpuMachine::new(unfolded.clone());
    let (mut states, mut statuses) = (Vec::new(), Vec::new());
    for step in 0..5 {
        states.push(cpu.state().unwrap());
        let row = random_row(random, &unfolded);
        for machine in [&mut cpu as &mut dyn Machine, &mut gpu] {
            if step == 3 {
                machine.restore(&states[1]).unwrap();
            }
            for (input, &number) in row.iter().enumerate() {
                machine.set_input(input, number);
            }
        }
        let (result, difference) = step_both(&mut cpu, &mut gpu).unwrap();
        assert_eq!(difference, None, "step {step} under {:?}", unfolded.limits());
        statuses.push(result.status);
    }
    statuses
}

#[test]
fn random_machines_agree_ray_for_ray_under_any_limits() {
    let mut random = seeded(23);
    let mut statuses = Vec::new();
    for turn in 0..240 {
        let board = match turn % 8 {
            0 => random_board(&mut random),
            1 => random_circuit(&mut random),
            _ => random_machine(&mut random),
        };
        let usual = Limits::OF_A_MACHINE;
        let limits = match turn % 5 {
            0 => Limits { rays_in_a_round: random.random_range(1..60), ..usual },
            1 => Limits { rays_in_all: random.random_range(1..300), rounds: random.random_range(1..9), ..usual },
            _ => usual,
        };
        let unfolded = Arc::new(Unfolded::with_limits(&board, limits));
        statuses.extend(assert_agrees(GpuMachine::for_tests(unfolded), &mut random));
    }
    assert!(Status::ALL.iter().all(|status| statuses.contains(status)));
}

#[test]
fn the_cases_of_random_machines_agree_with_plain_boards_between_them() {
    let mut random = seeded(24);
    for _ in 0..40 {
        agreed(Layout::new(&random_machine(&mut random)));
        agreed(Layout::new(&random_board(&mut random)));
    }
}

#[test]
fn a_machine_cut_into_the_smallest_submissions_runs_the_same() {
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    let mut random = seeded(25);
    for (max_narrow_items, wide_jobs_per_submission) in [(0, 3), (5, 1), (40, 0)].into_iter().cycle().take(18) {
        let (max_job_items, fuel) = (40, 60);
        tracer.split = Some(WorkSplit {
            max_narrow_items,
            max_job_items,
            wide_jobs_per_submission,
            fuel,
            casts_per_submission: 1,
            min_cases_side_by_side: 2,
            scout_limits: None,
        });
        let unfolded = Arc::new(Unfolded::new(&random_machine(&mut random)));
        assert_agrees(GpuMachine::new(&tracer, unfolded).unwrap(), &mut random);
    }
}

#[test]
fn batches_give_the_results_of_single_steps_and_stop_where_those_do() {
    let mut random = seeded(26);
    for turn in 0..30 {
        // Every other machine is allowed so few rounds that some step is likely to fail.
        let rounds = if turn % 2 == 0 { 3 } else { Limits::OF_A_MACHINE.rounds };
        let limits = Limits { rounds, ..Limits::OF_A_MACHINE };
        let unfolded = Arc::new(Unfolded::with_limits(&random_machine(&mut random), limits));
        let rows: Vec<_> = (0..70).map(|_| random_row(&mut random, &unfolded)).collect();
        let (mut cpu, mut gpu) = (CpuMachine::new(unfolded.clone()), GpuMachine::for_tests(unfolded));
        let results = cpu.run(&rows).unwrap();
        assert_eq!(gpu.run(&rows).unwrap(), results);
        assert_eq!(gpu.light(0).unwrap(), cpu.light(0).unwrap());
        // The inputs of the last step that was run stay set.
        assert_eq!(step_both(&mut cpu, &mut gpu).unwrap().1, None);
    }
}

#[test]
fn a_number_keeps_three_bits_that_lie_across_its_two_words() {
    for place in 28..=33 {
        let rows = format!("sun 0 0 @in *3 ^{place}; crystal 1 0 @out *3 ^{place}");
        let numbers = [1, 2, 4, 7].map(|bits: u64| vec![bits << place]);
        let results = machine_of(&sketch([2, 1], &rows, "").board).run(&numbers).unwrap();
        assert_eq!(results.into_iter().map(|result| result.outputs).collect::<Vec<_>>(), numbers);
    }
}

#[test]
fn a_pin_with_more_suns_than_a_wire_has_feeds_lights_them_all() {
    let inside: String = (0..20).map(|y| format!("sun 0 {y} @in; crystal 1 {y} @out;")).collect();
    let rows = "sun 0 0 @in; not 1 0; chip 2 0 #wide; crystal 3 0 @out";
    let board = sketch([4, 1], rows, &sketch_chip("wide", [2, 20], &inside)).board;
    let mut machine = machine_of(&board);
    let results = machine.run(&[vec![1], vec![0]]).unwrap();
    assert_eq!((results[0].outputs[0], results[1].outputs[0], machine.light(1).unwrap().rays.len()), (0, 1, 20));
    assert_agrees(machine_of(&board), &mut seeded(27));
}

#[test]
fn a_batch_of_steps_is_one_submission_and_casts_nothing_again() {
    let rows = "chip 1 1 #invert; phosphor 3 1; splitter 5 1 135; crystal 7 1 @lamp; portal 5 2 270 ~a; portal 0 1 ~a";
    let board = sketch([8, 3], rows, &sketch_chip("invert", [3, 1], "sun 0 0 @in; not 1 0; crystal 2 0 @out")).board;
    let mut machine = machine_of(&board);
    machine.step().unwrap();
    let before = machine.tracer.work();
    let results = machine.run(&vec![Vec::new(); 32]).unwrap();
    assert_eq!(results.iter().map(|result| result.outputs[0]).collect::<Vec<_>>(), [1, 0].repeat(16));
    let after = machine.tracer.work();
    // The one dispatch is the conductor's.
    assert_eq!((after.submissions - before.submissions, after.dispatches - before.dispatches), (1, 1));
}

#[test]
fn hundreds_of_distinct_chips_are_each_cast_on_their_own_board() {
    // Each chip has its crystal somewhere else, and only the odd ones shine at it.
    let chip = |n: u16| {
        let inside = format!("sun 0 0 @in; crystal {} {} @out", n + 1, 1 - n % 2);
        sketch_chip(&format!("c{n}"), [n + 2, 2], &inside)
    };
    let rows: String = (0..300).map(|n| format!("sun 0 {n}; chip 1 {n} #c{n}; crystal 2 {n} @out{n};")).collect();
    let board = sketch([3, 300], &rows, &(0..300).map(chip).collect::<String>()).board;
    assert_eq!(machine_of(&board).step().unwrap().outputs, [0, 1].repeat(150));
}

#[test]
fn a_quarter_of_a_million_mirrors_sixteen_chips_deep_fit_the_default_limits() {
    // A mirror needs the most room of any piece. Each of the first ten chips holds two of the one before.
    let mirrors: String = (0..246).map(|x| format!("mirror {x} 1 45;")).collect();
    let mut chips = sketch_chip("c0", [246, 2], &format!("sun 0 0 @in *3; crystal 245 0 @out *3; {mirrors}"));
    for depth in 1..16 {
        let inner = (1..=if depth <= 10 { 2 } else { 1 }).map(|x| format!("chip {x} 0 #c{};", depth - 1));
        let rows = format!("sun 0 0 @in *3; {} crystal 3 0 @out *3", inner.collect::<String>());
        chips += &sketch_chip(&format!("c{depth}"), [4, 1], &rows);
    }
    let board = sketch([3, 1], "sun 0 0 @in *3; chip 1 0 #c15; crystal 2 0 @out *3", &chips).board;
    let mut machine = machine_of(&board);
    assert!(machine.unfolded().node_count > 250_000);
    let results = machine.run(&[vec![5], vec![3]]).unwrap();
    // The colour passes two pins for each of the 2,047 + 5 chips, and one more round sees it rest.
    let seen: Vec<_> = results.iter().map(|result| (result.rounds, result.outputs[0])).collect();
    assert_eq!(seen, [(2 * 2052 + 1, 5), (2 * 2052 + 1, 3)]);
}

#[test]
fn a_batch_ends_at_a_step_that_does_not_settle_and_keeps_the_state_before_it() {
    // While its input is lit, the nand gate feeds itself its own opposite.
    let ring = "sun 1 0 90 @go; nand 1 1; mirror 2 1 135; mirror 2 2 45; mirror 1 2 135";
    let board = sketch([3, 4], &format!("{ring}; sun 0 3 @n *3; phosphor 1 3; crystal 2 3 @out *3"), "").board;
    let mut machine = machine_of(&board);
    let rows: Vec<_> = (0..200).map(|step| vec![u64::from(step == 70), step % 8]).collect();
    let results = machine.run(&rows).unwrap();
    assert_eq!((results.len(), results[69].outputs[0], results[70].status), (71, 68 % 8, Status::Unstable));
    assert_eq!(machine.run(&[vec![0]]).unwrap()[0].outputs, [69 % 8]);
}

#[test]
fn the_pictures_of_every_use_agree_and_are_cast_only_once() {
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    let mut random = seeded(28);
    for _ in 0..15 {
        let unfolded = Arc::new(Unfolded::new(&random_machine(&mut random)));
        let mut machine = CpuMachine::new(unfolded.clone());
        for use_index in 0..unfolded.uses.len() as u32 {
            for _ in 0..3 {
                machine.run(&[random_row(&mut random, &unfolded)]).unwrap();
                let (lights, _) = agreed_by(&mut tracer, machine.picture(use_index));
                assert_eq!(lights[0].rays, machine.light(use_index).unwrap().rays);
                // That was two traces, of which the second needed only the conductor.
                assert_eq!((tracer.work().submissions, tracer.work().dispatches), (1, 1));
            }
        }
    }
}
