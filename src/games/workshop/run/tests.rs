//! A run through its inputs, its time, its past and its edits.

use std::sync::Arc;

use proptest::prelude::*;

use super::edited::EditedRun;
use super::timeline::TIMELINE_STEPS;
use super::{MAX_RECORDED_STEPS, Run, Side};
use crate::rules::board::{Board, Cell, Numbers, Size};
use crate::rules::optics::{Color, Kind};
use crate::rules::trace::tests::{random_machine, sketch, sketch_chip};
use crate::rules::trace::{CpuTracer, judge_steps};
use crate::rules::verify::{Schematic, seeded};

/// What goes in comes out two steps later.
const REGISTER: &str = "sun 0 0 @in *3; phosphor 1 0; phosphor 2 0; crystal 7 0 @out *3";
const LATCH: &str =
    "sun 3 0 90 @set; sun 0 5 @reset; not 1 5; and 3 5 270; or 3 3; splitter 5 3 135; mirror 5 5 45; crystal 7 3 @q";
const BLINKER: &str =
    "not 1 1; phosphor 3 1; splitter 5 1 135; crystal 7 1 @lamp; portal 5 2 270 ~back; portal 0 1 ~back";
/// While `in` is lit, the nand gate feeds itself its own opposite. The not gate only flickers in its light.
const RING: &str = "sun 1 0 90 @in; nand 1 1; splitter 2 1 135; mirror 2 2 45; mirror 1 2 135; not 4 1";

fn board(rows: &str, chips: &str) -> Board {
    sketch([8, 8], rows, chips).board
}

fn run_of(rows: &str) -> Run {
    Run::new(&board(rows, ""), &Numbers::new())
}

/// Gives `in` each of the numbers for a step, and ends on the step after them with `in` at 0.
fn feed(run: &mut Run, numbers: &[u64]) {
    for &number in numbers {
        run.set_input("in", number);
        run.step();
    }
    run.set_input("in", 0);
}

/// `out` in the step on show and in the next.
fn drain(run: &mut Run) -> [u64; 2] {
    let first = run.output("out").unwrap();
    run.step();
    [first, run.output("out").unwrap()]
}

#[test]
fn an_input_shows_at_once_and_moves_no_phosphor_on() {
    let mut run = run_of(&format!("{REGISTER}; sun 0 1 @in *3; crystal 1 1 @echo *3"));
    for number in [3, 5, 0xff] {
        run.set_input("in", number);
        assert_eq!((run.step_number(), run.output("echo"), run.output("out")), (1, Some(number & 7), Some(0)));
    }
    assert_eq!((run.input("in"), run.input("out")), (Some(7), None));
}

#[test]
fn a_latch_remembers_a_switch_that_went_on_and_off() {
    let mut paused = run_of(LATCH);
    // The phosphor gives steps a meaning of their own, and the machine runs too slowly to see the pulse by itself.
    let mut running = run_of(&format!("{LATCH}; phosphor 7 7"));
    running.set_running(true);
    for run in [&mut paused, &mut running] {
        run.set_input("set", 1);
        run.set_input("set", 0);
        assert_eq!(run.output("q"), Some(1));
    }
}

#[test]
fn flipping_a_sun_changes_only_its_own_bits() {
    let board = board("sun 0 0 @n; sun 0 1 @n *3 ^61; sun 0 2; crystal 1 0 @n", "");
    let mut run = Run::new(&board, &[("n".into(), 6 << 61)].into());
    let numbers = [0, 1, 1, 2, 3, 0].map(|piece| {
        run.flip(&board.fixed[piece]);
        run.input("n").unwrap()
    });
    assert_eq!(numbers, [6 << 61 | 1, 7 << 61 | 1, 1, 1, 1, 0]);
}

