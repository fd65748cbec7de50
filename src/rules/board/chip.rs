//! Making a chip out of a board, and the limits on chips inside chips.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::Size;
use super::piece::{Chip, Label, Piece, Pin, Program};
use crate::rules::optics::Kind;

/// The most chips that may lie one inside another.
pub const MAX_CHIP_DEPTH: usize = 16;
/// The most pieces in a machine once it is unfolded, which counts a chip's pieces again for each use of it.
pub const MAX_UNFOLDED_PIECES: usize = 262_144;
/// The most cells on the boards of all a file's chips together. A tracer prepares each cell, even an empty one.
pub const MAX_CELLS_IN_CHIPS: usize = 16 << 20;

/// Chips by their names.
pub type Chips = BTreeMap<Label, Arc<Chip>>;

/// Why some pieces cannot be a chip or a machine. The message follows its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChipError {
    #[error("has no input and no output; give one of its suns or targets a `name`")]
    NoPins,
    #[error("is past the limit of 16 chips one inside another")]
    TooDeep,
    #[error("unfolds to {0} pieces, which is past the limit of 262,144 pieces")]
    TooLarge(usize),
}

impl Chip {
    /// The `pieces` must lie on a board of `size` as those of a level do.
    pub fn new(name: Label, size: Size, pieces: Vec<Piece>) -> Result<Self, ChipError> {
        let inputs = pins(&pieces, |kind| kind == Kind::Sun);
        let outputs = pins(&pieces, Kind::is_target);
        if inputs.is_empty() && outputs.is_empty() {
            return Err(ChipError::NoPins);
        }
        let inner_chips = pieces.iter().filter_map(|piece| piece.chip.as_ref());
        let depth = 1 + inner_chips.map(|chip| chip.depth).max().unwrap_or(0);
        if depth > MAX_CHIP_DEPTH {
            return Err(ChipError::TooDeep);
        }
        let unfolded_pieces = count_unfolded(&pieces)?;
        let mut hasher = DefaultHasher::new();
        (&name, size, &pieces).hash(&mut hasher);
        let fingerprint = hasher.finish();
        Ok(Self { name, size, pieces, inputs, outputs, program: None, depth, unfolded_pieces, fingerprint })
    }

    /// This chip, marked as laid out from `program`.
    pub fn with_program(self, program: Program) -> Self {
        let mut hasher = DefaultHasher::new();
        (self.fingerprint, &program).hash(&mut hasher);
        Self { program: Some(program), fingerprint: hasher.finish(), ..self }
    }

    /// This chip with another name or other pieces. It keeps its program as long as it keeps its pieces.
    pub fn remade(&self, name: Label, pieces: Vec<Piece>) -> Result<Self, ChipError> {
        let chip = Self::new(name, self.size, pieces)?;
        match &self.program {
            Some(program) if chip.pieces == self.pieces => Ok(chip.with_program(program.clone())),
            _ => Ok(chip),
        }
    }
}

/// The pins that the named pieces of some kinds make, in the order in which each first appears.
fn pins(pieces: &[Piece], is_wanted: impl Fn(Kind) -> bool) -> Vec<Pin> {
    let mut pins: Vec<Pin> = Vec::new();
    let mut positions = HashMap::new();
    for piece in pieces.iter().filter(|piece| is_wanted(piece.kind)) {
        let Some(name) = &piece.name else { continue };
        let position = *positions.entry((name, piece.place)).or_insert(pins.len());
        match pins.get_mut(position) {
            Some(pin) => pin.bits = pin.bits.max(piece.bits),
            None => pins.push(Pin { name: name.clone(), place: piece.place, bits: piece.bits }),
        }
    }
    pins
}

/// How many these pieces are together with all that lies inside their chips, if that is within the limit.
pub fn count_unfolded<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Result<usize, ChipError> {
    let sizes = pieces.into_iter().map(|piece| 1 + piece.chip.as_ref().map_or(0, |chip| chip.unfolded_pieces));
    let count = sizes.fold(0, usize::saturating_add);
    if count > MAX_UNFOLDED_PIECES { Err(ChipError::TooLarge(count)) } else { Ok(count) }
}

/// Every chip that these pieces use, at any depth.
pub fn chips_used_by<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Chips {
    with_inner_chips(pieces.into_iter().filter_map(|piece| piece.chip.as_ref()))
}

/// These chips, and every chip that they hold at any depth.
pub fn with_inner_chips<'a>(chips: impl IntoIterator<Item = &'a Arc<Chip>>) -> Chips {
    let mut used = Chips::new();
    let mut waiting: Vec<&Arc<Chip>> = chips.into_iter().collect();
    while let Some(chip) = waiting.pop() {
        if used.insert(chip.name.clone(), chip.clone()).is_none() {
            waiting.extend(chip.pieces.iter().filter_map(|piece| piece.chip.as_ref()));
        }
    }
    used
}
