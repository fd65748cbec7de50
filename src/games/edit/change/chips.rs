//! Brings the chips of pasted pieces into the level's table of chips.
//!
//! Within a level, one name means one chip. A pasted chip whose name the level uses for a different chip therefore
//! gets a new name, such as "adder 2", and every pasted chip that holds it is rebuilt around the renamed one.

use std::collections::HashMap;
use std::sync::Arc;

use super::parts::{EditRefusal, LevelParts};
use crate::rules::board::{Chip, Label, Piece};
use crate::rules::text::quoted;

/// What each chip of a paste has become, by its name there. A chip may be used thousands of times, and is imported once.
pub type Imported = HashMap<Label, Arc<Chip>>;

impl LevelParts {
    /// If `piece` is a chip, this has it use an entry of the level's table, which is added if need be.
    pub fn import_chip_of(&mut self, piece: &mut Piece, imported: &mut Imported) -> Result<(), EditRefusal> {
        let Some(chip) = &mut piece.chip else { return Ok(()) };
        if !imported.contains_key(&chip.name) {
            let own = self.import(chip, imported)?;
            imported.insert(chip.name.clone(), own);
        }
        *chip = imported[&chip.name].clone();
        Ok(())
    }

    fn import(&mut self, chip: &Arc<Chip>, imported: &mut Imported) -> Result<Arc<Chip>, EditRefusal> {
        if self.level.chips.get(&chip.name) == Some(chip) {
            return Ok(chip.clone());
        }
        let mut pieces = chip.pieces.clone();
        for piece in &mut pieces {
            self.import_chip_of(piece, imported)?;
        }
        // Take the first name that is free, or that an earlier paste of this same chip has taken.
        let mut name = chip.name.clone();
        for number in 2.. {
            let named = Arc::new(Chip::new(name.clone(), chip.size, pieces.clone())?);
            if *self.level.chips.entry(name.clone()).or_insert_with(|| named.clone()) == named {
                break;
            }
            name = format!("{} {number}", chip.name).into();
        }
        if name != chip.name {
            let (old, new) = (quoted(&chip.name), quoted(&name));
            self.notes.push(format!("This level has a different chip {old}, so the pasted one is called {new}."));
        }
        Ok(self.level.chips[&name].clone())
    }
}
