//! Pieces on the clipboard. They travel as a small level file, so another editor, or a person, can read them.

use std::collections::BTreeSet;

use super::parts::{Item, items};
use crate::board::{Board, Cell, Piece, Size};
use crate::level::Level;

/// The pieces in `cells`, with the partner of each portal, moved to the top left corner.
pub fn clip_text(level: &Level, cells: &BTreeSet<Cell>) -> String {
    let links: BTreeSet<_> = items(level)
        .filter(|(piece, _)| cells.contains(&piece.at))
        .filter_map(|(piece, _)| piece.link.as_ref())
        .collect();
    let chosen = items(level)
        .filter(|(piece, _)| cells.contains(&piece.at) || piece.link.as_ref().is_some_and(|link| links.contains(link)));
    let span = |along: fn(&Piece) -> u16| {
        let places = chosen.clone().map(|(piece, _)| along(piece));
        (places.clone().min().unwrap_or(0), places.max().unwrap_or(0))
    };
    let ((left, right), (top, bottom)) = (span(|piece| piece.at.x), span(|piece| piece.at.y));
    let owned_by = |players: bool| -> Vec<Piece> {
        let moved =
            |(piece, _): (&Piece, bool)| Piece { at: Cell::new(piece.at.x - left, piece.at.y - top), ..piece.clone() };
        chosen.clone().filter(|&(_, is_players)| is_players == players).map(moved).collect()
    };
    let mut clip =
        Level::new("Copied pieces", Board::new(Size::new(right - left + 1, bottom - top + 1), owned_by(false)));
    clip.solution = Some(owned_by(true)).filter(|pieces| !pieces.is_empty());
    if clip.solution.is_some() {
        clip.board.tools = level.board.tools.clone();
    }
    clip.to_toml()
}

/// The pieces of a clip, or of any level's text, and the size of the board that they came on.
pub fn parse_clip(text: &str) -> Result<(Vec<Item>, Size), crate::level::LevelError> {
    let level = Level::parse(text, "the clipboard")?;
    Ok((items(&level).map(|(piece, is_players)| Item { piece: piece.clone(), is_players }).collect(), level.board.size))
}
