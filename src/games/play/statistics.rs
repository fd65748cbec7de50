//! The time and the moves that the player has spent on one level.
//!
//! Two windows may play the level at once, and an import may bring a save that has been imported before. One total could
//! then be neither added nor replaced. So each *sitting* has a count of its own, which only grows.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::games::store::Saved;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "[u32; 2]", into = "[u32; 2]")]
pub struct Spent {
    pub seconds: u32,
    pub moves: u32,
}

impl From<[u32; 2]> for Spent {
    fn from([seconds, moves]: [u32; 2]) -> Self {
        Self { seconds, moves }
    }
}

impl From<Spent> for [u32; 2] {
    fn from(spent: Spent) -> Self {
        [spent.seconds, spent.moves]
    }
}

impl std::iter::Sum for Spent {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            seconds: sum.seconds.saturating_add(part.seconds),
            moves: sum.moves.saturating_add(part.moves),
        })
    }
}

impl Spent {
    /// The time as "2:41", or "1:02:41" from an hour on.
    pub fn time(self) -> String {
        let (hours, minutes, seconds) = (self.seconds / 3600, self.seconds / 60 % 60, self.seconds % 60);
        if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
    }
}

/// Of two that windows or devices have each taken for the first, the one that sorts first is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FirstWin {
    /// In seconds since 1970.
    pub at: i64,
    /// The player's own date, as in 2027-06-21.
    pub day: String,
    /// All that had been spent on the level by then.
    pub spent: Spent,
    pub tools: u32,
    pub is_aided: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelStatistics {
    /// The level's title and the line under it, as they were when it was last played.
    pub title: String,
    pub caption: String,
    /// The player's own date.
    pub begun_on: String,
    /// In seconds since 1970.
    pub last_played: i64,
    /// By an id of each sitting.
    pub sittings: BTreeMap<String, Spent>,
    /// There is none for a level that was won before its time was counted.
    pub first_win: Option<FirstWin>,
}

impl LevelStatistics {
    pub fn total(&self) -> Spent {
        self.sittings.values().copied().sum()
    }
}

impl Saved for LevelStatistics {
    const ONLY_GROWS: bool = true;

    fn absorb(&mut self, other: &Self) {
        if other.last_played > self.last_played {
            self.title.clone_from(&other.title);
            self.caption.clone_from(&other.caption);
            self.last_played = other.last_played;
        }
        if other.begun_on < self.begun_on {
            self.begun_on.clone_from(&other.begun_on);
        }
        for (id, &spent) in &other.sittings {
            let own = self.sittings.entry(id.clone()).or_default();
            *own = spent.max(*own);
        }
        self.first_win = self.first_win.iter().chain(&other.first_win).min().cloned();
    }

    fn is_contained_in(&self, other: &Self) -> bool {
        let mut both = other.clone();
        both.absorb(self);
        both == *other
    }
}
