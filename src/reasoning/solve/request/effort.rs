//! What a search may spend, and on which threads and engine.

use std::time::Duration;

use super::budget::Budget;
use super::engine::SearchEngine;
use super::method::Method;
use crate::platform::JobContext;

#[derive(Clone, Debug)]
pub struct Effort {
    pub budget: Budget,
    pub threads: usize,
    pub engine: SearchEngine,
    /// The method that must be used. With none, each depth goes to the one that has proved cheapest on the board.
    pub method: Option<Method>,
}

impl Effort {
    pub fn of_job(context: &JobContext, time: Duration) -> Self {
        let budget = Budget::new(context.clone(), u64::MAX).within(time);
        Self { budget, threads: context.threads, engine: SearchEngine::Cpu, method: None }
    }

    /// All cores, for as long as `time`.
    pub fn for_time(time: Duration) -> Self {
        Self::of_job(&JobContext::on_all_cores(), time)
    }

    /// One thread and a count of boards, so that it ends at the same point on every machine. It keeps to the
    /// search by routes, which suits the generator's open drafts, so that no board is spent on trying other methods.
    pub fn of_part(job: &JobContext, most_traced: u64) -> Self {
        Self {
            budget: Budget::new(job.part(), most_traced),
            threads: 1,
            engine: SearchEngine::Cpu,
            method: Some(Method::Routes),
        }
    }

    #[cfg(test)]
    pub fn for_boards(most_traced: u64) -> Self {
        Self { method: None, ..Self::of_part(&JobContext::on_threads(1), most_traced) }
    }

    /// The same effort, but it ends `time` from now at the latest. What it spends also counts against this one.
    pub fn within(&self, time: Duration) -> Self {
        Self { budget: self.budget.clone().within(time), ..self.clone() }
    }

    /// The same effort, but it ends after so many more boards at the latest.
    pub fn within_boards(&self, boards: u64) -> Self {
        Self { budget: self.budget.clone().within_boards(boards), ..self.clone() }
    }

    pub fn by(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    pub fn on(self, engine: SearchEngine) -> Self {
        Self { engine, ..self }
    }
}
