//! Racing the sun: the daylight that is left, and the score.

use crate::rules::board::{Snap, tools_used};
use crate::rules::level::Level;

/// The hour of the sky at the start of a race.
const DAWN: f32 = 5.6;
/// The hour of the sky when the daylight runs out.
const DUSK: f32 = 20.4;

#[derive(Clone, Copy, Debug)]
pub struct Race {
    pub seconds_allowed: f32,
    seconds_spent: f32,
}

impl Race {
    /// What using any hint takes off the score.
    pub const HINT_PENALTY: u32 = 60;

    /// The day is longer for more tools, finer angles and more cases.
    pub fn on(level: &Level) -> Self {
        let in_the_briefcase = || level.board.tools.iter().map(|(_, count)| count).sum();
        let tools = level.solution.as_ref().map_or_else(in_the_briefcase, tools_used) as f32;
        let aiming = if level.board.snap == Snap::Fine { 1.25 } else { 1.0 };
        let reading = 10.0 * (level.board.cases.len() - 1) as f32;
        Self { seconds_allowed: 20.0 + (10.0 + 6.0 * tools) * tools * aiming + reading, seconds_spent: 0.0 }
    }

    pub fn spend(&mut self, seconds: f32) {
        self.seconds_spent = (self.seconds_spent + seconds).min(self.seconds_allowed);
    }

    /// The share of the day that is left, from 1 at dawn to 0 at dusk.
    pub fn share_left(self) -> f32 {
        1.0 - self.seconds_spent / self.seconds_allowed
    }

    /// The daylight that is left, from 100 to 0. It reaches 0 only at dusk.
    pub fn daylight(self) -> u32 {
        (100.0 * self.share_left()).ceil() as u32
    }

    pub fn hour(self) -> f32 {
        DUSK + (DAWN - DUSK) * self.share_left()
    }

    pub fn score(self, used_a_hint: bool) -> u32 {
        200 + 3 * self.daylight() - if used_a_hint { Self::HINT_PENALTY } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_mirror_has_36_seconds_and_the_score_follows_the_daylight() {
        let mut race = Race::on(&crate::rules::level::samples()[0]);
        assert_eq!((race.daylight(), race.score(false), race.score(true)), (100, 500, 440));
        race.spend(9.0);
        assert_eq!((race.daylight(), race.score(false)), (75, 425));
        race.spend(26.9);
        assert_eq!(race.daylight(), 1);
        race.spend(60.0);
        assert_eq!((race.daylight(), race.hour()), (0, DUSK));
    }
}
