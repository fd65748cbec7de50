//! What long work is given to work with, and how others watch and stop it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::{Clock, core_count};

/// Shared between some work and whoever waits for it. The work says what its stages and steps are.
#[derive(Debug, Default)]
pub struct Progress {
    is_cancelled: AtomicBool,
    stage: AtomicUsize,
    steps: AtomicU64,
    /// The progress of the larger job, if this work is a part of one.
    whole: Option<Arc<Self>>,
}

impl Progress {
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed) || self.whole.as_ref().is_some_and(|whole| whole.is_cancelled())
    }

    pub fn stage(&self) -> usize {
        self.stage.load(Relaxed)
    }

    pub fn set_stage(&self, stage: usize) {
        self.stage.store(stage, Relaxed);
        #[cfg(web)]
        super::browser::host::tell_progress(stage, self.steps() as f64);
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }

    /// Takes over what work elsewhere has told of itself.
    #[cfg(web)]
    pub(super) fn mirror(&self, stage: usize, steps: u64) {
        self.stage.store(stage, Relaxed);
        self.steps.store(steps, Relaxed);
    }

    /// Returns the new total.
    pub fn add_steps(&self, steps: u64) -> u64 {
        let total = self.steps.fetch_add(steps, Relaxed) + steps;
        #[cfg(web)]
        super::browser::host::tell_progress(self.stage(), total as f64);
        total
    }
}

#[derive(Clone, Debug)]
pub struct JobContext {
    pub progress: Arc<Progress>,
    pub clock: Clock,
    pub threads: usize,
}

impl JobContext {
    pub fn on_threads(threads: usize) -> Self {
        Self { progress: Arc::default(), clock: Clock::System, threads }
    }

    pub fn on_all_cores() -> Self {
        Self::on_threads(core_count())
    }

    /// A context for a part of this job, on one thread. It counts its own steps, and is cancelled by itself or with the whole.
    pub fn part(&self) -> Self {
        let progress = Arc::new(Progress { whole: Some(self.progress.clone()), ..Progress::default() });
        Self { progress, clock: self.clock.clone(), threads: 1 }
    }

    /// A context that uses all cores but one, which is left to the window.
    pub fn beside_a_window() -> Self {
        Self::on_threads(core_count().saturating_sub(1).max(1))
    }
}
