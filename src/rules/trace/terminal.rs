//! The named suns and targets of a board, through which numbers enter and leave it.

use crate::rules::optics::Color;

/// A named sun or a named target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Terminal {
    /// Its index among the elements of its board.
    pub element: u32,
    /// Inside a chip, this is the number of its pin. On the outermost board it is the index of the machine's input or
    /// output that it carries a part of.
    pub signal: u32,
    /// The position of its lowest bit in that input or output.
    pub place: u8,
    /// This is 1, or 3 if it carries its bits as a colour.
    pub bits: u8,
}

impl Terminal {
    pub const fn carries_color(self) -> bool {
        self.bits == 3
    }

    /// The bits of its number that it carries.
    pub const fn mask(self) -> u64 {
        ((1 << self.bits) - 1) << self.place
    }

    /// What this sun, whose own colour is `own`, emits when its input is `number`.
    pub const fn sun_color(self, own: Color, number: u64) -> Color {
        let bits = (number & self.mask()) >> self.place;
        if self.carries_color() {
            Color::from_bits(bits as u32)
        } else if bits == 1 {
            own
        } else {
            Color::DARK
        }
    }

    /// What this target adds to its output when the rays that end on it mix to `mix`.
    pub const fn number_of(self, mix: Color) -> u64 {
        let bits = if self.carries_color() { mix.bits() as u64 } else { !mix.is_dark() as u64 };
        bits << self.place
    }
}
