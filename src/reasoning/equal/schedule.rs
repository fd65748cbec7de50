//! How many seeded runs there are, and how long, and how the cores share them.
//!
//! Short runs try many habits of the inputs. A few long ones let a counter carry into its high bits. The schedule
//! depends on the machines' size and never on a clock, so two machines get the same verdict on any computer.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::meter::Meter;
use super::miter::Miter;
use crate::platform::{JobContext, run_threads};
use crate::reasoning::wide::LANES;

/// A counter of ten bits goes all the way round in a short run, and one of twenty bits in the longest.
const SHORT_RUN: u64 = 1100;
const LONGEST_RUN: u64 = 1_100_000;
/// Choosing the number of one input for one step of one run takes about so many nanoseconds.
const WORK_OF_A_NUMBER: u64 = 10;

/// Runs that are stepped together. A run's number is the seed of its inputs.
pub struct Batch {
    pub runs: Range<usize>,
    pub steps: usize,
    /// About how many nanoseconds a step of all its runs takes.
    work_in_a_step: u64,
}

pub enum Ending {
    /// `steps` counts those of all the runs in which both machines settled.
    Agreed {
        steps: u64,
    },
    /// The first run to show a fault, and in which step, from 0.
    Parted {
        run: usize,
        step: usize,
    },
    Stopped,
}

#[derive(Default)]
pub struct Schedule(Vec<Batch>);

impl Schedule {
    /// For a miter, which steps up to [`LANES`] runs at once. It has at least one input. All work is in nanoseconds.
    pub fn in_lanes(allowed: u64, miter: &Miter, input_count: usize) -> Self {
        let mut schedule = Self::default();
        let work_of_a_run = WORK_OF_A_NUMBER * input_count as u64;
        let work_of = |runs: u64| miter.program.work(runs as usize) + runs * work_of_a_run;
        let share = if miter.has_memory { allowed / 2 } else { allowed };
        let runs = (share / SHORT_RUN / work_of_a_run).clamp(256, LANES as u64);
        for _ in 0..(share / SHORT_RUN / work_of(runs)).max(1) {
            schedule.add(runs, SHORT_RUN, work_of(runs));
        }
        if miter.has_memory {
            schedule.add_long(1, 64, share, work_of(64));
        }
        schedule
    }

    /// For machines that step one run at a time.
    pub fn one_by_one(allowed: u64, work_in_a_step: u64, input_count: usize) -> Self {
        let mut schedule = Self::default();
        let work = work_in_a_step + WORK_OF_A_NUMBER * input_count as u64;
        // Without inputs, all runs are the same.
        if input_count == 0 {
            schedule.add(1, (allowed / work).clamp(SHORT_RUN, LONGEST_RUN), work);
            return schedule;
        }
        for _ in 0..(allowed / 2 / SHORT_RUN / work).clamp(16, LANES as u64) {
            schedule.add(1, SHORT_RUN, work);
        }
        schedule.add_long(16, 1, allowed / 2, work);
        schedule
    }

    /// Adds batches of runs that are as long as `allowed` pays for, unless those would be hardly longer than the rest.
    fn add_long(&mut self, batches: u64, runs: u64, allowed: u64, work_in_a_step: u64) {
        let steps = LONGEST_RUN.min(allowed / batches / work_in_a_step);
        if steps > 2 * SHORT_RUN {
            for _ in 0..batches {
                self.add(runs, steps, work_in_a_step);
            }
        }
    }

    fn add(&mut self, runs: u64, steps: u64, work_in_a_step: u64) {
        let first = self.0.last().map_or(0, |batch| batch.runs.end);
        self.0.push(Batch { runs: first..first + runs as usize, steps: steps as usize, work_in_a_step });
    }

    pub fn work(&self) -> u64 {
        self.0.iter().map(|batch| batch.steps as u64 * batch.work_in_a_step).sum()
    }

    /// Runs the batches on all of the context's threads, and gives the ending of the first that parts, or else of all.
    ///
    /// Each thread calls `runner` once, for what runs a batch. That must ask before each step whether it goes on.
    pub fn run<R>(&self, context: &JobContext, runner: impl Fn() -> R + Sync) -> Ending
    where
        R: FnMut(&Batch, &dyn Fn() -> bool) -> Ending,
    {
        let meter = Meter::new(&context.progress, self.work());
        let (next, first_parted) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let endings = run_threads(context.threads.min(self.0.len()), || {
            let mut run_batch = runner();
            let mut endings = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let is_needed = || index < first_parted.load(Relaxed) && !meter.is_cancelled();
                let Some(batch) = self.0.get(index).filter(|_| is_needed()) else { return endings };
                let tally = meter.tally();
                let ending = run_batch(batch, &|| {
                    tally.add(batch.work_in_a_step);
                    is_needed()
                });
                if matches!(ending, Ending::Parted { .. }) {
                    first_parted.fetch_min(index, Relaxed);
                }
                endings.push((index, ending));
            }
        });
        if meter.is_cancelled() {
            return Ending::Stopped;
        }
        let mut endings: Vec<(usize, Ending)> = endings.into_iter().flatten().collect();
        endings.sort_by_key(|&(index, _)| index);
        let mut all_steps = 0;
        for (_, ending) in endings {
            let Ending::Agreed { steps } = ending else { return ending };
            all_steps += steps;
        }
        Ending::Agreed { steps: all_steps }
    }
}
