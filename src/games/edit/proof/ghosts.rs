//! A placement of the solver's, shown in place of the stored solution.

use crate::reasoning::solve::{Bypass, without_kind};
use crate::rules::board::{Board, Piece};
use crate::rules::optics::Kind;

#[derive(Clone, Debug, PartialEq)]
pub struct Ghosts {
    pub placement: Vec<Piece>,
    /// For a win that shows a kind to be needless: that kind, and the kind that stands in for its fixed pieces.
    pub without: Option<(Kind, Kind)>,
}

impl Ghosts {
    pub fn of(placement: &[Piece]) -> Self {
        Self { placement: placement.to_vec(), without: None }
    }

    pub fn bypassing(kind: Kind, bypass: &Bypass) -> Self {
        Self { without: bypass.stand_in.map(|stand_in| (kind, stand_in)), ..Self::of(&bypass.placement) }
    }

    /// `board` with those of the ghosts that still have room on it. A pair of portals is shown whole or not at all.
    pub fn on(&self, board: &Board) -> Board {
        let board =
            self.without.map_or_else(|| board.clone(), |(kind, stand_in)| without_kind(board, kind, Some(stand_in)));
        let is_link_free =
            |ghost: &Piece| ghost.link.is_none() || board.fixed.iter().all(|piece| piece.link != ghost.link);
        let has_room =
            |ghost: &Piece| board.size.contains(ghost.at) && board.piece_at(ghost.at).is_none() && is_link_free(ghost);
        let is_whole = |ghost: &&Piece| {
            has_room(ghost)
                && self
                    .placement
                    .iter()
                    .all(|other| other.link.is_none() || other.link != ghost.link || has_room(other))
        };
        board.with_placed(self.placement.iter().filter(is_whole).cloned().collect())
    }
}
