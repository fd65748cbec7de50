//! What the player has achieved. All of it only ever grows, so two records merge without loss.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Lesson;
use crate::board::{Board, tools_used};
use crate::level::Level;
use crate::store::Saved;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Star {
    Won,
    Fewest,
    NoHint,
}

impl Star {
    pub const ALL: [Self; 3] = [Self::Won, Self::Fewest, Self::NoHint];

    /// The stars for winning `level` as `board` does. On a fair level, the stored solution has the fewest tools.
    pub fn earned(level: &Level, board: &Board, hints: usize) -> BTreeSet<Self> {
        let is_least = level.solution.as_ref().is_none_or(|stored| tools_used(&board.placed) <= tools_used(stored));
        Self::ALL.into_iter().zip([true, is_least, hints == 0]).filter_map(|(star, has)| has.then_some(star)).collect()
    }
}

pub struct Reward {
    pub stars: BTreeSet<Star>,
    /// A sentence on the score, or on a star that was missed.
    pub remark: String,
    /// The name of the button that leads on.
    pub onward: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    /// What the player has done, and the prompts that they have had time to read.
    pub lessons: BTreeSet<Lesson>,
    pub prompts_read: BTreeSet<Lesson>,
    /// By level.
    pub stars: BTreeMap<String, BTreeSet<Star>>,
    /// By level, for a race against the sun.
    pub race_scores: BTreeMap<String, u32>,
    /// The most levels won in one endless climb.
    pub best_climb: u32,
    pub best_bombe_score: u32,
}

impl Saved for Achievements {
    fn absorb(&mut self, on_disk: Self) {
        self.merge(on_disk);
    }
}

impl Achievements {
    pub fn stars_of(&self, level: &str) -> BTreeSet<Star> {
        self.stars.get(level).cloned().unwrap_or_default()
    }

    pub fn has_won(&self, level: &str) -> bool {
        self.stars_of(level).contains(&Star::Won)
    }

    pub fn merge(&mut self, other: Self) {
        let Self { lessons, prompts_read, stars, race_scores, best_climb, best_bombe_score } = other;
        self.lessons.extend(lessons);
        self.prompts_read.extend(prompts_read);
        for (level, stars) in stars {
            self.stars.entry(level).or_default().extend(stars);
        }
        for (level, score) in race_scores {
            let best = self.race_scores.entry(level).or_default();
            *best = score.max(*best);
        }
        self.best_climb = self.best_climb.max(best_climb);
        self.best_bombe_score = self.best_bombe_score.max(best_bombe_score);
    }
}
