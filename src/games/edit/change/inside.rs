//! Editing inside a chip.
//!
//! A *path* leads inwards from the level's own board: it has the cell of a chip there, then the cell of a chip inside
//! that one, and so on. The board at its end is dressed as a level, so that every edit works on it unchanged. The
//! result becomes a new chip, which takes the old one's place in all its uses.

use std::sync::Arc;

use super::edit::{Attribute, Edit};
use super::parts::{EditRefusal, Edited, piece_covering};
use crate::games::workshop::{ChipFault, replace_chip};
use crate::rules::board::{Board, Cell, Chip};
use crate::rules::level::Level;

/// How many of the beams that a change cuts are named.
const MOST_BREAKS_TOLD: usize = 4;

/// The chips that `path` leads through, from the outermost. They end early if a cell of the path has no chip.
pub fn chips_along<'a>(level: &'a Level, path: &[Cell]) -> Vec<&'a Arc<Chip>> {
    let mut chips: Vec<&Arc<Chip>> = Vec::new();
    for &cell in path {
        let piece = match chips.last().copied() {
            Some(outer) => outer.pieces.iter().find(|piece| piece.covers(cell)),
            None => piece_covering(level, cell).map(|(piece, _)| piece),
        };
        match piece.and_then(|piece| piece.chip.as_ref()) {
            Some(chip) => chips.push(chip),
            None => break,
        }
    }
    chips
}

/// The board of the chip at the end of `path`, as a level whose title is the chip's name. An empty path has none.
pub fn level_inside(level: &Level, path: &[Cell]) -> Option<Level> {
    let chip = chips_along(level, path).pop()?;
    let board = Board { snap: level.board.snap, ..Board::new(chip.size, chip.pieces.clone()) };
    Some(Level {
        hour: level.hour,
        panel: level.panel.clone(),
        chips: level.all_chips(),
        ..Level::new(&*chip.name, board)
    })
}

/// Makes `edit` on the board at the end of `path`, unless it is a setting of the level. The result has the whole level,
/// but its `landed` cells are those of that board.
pub fn apply_inside(edit: Edit, level: &Level, path: &[Cell]) -> Result<Edited, EditRefusal> {
    let Some(inner) = level_inside(level, path) else { return edit.apply(level) };
    let program_chip = chips_along(level, path).pop().filter(|chip| chip.program.is_some());
    match edit {
        Edit::Set(_) | Edit::Program(..) => return edit.apply(level),
        Edit::RenameChip(_) => {}
        _ if program_chip.is_some() => return Err(EditRefusal::InAProgram),
        Edit::Change(_, Attribute::IsPlayers(true)) => return Err(EditRefusal::PlayersInAChip),
        _ => {}
    }
    let Edited { level: edited, mut notes, landed } = edit.apply(&inner)?;
    let (name, pieces) = (edited.title.as_str().into(), edited.board.fixed.to_vec());
    let chip = match program_chip {
        Some(old) => old.remade(name, pieces),
        None => Chip::new(name, edited.board.size, pieces),
    };
    let chip = chip.map_err(|error| ChipFault::Invalid(edited.title.as_str().into(), error))?;
    let (level, breaks) = replace_chip(level, &inner.title, Arc::new(chip))?;
    notes.extend(breaks.iter().take(MOST_BREAKS_TOLD).cloned());
    if breaks.len() > MOST_BREAKS_TOLD {
        notes.push(format!("{} beams have changed in all.", breaks.len()));
    }
    Ok(Edited { level, notes, landed })
}
