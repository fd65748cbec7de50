//! The five bands in which a difficulty is shown to people.
//!
//! The model's figure did not predict how long players took on another game's puzzles (see `docs/solver.md`), so a
//! figure such as "15.2" would claim a precision that it does not have.

use std::fmt;

/// A coarse difficulty. Each band spans two of the generator's ten tiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Band {
    VeryEasy,
    Easy,
    Medium,
    Hard,
    VeryHard,
}

impl Band {
    /// The band of a [`super::Rating::difficulty`].
    pub fn of(difficulty: f64) -> Self {
        match difficulty {
            ..5.0 => Self::VeryEasy,
            ..9.0 => Self::Easy,
            ..13.0 => Self::Medium,
            ..17.5 => Self::Hard,
            _ => Self::VeryHard,
        }
    }
}

/// The band's name in lower case, to follow "probably".
impl fmt::Display for Band {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::VeryEasy => "very easy",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::VeryHard => "very hard",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Band;

    #[test]
    fn each_band_begins_where_the_docs_say() {
        let names = |figures: [f64; 5]| figures.map(|figure| Band::of(figure).to_string());
        let expected = ["very easy", "easy", "medium", "hard", "very hard"];
        assert_eq!(names([0.0, 5.0, 9.0, 13.0, 17.5]), expected);
        assert_eq!(names([4.9, 8.9, 12.9, 17.4, 60.0]), expected);
    }
}
