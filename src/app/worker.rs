//! A thread for work that must not stall a frame. Only the newest job matters, so older ones are skipped.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

pub struct Worker<Job, Answer> {
    jobs: Sender<Job>,
    answers: Receiver<Answer>,
}

impl<Job: Send + 'static, Answer: Send + 'static> Worker<Job, Answer> {
    /// The thread ends when the worker is dropped.
    pub fn new(mut work: impl FnMut(Job) -> Answer + Send + 'static) -> Self {
        let ((jobs, inbox), (outbox, answers)) = (channel(), channel());
        std::thread::spawn(move || {
            while let Ok(oldest) = inbox.recv() {
                if outbox.send(work(inbox.try_iter().last().unwrap_or(oldest))).is_err() {
                    break;
                }
            }
        });
        Self { jobs, answers }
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
