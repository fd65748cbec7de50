//! Puts an edited level together again, so that it keeps every rule of a level file.
//!
//! An edit may leave a portal without its partner, a solution that the briefcase cannot supply, or a case that names a
//! piece which is gone. Each step here removes one such fault, and leaves a note for the designer.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use super::parts::{EditRefusal, Edited, EditorPiece, LevelParts};
use crate::rules::board::{
    Label, MAX_OF_ONE_TOOL, MAX_PIECES, Piece, Refusal, Snap, Tool, carried_bits, count_unfolded, tools_used,
};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Kind};
use crate::rules::text::{counted, listed, quoted};

pub fn mend(before: &Level, mut parts: LevelParts) -> Result<Edited, EditRefusal> {
    check_piece_limits(&parts)?;
    remove_lone_portals(&mut parts);
    fit_players_pieces(&mut parts);
    fit_bits_to_colors(&mut parts);
    match parts.level.task {
        // A build level has a kit in place of a briefcase.
        Some(_) => {}
        None if parts.briefcase_follows => refill_briefcase(before, &mut parts)?,
        None => trim_to_briefcase(&mut parts),
    }
    mend_tables(before, &mut parts);

    let LevelParts { mut level, pieces, notes, landed, .. } = parts;
    let (mut fixed, mut solution) = (Vec::with_capacity(pieces.len()), Vec::new());
    for EditorPiece { piece, is_players } in pieces {
        if is_players { &mut solution } else { &mut fixed }.push(piece);
    }
    // Sharing an unchanged list makes every later comparison of the two levels free.
    if fixed != **level.board.fixed {
        level.board.fixed = Arc::new(fixed);
    }
    if level.task.is_some() {
        level.solution = Some(solution);
    } else if solution != level.solution.as_deref().unwrap_or_default() {
        level.solution = if solution.is_empty() { None } else { Some(solution) };
    }
    // A level that came in too large must still be able to shrink.
    if level.fits_in_a_file() || !before.fits_in_a_file() {
        Ok(Edited { level, notes, landed })
    } else {
        Err(EditRefusal::TooLarge)
    }
}

/// Refuses a level with more pieces than its file could be read back with.
fn check_piece_limits(parts: &LevelParts) -> Result<(), EditRefusal> {
    let pieces = || parts.pieces.iter().map(|entry| &entry.piece);
    let covered_cells: usize = pieces().map(|piece| piece.cells().len()).sum();
    let inside_chips: usize = parts.level.chips.values().map(|chip| chip.pieces.len()).sum();
    if covered_cells > MAX_PIECES || parts.pieces.len() + inside_chips > MAX_PIECES {
        return Err(EditRefusal::At(Refusal::Full, None));
    }
    count_unfolded(pieces())?;
    Ok(())
}

/// Only a piece without a colour of its own can carry three bits.
fn fit_bits_to_colors(parts: &mut LevelParts) {
    let mut is_narrowed = false;
    for EditorPiece { piece, .. } in &mut parts.pieces {
        if piece.bits != 1 && !piece.can_carry_three_bits() {
            piece.bits = 1;
            is_narrowed = true;
        }
    }
    if is_narrowed {
        parts.notes.push("A piece with a colour of its own carries one bit, not three.".into());
    }
}

fn remove_lone_portals(parts: &mut LevelParts) {
    let mut ends: HashMap<Label, usize> = HashMap::new();
    for link in parts.pieces.iter().filter_map(|entry| entry.piece.link.clone()) {
        *ends.entry(link).or_default() += 1;
    }
    parts.remove("more, since portals come in pairs", |entry| {
        entry.piece.link.as_ref().is_some_and(|link| ends[link] != 2)
    });
}

/// The player can place a piece only on the snap, unless the level has a task, and a gate only in white.
fn fit_players_pieces(parts: &mut LevelParts) {
    let snap = if parts.level.task.is_some() { Snap::Fine } else { parts.level.board.snap };
    let (mut turned, mut whitened) = (0, false);
    for EditorPiece { piece, .. } in parts.pieces.iter_mut().filter(|entry| entry.is_players) {
        if !snap.allows(piece.angle) {
            piece.angle = snap.nearest(piece.angle.radians());
            turned += 1;
        }
        if piece.kind.is_gate() {
            whitened |= std::mem::replace(&mut piece.color, Color::WHITE) != Color::WHITE;
        }
    }
    if turned > 0 {
        let pieces = counted(turned, "piece");
        parts.notes.push(format!("Turned {pieces} of the solution onto the snap of {}°.", snap.degrees()));
    }
    if whitened {
        parts.notes.push("A gate that the player places is always white.".into());
    }
}

