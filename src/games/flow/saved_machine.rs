//! What is saved of a build level: the machine as the player left it, the one that last won, and their best scores.

use serde::{Deserialize, Serialize};

use crate::games::store::Saved;
use crate::rules::level::Scores;

/// Both machines are texts that [`crate::rules::level::Level::read_work`] reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedMachine {
    pub work: Option<String>,
    /// The level's chip is made of this, so breaking `work` breaks no later level.
    pub won: Option<String>,
    /// How often `won` has changed. Of two versions, the one with the higher count has the later machine.
    pub wins: u32,
    /// The best score in each measure, over all wins.
    pub best: Option<Scores>,
    /// A digest of `won` and of the player's earlier chips, as they were when that machine was last scored with them.
    pub scored_with: Option<String>,
}

impl SavedMachine {
    /// The machine that is on the board when the level opens.
    pub fn latest(&self) -> Option<&str> {
        self.work.as_deref().or(self.won.as_deref())
    }

    pub fn note_a_win(&mut self, work: String, scores: &Scores) {
        if self.won.as_ref() != Some(&work) {
            (self.won, self.wins) = (Some(work), self.wins.saturating_add(1));
        }
        self.note_scores(scores);
    }

    pub fn note_scores(&mut self, scores: &Scores) {
        self.best = Some(self.best.take().unwrap_or_default().best_with(scores));
    }
}

impl Saved for SavedMachine {
    fn is_ahead_of(&self, other: &Self) -> bool {
        (self.wins, self.work.is_some()) > (other.wins, other.work.is_some())
    }

    /// It takes over no machine, since that would put one of its own out of reach.
    fn absorb(&mut self, other: &Self) {
        if let Some(best) = &other.best {
            self.note_scores(best);
        }
    }

    fn keep_what_is_earned(&mut self, other: &Self) {
        self.absorb(other);
        self.won = self.won.take().or_else(|| other.won.clone());
        self.wins = self.wins.max(other.wins);
    }

    fn is_contained_in(&self, other: &Self) -> bool {
        let is_kept = |machine: &Option<String>| machine.is_none() || [&other.work, &other.won].contains(&machine);
        is_kept(&self.work) && is_kept(&self.won)
    }
}
