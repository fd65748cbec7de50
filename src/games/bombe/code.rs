//! Codes, and how a guess is graded.

use std::fmt;

/// One of the six colours, from 0. Players see it numbered from 1.
pub type Hue = u8;
pub const HUES: u8 = 6;
const MOST_PLACES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Grade {
    /// The right colour in the right place.
    pub placed: u8,
    /// Among the rest, a right colour in a wrong place.
    pub misplaced: u8,
}

/// Six bits a place or colour, so that grading is two counts of common bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Code {
    /// For each place, the bit of its colour.
    places: u64,
    /// For each colour, as many low bits as it has places.
    tallies: u64,
}

impl Code {
    pub fn new(hues: impl IntoIterator<Item = Hue>) -> Self {
        let (mut places, mut tallies) = (0, 0u64);
        for (place, hue) in hues.into_iter().take(MOST_PLACES).enumerate() {
            places |= 1 << (6 * place + usize::from(hue));
            tallies |= 1 << (6 * u32::from(hue) + (tallies >> (6 * hue)).trailing_ones());
        }
        Self { places, tallies }
    }

    /// Every code of so many places, from the lowest.
    pub fn all(places: usize) -> impl Iterator<Item = Self> {
        let digit = |number: u32, power: u32| (number / 6u32.pow(power) % 6) as Hue;
        (0..6u32.pow(places as u32)).map(move |n| Self::new((0..places as u32).rev().map(|power| digit(n, power))))
    }

    pub fn hue(self, place: usize) -> Hue {
        (self.places >> (6 * place)).trailing_zeros() as Hue
    }

    pub fn hues(self) -> impl Iterator<Item = Hue> + Clone {
        (0..self.places.count_ones() as usize).map(move |place| self.hue(place))
    }

    #[inline]
    pub fn grade(self, other: Self) -> Grade {
        let placed = (self.places & other.places).count_ones() as u8;
        Grade { placed, misplaced: (self.tallies & other.tallies).count_ones() as u8 - placed }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.hues().try_for_each(|hue| write!(f, "{}", hue + 1))
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in place, {} elsewhere", self.placed, self.misplaced)
    }
}
