//! The ten tiers. Each is a band of rated difficulty.

use std::ops::{Range, RangeInclusive};

pub struct Tier {
    pub number: u8,
    pub difficulty: Range<f64>,
    /// How many tools the solution may have.
    pub tools: RangeInclusive<usize>,
    /// How many themes a level mixes.
    pub themes: RangeInclusive<usize>,
    pub letters: RangeInclusive<usize>,
    /// The least width. A board may be two cells wider.
    pub width: u16,
}

#[rustfmt::skip]
pub const TIERS: [Tier; 10] = [
    Tier { number: 1, difficulty: 0.0..3.0, tools: 2..=2, themes: 0..=1, letters: 3..=5, width: 7 },
    Tier { number: 2, difficulty: 3.0..5.0, tools: 2..=3, themes: 0..=1, letters: 4..=6, width: 8 },
    Tier { number: 3, difficulty: 5.0..7.0, tools: 3..=3, themes: 1..=1, letters: 4..=6, width: 8 },
    Tier { number: 4, difficulty: 7.0..9.0, tools: 3..=4, themes: 1..=2, letters: 4..=6, width: 9 },
    Tier { number: 5, difficulty: 9.0..11.0, tools: 3..=4, themes: 1..=2, letters: 4..=7, width: 9 },
    Tier { number: 6, difficulty: 11.0..13.0, tools: 4..=4, themes: 1..=2, letters: 4..=7, width: 9 },
    Tier { number: 7, difficulty: 13.0..15.0, tools: 4..=5, themes: 2..=2, letters: 4..=7, width: 10 },
    Tier { number: 8, difficulty: 15.0..17.5, tools: 4..=5, themes: 2..=3, letters: 4..=7, width: 10 },
    Tier { number: 9, difficulty: 17.5..20.0, tools: 5..=5, themes: 2..=3, letters: 5..=7, width: 10 },
    Tier { number: 10, difficulty: 20.0..40.0, tools: 5..=6, themes: 2..=3, letters: 5..=7, width: 11 },
];

impl Tier {
    pub fn description(&self) -> String {
        let (Range { start, end }, most) = (&self.difficulty, self.tools.end());
        format!("Rated from {start} to {end}, with up to {most} tools.")
    }
}
