//! Names for new suns, targets and chips, and the row of pieces that carries a number.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::board::{Cell, Label, Piece};
use crate::rules::optics::{Dir, Kind};

/// `wanted`, and then the same with 2, 3 and so on in place of any number that it ends in.
fn numbered(wanted: &str) -> impl Iterator<Item = Label> + '_ {
    let stem = wanted.trim_end_matches(|sign: char| sign.is_ascii_digit());
    std::iter::once(wanted.into()).chain((2..).map(move |number: u32| format!("{stem}{number}").into()))
}

/// The names that a chip may take when `wanted` is taken. A number in it is kept, as it often says how wide the chip is.
pub fn chip_names(wanted: &str) -> impl Iterator<Item = Label> + '_ {
    let gap = if wanted.ends_with(|sign: char| sign.is_ascii_digit()) { " " } else { "" };
    std::iter::once(wanted.into()).chain((2..).map(move |number: u32| format!("{wanted}{gap}{number}").into()))
}

/// The first of [`numbered`] that `is_taken` does not claim.
pub fn first_free(wanted: &str, is_taken: impl Fn(&Label) -> bool) -> Label {
    numbered(wanted).find(|name| !is_taken(name)).unwrap_or_default()
}

/// The names of all suns and targets. An input and an output may share one, but a new piece is given neither.
fn names_of(pieces: &[Piece]) -> BTreeSet<Label> {
    pieces.iter().filter_map(|piece| piece.name.clone()).collect()
}

/// A name for a new sun or target: "a", "b" and so on for inputs, and "out", "out2" and so on for outputs.
pub fn unused_name(pieces: &[Piece], kind: Kind) -> Label {
    let taken = names_of(pieces);
    if kind.is_target() {
        return first_free("out", |name| taken.contains(name));
    }
    let mut letters = ('a'..='z').map(|letter| Label::from(letter.to_string()));
    letters.find(|name| !taken.contains(name)).unwrap_or_else(|| first_free("in", |name| taken.contains(name)))
}

/// `copies` with a fresh name for each name that `pieces` have already. Copies that shared a name still do.
pub fn with_fresh_names(pieces: &[Piece], mut copies: Vec<Piece>) -> Vec<Piece> {
    let (on_the_board, of_the_copies) = (names_of(pieces), names_of(&copies));
    let mut taken = &on_the_board | &of_the_copies;
    let mut fresh_names = BTreeMap::new();
    for name in on_the_board.intersection(&of_the_copies) {
        let fresh = first_free(name, |other| taken.contains(other));
        taken.insert(fresh.clone());
        fresh_names.insert(name, fresh);
    }
    for name in copies.iter_mut().filter_map(|copy| copy.name.as_mut()) {
        if let Some(fresh) = fresh_names.get(&*name) {
            *name = fresh.clone();
        }
    }
    copies
}

/// Suns or targets that carry one bit each of the number `name`. They stand as the cells of a chip at that angle would,
/// with the lowest bit first, and may run off the board.
pub fn number_pieces(kind: Kind, name: &Label, bits: u8, at: Cell, angle: Dir) -> Vec<Piece> {
    let piece = |(place, at)| Piece { name: Some(name.clone()), place, ..Piece::new(kind, at).facing(angle) };
    (0..bits.min(u64::BITS as u8)).map(|place| (place, at.stepped(angle.turned(6), place.into()))).map(piece).collect()
}
