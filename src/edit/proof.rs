//! Proves the level in the background, and starts over whenever it changes.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::board::tools_used;
use crate::level::Level;
use crate::optics::Kind;
use crate::platform::{Job, JobContext, Platform, Progress, Worker};
use crate::solve::{Answer, Bypass, Effort, Flaw, Query, bypass, flaws, solve};
use crate::trace::{CpuTracer, Layout};

/// After this long the proof rests, so that an editor left open does not keep the cores busy.
const PATIENCE: Duration = Duration::from_secs(180);

/// What has been proven of the present level so far. A part is absent until its search has ended.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct ProofReport {
    pub answer: Option<Answer>,
    pub flaws: Option<Vec<Flaw>>,
    /// For each kind of tool on a level that can be won: a win without it, or none if it is needed.
    pub needs: Vec<(Kind, Result<Option<Bypass>, usize>)>,
    pub is_finished: bool,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct ProofJob(Level);

pub struct LiveProof {
    level: Option<Level>,
    report: ProofReport,
    worker: Worker<ProofJob>,
}

impl LiveProof {
    pub fn new(platform: &Platform) -> Self {
        Self { level: None, report: ProofReport::default(), worker: platform.worker() }
    }

    /// Starts on `level`, unless it differs from the last one only in its words, and says whether it did. Otherwise it
    /// takes in what has been found.
    pub fn follow(&mut self, level: &Level) -> bool {
        let is_same = |known: &Level| {
            (&known.board, &known.solution, &known.teaches) == (&level.board, &level.solution, &level.teaches)
        };
        if self.level.as_ref().is_some_and(is_same) {
            self.worker.take().into_iter().for_each(|report| self.report = report);
            return false;
        }
        (self.level, self.report) = (Some(level.clone()), ProofReport::default());
        self.worker.start(ProofJob(level.clone()));
        true
    }

    pub fn report(&self) -> &ProofReport {
        &self.report
    }

    /// The stage is the number of tools that is being tried, and the steps are boards.
    pub fn progress(&self) -> &Progress {
        self.worker.progress()
    }
}

/// A stored solution that wins spares the deepest, and so by far the longest, part of the search.
fn fewest(level: &Level, effort: &Effort) -> Answer {
    let winning = level.solved_board().filter(|solved| CpuTracer::default().verdict(&Layout::new(solved)).won);
    let most_tools = winning.as_ref().map(|solved| tools_used(&solved.placed).saturating_sub(1));
    match (solve(&level.board, Query { most_tools, ..Query::default() }, effort), winning) {
        (Answer::Unsolvable, Some(solved)) => Answer::Solved { solution: solved.placed, layouts: None },
        (answer, _) => answer,
    }
}

impl Job for ProofJob {
    type Answer = ProofReport;

    /// The quickest and most wanted answers come first.
    fn run(self, context: &JobContext, report: &dyn Fn(ProofReport)) -> ProofReport {
        let (level, effort) = (self.0, Effort::of_job(context, PATIENCE));
        // A search in a browser cannot wait for a device.
        #[cfg(desktop)]
        let effort = effort.on(crate::solve::GpuSolver::if_faster());
        let mut found = ProofReport { answer: Some(fewest(&level, &effort)), ..ProofReport::default() };
        if context.progress.is_cancelled() {
            return found;
        }
        report(found.clone());
        found.flaws = Some(flaws(&level, &effort).collect());
        if matches!(found.answer, Some(Answer::Solved { .. })) {
            let (tools, fixed) = (level.board.tools.iter(), level.board.fixed.iter());
            let kinds = tools.map(|(tool, _)| tool.kind).chain(fixed.map(|piece| piece.kind));
            for kind in kinds.filter(|kind| kind.is_tool()).collect::<BTreeSet<_>>() {
                if context.progress.is_cancelled() {
                    return found;
                }
                report(found.clone());
                found.needs.push((kind, bypass(&level.board, kind, &effort)));
            }
            report(found.clone());
            if let counted @ Answer::Solved { .. } =
                solve(&level.board, Query { count: true, ..Query::default() }, &effort)
            {
                found.answer = Some(counted);
            }
        }
        ProofReport { is_finished: true, ..found }
    }
}
