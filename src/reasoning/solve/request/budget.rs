//! How long a search may go on: until a deadline, for a number of boards, or until it is cancelled.
//!
//! A *board* here is one candidate that was looked at. The job's progress shows the number of tools being tried as its
//! stage, and the CPU's boards as its steps. *Work* is a finer unit, of about one ray followed or one cell looked at.
//! It is counted and not timed, so a limit on work ends a search at the same point on every machine.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::platform::{Clock, JobContext, Progress};

/// Clones share their counts, so one budget can serve all the threads of several searches in a row.
#[derive(Clone, Debug)]
pub struct Budget {
    pub progress: Arc<Progress>,
    pub clock: Clock,
    deadline: Option<Duration>,
    most_traced: u64,
    traced_on_gpu: Arc<AtomicU64>,
}

impl Budget {
    pub(in crate::reasoning::solve) fn new(JobContext { progress, clock, .. }: JobContext, most_traced: u64) -> Self {
        Self { progress, clock, deadline: None, most_traced, traced_on_gpu: Arc::default() }
    }

    /// The same, but it ends `time` from now at the latest.
    pub(in crate::reasoning::solve) fn within(self, time: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain(self.clock.now().checked_add(time)).min(), ..self }
    }

    /// The same, but it ends after so many more boards at the latest.
    pub(in crate::reasoning::solve) fn within_boards(self, boards: u64) -> Self {
        Self { most_traced: self.most_traced.min(self.traced().saturating_add(boards)), ..self }
    }

    /// How many boards the CPU has traced.
    pub fn traced(&self) -> u64 {
        self.progress.steps()
    }

    pub fn traced_on_gpu(&self) -> u64 {
        self.traced_on_gpu.load(Relaxed)
    }

    /// Adds to the GPU's count of boards, and says whether the search may go on.
    pub fn spend_on_gpu(&self, traced: u64) -> bool {
        self.traced_on_gpu.fetch_add(traced, Relaxed);
        self.spend(0)
    }

    /// Adds to the count of boards, and says whether the search may go on.
    pub(in crate::reasoning::solve) fn spend(&self, traced: u64) -> bool {
        let total = self.progress.add_steps(traced);
        let in_time = self.deadline.is_none_or(|deadline| self.clock.now() < deadline);
        in_time && total <= self.most_traced && !self.progress.is_cancelled()
    }

    pub fn is_spent(&self) -> bool {
        !self.spend(0)
    }
}

/// Counts one thread's work, and checks the shared [`Budget`] often enough to stop within a few milliseconds. Checking
/// it at every step would make the threads contend for its counters.
pub struct BudgetMeter<'a> {
    budget: &'a Budget,
    /// The boards that have not been added to the budget yet.
    pub traced: u64,
    /// The work since the last check.
    work: usize,
    earlier_work: usize,
    work_limit: usize,
    is_spent: bool,
}

impl<'a> BudgetMeter<'a> {
    /// How much work is done between two checks of the budget.
    const WORK_BETWEEN_CHECKS: usize = 1024;

    pub fn new(budget: &'a Budget) -> Self {
        Self::with_work_limit(budget, usize::MAX)
    }

    /// A meter that also runs out after so much work of its own.
    pub fn with_work_limit(budget: &'a Budget, work_limit: usize) -> Self {
        Self { budget, traced: 0, work: 0, earlier_work: 0, work_limit, is_spent: false }
    }

    /// All the work that has been charged.
    pub fn work(&self) -> usize {
        self.earlier_work.saturating_add(self.work)
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Counts `work`, and says whether the search may go on.
    #[inline]
    pub fn charge(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= Self::WORK_BETWEEN_CHECKS {
            self.earlier_work = self.work();
            self.work = 0;
            self.is_spent |=
                !self.budget.spend(std::mem::take(&mut self.traced)) || self.earlier_work > self.work_limit;
        }
        !self.is_spent
    }
}

impl Drop for BudgetMeter<'_> {
    fn drop(&mut self) {
        self.budget.spend(self.traced);
    }
}
