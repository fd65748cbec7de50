//! What a build level demands of an edit.
//!
//! Its fixed pieces are the locked ones, and its solution is the machine that is being built. A player may change only
//! that machine, and only with the kit. A designer may change anything, and the kit and the records then follow.

use super::edit::Edit;
use super::inside::apply_inside;
use super::parts::{EditRefusal, Edited, locked_cells};
use crate::reasoning::judge::scores_of_the_circuit;
use crate::rules::board::{Cell, Piece};
use crate::rules::level::{KitItem, Level};
use crate::rules::text::quoted;

/// Makes an edit for the player of `level`. `path` leads to the board on show.
pub fn apply_as_a_player(edit: Edit, level: &Level, path: &[Cell]) -> Result<Edited, EditRefusal> {
    let refusal = if path.is_empty() { EditRefusal::Locked } else { EditRefusal::GivenChip };
    let edit = if path.is_empty() { edit.sparing(&locked_cells(level)) } else { edit };
    let edited = match apply_inside(edit, level, path) {
        Err(_) if !path.is_empty() => return Err(refusal),
        outcome => outcome?,
    };
    let after = &edited.level;
    if after.board != level.board || after.given_chips() != level.given_chips() {
        return Err(refusal);
    }
    let is_in_the_kit = |piece: &&Piece| level.task.as_ref().is_some_and(|task| task.kit.allows(piece));
    match after.solution.iter().flatten().find(|piece| !is_in_the_kit(piece)) {
        Some(_) if !path.is_empty() => Err(refusal),
        Some(piece) => Err(EditRefusal::NotInTheKit(
            piece.chip.as_ref().map_or(piece.kind.to_string(), |chip| format!("chip {}", quoted(&chip.name))),
        )),
        None => Ok(edited),
    }
}

/// Brings the kit and the records of a level that its designer has `edited` in line with its solution.
pub fn follow_the_design(before: &Level, edited: &mut Level) -> Result<(), EditRefusal> {
    let Some(task) = &mut edited.task else { return Ok(()) };
    for piece in edited.solution.iter().flatten() {
        if !task.kit.allows(piece) {
            task.kit.0.extend(KitItem::of(piece));
        }
    }
    let has_own_records = task.rivals.is_empty() && task.finish.is_none() && !task.records.0.is_empty();
    // A task speaks of the level's pieces, names and steps in many ways. Reading it back checks them all.
    Level::parse(&edited.to_toml(), "").map_err(|error| EditRefusal::BreaksTheTask(error.cause))?;
    if has_own_records && (&before.board, &before.solution) != (&edited.board, &edited.solution) {
        let scores = scores_of_the_circuit(edited);
        for (measure, record) in edited.task.iter_mut().flat_map(|task| &mut task.records.0) {
            *record = scores.get(*measure).unwrap_or(*record);
        }
    }
    Ok(())
}
