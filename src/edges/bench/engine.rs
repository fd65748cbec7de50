//! Times what a player of the Engine waits for.

use std::collections::BTreeSet;

use anyhow::Result;

use super::timing::median_ms;
use crate::games::workshop::{Drawing, Joining, is_fitting, nets_around, parallel_beams};
use crate::rules::board::Piece;
use crate::rules::level::{Engine, Level, LevelError};

/// Reading the Engine, and then reading every level again with the chips of a player who has won them all.
pub fn engine_load_ms() -> Result<f64, LevelError> {
    let work_of = |level: &Level| level.work_text(level.solution.as_deref().unwrap_or_default());
    let works: Vec<String> = Engine::built_in()?.levels.iter().map(|entry| work_of(&entry.level)).collect();
    let wins: Vec<Option<&str>> = works.iter().map(|work| Some(work.as_str())).collect();
    median_ms(|| Engine::built_in()?.inherited(&wins))
}

/// The slowest drag on the level whose stored machine has the most fittings. Each of its beams or words is cut, and
/// then drawn again among all the others.
pub fn slowest_drawn_beam_ms() -> Result<f64> {
    let boards = Engine::built_in()?.levels.into_iter().filter_map(|entry| entry.level.solved_board());
    let Some(board) = boards.max_by_key(|board| board.placed.iter().filter(|piece| is_fitting(piece)).count()) else {
        return Ok(0.0);
    };
    let (size, locked) = (board.size, &BTreeSet::new());
    let whole: Vec<Piece> = board.pieces().cloned().collect();
    let mut slowest = 0f64;
    for net in nets_around(size, &whole, locked)? {
        let Some(&inlet) = net.inlets.first() else { continue };
        let beams = parallel_beams(&whole, &[], net.source, inlet);
        let cut = beams.iter().try_fold(whole.clone(), |pieces, &(_, inlet)| {
            Drawing { size, pieces: &pieces, locked }.erase(inlet).map(|change| change.applied_to(&pieces))
        });
        let Ok(pieces) = cut else { continue };
        // A refusal is waited for just as a beam is.
        let draw = || anyhow::Ok(Drawing { size, pieces: &pieces, locked }.draw(&beams, Joining::Replaces).is_ok());
        slowest = slowest.max(median_ms(draw)?);
    }
    Ok(slowest)
}
