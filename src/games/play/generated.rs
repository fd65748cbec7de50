//! The generated levels of the endless climb and of the day, made in the background.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::games::store::Saved;
use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::generate::{NoLevel, TIERS, generate, generate_as_before};
use crate::rules::level::Level;

/// Which level to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelRequest {
    pub tier: usize,
    pub seed: u64,
}

impl LevelRequest {
    /// The week climbs from tier 4 on Monday to tier 10 on Sunday.
    pub fn daily(date: Date) -> Self {
        Self { tier: 3 + date.weekday().to_monday_one_offset() as usize, seed: date_number(date).into() }
    }
}

impl Job for LevelRequest {
    /// The answer is None only if the job is cancelled.
    type Answer = Option<Level>;

    fn run(self, context: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        first_from(self.seed, context, |seed| generate(&TIERS[self.tier - 1], seed, context))
    }
}

/// Makes the level that the generator of release 0df7c5a made of a request, for a board that was saved on it.
#[derive(Serialize, Deserialize)]
pub struct FormerRequest(pub LevelRequest);

impl Job for FormerRequest {
    type Answer = Option<Level>;

    fn run(self, context: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        first_from(self.0.seed, context, |seed| generate_as_before(self.0.tier, seed, context))
    }
}

/// The level of `seed`. No seed is known to give none, but one that did would take the level of a later seed.
fn first_from(seed: u64, context: &JobContext, make: impl Fn(u64) -> Result<Level, NoLevel>) -> Option<Level> {
    (seed..).step_by(1 << 20).take_while(|_| !context.progress.is_cancelled()).find_map(|seed| make(seed).ok())
}

/// The level of the climb or the Daily in progress, so that no change to the generator takes it away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptLevel {
    pub request: LevelRequest,
    /// The level as the text of a level file. None until it is made.
    pub text: Option<String>,
}

impl Saved for KeptLevel {
    /// A kept level is the generator's work, so none of the player's is lost when another replaces it.
    fn is_contained_in(&self, _: &Self) -> bool {
        true
    }
}

impl KeptLevel {
    /// The level, if it has been made and answers `request`.
    pub fn level_for(&self, request: LevelRequest) -> Option<Level> {
        if self.request == request { Level::parse(self.text.as_ref()?, "a kept level").ok() } else { None }
    }
}

/// A date as one number: 21 June 2027 is 20270621.
pub fn date_number(date: Date) -> u32 {
    u32::from(date.year().unsigned_abs()) * 10_000 + date.month() as u32 * 100 + date.day() as u32
}

/// An endless run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Climb {
    pub seed: u32,
    pub levels_won: u32,
}

impl Saved for Climb {
    fn is_ahead_of(&self, other: &Self) -> bool {
        self.levels_won > other.levels_won
    }

    fn is_contained_in(&self, other: &Self) -> bool {
        self.levels_won == 0 || (self.seed == other.seed && self.levels_won <= other.levels_won)
    }
}

impl Climb {
    /// The climb rises by one tier with each level won, and after tier 10 goes round tiers 6 to 10.
    pub fn request(self) -> LevelRequest {
        let tier = if self.levels_won < 10 { self.levels_won + 1 } else { 6 + self.levels_won % 5 };
        LevelRequest { tier: tier as usize, seed: u64::from(self.seed) + u64::from(self.levels_won) }
    }

    pub fn next(self) -> Self {
        Self { levels_won: self.levels_won.saturating_add(1), ..self }
    }
}

/// Makes one level at a time in the background, and keeps the last.
pub struct LevelMaker {
    worker: Worker<LevelRequest>,
    requested: Option<LevelRequest>,
    made: Option<Arc<Level>>,
}

impl LevelMaker {
    pub fn new(platform: &Platform) -> Self {
        Self { worker: platform.worker(), requested: None, made: None }
    }

    /// Starts on `request` unless it has already, and returns the level once it is made.
    pub fn level(&mut self, request: LevelRequest) -> Option<Arc<Level>> {
        if self.requested.replace(request) != Some(request) {
            self.made = None;
            self.worker.start(request);
        }
        if let Some(Some(level)) = self.worker.take() {
            self.made = Some(Arc::new(level));
        }
        self.made.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_week_and_the_climb_rise_through_the_tiers() {
        assert_eq!(LevelRequest::daily(jiff::civil::date(2027, 6, 21)), LevelRequest { tier: 4, seed: 20_270_621 });
        assert_eq!(LevelRequest::daily(jiff::civil::date(2027, 6, 27)).tier, 10);
        let tiers: Vec<usize> = (0..16).map(|levels_won| Climb { seed: 1, levels_won }.request().tier).collect();
        assert_eq!(tiers, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 6, 7, 8, 9, 10, 6]);
    }
}
