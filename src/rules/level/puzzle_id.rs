//! A name for a level's puzzle, under which progress outlasts any change to its words or its file.

use std::collections::{BTreeSet, HashMap};

use super::Level;
use crate::rules::board::{Cell, Label, Piece, chips_used_by};

impl Level {
    /// Saves go by this id, so it must never change. Titles, letters, labels, hints, the solution and the order of pieces
    /// and cases do not count, except that a build level's solution is what it asks for.
    pub fn puzzle_id(&self) -> String {
        let board = &self.board;
        let mut first_ends = HashMap::<&Label, Cell>::new();
        for (link, at) in board.fixed.iter().filter_map(|piece| Some((piece.link.as_ref()?, piece.at))) {
            first_ends.entry(link).and_modify(|first| *first = at.min(*first)).or_insert(at);
        }
        let piece_line = |piece: &Piece, pair: Cell| {
            let (Cell { x, y }, degrees, color) = (piece.at, piece.angle.degrees(), piece.color.bits());
            let mut line = format!("{} {x} {y} {degrees} {color} {} {}", piece.kind.name(), pair.x, pair.y);
            if piece.is_of_a_machine() {
                let chip = piece.chip.as_ref().map_or("", |chip| &chip.name);
                line += &format!(" {} {} {chip}", piece.bits, piece.place);
            }
            line
        };
        // A pair of portals is known by the cell of its first end, since its link is only a label.
        let pair_of = |piece: &Piece| piece.link.as_ref().map_or(piece.at, |link| first_ends[link]);
        let mut lines: BTreeSet<String> = board.fixed.iter().map(|piece| piece_line(piece, pair_of(piece))).collect();
        lines.extend(board.tools.iter().map(|(tool, count)| format!("{} {count}", board.tools.key_of(tool))));
        lines.insert(format!("{} {} {}", board.size.width, board.size.height, board.snap.degrees()));
        // Inside a chip the names and the order of the pieces decide the pins, so there everything counts.
        let mut chips = board.chips();
        if self.task.is_some() {
            chips.extend(self.given_chips());
            chips.extend(chips_used_by(self.solution.iter().flatten()));
        }
        for (name, chip) in chips {
            let mut text = format!("{name} {} {}", chip.size.width, chip.size.height);
            for piece in &chip.pieces {
                let [name, link] = [&piece.name, &piece.link].map(|label| label.as_deref().unwrap_or_default());
                text += &format!("\n{} {name} {link}", piece_line(piece, piece.at));
            }
            lines.insert(digest(text.bytes()));
        }
        if !board.steps.is_empty() {
            // A step speaks of inputs and outputs by name, so there the names of the pieces count too.
            let mut text = String::new();
            for step in board.steps.iter() {
                for (side, numbers) in [("in", &step.inputs), ("out", &step.outputs)] {
                    text.extend(numbers.iter().map(|(name, number)| format!("{side} {name} {number} ")));
                }
                text.push('\n');
            }
            lines.insert(digest(text.bytes()));
            lines.extend(board.fixed.iter().filter_map(|piece| Some(format!("{} {}", piece.at, piece.name.as_ref()?))));
        }
        if let Some(task) = &self.task {
            lines.extend(task.kit.0.iter().map(|item| format!("kit {}", item.key())));
            lines.extend(self.solution.iter().flatten().map(|piece| format!("wanted {}", piece_line(piece, piece.at))));
            lines
                .extend(task.ranges.iter().map(|(name, [least, greatest])| format!("range {name} {least} {greatest}")));
            for row in &task.never {
                lines.insert(row.iter().map(|(name, number)| format!("never {name} {number} ")).collect());
            }
            lines.insert(format!("warm up {}", task.warm_up));
            if let Some(finish) = &task.finish {
                lines.insert(format!("finish {} {} {}", finish.when, finish.within, finish.tries));
                lines.extend(finish.speech.iter().map(|speech| format!("speech {} {}", speech.strobe, speech.says)));
            }
        }
        for case in board.cases.iter() {
            let (off, dark) = (BTreeSet::from_iter(&case.off), BTreeSet::from_iter(&case.dark));
            let is_named = |piece: &&Piece| {
                piece.name.as_ref().is_some_and(|name| if piece.kind.is_target() { &dark } else { &off }.contains(name))
            };
            let named: BTreeSet<_> = board.fixed.iter().filter(is_named).map(|piece| piece.at.xy()).collect();
            lines.insert(digest(named.iter().flatten().flat_map(|side| side.to_le_bytes())));
        }
        format!("puzzle-{}", digest(lines.iter().flat_map(|line| line.bytes().chain([b'\n']))))
    }
}

/// 64-bit FNV-1a, in hexadecimal. The standard library's hash may differ from one release to the next.
pub fn digest(bytes: impl IntoIterator<Item = u8>) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, step))
}
