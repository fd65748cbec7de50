//! How long a search may go on, and how others watch and stop it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use super::Engine;

/// Shared between a search and whoever waits for it. One may serve several searches in a row.
#[derive(Debug, Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    traced: AtomicU64,
    traced_on_gpu: AtomicU64,
    depth: AtomicUsize,
}

impl Progress {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub fn traced_on_gpu(&self) -> u64 {
        self.traced_on_gpu.load(Relaxed)
    }

    /// How many boards the CPU has traced.
    pub fn traced(&self) -> u64 {
        self.traced.load(Relaxed)
    }

    /// How many tools the present search is trying. It has proven that fewer cannot win.
    pub fn depth(&self) -> usize {
        self.depth.load(Relaxed)
    }

    pub(super) fn set_depth(&self, depth: usize) {
        self.depth.store(depth, Relaxed);
    }
}

#[derive(Clone, Debug)]
pub struct Effort {
    pub progress: Arc<Progress>,
    pub threads: usize,
    pub engine: Engine,
    pub(super) deadline: Option<Instant>,
    pub(super) most_traced: u64,
}

impl Effort {
    /// All cores, for as long as `time`.
    pub fn for_time(time: Duration) -> Self {
        let (threads, deadline) = (super::core_count(), Instant::now().checked_add(time));
        Self { progress: Arc::default(), threads, engine: Engine::Cpu, deadline, most_traced: u64::MAX }
    }

    /// One thread and a count of boards, so that it ends at the same point on every machine.
    pub fn for_boards(most_traced: u64) -> Self {
        Self { progress: Arc::default(), threads: 1, engine: Engine::Cpu, deadline: None, most_traced }
    }

    pub fn on(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Adds to the GPU's count of boards, and says whether the search may go on.
    pub fn spend_on_gpu(&self, traced: u64) -> bool {
        self.progress.traced_on_gpu.fetch_add(traced, Relaxed);
        self.spend(0)
    }

    /// Adds to the count of boards, and says whether the search may go on.
    pub(super) fn spend(&self, traced: u64) -> bool {
        let total = self.progress.traced.fetch_add(traced, Relaxed) + traced;
        let in_time = self.deadline.is_none_or(|deadline| Instant::now() < deadline);
        in_time && total <= self.most_traced && !self.progress.is_cancelled()
    }
}

/// One thread's account with an [`Effort`], settled often enough to stop within a few milliseconds.
pub(super) struct Meter<'a> {
    effort: &'a Effort,
    pub traced: u64,
    work: usize,
    is_spent: bool,
}

impl<'a> Meter<'a> {
    /// In rays followed or cells looked at.
    const WORK_BETWEEN_LOOKS: usize = 1024;

    pub fn new(effort: &'a Effort) -> Self {
        Self { effort, traced: 0, work: 0, is_spent: false }
    }

    pub fn effort(&self) -> &'a Effort {
        self.effort
    }

    /// Says whether the search may go on.
    #[inline]
    pub fn charge(&mut self, work: usize) -> bool {
        self.work += work;
        if self.work >= Self::WORK_BETWEEN_LOOKS {
            self.work = 0;
            self.is_spent |= !self.effort.spend(std::mem::take(&mut self.traced));
        }
        !self.is_spent
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.effort.spend(self.traced);
    }
}
