//! Estimates how hard a level is for a person, as the base-2 logarithm of the attempts that a model player needs to
//! come upon a smallest win. `docs/solver.md` describes the model, and how little it is known to predict.

mod band;
mod player;
mod sameness;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::Duration;

use crate::reasoning::solve::{Effort, Frontier, Query, is_searched, resume};
use crate::rules::board::{Board, Piece};
use crate::rules::level::Level;
use crate::rules::trace::CpuTracer;
pub use band::Band;
use player::Player;
pub use sameness::CanonicalForm;

/// The time limit for the model. It needs far less on any board that a person would play.
pub const TIME_TO_RATE: Duration = Duration::from_secs(5);
/// The chance of more layouts than this is estimated from an even sample.
const MOST_LAYOUTS_PLAYED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Rating {
    /// The model's figure, to a tenth: one more means twice as many attempts. People are shown its [`Band`] instead.
    pub difficulty: f64,
    /// The moves on the way that light more targets, and belong to no least win.
    pub near_misses: usize,
}

/// The share of the cells that hold no wall or pit.
pub fn openness(board: &Board) -> f64 {
    let blocked = board.fixed.iter().filter(|piece| piece.kind.is_terrain()).count();
    1.0 - blocked as f64 / board.size.area() as f64
}

/// Searches for the least wins. If `effort` ends first, the frontier holds the best that is known.
pub fn wins_to_rate(level: &Level, effort: &Effort) -> Frontier {
    let mut frontier = Frontier::default();
    let stored = level.solved_board().filter(|solved| CpuTracer::default().wins(solved));
    if let Some(solved) = stored {
        frontier.offer(&solved.placed);
    }
    resume(&level.board, Query { count: true, ..Query::default() }, effort, &mut frontier);
    frontier
}

/// Rates a board by the wins that `frontier` knows. None if it knows none, if the board is very large or is not
/// searched, or if `effort` ends first.
pub fn rate(board: &Board, frontier: &Frontier, effort: &Effort) -> Option<Rating> {
    if board.size.area() > CpuTracer::MOST_CELLS_PASSED_QUICKLY || !is_searched(board) {
        return None;
    }
    let wins = if frontier.wins.is_empty() { std::slice::from_ref(frontier.best.as_ref()?) } else { &frontier.wins };
    let (layout, mut layouts) =
        (|win: &[Piece]| win.iter().map(|it| (it.at, it.tool())).collect::<BTreeSet<_>>(), BTreeSet::new());
    // Wins that differ only in their angles are one layout, and are played once.
    let wins: Vec<&Vec<Piece>> = wins.iter().filter(|win| layouts.insert(layout(win))).collect();
    let sample: Vec<_> = wins.iter().step_by(wins.len().div_ceil(MOST_LAYOUTS_PLAYED)).collect();
    let mut player = Player::new(board, &effort.budget);
    let chance: f64 = sample.iter().map(|win| player.chance_of(win)).sum::<Option<f64>>()?;
    let chance = (chance * wins.len() as f64 / sample.len() as f64).clamp(f64::MIN_POSITIVE, 1.0);
    let right: BTreeSet<_> = layouts.into_iter().flatten().collect();
    Some(Rating {
        difficulty: (10.0 * chance.recip().log2()).round() / 10.0,
        near_misses: player.tempting.difference(&right).count(),
    })
}