#[test]
fn it_runs_at_its_rate_while_there_is_time_and_owes_nothing_when_there_is_not() {
    let mut run = run_of(BLINKER);
    run.set_rate(6);
    assert_eq!(run.advance(1.0, || true), 0, "it starts paused");
    run.set_running(true);
    assert_eq!([0.125; 8].map(|seconds| run.advance(seconds, || true)), [0, 1, 1, 1, 0, 1, 1, 1]);
    assert_eq!((run.advance(1.0, || false), run.advance(0.0, || true)), (1, 0));
    assert_eq!([3600.0, -1.0, f64::NAN].map(|seconds| run.advance(seconds, || true)), [6, 0, 0]);
    assert_eq!((run.step_number(), run.output("lamp")), (14, Some(1)));
}

/// Counts in `count`, with a ring that stops settling once the top bit is set.
fn counter_that_trips(bits: u8) -> Run {
    let mut schematic = Schematic::default();
    let count: Vec<_> = (0..bits).map(|_| schematic.gate(Kind::Phosphor, &[])).collect();
    let one = schematic.gate(Kind::Not, &[]);
    for (&bit, next) in count.iter().zip(schematic.sum(&count, &[one])) {
        schematic.feed(bit, &[next]);
    }
    let ring = schematic.gate(Kind::Nand, &[]);
    schematic.feed(ring, &[ring, count[count.len() - 1]]);
    schematic.output("count", &count);
    let mut run = Run::new(&schematic.board(), &Numbers::new());
    run.set_running(true);
    run
}

#[test]
fn a_fast_run_keeps_its_last_steps_in_the_timeline_and_can_go_back_through_them() {
    let mut run = counter_that_trips(16);
    run.set_rate(20_000);
    assert_eq!((run.advance(0.5, || true), run.rate_reached()), (10_000, Some(20_000.0)));
    let last_counts = |last: u64| (last + 1 - TIMELINE_STEPS as u64..=last).map(Some).collect::<Vec<_>>();
    assert_eq!((run.step_number(), run.history(Side::Output, "count")), (10_001, last_counts(10_000)));

    let mut looks_left = 60;
    let steps = run.advance(1.0, || {
        looks_left -= 1;
        looks_left >= 0
    });
    assert!((3000..20_000).contains(&steps), "{steps}");
    assert_eq!(run.history(Side::Output, "count"), last_counts(10_000 + steps));
    run.back();
    assert_eq!((run.output("count"), run.rate_reached()), (Some(9999 + steps), None));
}

#[test]
fn a_fast_run_stops_on_the_very_step_that_does_not_settle_with_those_before_it_in_the_timeline() {
    // The step falls among those that are noted first, those that are raced through, and those that are noted last.
    for (bits, rate) in [(12, 20_000), (14, 20_000), (14, 8500)] {
        let mut run = counter_that_trips(bits);
        run.set_rate(rate);
        let top = 1 << (bits - 1);
        assert_eq!((run.advance(1.0, || true), run.trouble().unwrap().step), (top, top + 1));
        let expected: Vec<_> = (top + 1 - TIMELINE_STEPS as u64..top).map(Some).chain([None]).collect();
        assert_eq!(run.history(Side::Output, "count"), expected);
    }
}

#[test]
fn going_back_shows_each_earlier_step_with_its_inputs_even_within_a_frame() {
    let mut run = run_of(REGISTER);
    feed(&mut run, &[1, 2]);
    run.set_input("in", 3);
    run.set_rate(3);
    run.set_running(true);
    run.advance(1.0, || true);
    let mut seen = vec![(run.input("in").unwrap(), run.output("out").unwrap())];
    while run.can_go_back() {
        run.back();
        seen.push((run.input("in").unwrap(), run.output("out").unwrap()));
    }
    assert_eq!(seen, [(3, 3), (3, 3), (3, 2), (3, 1), (2, 0), (1, 0)]);
    assert_eq!((run.step_number(), run.is_running(), run.history(Side::Input, "in")), (1, false, vec![Some(1)]));
}

