//! Makes an edited level whole again, and says what that took.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::parts::{EditRefusal, Edited, Item, LevelParts};
use crate::rules::board::{Briefcase, Case, Label, MAX_OF_ONE_TOOL, Piece, Tool, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::{Color, Kind};
use crate::rules::text::{counted, listed, quoted};

pub fn mend(before: &Level, mut parts: LevelParts) -> Result<Edited, EditRefusal> {
    parts.check_room()?;
    remove_lone_portals(&mut parts);
    fit_players_pieces(&mut parts);
    if parts.briefcase_follows {
        refill_briefcase(before, &mut parts)?;
    } else {
        trim_to_briefcase(&mut parts);
    }
    mend_cases(before, &mut parts);

    let LevelParts { mut level, items, notes, landed, .. } = parts;
    let (mut fixed, mut solution) = (Vec::with_capacity(items.len()), Vec::new());
    for Item { piece, is_players } in items {
        if is_players { &mut solution } else { &mut fixed }.push(piece);
    }
    // Sharing an unchanged list makes every later comparison of the two levels free.
    if fixed != **level.board.fixed {
        level.board.fixed = Arc::new(fixed);
    }
    if solution != level.solution.as_deref().unwrap_or_default() {
        level.solution = (!solution.is_empty()).then_some(solution);
    }
    // A level that came in too large must still be able to shrink.
    if level.fits_in_a_file() || !before.fits_in_a_file() {
        Ok(Edited { level, notes, landed })
    } else {
        Err(EditRefusal::TooLarge)
    }
}

fn remove_lone_portals(parts: &mut LevelParts) {
    let mut ends: HashMap<Label, usize> = HashMap::new();
    for link in parts.items.iter().filter_map(|item| item.piece.link.clone()) {
        *ends.entry(link).or_default() += 1;
    }
    parts.remove("more, since portals come in pairs", |item| {
        item.piece.link.as_ref().is_some_and(|link| ends[link] != 2)
    });
}

fn fit_players_pieces(parts: &mut LevelParts) {
    let (snap, mut turned, mut whitened) = (parts.level.board.snap, 0, false);
    for Item { piece, .. } in parts.items.iter_mut().filter(|item| item.is_players) {
        if !snap.allows(piece.angle) {
            piece.angle = snap.nearest(piece.angle.radians());
            turned += 1;
        }
        if piece.kind.is_gate() {
            whitened |= std::mem::replace(&mut piece.color, Color::WHITE) != Color::WHITE;
        }
    }
    let degrees = snap.degrees();
    parts.notes.extend(
        (turned > 0)
            .then(|| format!("Turned {} of the solution onto the snap of {degrees}°.", counted(turned, "piece"))),
    );
    parts.notes.extend(whitened.then(|| "A gate that the player places is always white.".into()));
}

fn used<'a>(pieces: impl Iterator<Item = &'a Piece> + Clone) -> Briefcase {
    let tools: BTreeSet<Tool> = pieces.clone().map(Piece::tool).collect();
    tools.into_iter().map(|tool| (tool, tools_used(pieces.clone().filter(|piece| piece.tool() == tool)))).collect()
}

fn refill_briefcase(before: &Level, parts: &mut LevelParts) -> Result<(), EditRefusal> {
    let players: Vec<&Piece> = parts.items.iter().filter(|item| item.is_players).map(|item| &item.piece).collect();
    let (then, now) = (used(before.solution.iter().flatten()), used(players.into_iter()));
    let spares = before.board.tools.iter().map(|(tool, count)| (tool, count - then.count(tool)));
    let tools: Briefcase = spares.chain(now.iter()).collect();
    if tools.iter().any(|(_, count)| count > MAX_OF_ONE_TOOL) {
        return Err(EditRefusal::Tools);
    }
    if tools != before.board.tools {
        let held = listed(tools.iter().map(|(tool, count)| counted(count, &tool.to_string())), "and");
        parts.notes.push(format!("The briefcase now holds {}.", if held.is_empty() { "nothing" } else { &held }));
    }
    parts.level.board.tools = tools;
    Ok(())
}

fn trim_to_briefcase(parts: &mut LevelParts) {
    let (mut left, mut is_pair_kept) = (parts.level.board.tools.clone(), HashMap::new());
    parts.remove("from the stored solution, to fit the briefcase", |Item { piece, is_players }| {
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

fn mend_cases(before: &Level, parts: &mut LevelParts) {
    fn names<'a>(pieces: impl Iterator<Item = &'a Piece>, of_suns: bool) -> BTreeSet<Label> {
        pieces
            .filter(|piece| piece.name.is_some() && (piece.kind == Kind::Sun) == of_suns)
            .filter_map(|piece| piece.name.clone())
            .collect()
    }
    let mut cases = parts.level.board.cases.to_vec();
    let mut dropped = BTreeSet::new();
    for of_suns in [true, false] {
        let now = names(parts.items.iter().map(|item| &item.piece), of_suns);
        let list = |case: &'_ Case| if of_suns { case.off.clone() } else { case.dark.clone() };
        let mentioned: BTreeSet<Label> = cases.iter().flat_map(list).collect();
        // Cases follow a name whose last bearer was renamed, unless they have their own use for the new name.
        let mut renamed = HashMap::new();
        for (old, Item { piece: new, .. }) in before.board.fixed.iter().zip(&parts.items) {
            if let Some((from, to)) = old.name.as_ref().zip(new.name.as_ref())
                && (old.at, old.kind) == (new.at, new.kind)
                && (old.kind == Kind::Sun) == of_suns
                && !now.contains(from)
                && !mentioned.contains(to)
            {
                renamed.insert(from, to);
            }
        }
        for list in cases.iter_mut().map(|case| if of_suns { &mut case.off } else { &mut case.dark }) {
            for name in list.iter_mut() {
                *name = renamed.get(name).map_or_else(|| name.clone(), |&new| new.clone());
            }
            dropped.extend(list.extract_if(.., |name| !now.contains(name)));
        }
    }
    if cases != **parts.level.board.cases {
        parts.level.board.cases = Arc::new(cases);
    }
    let dropped = listed(dropped.iter().take(8).map(|name| quoted(name)), "and");
    parts.notes.extend((!dropped.is_empty()).then(|| format!("The cases no longer mention {dropped}.")));
}
