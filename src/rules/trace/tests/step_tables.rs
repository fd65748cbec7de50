//! Boards against their tables of steps.

use std::sync::Arc;

use super::sketch;
use crate::rules::board::{Board, Cell, TableStep};
use crate::rules::optics::Color;
use crate::rules::trace::{CpuMachine, CpuTracer, Unfolded, judge_steps, judge_steps_on, picture_of_step};

const DELAY: &str = "sun 0 0 @in *3; phosphor 1 0; crystal 2 0 @out *3";

/// Each step is its input, and its output unless that may be anything.
fn with_table(rows: &str, table: &[(u64, Option<u64>)]) -> Board {
    let step = |&(input, output): &(u64, Option<u64>)| TableStep {
        inputs: [("in".into(), input)].into(),
        outputs: output.into_iter().map(|number| ("out".into(), number)).collect(),
    };
    Board { steps: Arc::new(table.iter().map(step).collect()), ..sketch([4, 3], rows, "").board }
}

#[test]
fn a_table_is_met_when_every_output_that_it_names_is_right() {
    let board = with_table(DELAY, &[(5, None), (2, Some(5)), (0, Some(2))]);
    assert!(judge_steps(&board).is_met() && CpuTracer::default().wins(&board));
    let mut machine = CpuMachine::new(Arc::new(Unfolded::new(&board)));
    assert_eq!(judge_steps_on(&mut machine, &board.steps).unwrap(), judge_steps(&board));
}

#[test]
fn the_first_wrong_output_is_named_and_the_later_steps_still_run() {
    let board = with_table(DELAY, &[(5, Some(0)), (2, Some(4)), (0, Some(3))]);
    let verdict = judge_steps(&board);
    assert_eq!([verdict.output(2, "out"), verdict.output(3, "out"), verdict.output(2, "in")], [Some(2), None, None]);
    assert_eq!(verdict.fault.unwrap().to_string(), "In step 2, \"out\" is 5, and should be 4.");
    assert!(!CpuTracer::default().wins(&board));
}

#[test]
fn a_step_that_does_not_settle_fails_the_table_even_if_it_asks_for_nothing() {
    let ring = "sun 1 0 90 @in; nand 1 1; mirror 2 1 135; mirror 2 2 45; mirror 1 2 135";
    let verdict = judge_steps(&with_table(ring, &[(0, None), (1, None), (0, None)]));
    assert_eq!((verdict.steps.len(), verdict.fault.unwrap().to_string().as_str()), (2, "Step 2 does not settle."));
}

#[test]
fn the_picture_of_a_step_has_its_inputs_and_what_the_phosphors_kept() {
    let picture = picture_of_step(&with_table(DELAY, &[(1, None), (4, None), (2, None)]), 1);
    let light = CpuTracer::default().light(&picture, 0);
    let phosphor = light.glow_at(&picture, Cell::new(1, 0)).unwrap();
    assert_eq!((phosphor.left, phosphor.output), (Color::BLUE, Color::RED));
}
