//! How many steps a running machine owes in each frame, and how many a second it reaches.

use super::budget::Budget;
use super::timeline::TIMELINE_STEPS;

/// The rate that is reached is counted over at least so many seconds, so that it can be read.
const SECONDS_COUNTED: f64 = 0.5;

pub struct Pace {
    pub is_running: bool,
    /// The steps a second that are asked for.
    pub rate: u32,
    /// Whether a frame keeps to so few steps that the timeline has them all.
    pub keeps_every_step: bool,
    /// The part of a step for which the time has passed already.
    steps_owed: f64,
    /// The steps and the seconds of the count that is under way.
    counted: (u64, f64),
    pub rate_reached: Option<f64>,
    pub budget: Budget,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            is_running: false,
            rate: 1,
            keeps_every_step: false,
            steps_owed: 0.0,
            counted: (0, 0.0),
            rate_reached: None,
            budget: Budget::default(),
        }
    }
}

impl Pace {
    pub fn start_afresh(&mut self) {
        (self.steps_owed, self.counted, self.rate_reached) = (0.0, (0, 0.0), None);
    }

    /// The whole steps that are owed after a further `seconds`. They are then owed no longer.
    pub fn take_steps_due(&mut self, seconds: f64) -> u64 {
        self.steps_owed += seconds * f64::from(self.rate);
        let most = if self.keeps_every_step { TIMELINE_STEPS as u64 - 1 } else { u64::MAX };
        let due = most.min(self.steps_owed as u64);
        self.steps_owed = self.steps_owed.fract();
        due
    }

    pub fn count(&mut self, steps: u64, seconds: f64) {
        self.counted = (self.counted.0 + steps, self.counted.1 + seconds);
        if self.counted.1 >= SECONDS_COUNTED {
            let (steps, seconds) = std::mem::take(&mut self.counted);
            self.rate_reached = Some(steps as f64 / seconds);
        }
    }
}
