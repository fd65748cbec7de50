//! The seeded generator, and the small random choices that every kind of random board is made of.

use rand::{RngExt as _, SeedableRng as _};

use crate::rules::board::{Cell, Label, Piece};
use crate::rules::optics::{Color, Dir, Kind, Shape};

/// A generator that gives the same numbers on every machine.
pub type Random = rand_pcg::Pcg64;

pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// The names of suns and targets. They are few, so that several pieces often share one.
pub(super) const NAMES: [&str; 4] = ["a", "b", "c", "d"];

/// One of `items`, which must not be empty.
pub(super) fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.random_range(0..items.len())].clone()
}

/// The kinds that a tracer of format 1 knows.
pub(super) fn format_1_kinds() -> impl Iterator<Item = Kind> {
    Kind::ALL.into_iter().filter(|kind| !kind.is_machine_part())
}

/// A piece of any colour and name, at an angle that is a multiple of `step` times 15°.
pub(super) fn random_piece(random: &mut Random, kind: Kind, at: Cell, step: i32) -> Piece {
    // A plate must stand at 45° to turn a beam by a right angle.
    let step = if kind.shape() == Shape::Plate { step.min(3) } else { step };
    let mut piece = Piece::new(kind, at).facing(Dir::new(random.random_range(0..24) * step));
    if random.random_ratio(2, 3) {
        piece = piece.colored(Color::from_bits(random.random_range(1..8)));
    }
    if kind == Kind::Glyph {
        piece.letter = Some(random.random_range('A'..='Z').to_string().into());
    }
    if kind.takes_name() && random.random_ratio(7, 8) {
        piece.name = Some(pick(random, &NAMES).into());
    }
    piece
}

/// Adds two portals to `pieces`, with a link that no other there has.
pub(super) fn add_portal_pair(pieces: &mut Vec<Piece>, ends: [Piece; 2]) {
    let link = Label::from(format!("p{}", pieces.len()));
    pieces.extend(ends.map(|end| Piece { link: Some(link.clone()), ..end }));
}
