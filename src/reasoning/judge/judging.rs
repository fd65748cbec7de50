//! Holds a machine against a level: first against its table, and then against its stored solution.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::runs::judge_runs;
use super::scoring::{most_rounds, size_of_a_circuit, size_of_a_program};
use super::stepper::Stepper;
use super::verdict::{Certainty, Failure, Fault, Judgement, Verdict, first_wrong};
use super::wanted::Wanted;
use crate::platform::{Job, JobContext};
use crate::reasoning::equal::{self, Comparison, Difference, Outcome};
use crate::rules::board::{Board, Numbers, TableStep, count_unfolded};
use crate::rules::level::{Finish, Level, Measure};
use crate::rules::trace::Unfolded;

/// Starting two machines and taking one through its table is quick up to so many pieces, unfolded, and rows.
const MOST_PIECES_IN_A_FRAME: usize = 1000;
const MOST_ROWS_IN_A_FRAME: usize = 64;

/// A machine on a level's board, ready to be judged.
pub struct Judging {
    wanted: Wanted,
    finish: Option<Finish>,
    board: Board,
    given: Arc<Unfolded>,
}

impl Judging {
    /// `board` has the fixed pieces of `standard`, though their chips may be others that do the same.
    pub fn new(standard: &Level, board: &Board) -> Self {
        Self {
            wanted: Wanted::of(standard),
            finish: standard.task.as_ref().and_then(|task| task.finish.clone()),
            board: board.clone(),
            given: Arc::new(Unfolded::new(board)),
        }
    }

    fn comparison(&self) -> Comparison {
        Comparison::new(self.wanted.machine.clone(), self.given.clone()).within(&self.wanted.domain)
    }

    pub fn run(&self, context: &JobContext) -> Judgement {
        if let Some(finish) = &self.finish {
            let scores = size_of_a_program(&self.board.placed);
            return judge_runs(&self.wanted, &self.given, finish, scores, &context.progress);
        }
        let mut stepper = Stepper::new(self.given.clone());
        let (rows, failure) = self.through_the_table(&mut stepper);
        let verdict = match failure {
            Some(failure) => Verdict::Failed(failure),
            None => self.against_the_solution(stepper, context),
        };
        Judgement { rows, verdict }
    }

    /// The outputs in each row that settles, and the first fault.
    fn through_the_table(&self, stepper: &mut Stepper) -> (Vec<Numbers>, Option<Failure>) {
        let table = &self.wanted.rows;
        let mut rows = Vec::new();
        let mut first_fault = None;
        for (index, row) in table.iter().enumerate() {
            match stepper.step(&row.inputs) {
                Ok(outputs) => {
                    let fault = first_wrong(&self.given.outputs, &row.outputs, &outputs);
                    first_fault = first_fault.or(fault.map(|fault| (index, fault)));
                    rows.push(outputs);
                }
                Err(status) => {
                    first_fault.get_or_insert((index, Fault::Unsettled(status)));
                    break;
                }
            }
        }
        let failure = first_fault.map(|(index, fault)| {
            let given = rows.iter().take(index + 1).cloned().collect();
            Failure { steps: table[..=index].to_vec(), given, held: 0, row: Some(index), fault }
        });
        (rows, failure)
    }

    fn against_the_solution(&self, stepper: Stepper, context: &JobContext) -> Verdict {
        let certainty = match self.comparison().run(context) {
            Outcome::Proven { .. } => Certainty::Proven,
            Outcome::Tested { steps, .. } => Certainty::Stepped(steps + self.wanted.rows.len() as u64),
            Outcome::Differs(difference) => return Verdict::Failed(self.failure_of(difference)),
            Outcome::Unlike(_) => unreachable!("a kit has no sun or target, so both machines have the level's own"),
            Outcome::Cancelled => return Verdict::Cancelled,
        };
        let mut scores = size_of_a_circuit(&self.board.placed);
        scores.0.insert(Measure::Rounds, most_rounds(&self.wanted, stepper));
        Verdict::Won { scores, certainty }
    }

    fn failure_of(&self, difference: Difference) -> Failure {
        let [mut standard, mut machine] = [&self.wanted.machine, &self.given].map(|it| Stepper::new(it.clone()));
        let filled = |inputs| TableStep { outputs: standard.step(&inputs).unwrap_or_default(), inputs };
        let mut steps: Vec<TableStep> = difference.steps().into_iter().map(filled).collect();
        // While a run warms up, the machine need only do what the table asks.
        if self.wanted.shape.has_memory() {
            for (step, row) in steps.iter_mut().zip(&self.wanted.rows).take(self.wanted.domain.lead_in.len()) {
                step.outputs.clone_from(&row.outputs);
            }
        }
        let given = steps.iter().map_while(|step| machine.step(&step.inputs).ok()).collect();
        let fault = match difference.fault {
            equal::Fault::Wrong { output, wanted, got } => Fault::Wrong { output, wanted, got },
            equal::Fault::Unsettled { status, .. } => Fault::Unsettled(status),
        };
        Failure { steps, given, held: 0, row: None, fault }
    }
}

/// Judging as a job. Its progress counts up to [`equal::PROGRESS_STEPS`].
#[derive(Serialize, Deserialize)]
pub struct JudgeRequest {
    pub standard: Level,
    pub board: Board,
}

impl JudgeRequest {
    /// The judgement, if it takes no more than a frame. A fault in the table is found before any long proof begins.
    pub fn answer_at_once(&self) -> Option<Judgement> {
        let pieces = self.board.pieces().chain(self.standard.solution.iter().flatten());
        let is_small = count_unfolded(pieces).is_ok_and(|count| count <= MOST_PIECES_IN_A_FRAME);
        let takes_its_time = self.standard.task.as_ref().is_some_and(|task| task.finish.is_some());
        if !is_small || takes_its_time || self.board.steps.len() > MOST_ROWS_IN_A_FRAME {
            return None;
        }
        let judging = Judging::new(&self.standard, &self.board);
        let mut stepper = Stepper::new(judging.given.clone());
        let (rows, failure) = judging.through_the_table(&mut stepper);
        let verdict = match failure {
            Some(failure) => Verdict::Failed(failure),
            None if judging.comparison().fits_in_a_frame() => {
                judging.against_the_solution(stepper, &JobContext::on_threads(1))
            }
            None => return None,
        };
        Some(Judgement { rows, verdict })
    }
}

impl Job for JudgeRequest {
    type Answer = Judgement;

    fn run(self, context: &JobContext, _report: &dyn Fn(Judgement)) -> Judgement {
        Judging::new(&self.standard, &self.board).run(context)
    }
}
