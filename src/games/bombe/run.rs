//! Rounds one after another until night falls, and the form in which that is saved.

use serde::{Deserialize, Serialize};

use super::{Clue, HUES, Hue, Round};
use crate::games::store::Saved;

/// The daily code is one round of this shape: five places and twelve guesses.
const DAILY_ROUND: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "SavedRun", try_from = "SavedRun")]
pub struct BombeRun {
    pub seed: u64,
    pub is_daily: bool,
    /// The score of the rounds before this one.
    banked: u32,
    round: Round,
}

impl Saved for BombeRun {
    /// Of two different runs, one that can still be played is ahead of one that is over.
    fn is_ahead_of(&self, other: &Self) -> bool {
        if self.seed != other.seed && self.is_over() != other.is_over() {
            return other.is_over();
        }
        let stage = |run: &Self| (run.round.number, run.round.clues().len());
        stage(self) > stage(other)
    }

    /// A run is contained in `other` if it has not been begun, or if `other` is the same run played on from it.
    fn is_contained_in(&self, other: &Self) -> bool {
        let (round, later) = (&self.round, &other.round);
        let is_begun = self.banked > 0 || !round.clues().is_empty();
        let is_played_on = if round.number == later.number {
            later.clues().starts_with(round.clues())
        } else {
            round.number < later.number
        };
        !is_begun || (self.seed == other.seed && is_played_on && self.score() <= other.score())
    }
}

impl BombeRun {
    pub fn new(seed: u64) -> Self {
        Self { seed, is_daily: false, banked: 0, round: Round::new(seed, 1) }
    }

    /// `date` is a number such as 20270621.
    pub fn daily(date: u32) -> Self {
        Self { seed: date.into(), is_daily: true, banked: 0, round: Round::new(date.into(), DAILY_ROUND) }
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn round_mut(&mut self) -> &mut Round {
        &mut self.round
    }

    pub fn score(&self) -> u32 {
        self.banked.saturating_add(self.round.score())
    }

    pub fn is_over(&self) -> bool {
        self.round.is_over() && (self.is_daily || !self.round.is_won())
    }

    /// Does nothing unless a round has just been won.
    pub fn next_round(&mut self) {
        if self.round.is_won() && !self.is_daily {
            self.banked = self.score();
            self.round = Round::new(self.seed, self.round.number.saturating_add(1));
        }
    }

    /// The daily result, with the grades and no colours.
    pub fn result(&self) -> String {
        let round = &self.round;
        let date = self.seed;
        let taken = if round.is_won() { round.guesses().len().to_string() } else { "X".into() };
        let (year, month, day) = (date / 10_000, date / 100 % 100, date % 100);
        let heading = format!("Solstice Bombe {year}-{month:02}-{day:02}: {taken}/{}", round.guesses_allowed());
        let line = |clue: &Clue| match *clue {
            Clue::Revealed { .. } => "\nassist".to_owned(),
            Clue::Graded(_, grade) => {
                let [placed, misplaced] = [grade.placed, grade.misplaced].map(usize::from);
                format!(
                    "\n{}{}{}",
                    "◆".repeat(placed),
                    "○".repeat(misplaced),
                    "·".repeat(round.places() - placed - misplaced)
                )
            }
        };
        heading + &round.clues().iter().map(line).collect::<String>()
    }
}

#[derive(Serialize, Deserialize)]
struct SavedRun {
    /// The seed is written as a string of digits, since TOML's integers stop at 63 bits.
    seed: String,
    is_daily: bool,
    round: u32,
    banked: u32,
    guesses: Vec<String>,
    /// Each revealed place, from 0, with how many guesses had been made by then.
    locks: Vec<[usize; 2]>,
    /// The row that is being filled, with a digit for each place, or "." for an empty one.
    row: String,
}

impl From<BombeRun> for SavedRun {
    fn from(BombeRun { seed, is_daily, banked, round }: BombeRun) -> Self {
        let mut guesses = Vec::new();
        let mut locks = Vec::new();
        for clue in round.clues() {
            match *clue {
                Clue::Graded(guess, _) => guesses.push(guess.to_string()),
                Clue::Revealed { place, .. } => locks.push([place, guesses.len()]),
            }
        }
        let row = round.row().iter().map(|hue| hue.map_or('.', |hue| char::from(b'1' + hue))).collect();
        Self { seed: seed.to_string(), is_daily, round: round.number, banked, guesses, locks, row }
    }
}

impl TryFrom<SavedRun> for BombeRun {
    type Error = &'static str;

    fn try_from(saved: SavedRun) -> Result<Self, Self::Error> {
        replay(&saved).ok_or("it is no run that could have been played")
    }
}

/// Plays the saved guesses and assists again, so that only a run that could have been played is accepted.
fn replay(saved: &SavedRun) -> Option<BombeRun> {
    if saved.round == 0 {
        return None;
    }
    let seed = saved.seed.parse().ok()?;
    let mut round = Round::new(seed, saved.round);
    for (made, row) in saved.guesses.iter().chain([&saved.row]).enumerate() {
        for &[place, _] in saved.locks.iter().filter(|&&[_, when]| when == made) {
            if place >= round.places() {
                return None;
            }
            round.reveal(place).ok()?;
        }
        if row.len() != round.places() {
            return None;
        }
        for (place, digit) in row.bytes().enumerate() {
            // A locked place keeps its colour, and a finished round takes no more.
            round.set(place, digit.checked_sub(b'1').filter(|&hue: &Hue| hue < HUES)).ok();
        }
        if made < saved.guesses.len() {
            round.submit().ok()?;
        }
    }
    Some(BombeRun { seed, is_daily: saved.is_daily, banked: saved.banked, round })
}
