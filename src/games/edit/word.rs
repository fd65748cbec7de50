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

pub fn letters(text: &str) -> impl Iterator<Item = &str> {
    text.graphemes(true).filter(|letter| Piece::is_letter(letter))
}

/// Whether the glyphs spell the beginning of `word`, and not yet all of it.
pub fn runs_ahead(word: &str, level: &Level) -> bool {
    word.strip_prefix(&level.word()).is_some_and(|rest| !rest.is_empty())
}

pub fn spell(parts: &mut LevelParts, text: &str) {
    let mut glyphs = parts.items.iter_mut().map(|item| &mut item.piece).filter(|piece| piece.kind == Kind::Glyph);
    let mut left_over = 0;
    for letter in letters(text) {
        match glyphs.next() {
            Some(glyph) => glyph.letter = Some(letter.into()),
            None => left_over += 1,
        }
    }
    let unlettered = glyphs.count();
    parts.notes.extend(
        (left_over > 0).then(|| format!("Place {} for the rest of the word.", counted(left_over, "more glyph"))),
    );
    parts
        .notes
        .extend((unlettered > 0).then(|| format!("The word leaves {} as before.", counted(unlettered, "glyph"))));
}

pub fn reorder(parts: &mut LevelParts, cells: &[Cell]) {
    let rank: std::collections::HashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
    let mut glyphs: Vec<Piece> =
        parts.items.iter().map(|item| item.piece.clone()).filter(|piece| piece.kind == Kind::Glyph).collect();
    glyphs.sort_by_key(|glyph| rank.get(&glyph.at).copied().unwrap_or(usize::MAX));
    for (slot, glyph) in parts.items.iter_mut().filter(|item| item.piece.kind == Kind::Glyph).zip(glyphs) {
        slot.piece = glyph;
    }
}
