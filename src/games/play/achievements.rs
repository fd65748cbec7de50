//! What the player has achieved. All of it only ever grows, so two records merge without loss.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Lesson;
use crate::games::store::Saved;
use crate::rules::level::ChapterLevel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Star {
    Won,
    Fewest,
    NoHint,
}

impl Star {
    pub const ALL: [Self; 3] = [Self::Won, Self::Fewest, Self::NoHint];

    /// The stars of one win.
    pub fn earned(has_the_fewest: bool, is_aided: bool) -> BTreeSet<Self> {
        let mut stars = BTreeSet::from([Self::Won]);
        if has_the_fewest {
            stars.insert(Self::Fewest);
        }
        if !is_aided {
            stars.insert(Self::NoHint);
        }
        stars
    }
}

/// What the player is shown for a win.
pub struct Reward {
    pub stars: BTreeSet<Star>,
    /// A sentence or two on the score or the count of tools, and on a star that was missed.
    pub remark: String,
    /// The name of the button that leads on.
    pub onward: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    /// The controls that the player has used.
    pub lessons: BTreeSet<Lesson>,
    /// The lessons whose prompts have been on show for long enough to be read.
    pub prompts_read: BTreeSet<Lesson>,
    /// The stars of each level, by its id.
    pub stars: BTreeMap<String, BTreeSet<Star>>,
    /// The best score in a race on each level, by its id.
    pub race_scores: BTreeMap<String, u32>,
    /// The ids of the puzzles that have been played at each place. A place is a file, alone or in a pack.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub puzzles: BTreeMap<String, BTreeSet<String>>,
    /// The most levels won in one endless climb.
    pub best_climb: u32,
    pub best_bombe_score: u32,
}

impl Saved for Achievements {
    const ONLY_GROWS: bool = true;

    fn absorb(&mut self, other: &Self) {
        self.merge(other.clone());
    }

    fn is_contained_in(&self, other: &Self) -> bool {
        let mut both = other.clone();
        both.absorb(self);
        both == *other
    }
}

impl Achievements {
    pub fn star_count(&self) -> usize {
        self.stars.values().map(BTreeSet::len).sum()
    }

    pub fn stars_of(&self, level: &str) -> BTreeSet<Star> {
        self.stars.get(level).cloned().unwrap_or_default()
    }

    pub fn has_won(&self, level: &str) -> bool {
        self.stars_of(level).contains(&Star::Won)
    }

    /// Whether `puzzle` has replaced one that was played at `place`. It has not if it has itself been played somewhere, or
    /// if the old one has only moved to another of the levels `beside` it.
    pub fn is_changed(&self, place: &str, puzzle: &str, beside: &[ChapterLevel]) -> bool {
        let is_gone = |played: &String| beside.iter().all(|entry| entry.id != *played);
        self.puzzles.get(place).is_some_and(|played| played.iter().any(is_gone))
            && !self.puzzles.values().any(|played| played.contains(puzzle))
    }

    pub fn merge(&mut self, other: Self) {
        let Self { lessons, prompts_read, stars, race_scores, puzzles, best_climb, best_bombe_score } = other;
        self.lessons.extend(lessons);
        self.prompts_read.extend(prompts_read);
        for (level, stars) in stars {
            self.stars.entry(level).or_default().extend(stars);
        }
        for (place, ids) in puzzles {
            self.puzzles.entry(place).or_default().extend(ids);
        }
        for (level, score) in race_scores {
            let best = self.race_scores.entry(level).or_default();
            *best = score.max(*best);
        }
        self.best_climb = self.best_climb.max(best_climb);
        self.best_bombe_score = self.best_bombe_score.max(best_bombe_score);
    }
}