#[test]
fn what_a_long_run_keeps_is_bounded() {
    let mut run = run_of(BLINKER);
    (0..5000).for_each(|_| run.step());
    let lamp = run.history(Side::Output, "lamp");
    assert_eq!((lamp.len(), &lamp[TIMELINE_STEPS - 2..]), (TIMELINE_STEPS, &[Some(1), Some(0)][..]));
    assert_eq!(run.record_table().len(), MAX_RECORDED_STEPS);
    while run.can_go_back() {
        run.back();
    }
    assert_eq!((run.step_number(), run.output("lamp")), (906, Some(1)));
    run.reset();
    assert_eq!((run.step_number(), run.history(Side::Output, "lamp")), (1, vec![Some(0)]));
}

#[test]
#[ignore = "tests/long runs it alone, since it watches the whole process"]
fn a_hundred_million_steps_take_no_more_memory() {
    let mut run = counter_that_trips(30);
    run.set_rate(1_000_000);
    let mut resident_after = |steps: u64| {
        while run.step_number() <= steps {
            assert_eq!(run.advance(1.0 / 256.0, || true) / 10, 390);
        }
        assert_eq!(run.output("count"), Some(run.step_number() - 1));
        memory_stats::memory_stats().unwrap().physical_mem
    };
    // By a fifth of the way there have been more frames than the past has room for.
    let (early, late) = (resident_after(20_000_000), resident_after(100_000_000));
    println!("{early} bytes after 20 million steps, and {late} after 100 million");
    assert!(late <= early + (256 << 10), "{early} bytes became {late}");
}

#[test]
fn an_edit_keeps_the_state_of_parts_that_stayed_or_moved_and_of_no_others() {
    let after = |rows: &str| {
        let mut run = run_of(REGISTER);
        feed(&mut run, &[5, 6]);
        run.set_board(&board(rows, ""), &run.input_numbers());
        assert!(run.step_number() == 3 && !run.can_go_back());
        drain(&mut run)
    };
    assert_eq!(after(&format!("not 0 4; {REGISTER}")), [5, 6]);
    // The first phosphor lands where the second stood.
    assert_eq!(after("sun 0 0 @in *3; phosphor 2 0; phosphor 3 0; crystal 7 0 @out *3"), [5, 6]);
    assert_eq!(after("sun 0 0 @in *3; phosphor 2 0; phosphor 1 0; crystal 7 0 @out *3"), [5, 6]);
    assert_eq!(after("sun 0 0 @in *3; phosphor 1 0; crystal 7 0 @out *3"), [6, 0]);
    assert_eq!(after(&format!("{REGISTER}; phosphor 5 0")), [0, 5]);
}

#[test]
fn an_edit_keeps_the_state_inside_chips_that_are_moved_edited_or_renamed() {
    let delay = "sun 0 0 @in *3; phosphor 1 0; crystal 7 0 @out *3";
    let chain = |name: &str, x: u16, inside: &str| {
        let rows = format!("sun 0 0 @in *3; chip 1 0 #{name}; chip {x} 0 #{name}; crystal 7 0 @out *3");
        board(&rows, &sketch_chip(name, [8, 2], inside))
    };
    let after = |edited: Board| {
        let mut run = Run::new(&chain("delay", 2, delay), &Numbers::new());
        feed(&mut run, &[5, 6]);
        run.set_board(&edited, &run.input_numbers());
        drain(&mut run)
    };
    assert_eq!(after(chain("delay", 4, delay)), [5, 6]);
    assert_eq!(after(chain("delay", 2, &format!("not 0 1; {delay}; crystal 7 1 @more"))), [5, 6]);
    assert_eq!(after(chain("wait", 2, delay)), [5, 6]);
    assert_eq!(after(chain("other", 2, &format!("{delay}; wall 0 1"))), [0, 0]);
}

