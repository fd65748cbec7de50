//! A level's board in progress, as it is saved.

use serde::{Deserialize, Serialize};

use crate::board::{Board, Cell, Move, Piece, Refusal, Tool};
use crate::optics::Dir;
use crate::store::Saved;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    /// How many hints this attempt has had.
    pub hints: usize,
    placed: Vec<Placed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Placed {
    /// Its key in a level's `tools`.
    tool: String,
    /// x, y and degrees: once, or twice for a portal pair.
    stands: Vec<[u16; 3]>,
}

#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("one of its tools is not understood")]
    Unknown,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Saved for Arrangement {}

impl Arrangement {
    pub fn of(pieces: &[Piece], hints: usize) -> Self {
        let tool = |(index, piece): (usize, &Piece)| {
            let is_partner = |other: &&Piece| piece.link.is_some() && other.link == piece.link;
            let ends = std::iter::once(piece).chain(pieces[index + 1..].iter().filter(is_partner));
            let stands = ends.map(|end| [end.at.x, end.at.y, end.angle.degrees() as u16]).collect();
            (!pieces[..index].iter().any(|other| is_partner(&other)))
                .then(|| Placed { tool: piece.tool().key(), stands })
        };
        Self { hints, placed: pieces.iter().enumerate().filter_map(tool).collect() }
    }

    /// Makes the moves that a player would, so whatever they could not do is refused.
    pub fn onto(&self, board: &Board) -> Result<Board, Misfit> {
        self.placed.iter().try_fold(board.clone(), |board, Placed { tool, stands }| {
            let tool = Tool::all().find(|known| known.key() == *tool).ok_or(Misfit::Unknown)?;
            let stand = |&[x, y, degrees]: &[u16; 3]| (Cell::new(x, y), Dir::new(i32::from(degrees / 15)));
            let (at, angle) = stands.first().map(stand).ok_or(Misfit::Unknown)?;
            let next = board.apply(Move::Place { tool, at, angle })?;
            Ok(match next.placed.get(board.placed.len() + 1).zip(stands.get(1).map(stand)) {
                Some((partner, (to, angle))) => next.apply(Move::Adjust { from: partner.at, to, angle })?,
                None => next,
            })
        })
    }
}
