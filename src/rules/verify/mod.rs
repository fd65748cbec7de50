//! Hunts for a board on which two tracers disagree, and shrinks it to its cause.

mod random;
mod shrink;
pub mod strains;

pub use random::{Random, random_board, seeded};
use shrink::shrink;

use crate::rules::board::Board;
use crate::rules::trace::Difference;

/// A disagreement in one case of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Disagreement {
    InCase { case: usize, difference: Difference },
    Verdict { cpu_won: bool },
}

impl std::fmt::Display for Disagreement {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::InCase { case, difference } => {
                write!(f, "in case {}, {}", case + 1, difference.between(["CPU", "GPU"]))
            }
            Self::Verdict { cpu_won } => write!(f, "only the {} calls it won", if *cpu_won { "CPU" } else { "GPU" }),
        }
    }
}

#[derive(Debug)]
pub struct Mismatch {
    /// Which board of the run it was, from 1.
    pub number: u64,
    pub pieces_at_first: usize,
    /// No single piece or case can go from it without the disagreement going too.
    pub board: Board,
    pub disagreement: Disagreement,
}

/// Compares `count` random boards, and stops at the first mismatch. `on_agreed` is called after each that agrees.
pub async fn hunt<E>(
    count: u64,
    seed: u64,
    mut compare: impl AsyncFnMut(&Board) -> Result<Option<Disagreement>, E>,
    mut on_agreed: impl FnMut(),
) -> Result<Option<Mismatch>, E> {
    let mut random = seeded(seed);
    for number in 1..=count {
        let board = random_board(&mut random);
        if let Some(disagreement) = compare(&board).await? {
            let pieces_at_first = board.fixed.len();
            let (board, disagreement) = shrink(board, disagreement, &mut compare).await?;
            return Ok(Some(Mismatch { number, pieces_at_first, board, disagreement }));
        }
        on_agreed();
    }
    Ok(None)
}
