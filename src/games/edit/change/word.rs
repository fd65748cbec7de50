//! The secret word: the glyphs' letters, in the glyphs' order.

use unicode_segmentation::UnicodeSegmentation as _;

use super::parts::LevelParts;
use crate::rules::board::{Cell, Piece};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::text::counted;

/// The glyphs' cells, in the order of the word.
pub fn word_cells(level: &Level) -> Vec<Cell> {
    level.board.fixed.iter().filter(|piece| piece.kind == Kind::Glyph).map(|piece| piece.at).collect()
}

/// The letters of `text` that a glyph can hold. Spaces are skipped.
pub fn letters(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true).filter(|letter| Piece::is_letter(letter))
}

/// Whether the glyphs spell the beginning of `word`, and not yet all of it.
pub fn is_partly_spelled(word: &str, level: &Level) -> bool {
    word.strip_prefix(&level.word()).is_some_and(|rest| !rest.is_empty())
}

/// Gives the glyphs the letters of `text`, in order, and notes any letters or glyphs that are left over.
pub fn spell(parts: &mut LevelParts, text: &str) {
    let mut glyphs = parts.pieces.iter_mut().map(|entry| &mut entry.piece).filter(|piece| piece.kind == Kind::Glyph);
    let mut left_over = 0;
    for letter in letters(text) {
        match glyphs.next() {
            Some(glyph) => glyph.letter = Some(letter.into()),
            None => left_over += 1,
        }
    }
    let unlettered = glyphs.count();
    if left_over > 0 {
        parts.notes.push(format!("Place {} for the rest of the word.", counted(left_over, "more glyph")));
    }
    if unlettered > 0 {
        parts.notes.push(format!("The word leaves {} as before.", counted(unlettered, "glyph")));
    }
}

/// Puts the glyphs in `cells` first in the word, in that order. The glyphs only trade places in the list of pieces, so
/// every other piece keeps its index.
pub fn reorder(parts: &mut LevelParts, cells: &[Cell]) {
    let rank: std::collections::HashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
    let mut glyphs: Vec<Piece> =
        parts.pieces.iter().map(|entry| entry.piece.clone()).filter(|piece| piece.kind == Kind::Glyph).collect();
    glyphs.sort_by_key(|glyph| rank.get(&glyph.at).copied().unwrap_or(usize::MAX));
    for (slot, glyph) in parts.pieces.iter_mut().filter(|entry| entry.piece.kind == Kind::Glyph).zip(glyphs) {
        slot.piece = glyph;
    }
}
