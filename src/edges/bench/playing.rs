//! Times what a player waits for.

use std::convert::Infallible;
use std::time::Instant;

use super::timing::median_ms;
use crate::games::bombe::{Clue, Code, fitting, review};
use crate::games::play::{HINT_PATIENCE, advise};
use crate::platform::JobContext;
use crate::reasoning::solve::Effort;
use crate::rules::board::Move;
use crate::rules::level::{LevelError, campaign};
use crate::rules::optics::Dir;

pub fn campaign_load_ms() -> Result<f64, LevelError> {
    median_ms(campaign)
}

/// The longest wait for a hint on any level: from its bare board, and with one tool in the wrong place.
pub fn slowest_hint_ms() -> Result<f64, LevelError> {
    let mut slowest = 0f64;
    for level in campaign()?.iter().map(|entry| &entry.level) {
        let stray = level.board.tools.iter().zip(level.board.free_cells()).next();
        let astray =
            stray.and_then(|((tool, _), at)| level.board.apply(Move::Place { tool, at, angle: Dir::EAST }).ok());
        for board in astray.iter().chain([&level.board]) {
            let start = Instant::now();
            advise(level, board, &Effort::of_job(&JobContext::beside_a_window(), HINT_PATIENCE));
            slowest = slowest.max(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    Ok(slowest)
}

/// Rounds of six places and fourteen guesses that teach little, and so leave the review the most to weigh.
fn poor_rounds() -> [(Code, Vec<Clue>); 3] {
    let code = |digits: &str| Code::new(digits.bytes().map(|digit| digit - b'1'));
    [
        ("456546", "111111 111112 111121 111211 112111 121111 211111 222222 123123 321321 122331 133221 112233 333333"),
        ("224413", "123456 123465 123546 124356 132456 213456 123564 123645 124365 132465 213465 124536 134256 231456"),
        ("345566", "112234 112243 121234 211234 112324 113224 122134 212134 221134 121243 211243 123214 213124 321124"),
    ]
    .map(|(secret, guesses)| {
        let clue = |guess: Code| Clue::Graded(guess, guess.grade(code(secret)));
        (code(secret), guesses.split(' ').map(code).map(clue).collect())
    })
}

/// The medians, on the slowest of those rounds, of counting the codes that fit and of the whole review.
pub fn slowest_deductions_ms() -> [f64; 2] {
    poor_rounds().iter().fold([0.0; 2], |[count, whole], (secret, clues)| {
        let Ok(counting) = median_ms(|| Ok::<_, Infallible>(fitting(6, clues).len()));
        let Ok(reviewing) = median_ms(|| Ok::<_, Infallible>(review(*secret, clues)));
        [counting.max(count), reviewing.max(whole)]
    })
}
