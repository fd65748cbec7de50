//! One code that is being broken: the row that the player is filling, the clues so far, and the assist's charges.

use super::{Clue, Code, Grade, HUES, Hue};

const CHARGES: usize = 2;

/// Why the Bombe does not do as asked. It costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("fill every place first")]
    Unfinished,
    #[error("that was guess {0} already")]
    Tried(usize),
    #[error("both charges are spent")]
    NoCharge,
    #[error("that place is locked")]
    Locked,
    #[error("the round is over")]
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The round's number in its run, counted from 1.
    pub number: u32,
    secret: Code,
    clues: Vec<Clue>,
    row: Vec<Option<Hue>>,
}

impl Round {
    /// The same `seed` and `number` give the same code in every release, since saves hold only those.
    pub fn new(seed: u64, number: u32) -> Self {
        let places = 3 + number.min(3) as usize;
        let mut random = rand_pcg::Pcg64::new(u128::from(seed) << 32 | u128::from(number), 0xb0be);
        let secret = Code::new((0..places).map(|_| (rand::Rng::next_u64(&mut random) % u64::from(HUES)) as Hue));
        Self { number, secret, clues: Vec::new(), row: vec![None; places] }
    }

    pub fn places(&self) -> usize {
        self.row.len()
    }

    pub fn guesses_allowed(&self) -> usize {
        match self.number {
            ..=1 => 10,
            2 => 12,
            3..=5 => 14,
            later => 14_u32.saturating_sub(later - 5).max(7) as usize,
        }
    }

    pub fn secret(&self) -> Code {
        self.secret
    }

    /// The clues, in the order in which they were learned.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    pub fn row(&self) -> &[Option<Hue>] {
        &self.row
    }

    pub fn guesses(&self) -> Vec<(Code, Grade)> {
        let graded = |clue: &Clue| if let Clue::Graded(guess, grade) = *clue { Some((guess, grade)) } else { None };
        self.clues.iter().filter_map(graded).collect()
    }

    pub fn guesses_left(&self) -> usize {
        self.guesses_allowed() - self.guesses().len()
    }

    pub fn is_locked(&self, at: usize) -> bool {
        self.clues.iter().any(|clue| matches!(*clue, Clue::Revealed { place, .. } if place == at))
    }

    pub fn charges(&self) -> usize {
        CHARGES - (self.clues.len() - self.guesses().len())
    }

    pub fn is_won(&self) -> bool {
        matches!(self.clues.last(), Some(&Clue::Graded(guess, _)) if guess == self.secret)
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.guesses_left() == 0
    }

    /// The points for the round, which are none unless it is won.
    pub fn score(&self) -> u32 {
        let spare = 15 * self.guesses_left() + 40 * self.charges();
        if self.is_won() { self.number.saturating_mul(100).saturating_add(spare as u32) } else { 0 }
    }

    fn in_play(&self) -> Result<(), Rejection> {
        if self.is_over() { Err(Rejection::Over) } else { Ok(()) }
    }

    pub fn set(&mut self, place: usize, hue: Option<Hue>) -> Result<(), Rejection> {
        self.in_play()?;
        if self.is_locked(place) {
            return Err(Rejection::Locked);
        }
        self.row[place] = hue;
        Ok(())
    }

    /// Copies `code` into the places that are not locked.
    pub fn fill(&mut self, code: Code) {
        for (place, hue) in code.hues().enumerate() {
            self.set(place, Some(hue)).ok();
        }
    }

    fn full_row(&self) -> Option<Code> {
        self.row.iter().copied().collect::<Option<Vec<Hue>>>().map(Code::new)
    }

    pub fn submit(&mut self) -> Result<Grade, Rejection> {
        self.in_play()?;
        let guess = self.full_row().ok_or(Rejection::Unfinished)?;
        if let Some(earlier) = self.guesses().iter().position(|&(tried, _)| tried == guess) {
            return Err(Rejection::Tried(earlier + 1));
        }
        let grade = guess.grade(self.secret);
        self.clues.push(Clue::Graded(guess, grade));
        for place in 0..self.places() {
            if !self.is_locked(place) {
                self.row[place] = None;
            }
        }
        Ok(grade)
    }

    /// Reveals a place that the row has wrong, or else an empty one, or else any that is not locked.
    pub fn assist(&mut self) -> Result<usize, Rejection> {
        let rank = |&place: &usize| match self.row[place] {
            Some(hue) if hue != self.secret.hue(place) => 0,
            None => 1,
            Some(_) => 2,
        };
        let place = (0..self.places()).filter(|&place| !self.is_locked(place)).min_by_key(rank).unwrap_or(0);
        self.reveal(place).map(|()| place)
    }

    pub(super) fn reveal(&mut self, place: usize) -> Result<(), Rejection> {
        if self.charges() == 0 {
            return Err(Rejection::NoCharge);
        }
        let hue = self.secret.hue(place);
        self.set(place, Some(hue))?;
        self.clues.push(Clue::Revealed { place, hue });
        Ok(())
    }

    /// The first guess, from 1, whose grade rules out the finished row, with the grade that the row would imply.
    pub fn contradiction(&self) -> Option<(usize, Grade)> {
        let row = self.full_row()?;
        for (number, (guess, given)) in (1..).zip(self.guesses()) {
            let implied = guess.grade(row);
            if implied != given {
                return Some((number, implied));
            }
        }
        None
    }
}
