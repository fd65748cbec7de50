//! Work off the frame's thread. Only the newest task of each name matters, so older ones that still wait are skipped.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

pub type Task = Box<dyn FnOnce() + Send>;
type NamedTask = (String, Task);

#[derive(Clone)]
pub enum Background {
    Threads,
    /// Jobs wait here until a test runs them, and writes are done at once.
    #[cfg(test)]
    Held(std::sync::Arc<std::sync::Mutex<Vec<Task>>>),
}

/// A thread that starts with its first task, and ends in its own time once this is dropped.
#[derive(Default)]
pub struct TaskThread(Option<(Sender<NamedTask>, JoinHandle<()>)>);

impl TaskThread {
    pub fn push(&mut self, name: &str, task: Task) {
        let (tasks, _) = self.0.get_or_insert_with(|| {
            let (tasks, inbox) = channel::<NamedTask>();
            let work = move || {
                while let Ok(oldest) = inbox.recv() {
                    let mut newest = BTreeMap::new();
                    newest.extend(std::iter::once(oldest).chain(inbox.try_iter()));
                    // One that panics has been reported, and must not take the later ones with it.
                    newest.into_values().for_each(|task| drop(catch_unwind(AssertUnwindSafe(task))));
                }
            };
            (tasks, std::thread::spawn(work))
        });
        let _ = tasks.send((name.to_owned(), task));
    }
}

/// Makes writes to storage, which can be slow, on a thread of its own. Dropping it waits for the last.
pub struct WriteQueue {
    background: Background,
    thread: TaskThread,
}

impl WriteQueue {
    pub(super) fn new(background: Background) -> Self {
        Self { background, thread: TaskThread::default() }
    }

    pub fn push(&mut self, name: &str, write: impl FnOnce() + Send + 'static) {
        match self.background {
            Background::Threads => self.thread.push(name, Box::new(write)),
            #[cfg(test)]
            Background::Held(_) => write(),
        }
    }
}

impl Drop for WriteQueue {
    fn drop(&mut self) {
        if let Some((tasks, thread)) = self.thread.0.take() {
            drop(tasks);
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_panics_stops_no_later_one() {
        let (mut queue, (done, heard)) = (WriteQueue::new(Background::Threads), channel());
        queue.push("a", || panic!("on purpose"));
        queue.push("b", move || done.send(()).unwrap());
        drop(queue);
        assert_eq!(heard.try_recv(), Ok(()));
    }
}
