//! The machine's deductions: which codes still fit the clues, and which guess is best.
//!
//! The best guess is chosen by minimax. A guess divides the codes that fit into groups, one for each grade that it might
//! get. Its *worst case* is the size of the largest group, and the best guess has the smallest worst case.

use std::sync::OnceLock;

use super::{Code, Grade, HUES, Hue};

/// Something that is known about the secret code.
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

    /// The colour that the clue mentions at a place, if it mentions one.
    fn hue_at(self, at: usize) -> Option<Hue> {
        match self {
            Self::Graded(guess, _) => Some(guess.hue(at)),
            Self::Revealed { place, hue } if place == at => Some(hue),
            Self::Revealed { .. } => None,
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

/// The worst case of `guess`, or `None` if that is more than `bound`.
fn worst_case(guess: Code, fitting: &[Code], bound: usize) -> Option<usize> {
    let mut group_sizes = [0; 64];
    let mut worst = 0;
    for codes in fitting.chunks(256) {
        for &code in codes {
            let Grade { placed, misplaced } = guess.grade(code);
            // Both counts are below 8. The remainder only spares the check of the index.
            group_sizes[usize::from(placed * 8 + misplaced) % 64] += 1;
        }
        // Groups only grow, so a guess that has passed the bound can be dropped without grading the other codes.
        worst = group_sizes.into_iter().max().unwrap_or(0);
        if worst > bound {
            return None;
        }
    }
    Some(worst)
}

/// The guesses that are worth trying, from the lowest.
///
/// Two symmetries turn a guess into another that is just as good: swapping two colours that no clue mentions, and
/// swapping two places that have the same colour in every clue. The lowest guess of each such family always passes the
/// tests below, and it is the one that would win a tie.
fn distinct_guesses(places: usize, clues: &[Clue]) -> impl Iterator<Item = Code> {
    let is_mentioned = |hue| clues.iter().any(|clue| (0..places).any(|place| clue.hue_at(place) == Some(hue)));
    let unmentioned: Vec<Hue> = (0..HUES).filter(|&hue| !is_mentioned(hue)).collect();
    let pairs = (0..places).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let alike: Vec<_> = pairs.filter(|&(a, b)| clues.iter().all(|clue| clue.hue_at(a) == clue.hue_at(b))).collect();
    every_code(places).iter().copied().filter(move |&guess| {
        // The machine plays by the player's rules, so it cannot change a place that has been revealed.
        let keeps_locks = clues.iter().all(|clue| matches!(clue, Clue::Graded(..)) || clue.allows(guess));
        // The unmentioned colours must first appear in their own order, and alike places must hold rising colours.
        let first_places = unmentioned.iter().map(|&hue| guess.hues().position(|own| own == hue).unwrap_or(places));
        keeps_locks && first_places.is_sorted() && alike.iter().all(|&(a, b)| guess.hue(a) <= guess.hue(b))
    })
}

/// The guess with the smallest worst case, and that case. Ties go to a code that still fits, then to the lowest.
pub fn best_guess(places: usize, clues: &[Clue]) -> Option<(Code, usize)> {
    let fitting = fitting(places, clues);
    let mut best: Option<(Code, usize)> = None;
    let mut best_fits = false;
    for guess in distinct_guesses(places, clues) {
        let fits = clues.iter().all(|clue| clue.allows(guess));
        // Guesses come from the lowest, so a later one wins a tie only if it fits and the best so far does not.
        let bound = match best {
            None => usize::MAX,
            Some((_, worst)) if fits && !best_fits => worst,
            Some((_, worst)) => worst.saturating_sub(1),
        };
        if let Some(worst) = worst_case(guess, &fitting, bound) {
            best = Some((guess, worst));
            best_fits = fits;
        }
    }
    best
}

/// How one guess fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct GuessQuality {
    pub guess: Code,
    /// How many of the codes that fitted were ruled out by the grade that it got.
    pub ruled_out: usize,
    /// The most codes that any grade of it could have left.
    pub worst_case: usize,
}

/// One line of the review: a guess of the player's, and the machine's in its place.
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
        let quality_of = |guess: Code| {
            let ruled_out = fitting.iter().filter(|&&code| guess.grade(code) != guess.grade(secret)).count();
            Some(GuessQuality { guess, ruled_out, worst_case: worst_case(guess, &fitting, usize::MAX)? })
        };
        let machine = quality_of(best_guess(places, &clues[..index])?.0)?;
        Some(Remark { fitted: fitting.len(), player: quality_of(guess)?, machine })
    };
    clues.iter().enumerate().filter_map(remark).collect()
}
