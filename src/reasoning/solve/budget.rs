//! How long a search may go on. Its progress counts tools as the stage, and boards traced on the CPU as the steps.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::platform::{Clock, JobContext, Progress};

/// One may serve several searches in a row.
#[derive(Clone, Debug)]
pub struct Budget {
    pub progress: Arc<Progress>,
    pub clock: Clock,
    deadline: Option<Duration>,
    most_traced: u64,
    traced_on_gpu: Arc<AtomicU64>,
}

impl Budget {
    pub(super) fn new(JobContext { progress, clock, .. }: JobContext, most_traced: u64) -> Self {
        Self { progress, clock, deadline: None, most_traced, traced_on_gpu: Arc::default() }
    }

    /// The same, but it ends `time` from now at the latest.
    pub(super) fn within(self, time: Duration) -> Self {
        Self { deadline: self.deadline.into_iter().chain(self.clock.now().checked_add(time)).min(), ..self }
    }

    /// The same, but it ends after so many more boards at the latest.
    pub(super) fn within_boards(self, boards: u64) -> Self {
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
    pub(super) fn spend(&self, traced: u64) -> bool {
        let total = self.progress.add_steps(traced);
        let in_time = self.deadline.is_none_or(|deadline| self.clock.now() < deadline);
        in_time && total <= self.most_traced && !self.progress.is_cancelled()
    }

    pub fn is_spent(&self) -> bool {
        !self.spend(0)
    }
}

/// One thread's account with a [`Budget`], settled often enough to stop within a few milliseconds.
pub struct BudgetMeter<'a> {
    budget: &'a Budget,
    pub traced: u64,
    work: usize,
    earlier_work: usize,
    fuel: usize,
    is_spent: bool,
}

impl<'a> BudgetMeter<'a> {
    /// In rays followed or cells looked at.
    const WORK_BETWEEN_LOOKS: usize = 1024;

    pub fn new(budget: &'a Budget) -> Self {
        Self::with_fuel(budget, usize::MAX)
    }

    /// It also runs out after that much work of its own.
    pub fn with_fuel(budget: &'a Budget, fuel: usize) -> Self {
        Self { budget, traced: 0, work: 0, earlier_work: 0, fuel, is_spent: false }
    }

    /// How much it has been charged.
    pub fn work(&self) -> usize {
        self.earlier_work.saturating_add(self.work)
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Says whether the search may go on.
    #[inline]
    pub fn charge(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= Self::WORK_BETWEEN_LOOKS {
            (self.earlier_work, self.work) = (self.work(), 0);
            self.is_spent |= !self.budget.spend(std::mem::take(&mut self.traced)) || self.earlier_work > self.fuel;
        }
        !self.is_spent
    }
}

impl Drop for BudgetMeter<'_> {
    fn drop(&mut self) {
        self.budget.spend(self.traced);
    }
}
