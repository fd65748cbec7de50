//! Has a machine's panel follow a signal that is renamed.
//!
//! The renaming is found by comparing two boards, so undoing it is found in the same way. The two names swap their
//! entries. That loses nothing that the panel still has of an erased signal, and a second swap takes the first back.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::board::{Board, Label, Piece};
use crate::rules::level::Panel;
use crate::rules::optics::Kind;

/// Gives an input or an output that has another name `after` an edit what `panel` had for it `before`.
pub fn follow_renaming(panel: &mut Panel, before: &Board, after: &Board) {
    if let Some([old, new]) = renaming(before, after, |kind| kind == Kind::Sun) {
        swap_entries(&mut panel.inputs, old, new);
        swap_entries(&mut panel.keys, old, new);
        rename_row(&mut panel.timeline, old, new, after);
    }
    if let Some([old, new]) = renaming(before, after, Kind::is_target) {
        swap_entries(&mut panel.displays, old, new);
        rename_row(&mut panel.timeline, old, new, after);
    }
}

/// The old and the new name of the one signal of these kinds that was renamed. Joining or splitting signals is no
/// renaming.
fn renaming<'a>(before: &'a Board, after: &'a Board, is_of_the_side: fn(Kind) -> bool) -> Option<[&'a Label; 2]> {
    let pieces = |board: &'a Board| board.fixed.iter().filter(move |piece| is_of_the_side(piece.kind));
    let [old_names, new_names]: [BTreeSet<&Label>; 2] =
        [before, after].map(|board| pieces(board).filter_map(|piece| piece.name.as_ref()).collect());
    let gone: Vec<&Label> = old_names.difference(&new_names).copied().collect();
    let come: Vec<&Label> = new_names.difference(&old_names).copied().collect();
    let (&[old], &[new]) = (&gone[..], &come[..]) else { return None };
    let cells = |board, name| pieces(board).filter(move |piece| is_called(piece, name)).map(|piece| piece.at);
    if cells(before, old).eq(cells(after, new)) { Some([old, new]) } else { None }
}

fn is_called(piece: &Piece, name: &Label) -> bool {
    piece.name.as_ref() == Some(name)
}

fn swap_entries<T>(entries: &mut BTreeMap<Label, T>, one: &Label, other: &Label) {
    for (name, entry) in [(other, entries.remove(one)), (one, entries.remove(other))] {
        if let Some(entry) = entry {
            entries.insert(name.clone(), entry);
        }
    }
}

/// An input and an output may share a name, so the old row stays while `board` still has a signal for it.
fn rename_row(timeline: &mut Vec<Label>, old: &Label, new: &Label, board: &Board) {
    let Some(row) = timeline.iter().position(|name| name == old) else { return };
    if !timeline.contains(new) {
        timeline.insert(row + 1, new.clone());
    }
    if !board.fixed.iter().any(|piece| is_called(piece, old)) {
        timeline.remove(row);
    }
}
