//! Gives a program chip another text.

use std::sync::Arc;

use super::parts::{EditRefusal, Edited};
use crate::games::workshop::replace_chip;
use crate::rules::board::Label;
use crate::rules::level::Level;
use crate::rules::program::program_or_draft;

/// Lays the chip called `name` out anew, in all its uses. Every program chip has the same pins, so no beam is touched.
pub fn rewrite_program(level: &Level, name: &Label, text: &str) -> Result<Edited, EditRefusal> {
    let chip = program_or_draft(name.clone(), text).map_err(|_| EditRefusal::LongProgram)?;
    let (level, notes) = replace_chip(level, name, Arc::new(chip))?;
    Ok(Edited { level, notes, landed: None })
}
