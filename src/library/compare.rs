//! Compares the caller's own tracer with ours, and shrinks a board on which they differ.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::error::{Error, error};
use super::trace::Trace;
use super::tracer::Tracer;
use crate::platform::contain_panic;
use crate::rules::level::Level;
use crate::rules::text::counted;
use crate::rules::trace::{CpuTracer, Layout};
use crate::rules::verify::{self, Disagreement, Suite, TraceResult, Trial, at_once, first_disagreement, hunt};

/// The seed of [`assert_agrees`], which is also the default of `solstice verify`.
const SEED: u64 = 1;

/// Any tracer. Implement this for yours, to [`compare`] it with ours. `examples/tracer.rs` is a whole one.
pub trait Engine {
    /// Settles every case of the board. Build the answer with [`Trace::new`].
    fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn std::error::Error>>;
}

impl Engine for Tracer {
    fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn std::error::Error>> {
        Ok(Self::trace(self, board)?)
    }
}

/// A board on which an engine differs from ours, from which no single piece or case can go.
///
/// It displays as the difference and the level file.
#[derive(Clone, Debug)]
pub struct Mismatch {
    board: Board,
    difference: String,
    pieces_at_first: usize,
}

impl Mismatch {
    /// The shrunk board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The first thing in which the two differ on it, in words.
    pub fn difference(&self) -> &str {
        &self.difference
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at_first = counted(self.pieces_at_first, "piece");
        write!(f, "The tracers differ: {}.\nThe board was shrunk from {at_first} to this:\n\n", self.difference)?;
        self.board.fmt(f)
    }
}

/// Compares an engine with our CPU tracer on so many random boards of format 1, and shrinks the first mismatch.
///
/// These are the boards of `solstice verify` with that seed. The verdict is compared, and for each case its status,
/// rounds, lit targets and rays. If the engine fails or panics, the error has the board on which it did.
///
/// ```
/// use solstice::{Board, Engine, Trace, Tracer};
///
/// /// A tracer that has never heard of prisms.
/// struct Mine;
///
/// impl Engine for Mine {
///     fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn std::error::Error>> {
///         Ok(Tracer::cpu().trace(&board.to_string().replace("prism", "shade").parse()?)?)
///     }
/// }
///
/// let mismatch = solstice::compare(&mut Mine, 100, 1)?.unwrap();
/// assert_eq!(mismatch.board().pieces().len(), 2, "{mismatch}");
/// assert!(solstice::compare_on(&mut Mine, mismatch.board())?.is_some());
/// # Ok::<(), solstice::Error>(())
/// ```
pub fn compare(engine: &mut (impl Engine + ?Sized), boards: u64, seed: u64) -> Result<Option<Mismatch>, Error> {
    find_and_shrink(engine, Suite::Boards.trials(seed), boards)
}

/// Compares an engine with our CPU tracer on one board of yours, and shrinks that if they differ.
pub fn compare_on(engine: &mut (impl Engine + ?Sized), board: &Board) -> Result<Option<Mismatch>, Error> {
    // Shrinking cuts fixed pieces, so the tools of a solution become such.
    let standing = board.as_it_stands();
    let fixed = Arc::new(standing.pieces().cloned().collect());
    let all_fixed = crate::rules::board::Board { fixed, ..standing.with_placed(Vec::new()) };
    find_and_shrink(engine, std::iter::once(Trial::of_board(all_fixed)), 1)
}

/// Panics unless an engine agrees with our CPU tracer on so many random boards. The message has the difference, and
/// the shrunk board as a level file.
///
/// ```
/// solstice::assert_agrees(&mut solstice::Tracer::gpu()?, 20);
/// # Ok::<(), solstice::Error>(())
/// ```
#[track_caller]
pub fn assert_agrees(engine: &mut (impl Engine + ?Sized), boards: u64) {
    assert_no_mismatch(compare(engine, boards, SEED));
}

#[track_caller]
fn assert_no_mismatch(compared: Result<Option<Mismatch>, Error>) {
    match compared {
        Ok(None) => {}
        Ok(Some(mismatch)) => panic!("{mismatch}"),
        Err(error) => panic!("{error}"),
    }
}

fn find_and_shrink(
    engine: &mut (impl Engine + ?Sized),
    trials: impl Iterator<Item = Trial>,
    count: u64,
) -> Result<Option<Mismatch>, Error> {
    let mut reference = CpuTracer::default();
    let mut compare = async |trial: &Trial| disagreement(&mut reference, engine, trial);
    let Some(mut found) = at_once(hunt(trials, count, &mut compare))? else { return Ok(None) };
    at_once(found.shrink(&mut compare))?;
    let verify::Mismatch { trial, disagreement, pieces_at_first, .. } = found;
    let difference = disagreement.between(Disagreement::REFERENCE_AND_OTHER);
    Ok(Some(Mismatch { board: Board::bare(Level::new("Mismatch", trial.board)), difference, pieces_at_first }))
}

fn disagreement(
    reference: &mut CpuTracer,
    engine: &mut (impl Engine + ?Sized),
    trial: &Trial,
) -> Result<Option<Disagreement>, Error> {
    let board = Board::bare(Level::new("Random", trial.board.clone()));
    let theirs = call(&board, || engine.trace(&board))?;
    let ours = TraceResult::on_cpu(reference, &Layout::new(&trial.board));
    Ok(first_disagreement(ours.verdict_and_cases(), theirs.verdict_and_cases()))
}

/// Runs the caller's code, and adds the board to whatever goes wrong in it.
fn call<T>(board: &Board, code: impl FnOnce() -> Result<T, Box<dyn std::error::Error>>) -> Result<T, Error> {
    match contain_panic(code) {
        Ok(Ok(answer)) => Ok(answer),
        Ok(Err(cause)) => Err(error(format!("the other tracer failed: {cause}. The board was:\n\n{board}"))),
        Err(cause) => Err(error(format!("the other tracer panicked: {cause}. The board was:\n\n{board}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It changes the level's text with its function, and then traces that with our tracer.
    struct Meddling(fn(String) -> String);

    impl Engine for Meddling {
        fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn std::error::Error>> {
            Ok(Tracer::cpu().trace(&self.0(board.to_string()).parse()?)?)
        }
    }

    #[test]
    fn the_assertion_shows_a_shrunk_level() {
        assert_agrees(&mut Meddling(|text| text), 30);
        let message =
            contain_panic(|| assert_agrees(&mut Meddling(|text| text.replace("nand", "nor")), 200)).unwrap_err();
        let level: Board = message[message.find("format = 1").unwrap()..].parse().unwrap();
        assert!(message.starts_with("The tracers differ: in case 1") && level.pieces().len() <= 3, "{message}");
    }

    #[test]
    fn an_engine_that_fails_or_panics_is_shown_the_board() {
        for (engine, cause) in
            [(Meddling(|_| String::new()), "failed: level"), (Meddling(|_| panic!("oh")), "panicked: oh")]
        {
            let message = compare(&mut { engine }, 1, 1).unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains("pieces = ["), "{message}");
        }
    }
}
