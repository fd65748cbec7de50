//! Runs jobs on a thread.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::background::{Background, TaskThread};
use super::{Job, JobContext, Progress};

/// The newest answer that has not been taken.
struct Mailbox<A>(Mutex<Option<A>>, Condvar);

impl<A> Mailbox<A> {
    fn new() -> Arc<Self> {
        Arc::new(Self(Mutex::new(None), Condvar::new()))
    }

    fn open(&self) -> MutexGuard<'_, Option<A>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn post(&self, answer: A) {
        *self.open() = Some(answer);
        self.1.notify_all();
    }
}

/// Runs one job at a time. Dropping it cancels that.
pub struct Worker<J: Job> {
    background: Background,
    thread: TaskThread,
    progress: Arc<Progress>,
    /// Each job that has not ended holds it too.
    mailbox: Arc<Mailbox<J::Answer>>,
}

impl<J: Job> Worker<J> {
    pub(super) fn new(background: Background) -> Self {
        Self { background, thread: TaskThread::default(), progress: Arc::default(), mailbox: Mailbox::new() }
    }

    /// Cancels any earlier job, and starts this one.
    pub fn start(&mut self, job: J) {
        self.cancel();
        self.queue(job);
    }

    /// Starts this job after the one under way, whose answer still counts. It may replace one that has not begun.
    pub fn queue(&mut self, job: J) {
        let (mailbox, progress) = (self.mailbox.clone(), self.progress.clone());
        match &self.background {
            Background::Threads => {
                let context = JobContext { progress, ..JobContext::beside_a_window() };
                let task = move || mailbox.post(job.run(&context, &|part| mailbox.post(part)));
                self.thread.push("", Box::new(task));
            }
            #[cfg(test)]
            Background::Held(tasks) => {
                let task = move || run_as_if_elsewhere(job, progress, &|answer| mailbox.post(answer));
                tasks.lock().unwrap().push(Box::new(task));
            }
        }
    }

    /// Nothing more is heard of the jobs so far.
    pub fn cancel(&mut self) {
        std::mem::take(&mut self.progress).cancel();
        self.mailbox = Mailbox::new();
    }

    /// Whether there is anything still to take.
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.mailbox) > 1 || self.mailbox.open().is_some()
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The newest answer, if there is a new one.
    pub fn take(&self) -> Option<J::Answer> {
        self.mailbox.open().take()
    }

    /// Takes the newest answer, and waits up to `timeout` if there is none yet.
    pub fn take_within(&self, timeout: Duration) -> Option<J::Answer> {
        #[cfg(test)]
        if let Background::Held(tasks) = &self.background {
            std::mem::take(&mut *tasks.lock().unwrap()).into_iter().for_each(|task| task());
        }
        let waited = self.mailbox.1.wait_timeout_while(self.mailbox.open(), timeout, |answer| answer.is_none());
        waited.unwrap_or_else(PoisonError::into_inner).0.take()
    }
}

impl<J: Job> Drop for Worker<J> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// The job and its answers pass through bytes. Its clock ticks as it is read, so a limit of time is one of work.
#[cfg(test)]
fn run_as_if_elsewhere<J: Job>(job: J, progress: Arc<Progress>, post: &dyn Fn(J::Answer)) {
    fn copied<T: serde::Serialize + serde::de::DeserializeOwned>(value: T) -> T {
        postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).unwrap()
    }
    if !progress.is_cancelled() {
        let context =
            JobContext { progress, clock: super::Clock::Stepped { now: Arc::default(), tick: 50 }, threads: 1 };
        post(copied(copied(job).run(&context, &|part| post(copied(part)))));
    }
}
