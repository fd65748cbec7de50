//! What a search may spend, and on which threads and engine.

use std::time::Duration;

use super::budget::Budget;
use super::engine::SearchEngine;
use crate::platform::JobContext;

#[derive(Clone, Debug)]
pub struct Effort {
    pub budget: Budget,
    pub threads: usize,
    pub engine: SearchEngine,
}

impl Effort {
    pub fn of_job(context: &JobContext, time: Duration) -> Self {
        let budget = Budget::new(context.clone(), u64::MAX).within(time);
        Self { budget, threads: context.threads, engine: SearchEngine::Cpu }
    }

    /// All cores, for as long as `time`.
    pub fn for_time(time: Duration) -> Self {
        Self::of_job(&JobContext::on_all_cores(), time)
    }

    /// One thread and a count of boards, so that it ends at the same point on every machine.
    pub fn for_boards(most_traced: u64) -> Self {
        Self { budget: Budget::new(JobContext::on_threads(1), most_traced), threads: 1, engine: SearchEngine::Cpu }
    }

    pub fn on(self, engine: SearchEngine) -> Self {
        Self { engine, ..self }
    }
}
