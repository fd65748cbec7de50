//! What stands in one cell of a layout, and the light that it gets and gives.

use crate::rules::board::Cell;
use crate::rules::optics::{Color, ColorSet, Optic};

/// A piece as the tracers read it, or one cell of a chip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Element {
    pub at: Cell,
    pub optic: Optic,
    /// The index of a portal's partner. Any other element has its own index here.
    pub partner: u32,
    /// Bit `n` is set when case `n` has this sun off, or needs this target dark.
    pub named_by: u64,
}

impl Element {
    pub const fn is_named_by(&self, case: usize) -> bool {
        self.named_by >> case & 1 == 1
    }

    /// What this sun emits in `case`.
    #[inline]
    pub const fn sunlight_in(&self, case: usize) -> Color {
        if self.is_named_by(case) { Color::DARK } else { self.optic.color }
    }

    /// Whether this target has what `case` asks of it.
    pub const fn is_satisfied(&self, glow: Glow, case: usize) -> bool {
        if self.is_named_by(case) { glow.arrivals.is_empty() } else { glow.lit }
    }
}

/// Where a ray ends.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// The index of the element that stops it.
    pub element: u32,
    /// How many lanes to the right of that element's centre the ray arrives.
    pub offset: i8,
}

/// The state of one element in the last round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Glow {
    /// The colours of the rays that end on it.
    pub arrivals: ColorSet,
    /// The light at its left port, or at the back port of a `not`, a phosphor or a chip's cell.
    pub left: Color,
    /// The light at its right port.
    pub right: Color,
    /// What it emits, if it is a source.
    pub output: Color,
    /// Whether its output keeps changing, on a board that is unstable.
    pub flickers: bool,
    /// Whether it is a target that has the light it needs.
    pub lit: bool,
}
