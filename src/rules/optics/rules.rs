//! What a piece stops, and what it does with the light that it stops.

use super::{Color, ColorSet, Dir, Kind, Shape};

/// Lanes run from `-MAX_LANE` to `MAX_LANE`, in 32nds of a cell.
pub const MAX_LANE: i32 = 15;
pub const LANES: usize = 2 * MAX_LANE as usize + 1;
/// A reach is the largest offset from a piece's centre, in lanes, at which a ray still meets it.
pub const DISC_REACH: i32 = 12;

/// A block fills its cell, so it looks wider the nearer a ray is to the diagonal.
pub const fn block_reach(dir: Dir) -> i32 {
    [15, 19, 21, 22, 21, 19][dir.index() % 6]
}

/// A plate looks narrower the more it is seen from the side. `relative` is the ray's direction less its normal.
pub const fn plate_reach(relative: Dir) -> i32 {
    [15, 14, 12, 10, 7, 3, 1, 3, 7, 10, 12, 14][relative.index() % 12]
}

/// Light as it arrives at a piece or leaves it. `lane` is measured from that piece's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beam {
    pub dir: Dir,
    pub lane: i8,
    pub color: Color,
}

/// An input of a gate or combiner. The back port of a `not`, a phosphor or a chip's cell counts as its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Port {
    Left,
    Right,
}

/// What becomes of a beam that meets a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scatter {
    Absorbed,
    Feeds(Port),
    One(Beam),
    Two(Beam, Beam),
    /// It leaves the partner portal: [`Optic::exit_portal`] says how.
    Teleports,
}

/// All that light knows of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Optic {
    pub kind: Kind,
    pub angle: Dir,
    /// The colour is dark for a kind that has none, and for a crystal that takes any.
    pub color: Color,
}

impl Optic {
    /// The largest offset at which a ray in `dir` meets this piece; negative if none does.
    #[inline]
    pub const fn reach(self, dir: Dir) -> i32 {
        match self.kind.shape() {
            Shape::Block => block_reach(dir),
            Shape::Plate => plate_reach(dir.relative_to(self.angle)),
            Shape::Disc => DISC_REACH,
            Shape::Hole => -1,
        }
    }

    /// What this piece does with a beam that ends on it, whose lane is the offset at which it arrives.
    #[inline(always)]
    pub fn scatter(self, beam: Beam) -> Scatter {
        let relative = beam.dir.relative_to(self.angle);
        let front = relative.cos() < 0;
        let edge_on = relative.cos() == 0;
        let centred = |dir| Beam { dir, lane: 0, ..beam };
        // A reflection swaps left and right, so the light leaves from the same spot in the opposite lane.
        let reflected = || Beam { dir: self.angle.turned(12 - relative.steps()), lane: -beam.lane, ..beam };
        match self.kind {
            Kind::Sun | Kind::Wall | Kind::Pit | Kind::Crystal | Kind::Shade => Scatter::Absorbed,
            Kind::Glyph => Scatter::One(beam),
            Kind::Mirror | Kind::Splitter if edge_on => Scatter::Absorbed,
            Kind::Mirror => Scatter::One(reflected()),
            Kind::Splitter => Scatter::Two(beam, reflected()),
            Kind::Prism => match relative.sin().signum() {
                0 => Scatter::One(beam),
                side => Scatter::Two(beam, centred(beam.dir.turned(-6 * side))),
            },
            Kind::Filter => match beam.color & self.color {
                Color::DARK => Scatter::Absorbed,
                color => Scatter::One(Beam { color, ..beam }),
            },
            Kind::Bender if front => Scatter::One(centred(self.angle.turned(3))),
            Kind::Portal if front => Scatter::Teleports,
            Kind::Bender | Kind::Portal => Scatter::Absorbed,
            Kind::Not | Kind::Phosphor | Kind::Chip => match relative.steps() {
                0..=3 | 21..=23 => Scatter::Feeds(Port::Left),
                _ => Scatter::Absorbed,
            },
            Kind::Combiner | Kind::And | Kind::Or | Kind::Xor | Kind::Nand | Kind::Nor => match relative.steps() {
                3..=9 => Scatter::Feeds(Port::Left),
                15..=21 => Scatter::Feeds(Port::Right),
                _ => Scatter::Absorbed,
            },
        }
    }

    /// How a beam that entered this portal leaves its partner, which faces `partner_angle`.
    #[inline]
    pub fn exit_portal(self, partner_angle: Dir, beam: Beam) -> Beam {
        Beam { dir: partner_angle.turned(12 - beam.dir.relative_to(self.angle).steps()), lane: -beam.lane, ..beam }
    }

    /// Whether it is a gate that shines while its ports are dark.
    pub fn shines_unfed(self) -> bool {
        !gate_output(self, Color::DARK, Color::DARK).is_dark()
    }

    /// The ray that a source sends when its output is `color`.
    pub const fn emit(self, color: Color) -> Beam {
        Beam { dir: self.angle, lane: 0, color }
    }
}

/// What a gate or combiner emits in the next round. It is dark for any other kind: what a phosphor or a chip emits
/// does not follow from its ports in one round, and is the business of `trace::machine`.
#[inline]
pub fn gate_output(gate: Optic, left: Color, right: Color) -> Color {
    let a = !left.is_dark();
    let b = !right.is_dark();
    let (open, color) = match gate.kind {
        Kind::Combiner => (a && b, left | right),
        Kind::And => (a && b, gate.color),
        Kind::Or => (a || b, gate.color),
        Kind::Xor => (a != b, gate.color),
        Kind::Not => (!a, gate.color),
        Kind::Nand => (!(a && b), gate.color),
        Kind::Nor => (!(a || b), gate.color),
        _ => (false, Color::DARK),
    };
    if open { color } else { Color::DARK }
}

/// Whether rays of the colours in `arrivals` light a target that needs `wanted`.
#[inline]
pub fn is_lit(wanted: Color, arrivals: ColorSet) -> bool {
    if wanted.is_dark() { !arrivals.is_empty() } else { arrivals == ColorSet::only(wanted) }
}
