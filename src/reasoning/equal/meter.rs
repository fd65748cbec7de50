//! Tells how far a comparison has come.

use std::cell::Cell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::Progress;

/// The steps of a comparison's [`Progress`] count up to this.
pub const PROGRESS_STEPS: u64 = 1000;

/// Turns the work that any thread has done into a share of the whole.
pub struct Meter<'a> {
    progress: &'a Progress,
    whole: u64,
    done: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn new(progress: &'a Progress, whole: u64) -> Self {
        Self { progress, whole: whole.max(1), done: AtomicU64::new(0) }
    }

    pub fn add(&self, work: u64) {
        let share = |done: u64| done.min(self.whole) * PROGRESS_STEPS / self.whole;
        let before = self.done.fetch_add(work, Relaxed);
        let steps = share(before + work) - share(before);
        if steps > 0 {
            self.progress.add_steps(steps);
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }

    pub const fn tally(&self) -> Tally<'_> {
        Tally { meter: self, untold: Cell::new(0) }
    }
}

/// Gathers one thread's small pieces of work, since threads that all told the meter of each would hold one another up.
pub struct Tally<'a> {
    meter: &'a Meter<'a>,
    untold: Cell<u64>,
}

impl Tally<'_> {
    pub fn add(&self, work: u64) {
        self.untold.set(self.untold.get() + work);
        if self.untold.get() * PROGRESS_STEPS >= self.meter.whole {
            self.meter.add(self.untold.take());
        }
    }
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        self.meter.add(self.untold.get());
    }
}