#[test]
fn a_preview_of_an_edit_has_the_state_and_leaves_the_run_alone() {
    let mut run = run_of(REGISTER);
    feed(&mut run, &[5]);
    run.set_input("in", 6);
    run.set_rate(2);
    run.set_running(true);
    let short = board("sun 0 0 @in *3; phosphor 1 0; crystal 7 0 @out *3", "");
    let mut edited = EditedRun::new(&run, &short, &run.input_numbers());
    assert_eq!(edited.run.output("out"), Some(5));
    // The second step of this frame has no mark of its own.
    run.advance(1.0, || true);
    edited.follow(&run, &run.input_numbers());
    for preview in [edited.run, EditedRun::new(&run, &short, &run.input_numbers()).run] {
        assert_eq!((preview.step_number(), preview.output("out"), preview.is_running()), (4, Some(6), false));
    }
    run.back();
    assert_eq!(run.output("out"), Some(5));
}

#[test]
fn the_timeline_goes_on_over_an_edit_that_changes_the_signals() {
    let mut run = run_of(REGISTER);
    feed(&mut run, &[1, 2]);
    run.set_input("in", 4);
    run.set_board(&board(&format!("sun 0 1 @new; {REGISTER}"), ""), &run.input_numbers());
    assert_eq!(run.history(Side::Input, "in"), [Some(1), Some(2), Some(4)]);
    assert_eq!(run.history(Side::Input, "new"), [None, None, Some(0)]);
}

#[test]
fn a_step_that_does_not_settle_pauses_the_run_and_marks_only_the_loop() {
    let mut run = run_of(RING);
    run.set_running(true);
    run.set_input("in", 1);
    run.step();
    run.set_running(true);
    let trouble = run.trouble().unwrap();
    assert_eq!((&trouble.cells[..], run.is_running()), (&[Cell::new(1, 1)][..], false));
    assert_eq!(trouble.to_string(), "Step 2 does not settle: the marked loop keeps changing.");
    run.set_input("in", 0);
    assert!(run.trouble().is_none() && run.step_number() == 2);
}

#[test]
fn a_loop_is_marked_inside_its_chip_and_through_one() {
    let cell = Cell::new;
    let chips = sketch_chip("ring", [5, 3], RING) + &sketch_chip("box", [3, 1], "sun 0 0 @in; chip 2 0 #ring");
    let run = Run::new(&board("sun 0 3; chip 4 3 #box; chip 4 5 #box", &chips), &Numbers::new());
    let trouble = run.trouble().unwrap();
    assert_eq!(trouble.path, [cell(4, 3), cell(2, 0)]);
    let marks = [&[][..], &trouble.path[..1], &trouble.path, &[cell(4, 5)]].map(|path| trouble.cells_on(path));
    assert_eq!(marks, [vec![cell(4, 3)], vec![cell(2, 0)], vec![cell(1, 1)], vec![]]);

    let pass = sketch_chip("pass", [2, 1], "sun 0 0 @in; crystal 1 0 @out");
    let run = Run::new(&board("portal 0 0 ~a; not 1 0; chip 2 0 #pass; portal 3 0 180 ~a", &pass), &Numbers::new());
    assert_eq!(
        (run.trouble().unwrap().path.len(), &run.trouble().unwrap().cells[..]),
        (0, &[cell(1, 0), cell(2, 0)][..])
    );
}

#[test]
fn a_picture_is_replaced_only_when_its_own_light_changes() {
    let chip = sketch_chip("delay", [3, 1], "sun 0 0 @in *3; phosphor 1 0; crystal 2 0 @out *3");
    let mut run = Run::new(&board("sun 0 0 @in *3; chip 1 0 #delay; chip 1 1 #delay", &chip), &Numbers::new());
    let paths = [[Cell::new(1, 0)], [Cell::new(1, 1)]];
    let before = paths.map(|path| run.picture(&path).unwrap());
    feed(&mut run, &[4]);
    let after = paths.map(|path| run.picture(&path).unwrap());
    assert!(Arc::ptr_eq(&before[1], &after[1]) && after[0].revision == before[0].revision.next());
    let rays = CpuTracer::default().light(&after[0], 0).rays;
    assert!(rays.iter().map(|ray| (ray.from.x, ray.color)).eq([(1, Color::BLUE)]));
    assert!(run.picture(&[Cell::new(0, 0)]).is_none());
}

