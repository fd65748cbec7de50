//! A thread for work that must not stall a frame. Only the newest job matters, so older ones are skipped.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

pub struct Worker<Job, Answer> {
    jobs: Sender<Job>,
    answers: Receiver<Answer>,
    /// Fields drop in order, so the thread has been told to end by the time that this waits for it.
    finish: Finish,
}

struct Finish(Option<JoinHandle<()>>);

impl Drop for Finish {
    fn drop(&mut self) {
        self.0.take().map(JoinHandle::join);
    }
}

impl<Job: Send + 'static, Answer: Send + 'static> Worker<Job, Answer> {
    /// The thread ends in its own time once the worker is dropped.
    pub fn new(work: impl FnMut(Job) -> Answer + Send + 'static) -> Self {
        let mut worker = Self::finishing(work);
        worker.finish.0 = None;
        worker
    }

    /// Dropping this one waits until the newest job is done.
    pub fn finishing(mut work: impl FnMut(Job) -> Answer + Send + 'static) -> Self {
        let ((jobs, inbox), (outbox, answers)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                // Nobody may be left to hear the answer.
                let _ = outbox.send(work(inbox.try_iter().last().unwrap_or(oldest)));
            }
        });
        Self { jobs, answers, finish: Finish(Some(thread)) }
    }

    pub fn send(&self, job: Job) {
        // It fails only if the thread has panicked, which has then been reported.
        let _ = self.jobs.send(job);
    }

    /// The newest answer, if one is ready within `patience`.
    pub fn take(&self, patience: Duration) -> Option<Answer> {
        self.answers.try_iter().last().or_else(|| self.answers.recv_timeout(patience).ok())
    }
}
