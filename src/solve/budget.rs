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
}

/// One thread's account with a [`Budget`], settled often enough to stop within a few milliseconds.
pub(super) struct BudgetMeter<'a> {
    budget: &'a Budget,
    pub traced: u64,
    work: usize,
    is_spent: bool,
}

impl<'a> BudgetMeter<'a> {
    /// In rays followed or cells looked at.
    const WORK_BETWEEN_LOOKS: usize = 1024;

    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, traced: 0, work: 0, is_spent: false }
    }

    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Says whether the search may go on.
    #[inline]
    pub fn charge(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= Self::WORK_BETWEEN_LOOKS {
            self.work = 0;
            self.is_spent |= !self.budget.spend(std::mem::take(&mut self.traced));
        }
        !self.is_spent
    }
}

impl Drop for BudgetMeter<'_> {
    fn drop(&mut self) {
        self.budget.spend(self.traced);
    }
}
