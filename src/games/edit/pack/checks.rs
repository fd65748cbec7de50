//! Proves and rates the levels of a pack in the background, one after another.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::rate::{TIME_TO_RATE, rate, wins_to_rate};
use crate::reasoning::solve::{Effort, Flaw, flaws, is_searched};
use crate::rules::board::tools_used;
use crate::rules::level::Level;

/// These two limits are the same as those of `solstice check` and `solstice rate`.
const TIME_TO_PROVE: Duration = Duration::from_secs(60);
const TIME_TO_COUNT_WINS: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// The first flaw that was found. A level with none is fair.
    pub flaw: Option<Flaw>,
    /// How many tools the stored solution uses.
    pub tools: usize,
    pub difficulty: Option<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct CheckJob(Arc<Level>);

impl Job for CheckJob {
    type Answer = Check;

    fn run(self, context: &JobContext, _: &dyn Fn(Check)) -> Check {
        let (level, effort) = (&*self.0, |time| Effort::of_job(context, time));
        let flaw = flaws(level, &effort(TIME_TO_PROVE)).next();
        let wins = wins_to_rate(level, &effort(TIME_TO_COUNT_WINS));
        let difficulty = rate(&level.board, &wins, &effort(TIME_TO_RATE)).map(|rating| rating.difficulty);
        Check { flaw, tools: tools_used(level.solution.iter().flatten()), difficulty }
    }
}

pub struct PackChecks {
    worker: Worker<CheckJob>,
    /// The levels that have no result yet. The first of them is being checked.
    waiting: Vec<Arc<Level>>,
    done: Vec<(Arc<Level>, Check)>,
}

impl PackChecks {
    pub fn new(platform: &Platform) -> Self {
        Self { worker: platform.worker(), waiting: Vec::new(), done: Vec::new() }
    }

    /// The result for `level`, which holds for as long as only the level's words change.
    pub fn of(&self, level: &Level) -> Option<&Check> {
        self.done.iter().find(|(known, _)| known.is_same_but_for_words(level)).map(|(_, check)| check)
    }

    pub fn is_waiting(&self, level: &Level) -> bool {
        self.waiting.iter().any(|known| known.is_same_but_for_words(level))
    }

    pub fn left(&self) -> usize {
        self.waiting.len()
    }

    /// Queues `level`, unless it is checked or queued already, or is one that the solver does not search.
    pub fn ask(&mut self, level: &Arc<Level>) {
        if level.task.is_none() && is_searched(&level.board) && self.of(level).is_none() && !self.is_waiting(level) {
            self.waiting.push(level.clone());
            if self.waiting.len() == 1 {
                self.worker.start(CheckJob(level.clone()));
            }
        }
    }

    pub fn stop(&mut self) {
        self.waiting.clear();
        self.worker.cancel();
    }

    /// Takes in a finished check, and starts the next.
    pub fn keep_up(&mut self) {
        if let Some(check) = self.worker.take() {
            self.done.push((self.waiting.remove(0), check));
            if let Some(next) = self.waiting.first() {
                self.worker.start(CheckJob(next.clone()));
            }
        }
    }
}
