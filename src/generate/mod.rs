//! Makes levels that are proven fair, from a tier and a seed.
//!
//! An attempt drafts a machine, then hardens the board against the solver. Attempts are numbered, each has its own
//! random numbers and a budget counted in boards, and the lowest-numbered success is the level. So neither the
//! clock nor the number of threads has any say in it.

mod draft;
mod dress;
mod harden;
mod machines;
mod route;
#[cfg(test)]
mod tests;
mod tiers;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rand::seq::IndexedRandom as _;

use crate::level::Level;
use crate::platform::{JobContext, run_threads};
use crate::verify::Random;
pub use tiers::{TIERS, Tier};

const WORDS: &str = include_str!("words.txt");
/// Far more than any seed has needed; it only guarantees an end.
const MOST_ATTEMPTS: u64 = 2000;
const DRAFTS_AN_ATTEMPT: usize = 4000;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("no fair level of tier {tier} came of seed {seed}; try another seed")]
pub struct NoLevel {
    tier: u8,
    seed: u64,
}

/// Once it is cancelled, what it gives means nothing.
pub fn generate(tier: &Tier, seed: u64, context: &JobContext) -> Result<Level, NoLevel> {
    let random_for = |attempt: u64| Random::new(u128::from(seed) << 64 | u128::from(attempt), tier.number.into());
    let words: Vec<&str> = WORDS.split_whitespace().filter(|word| tier.letters.contains(&word.len())).collect();
    let word = words.choose(&mut random_for(0)).copied().unwrap_or("LIGHT");

    let (next, first_success) = (AtomicU64::new(1), AtomicU64::new(MOST_ATTEMPTS));
    let is_wanted = |number: u64| number < first_success.load(Relaxed) && !context.progress.is_cancelled();
    let attempt = |number: u64| {
        let mut random = random_for(number);
        let level = (0..DRAFTS_AN_ATTEMPT).find_map(|_| dress::level(tier, word, seed, &mut random))?;
        let level = harden::harden(level, &mut random, || is_wanted(number))?;
        first_success.fetch_min(number, Relaxed);
        Some((number, level))
    };
    let numbers = || std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| is_wanted(number));
    let successes = run_threads(context.threads, || numbers().find_map(attempt));
    successes
        .into_iter()
        .flatten()
        .min_by_key(|&(number, _)| number)
        .map(|(_, level)| level)
        .ok_or(NoLevel { tier: tier.number, seed })
}
