//! Codes, and how a guess is graded.
//!
//! The review grades millions of pairs of codes, so a code is kept as two bit sets, and a grade is two counts
//! of the bits that two codes have in common.

use std::fmt;

/// One of the six colours, from 0. Players see it numbered from 1.
pub type Hue = u8;
pub const HUES: u8 = 6;
const MOST_PLACES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Grade {
    /// How many places have the right colour.
    pub placed: u8,
    /// How many of the other places have a colour that the code has among its own other places.
    pub misplaced: u8,
}

/// A row of up to six colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Code {
    /// Each place has six bits, of which only the one for its colour is set.
    places: u64,
    /// Each colour has six bits, of which as many are set, from the lowest, as the code has places of that colour.
    tallies: u64,
}

impl Code {
    pub fn new(hues: impl IntoIterator<Item = Hue>) -> Self {
        let mut places = 0;
        let mut tallies = 0u64;
        for (place, hue) in hues.into_iter().take(MOST_PLACES).enumerate() {
            places |= 1 << (6 * place + usize::from(hue));
            let count_so_far = (tallies >> (6 * hue)).trailing_ones();
            tallies |= 1 << (6 * u32::from(hue) + count_so_far);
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
        // For each colour, the common bits number the smaller of its two counts. Those that are in place are among them.
        let in_common = (self.tallies & other.tallies).count_ones() as u8;
        Grade { placed, misplaced: in_common - placed }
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