#[test]
fn the_beam_under_a_point_has_its_value_and_its_sources() {
    let mut run = run_of("sun 0 2 red; sun 2 0 90 blue; splitter 2 2 135; wall 5 2");
    let mut at = |point| run.beam_at(&[], point, 0.25).map(|beam| (beam.ray.color, beam.sources));
    assert_eq!(at([1.5, 2.6]), Some((Color::RED, vec![Cell::new(0, 2)])));
    assert_eq!(at([4.0, 2.3]), Some((Color::MAGENTA, vec![Cell::new(2, 0), Cell::new(0, 2)])));
    assert_eq!(at([2.5, 7.5]).unwrap().0, Color::MAGENTA);
    assert_eq!([at([4.0, 2.9]), at([6.5, 2.5])], [None, None]);
}

#[test]
fn a_dark_beam_is_0_and_has_its_source_inside_a_chip_too() {
    let chip = sketch_chip("c", [4, 2], "sun 0 0 @a; sun 0 1 @b; crystal 3 1 @out");
    let mut run = Run::new(&board("sun 0 2 @in; mirror 2 2 135; chip 4 0 #c", &chip), &Numbers::new());
    let mut at = |path: &[Cell], point| run.beam_at(path, point, 0.25).map(|beam| (beam.ray.color, beam.sources));
    assert_eq!(at(&[], [2.5, 5.0]), Some((Color::DARK, vec![Cell::new(0, 2)])));
    assert_eq!(at(&[], [6.5, 0.5]), Some((Color::DARK, vec![Cell::new(4, 0)])));
    assert_eq!(at(&[], [6.5, 1.5]), None, "the chip has no output in that row");
    assert_eq!(at(&[Cell::new(4, 0)], [2.0, 1.5]), Some((Color::DARK, vec![Cell::new(0, 1)])));
}

#[test]
fn a_recorded_table_has_the_steps_as_they_were_last_shown() {
    let mut run = run_of(REGISTER);
    feed(&mut run, &[1, 2, 3]);
    run.back();
    run.set_input("in", 7);
    let table = run.record_table();
    assert!(table.iter().map(|step| (step.inputs["in"], step.outputs["out"])).eq([(1, 0), (2, 0), (7, 1)]));
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(100))]

    /// The step on show is always the one that a fresh machine reaches with the inputs that the timeline shows.
    #[test]
    fn no_order_of_commands_makes_a_run_differ_from_its_machine(seed: u64) {
        let mut random = seeded(seed);
        let board = random_machine(&mut random);
        let mut run = Run::new(&board, &Numbers::new());
        run.set_rate(3);
        for turn in 0..30 {
            match random.random_range(0..12) {
                0 => run.reset(),
                1 | 2 => run.back(),
                3 | 4 => run.step(),
                5 => run.set_running(true),
                6 | 7 => _ = run.advance(1.0, || true),
                // A larger board has the same parts, and only lets some light fly further.
                8 => run.set_board(&Board { size: Size::new(20 + turn, 20), ..board.clone() }, &run.input_numbers()),
                _ => run.flip(&board.fixed[random.random_range(0..board.fixed.len())]),
            }
        }
        let table = run.record_table();
        prop_assert_eq!(table.len() as u64, run.step_number() - u64::from(run.trouble().is_some()));
        for output in run.outputs() {
            let shown: Vec<u64> = run.history(Side::Output, &output.name).into_iter().flatten().collect();
            prop_assert_eq!(shown, table.iter().map(|step| step.outputs[&output.name]).collect::<Vec<_>>());
        }
        let level = Board { steps: Arc::new(table), ..board };
        prop_assert!(judge_steps(&level).is_met());
    }
}
