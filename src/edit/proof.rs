//! Proves the level in the background, and starts over whenever it changes.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::board::tools_used;
use crate::level::Level;
use crate::optics::Kind;
use crate::solve::{Answer, Bypass, Effort, Engine, Flaw, Progress, Query, bypass, flaws, solve, spare_cores};
use crate::trace::{CpuTracer, Layout};
use crate::worker::Worker;

/// After this long the proof rests, so that an editor left open does not keep the cores busy.
const PATIENCE: Duration = Duration::from_secs(180);

/// What has been proven of the present level so far. A part is absent until its search has ended.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub answer: Option<Answer>,
    pub flaws: Option<Vec<Flaw>>,
    /// For each kind of tool on a level that can be won: a win without it, or none if it is needed.
    pub needs: Vec<(Kind, Result<Option<Bypass>, usize>)>,
    pub is_finished: bool,
}

type Job = (Level, Effort, Arc<Mutex<Report>>);

pub struct LiveProof {
    engine: Engine,
    level: Option<Level>,
    progress: Arc<Progress>,
    report: Arc<Mutex<Report>>,
    worker: Worker<Job, ()>,
}

impl LiveProof {
    pub fn on(engine: Engine) -> Self {
        Self { engine, level: None, progress: Arc::default(), report: Arc::default(), worker: Worker::new(prove) }
    }

    /// Starts on `level`, unless it differs from the last one only in its words. Says whether it did.
    pub fn follow(&mut self, level: &Level) -> bool {
        let is_same = |known: &Level| {
            (&known.board, &known.solution, &known.teaches) == (&level.board, &level.solution, &level.teaches)
        };
        if self.level.as_ref().is_some_and(is_same) {
            return false;
        }
        self.progress.cancel();
        let mut effort = Effort::for_time(PATIENCE).on(self.engine.clone());
        // One core is the window's.
        effort.threads = spare_cores();
        (self.level, self.progress, self.report) = (Some(level.clone()), effort.progress.clone(), Arc::default());
        self.worker.send((level.clone(), effort, self.report.clone()));
        self.worker.take(Duration::ZERO);
        true
    }

    pub fn report(&self) -> Report {
        self.report.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl Drop for LiveProof {
    fn drop(&mut self) {
        self.progress.cancel();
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

/// The quickest and most wanted answers come first.
fn prove((level, effort, report): Job) {
    let report = || report.lock().unwrap_or_else(PoisonError::into_inner);
    let answer = fewest(&level, &effort);
    let is_solved = matches!(answer, Answer::Solved { .. });
    report().answer = Some(answer);
    if effort.progress.is_cancelled() {
        return;
    }
    let found = flaws(&level, &effort).collect();
    report().flaws = Some(found);
    if is_solved {
        let kinds =
            level.board.tools.iter().map(|(tool, _)| tool.kind).chain(level.board.fixed.iter().map(|piece| piece.kind));
        for kind in kinds
            .filter(|kind| kind.is_tool())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .take_while(|_| !effort.progress.is_cancelled())
        {
            let found = bypass(&level.board, kind, &effort);
            report().needs.push((kind, found));
        }
        let query = Query { count: true, ..Query::default() };
        if let counted @ Answer::Solved { .. } = solve(&level.board, query, &effort) {
            report().answer = Some(counted);
        }
    }
    report().is_finished = true;
}
