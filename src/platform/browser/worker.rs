//! Runs jobs in Web Workers, each with an instance of the program of its own.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use super::host;
use crate::platform::{Job, Progress};

/// Runs one job at a time. Dropping it cancels that. Its methods are those of the desktop's.
pub struct Worker<J: Job> {
    lane: u32,
    progress: Progress,
    jobs: PhantomData<J>,
}

impl<J: Job> Worker<J> {
    pub(super) fn new() -> Self {
        static LANES: AtomicU32 = AtomicU32::new(0);
        Self { lane: LANES.fetch_add(1, Ordering::Relaxed), progress: Progress::default(), jobs: PhantomData }
    }

    pub fn start(&mut self, job: J) {
        self.cancel();
        self.queue(job);
    }

    pub fn queue(&mut self, job: J) {
        host::queue_job(self.lane, std::any::type_name::<J>(), &postcard::to_allocvec(&job).unwrap_or_default());
    }

    pub fn cancel(&mut self) {
        host::cancel_jobs(self.lane);
    }

    pub fn is_busy(&self) -> bool {
        host::is_busy(self.lane)
    }

    pub fn progress(&self) -> &Progress {
        let [stage, steps] = host::progress_of(self.lane).try_into().unwrap_or_default();
        self.progress.mirror(stage as usize, steps as u64);
        &self.progress
    }

    pub fn take(&self) -> Option<J::Answer> {
        postcard::from_bytes(&host::take_answer(self.lane)?).ok()
    }

    /// A page cannot wait.
    pub fn take_within(&self, _: Duration) -> Option<J::Answer> {
        self.take()
    }
}

impl<J: Job> Drop for Worker<J> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// A closing tab runs nothing more, so each write is made at once.
pub struct WriteQueue;

impl WriteQueue {
    pub fn push(&mut self, _name: &str, write: impl FnOnce()) {
        write();
    }
}
