//! Colour as three bits.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign};

/// A set of red, green and blue. The empty set is darkness.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Color(u8);

impl Color {
    pub const DARK: Self = Self(0);
    pub const RED: Self = Self(1);
    pub const GREEN: Self = Self(2);
    pub const YELLOW: Self = Self(3);
    pub const BLUE: Self = Self(4);
    pub const MAGENTA: Self = Self(5);
    pub const CYAN: Self = Self(6);
    pub const WHITE: Self = Self(7);
    pub const ALL: [Self; 7] =
        [Self::RED, Self::GREEN, Self::BLUE, Self::YELLOW, Self::CYAN, Self::MAGENTA, Self::WHITE];

    /// The colour in the low three bits.
    pub const fn from_bits(bits: u32) -> Self {
        Self((bits & 7) as u8)
    }

    pub const fn bits(self) -> u32 {
        self.0 as u32
    }

    pub const fn is_dark(self) -> bool {
        self.0 == 0
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn name(self) -> &'static str {
        ["dark", "red", "green", "yellow", "blue", "magenta", "cyan", "white"][self.0 as usize]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|color| color.name().eq_ignore_ascii_case(name))
    }
}

impl BitOr for Color {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Color {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Color {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The colours of separate rays, unmixed: bit `c` stands for a ray of colour `c`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct ColorSet(pub u8);

impl ColorSet {
    pub const fn only(color: Color) -> Self {
        Self(1 << color.0)
    }

    pub fn insert(&mut self, color: Color) {
        self.0 |= 1 << color.0;
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Color> {
        Color::ALL.into_iter().filter(move |color| self.0 >> color.0 & 1 == 1)
    }

    /// What the rays would make if they were mixed.
    pub fn mixed(self) -> Color {
        self.iter().fold(Color::DARK, BitOr::bitor)
    }
}
