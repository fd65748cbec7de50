//! Brings chips from elsewhere into a level's table, where each name must stand for one chip.

use std::collections::HashMap;
use std::sync::Arc;

use super::fault::{ChipFault, remade};
use crate::games::workshop::names::chip_names;
use crate::rules::board::{Chip, Chips, Piece};

/// Adds the chips of `pieces` to `table`, at any depth. One whose name a different chip has there gets another name, and
/// the pieces that are returned use it under that.
pub fn adopt_chips(table: &mut Chips, pieces: Vec<Piece>) -> Result<Vec<Piece>, ChipFault> {
    adopt_pieces(table, pieces, &mut HashMap::new())
}

/// `adopted` has what became of each chip so far, so that one with many uses is looked at once.
fn adopt_pieces(
    table: &mut Chips,
    mut pieces: Vec<Piece>,
    adopted: &mut HashMap<Arc<Chip>, Arc<Chip>>,
) -> Result<Vec<Piece>, ChipFault> {
    for chip in pieces.iter_mut().filter_map(|piece| piece.chip.as_mut()) {
        if !adopted.contains_key(chip) {
            let inner = adopt_pieces(table, chip.pieces.clone(), adopted)?;
            for name in chip_names(&chip.name) {
                let named = remade(chip, name.clone(), inner.clone())?;
                let in_the_table = table.entry(name).or_insert_with(|| named.clone());
                if *in_the_table == named {
                    adopted.insert(chip.clone(), in_the_table.clone());
                    break;
                }
            }
        }
        *chip = adopted[chip].clone();
    }
    Ok(pieces)
}
