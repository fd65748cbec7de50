//! Why a chip cannot be made or changed.

use std::sync::Arc;

use crate::games::workshop::draw::DrawError;
use crate::rules::board::{Cell, Chip, ChipError, Label, Piece, Size};
use crate::rules::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChipFault {
    #[error("The chip {} {}.", quoted(.0), .1)]
    Invalid(Label, ChipError),
    #[error("The chip {} cannot hold itself.", quoted(.0))]
    HoldsItself(Label),
    #[error("Another chip is called {} already.", quoted(.0))]
    NameTaken(Label),
    #[error("The chip {} would be too long for its place at {at} {place}. Make room there first.", quoted(.name))]
    NoRoom { name: Label, at: Cell, place: String },
    #[error(
        "That would be past the limits of a machine: 1,024 cells a side, 65,536 pieces, and 262,144 when unfolded."
    )]
    TooLarge,
    #[error("The beam from {0} passes a filter, a portal or the like. Select all of that beam, or none of it.")]
    CutsABeam(Cell),
    #[error(transparent)]
    Draw(#[from] DrawError),
}

pub fn new_chip(name: Label, size: Size, pieces: Vec<Piece>) -> Result<Arc<Chip>, ChipFault> {
    Chip::new(name.clone(), size, pieces).map(Arc::new).map_err(|error| ChipFault::Invalid(name, error))
}

/// `chip` with another name or other pieces.
pub fn remade(chip: &Chip, name: Label, pieces: Vec<Piece>) -> Result<Arc<Chip>, ChipFault> {
    chip.remade(name.clone(), pieces).map(Arc::new).map_err(|error| ChipFault::Invalid(name, error))
}
