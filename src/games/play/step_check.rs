//! Holds the player's board against a level's table of steps.
//!
//! One trace cannot judge such a level, since each step starts from the one before. The whole table is run on the CPU
//! instead: within the frame for a small machine, and as a job for a large one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::platform::{Job, JobContext, Platform, Worker};
use crate::rules::board::{Board, Label, count_unfolded};
use crate::rules::trace::{CpuTracer, Layout, Status, TableFault, judge_steps, picture_of_step};

/// A table is run within the frame if its steps times the unfolded machine's pieces are no more than this.
const MOST_QUICK_WORK: usize = 50_000;

/// How one step of the table went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StepOutcome {
    pub status: Status,
    /// Each output that is not what the table asks, with the number that it gave.
    pub wrong_outputs: Vec<(Label, u64)>,
}

/// What running a board through its table has shown.
#[derive(Debug, Serialize, Deserialize)]
pub struct StepReport {
    /// The outcomes end early at a step that does not settle.
    pub outcomes: Vec<StepOutcome>,
    /// The first thing that went wrong. A board without one wins.
    pub fault: Option<TableFault>,
    /// The light of the step that was asked for.
    pub picture: Arc<Layout>,
}

/// Runs a board through its table, and pictures the step with this index.
#[derive(Serialize, Deserialize)]
pub struct StepsJob(Board, usize);

impl Job for StepsJob {
    type Answer = StepReport;

    fn run(self, _: &JobContext, _: &dyn Fn(StepReport)) -> StepReport {
        report_on(&self.0, self.1)
    }
}

fn report_on(board: &Board, pictured_step: usize) -> StepReport {
    let verdict = judge_steps(board);
    let outcome = |step: usize| {
        let status = verdict.steps[step].status;
        let mut wrong_outputs = Vec::new();
        for (name, &wanted) in &board.steps[step].outputs {
            let got = verdict.output(step, name).unwrap_or(0);
            if status == Status::Stable && got != wanted {
                wrong_outputs.push((name.clone(), got));
            }
        }
        StepOutcome { status, wrong_outputs }
    };
    let outcomes = (0..verdict.steps.len()).map(outcome).collect();
    StepReport { outcomes, fault: verdict.fault, picture: Arc::new(picture_of_step(board, pictured_step)) }
}

/// Whether the board can be run through its table within a frame.
pub fn is_quick(board: &Board) -> bool {
    board.size.area() <= CpuTracer::MOST_CELLS_PASSED_QUICKLY
        && count_unfolded(board.pieces()).is_ok_and(|pieces| pieces * board.steps.len() <= MOST_QUICK_WORK)
}

/// The light of one step, if it can be had within a frame, as the preview of a drag needs it.
pub fn quick_picture_of_step(board: &Board, step: usize) -> Option<Arc<Layout>> {
    if is_quick(board) { Some(Arc::new(picture_of_step(board, step))) } else { None }
}

/// Keeps a report up to date with a board and the step on show.
pub struct StepCheck {
    worker: Worker<StepsJob>,
    /// The board and the step of the latest report that was asked for.
    asked: Option<(Board, usize)>,
    /// The latest report that has come, and the board that it is on.
    latest: Option<(Arc<StepReport>, Board)>,
}

impl StepCheck {
    pub(super) fn new(platform: &Platform) -> Self {
        Self { worker: platform.worker(), asked: None, latest: None }
    }

    /// Asks for a report if the board or the step has changed, and takes in one that has come.
    pub(super) fn poll(&mut self, board: &Board, step: usize) {
        if !self.asked.as_ref().is_some_and(|asked| asked.0 == *board && asked.1 == step) {
            self.asked = Some((board.clone(), step));
            if is_quick(board) {
                self.worker.cancel();
                self.latest = Some((Arc::new(report_on(board, step)), board.clone()));
            } else {
                self.worker.start(StepsJob(board.clone(), step));
            }
        }
        if let Some(report) = self.worker.take() {
            self.latest = Some((Arc::new(report), board.clone()));
        }
    }

    /// The latest report, if it is on `board`. For a large machine its picture may still be of an earlier step.
    pub fn report_on(&self, board: &Board) -> Option<&Arc<StepReport>> {
        let (report, reported) = self.latest.as_ref()?;
        if reported == board { Some(report) } else { None }
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
