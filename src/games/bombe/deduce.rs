//! The machine: which codes still fit, and which guess leaves the fewest at worst.

use std::sync::OnceLock;

use super::{Code, Grade, HUES, Hue};

/// Something known of the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Clue {
    Graded(Code, Grade),
    Revealed { place: usize, hue: Hue },
}

impl Clue {
    #[inline]
    fn allows(self, code: Code) -> bool {
        match self {
            Self::Graded(guess, grade) => guess.grade(code) == grade,
            Self::Revealed { place, hue } => code.hue(place) == hue,
        }
    }

    fn hue_at(self, at: usize) -> Option<Hue> {
        match self {
            Self::Graded(guess, _) => Some(guess.hue(at)),
            Self::Revealed { place, hue } => (place == at).then_some(hue),
        }
    }
}

fn every_code(places: usize) -> &'static [Code] {
    static TABLES: [OnceLock<Vec<Code>>; 7] = [const { OnceLock::new() }; 7];
    TABLES[places].get_or_init(|| Code::all(places).collect())
}

/// The codes that agree with every clue, from the lowest.
pub fn fitting(places: usize, clues: &[Clue]) -> Vec<Code> {
    every_code(places).iter().copied().filter(|&code| clues.iter().all(|clue| clue.allows(code))).collect()
}

/// The most of `fitting` that one grade of `guess` leaves, unless that is more than `bound`.
fn worst_case(guess: Code, fitting: &[Code], bound: usize) -> Option<usize> {
    let (mut left, mut worst) = ([0; 64], 0);
    for codes in fitting.chunks(256) {
        for &code in codes {
            let Grade { placed, misplaced } = guess.grade(code);
            left[usize::from(placed * 8 + misplaced) % 64] += 1;
        }
        worst = left.into_iter().max().filter(|&worst| worst <= bound)?;
    }
    Some(worst)
}

/// The guesses worth trying. Swapping colours that no clue names, or places that all clues treat alike, turns a
/// guess into one just as good, so only the lowest of each such family is needed.
fn distinct_guesses(places: usize, clues: &[Clue]) -> impl Iterator<Item = Code> {
    let is_named = |hue| clues.iter().any(|clue| (0..places).any(|place| clue.hue_at(place) == Some(hue)));
    let unnamed: Vec<Hue> = (0..HUES).filter(|&hue| !is_named(hue)).collect();
    let pairs = (0..places).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let alike: Vec<_> = pairs.filter(|&(a, b)| clues.iter().all(|clue| clue.hue_at(a) == clue.hue_at(b))).collect();
    every_code(places).iter().copied().filter(move |&guess| {
        let first_places = unnamed.iter().map(|&hue| guess.hues().position(|own| own == hue).unwrap_or(places));
        let keeps_locks = clues.iter().all(|clue| matches!(clue, Clue::Graded(..)) || clue.allows(guess));
        keeps_locks && first_places.is_sorted() && alike.iter().all(|&(a, b)| guess.hue(a) <= guess.hue(b))
    })
}

/// The guess with the least worst case, and that case. Ties go to a code that still fits, then to the lowest.
pub fn best_guess(places: usize, clues: &[Clue]) -> Option<(Code, usize)> {
    let fitting = fitting(places, clues);
    let mut best: Option<(usize, bool, Code)> = None;
    for guess in distinct_guesses(places, clues) {
        let cannot_win = !clues.iter().all(|clue| clue.allows(guess));
        let bound = best.map_or(usize::MAX, |(worst, best_cannot_win, _)| {
            worst.saturating_sub(usize::from(cannot_win || !best_cannot_win))
        });
        best = worst_case(guess, &fitting, bound).map(|worst| (worst, cannot_win, guess)).or(best);
    }
    best.map(|(worst, _, guess)| (guess, worst))
}

/// How one guess fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct GuessQuality {
    pub guess: Code,
    pub ruled_out: usize,
    /// The most codes that it could have left.
    pub worst_case: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Remark {
    /// How many codes fitted before the guess.
    pub fitted: usize,
    pub player: GuessQuality,
    pub machine: GuessQuality,
}

/// Each guess among `clues`, beside the one that the machine would have made in its place.
pub fn review(secret: Code, clues: &[Clue]) -> Vec<Remark> {
    let places = secret.hues().count();
    let remark = |(index, &clue): (usize, &Clue)| {
        let Clue::Graded(guess, _) = clue else { return None };
        let fitting = fitting(places, &clues[..index]);
        let showing = |guess: Code| {
            let ruled_out = fitting.iter().filter(|&&code| guess.grade(code) != guess.grade(secret)).count();
            Some(GuessQuality { guess, ruled_out, worst_case: worst_case(guess, &fitting, usize::MAX)? })
        };
        let machine = showing(best_guess(places, &clues[..index])?.0)?;
        Some(Remark { fitted: fitting.len(), player: showing(guess)?, machine })
    };
    clues.iter().enumerate().filter_map(remark).collect()
}
