//! The walls and pits of a level.

use std::sync::Arc;

use crate::rules::board::{Board, Cell, Piece};
use crate::rules::level::Level;
use crate::rules::optics::Kind;

pub fn with_fixed(level: &Level, change: impl FnOnce(&mut Vec<Piece>)) -> Level {
    let mut changed = level.clone();
    change(Arc::make_mut(&mut changed.board.fixed));
    changed
}

/// The walls that share sides, and likewise the pits, as groups.
pub fn clusters(board: &Board) -> Vec<Vec<Cell>> {
    let mut groups: Vec<(Kind, Vec<Cell>)> = Vec::new();
    for piece in board.fixed.iter().filter(|piece| piece.kind.is_terrain()) {
        let touches = |(kind, cells): &mut (Kind, Vec<Cell>)| {
            *kind == piece.kind && cells.iter().any(|at| at.distance_squared(piece.at) == 1)
        };
        let joined = groups.extract_if(.., touches).flat_map(|(_, cells)| cells).chain([piece.at]).collect();
        groups.push((piece.kind, joined));
    }
    groups.into_iter().map(|(_, cells)| cells).collect()
}

/// The same level with its walls and pits listed last, which is how its file reads best.
pub fn in_order(level: &Level) -> Level {
    with_fixed(level, |pieces| pieces.sort_by_key(|piece| piece.kind.is_terrain().then_some((piece.kind, piece.at))))
}