/// Gives the briefcase the tools of the new solution, and the same spare ones as before.
fn refill_briefcase(before: &Level, parts: &mut LevelParts) -> Result<(), EditRefusal> {
    let then: Vec<&Piece> = before.solution.iter().flatten().collect();
    let now: Vec<&Piece> = parts.pieces.iter().filter(|entry| entry.is_players).map(|entry| &entry.piece).collect();
    let examples: BTreeMap<Tool, &Piece> = then.iter().chain(&now).map(|&piece| (piece.tool(), piece)).collect();
    let mut tools = before.board.tools.clone();
    for (tool, example) in examples {
        let used_by = |pieces: &[&Piece]| tools_used(pieces.iter().copied().filter(|piece| piece.tool() == tool));
        let count = tools.count(tool) - used_by(&then) + used_by(&now);
        match &example.chip {
            Some(chip) => tools.set_chip(chip, count),
            None => tools.set(tool, count),
        }
    }
    if tools.iter().any(|(_, count)| count > MAX_OF_ONE_TOOL) {
        return Err(EditRefusal::Tools);
    }
    if tools != before.board.tools {
        let held = listed(tools.iter().map(|(tool, count)| counted(count, &tools.name_of(tool))), "and");
        parts.notes.push(format!("The briefcase now holds {}.", if held.is_empty() { "nothing" } else { &held }));
    }
    parts.level.board.tools = tools;
    Ok(())
}

/// Removes the last pieces of the solution that the briefcase has no tools for. A pair of portals is one tool.
fn trim_to_briefcase(parts: &mut LevelParts) {
    let (mut left, mut is_pair_kept) = (parts.level.board.tools.clone(), HashMap::new());
    parts.remove("from the stored solution, to fit the briefcase", |EditorPiece { piece, is_players }| {
        let mut take = || {
            let count = left.count(piece.tool());
            left.set(piece.tool(), count.saturating_sub(1));
            count > 0
        };
        match &piece.link {
            _ if !is_players => false,
            Some(link) => !*is_pair_kept.entry(link.clone()).or_insert_with(take),
            None => !take(),
        }
    });
}

/// Has the cases and the table of steps follow a renaming, and drops the names and bits that no piece has any more.
fn mend_tables(before: &Level, parts: &mut LevelParts) {
    let mut cases = parts.level.board.cases.to_vec();
    let mut steps = parts.level.board.steps.to_vec();
    let mut dropped = BTreeSet::new();
    let mut narrowed = BTreeSet::new();
    for of_suns in [true, false] {
        let mut lists: Vec<_> =
            cases.iter_mut().map(|case| if of_suns { &mut case.off } else { &mut case.dark }).collect();
        let mut rows: Vec<_> =
            steps.iter_mut().map(|step| if of_suns { &mut step.inputs } else { &mut step.outputs }).collect();
        let in_lists = lists.iter().flat_map(|list| list.iter());
        let mentioned: BTreeSet<Label> = in_lists.chain(rows.iter().flat_map(|row| row.keys())).cloned().collect();
        let successors = successors(before, parts, of_suns, &mentioned);
        dropped.extend(mentioned.into_iter().filter(|name| !successors.contains_key(name)));
        for list in &mut lists {
            **list = list.iter().filter_map(|name| successors.get(name).cloned()).collect();
        }
        if rows.is_empty() {
            continue;
        }
        let pieces = parts.pieces.iter().map(|entry| &entry.piece);
        let masks = carried_bits(pieces.filter(|piece| (piece.kind == Kind::Sun) == of_suns));
        for row in &mut rows {
            **row = row.iter().filter_map(|(name, &number)| Some((successors.get(name)?.clone(), number))).collect();
            for (name, number) in row.iter_mut() {
                let carried = *number & masks.get(name).copied().unwrap_or(0);
                if std::mem::replace(number, carried) != carried {
                    narrowed.insert(name.clone());
                }
            }
        }
    }
    if cases != **parts.level.board.cases {
        parts.level.board.cases = Arc::new(cases);
    }
    let table = if steps.is_empty() { "cases" } else { "steps" };
    if steps != **parts.level.board.steps {
        parts.level.board.steps = Arc::new(steps);
    }
    if !dropped.is_empty() {
        let names = listed(dropped.iter().take(8).map(|name| quoted(name)), "and");
        parts.notes.push(format!("The {table} no longer mention {names}."));
    }
    if !narrowed.is_empty() {
        let names = listed(narrowed.iter().take(8).map(|name| quoted(name)), "and");
        parts.notes.push(format!("The steps have lost the bits of {names} that no piece carries any more."));
    }
}

/// What a table is now to call each of the suns, or else the targets, that it has `mentioned`. A name that is gone has
/// no entry.
fn successors(before: &Level, parts: &LevelParts, of_suns: bool, mentioned: &BTreeSet<Label>) -> HashMap<Label, Label> {
    let is_of_this_side = |piece: &Piece| (piece.kind == Kind::Sun) == of_suns;
    let pieces = || parts.pieces.iter().map(|entry| &entry.piece);
    let names = pieces().filter(|piece| is_of_this_side(piece)).filter_map(|piece| piece.name.as_ref());
    let mut successors: HashMap<Label, Label> =
        names.filter(|name| mentioned.contains(*name)).map(|name| (name.clone(), name.clone())).collect();
    // A table follows a name whose last bearer was renamed, unless it has its own use for the new name.
    for (old, new) in before.board.fixed.iter().zip(pieces()) {
        if let Some((from, to)) = old.name.as_ref().zip(new.name.as_ref())
            && (old.at, old.kind) == (new.at, new.kind)
            && is_of_this_side(old)
            && !mentioned.contains(to)
        {
            successors.entry(from.clone()).or_insert_with(|| to.clone());
        }
    }
    successors
}
