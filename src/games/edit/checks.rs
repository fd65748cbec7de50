//! Proves and rates the levels of a pack in the background, one after another.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::rate::{TIME_TO_RATE, rate, wins_to_rate};
use crate::reasoning::solve::{Effort, Flaw, flaws};
use crate::rules::board::tools_used;
use crate::rules::level::Level;

/// As `solstice check` and `solstice rate` allow.
const TIME_TO_PROVE: Duration = Duration::from_secs(60);
const TIME_TO_COUNT_WINS: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// The first that was found.
    pub flaw: Option<Flaw>,
    /// Of the stored solution.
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

pub struct Checks {
    worker: Worker<CheckJob>,
    /// The first is being checked.
    waiting: Vec<Arc<Level>>,
    done: Vec<(Arc<Level>, Check)>,
}

impl Checks {
    pub fn new(platform: &Platform) -> Self {
        Self { worker: platform.worker(), waiting: Vec::new(), done: Vec::new() }
    }

    /// It holds for as long as only the level's words change.
    pub fn of(&self, level: &Level) -> Option<&Check> {
        self.done.iter().find(|(known, _)| known.is_same_but_for_words(level)).map(|(_, check)| check)
    }

    pub fn is_waiting(&self, level: &Level) -> bool {
        self.waiting.iter().any(|known| known.is_same_but_for_words(level))
    }

    pub fn left(&self) -> usize {
        self.waiting.len()
    }

    pub fn ask(&mut self, level: &Arc<Level>) {
        if self.of(level).is_none() && !self.is_waiting(level) {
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

    pub fn keep_up(&mut self) {
        if let Some(check) = self.worker.take() {
            self.done.push((self.waiting.remove(0), check));
            self.waiting.first().into_iter().for_each(|next| self.worker.start(CheckJob(next.clone())));
        }
    }
}
