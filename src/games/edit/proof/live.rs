//! Keeps a proof running beside the level. After each edit it goes on from what still holds.

use super::job::ProofJob;
use super::report::ProofReport;
use crate::platform::{Platform, Progress, Worker};
use crate::rules::level::Level;

pub struct LiveProof {
    /// The level that the report is about.
    level: Option<Level>,
    report: ProofReport,
    worker: Worker<ProofJob>,
}

impl LiveProof {
    pub fn new(platform: &Platform) -> Self {
        Self { level: None, report: ProofReport::default(), worker: platform.worker() }
    }

    /// Takes in what the job has found. Then it starts on `level`, unless that differs from the last one only in its
    /// words. Says whether it started.
    pub fn follow(&mut self, level: &Level) -> bool {
        if let Some(report) = self.worker.take() {
            self.report = report;
        }
        let is_new = !self.level.as_ref().is_some_and(|known| known.is_same_but_for_words(level));
        if is_new {
            self.start(level);
        }
        is_new
    }

    /// Starts on `level`. If that is the level on which the search ran out of time, the search goes on.
    pub fn start(&mut self, level: &Level) {
        let earlier_win = self.report.frontier.best.clone();
        let report = std::mem::take(&mut self.report);
        if let Some(old) = self.level.replace(level.clone()) {
            self.report = report.carried_over(&old.board, &level.board);
        }
        self.worker.start(ProofJob { level: level.clone(), known: self.report.clone(), earlier_win });
    }

    /// Ends the proof and forgets what it has found.
    pub fn stop(&mut self) {
        if self.level.take().is_some() {
            self.worker.cancel();
            self.report = ProofReport::default();
        }
    }

    pub fn report(&self) -> &ProofReport {
        &self.report
    }

    /// The job's progress, which counts the boards that the solver has tried.
    pub fn progress(&self) -> &Progress {
        self.worker.progress()
    }
}
