//! Attempts at a level are numbered, each has its own random numbers and a budget counted in boards, and the
//! lowest-numbered success is the level. So neither the clock nor the number of threads has any say in it.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rand::seq::IndexedRandom as _;

use crate::platform::{JobContext, run_threads};
use crate::rules::level::Level;
use crate::rules::verify::Random;

pub const WORDS: &str = include_str!("words.txt");
/// Far more than any seed has needed; it only guarantees an end.
const MOST_ATTEMPTS: u64 = 2000;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("no fair level of tier {tier} came of seed {seed}; try another seed")]
pub struct NoLevel {
    tier: u8,
    seed: u64,
}

pub struct Attempts<'a> {
    pub tier: u8,
    pub seed: u64,
    pub context: &'a JobContext,
}

impl Attempts<'_> {
    pub fn random(&self, attempt: u64) -> Random {
        Random::new(u128::from(self.seed) << 64 | u128::from(attempt), self.tier.into())
    }

    pub fn word(&self, letters: &RangeInclusive<usize>) -> &'static str {
        let words: Vec<&str> = WORDS.split_whitespace().filter(|word| letters.contains(&word.len())).collect();
        words.choose(&mut self.random(0)).copied().unwrap_or("LIGHT")
    }

    /// Runs attempts on all threads, and returns the level of the lowest-numbered one that succeeds. `attempt` gets its
    /// number, from 1, and a job that is cancelled once a lower number has succeeded.
    pub fn first_success(
        &self,
        attempt: impl Fn(u64, &mut Random, &JobContext) -> Option<Level> + Sync,
    ) -> Result<Level, NoLevel> {
        let (next, first, running) = (AtomicU64::new(1), AtomicU64::new(MOST_ATTEMPTS), Mutex::new(Vec::new()));
        let try_one = |number: u64| {
            let job = self.context.part();
            let running = || running.lock().unwrap_or_else(PoisonError::into_inner);
            running().push((number, job.progress.clone()));
            let level = attempt(number, &mut self.random(number), &job)?;
            if job.progress.is_cancelled() {
                return None;
            }
            first.fetch_min(number, Relaxed);
            running().iter().filter(|(other, _)| *other > number).for_each(|(_, progress)| progress.cancel());
            Some((number, level))
        };
        let is_wanted = |number: &u64| *number < first.load(Relaxed) && !self.context.progress.is_cancelled();
        let numbers = || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(is_wanted);
        let successes = run_threads(self.context.threads, || numbers().find_map(try_one)).into_iter().flatten();
        match successes.min_by_key(|&(number, _)| number) {
            Some((_, level)) if !self.context.progress.is_cancelled() => Ok(level),
            _ => Err(NoLevel { tier: self.tier, seed: self.seed }),
        }
    }
}
