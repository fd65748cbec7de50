//! The boards whose traces are timed.

use crate::rules::board::Board;
use crate::rules::level::{LevelError, first_day};
use crate::rules::verify::multiplier;
use crate::rules::verify::strains::{relay, scattered, serpent, spiral, strewn};

pub fn own_boards() -> Result<Vec<(String, Board)>, LevelError> {
    let solved: Vec<Board> = first_day()?.iter().filter_map(|entry| entry.level.solved_board()).collect();
    let busiest = |cases: fn(usize) -> bool| {
        solved.iter().filter(|board| cases(board.cases.len())).max_by_key(|board| board.placed.len())
    };
    let boards = [
        ("ordinary", busiest(|cases| cases == 1).cloned()),
        ("truth-table", busiest(|cases| cases > 1).cloned()),
        ("tenth-of-a-crowd", Some(strewn(61, 900))),
        ("crowd", Some(strewn(192, 9000))),
        ("desert", Some(strewn(1024, 12_000))),
        ("spiral", Some(spiral(400))),
        ("relay", Some(relay(500))),
        ("chain", Some(relay(1000))),
        ("multiplier", Some(multiplier(16))),
        ("puzzle", Some(scattered(16, 60, [6, 12]))),
        ("serpent", Some(serpent(512))),
        ("sparse", Some(scattered(1024, 32_768, [10, 20]))),
        ("storm", Some(scattered(256, 16_384, [3, 20]))),
        ("overload", Some(scattered(512, 65_536, [3, 60]))),
    ];
    Ok(boards.into_iter().filter_map(|(name, board)| Some((name.to_owned(), board?))).collect())
}
