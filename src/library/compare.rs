//! Compares the caller's own tracer with ours, and shrinks a board on which they differ.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::board::{Board, by_name};
use super::error::{Error, error};
use super::machine::Step;
use super::trace::{Status, Trace};
use super::tracer::Tracer;
use crate::platform::contain_panic;
use crate::rules::level::Level;
use crate::rules::text::counted;
use crate::rules::trace::{CpuMachine, CpuTracer, Layout, Unfolded};
use crate::rules::verify::{
    self, Disagreement, Suite, TraceResult, Trial, at_once, first_disagreement, first_step_disagreement, hunt,
    run_named,
};

/// The seed of [`assert_agrees`], which is also the default of `solstice verify`.
const SEED: u64 = 1;

/// Any tracer. Implement this for yours, to [`compare`] it with ours. `examples/tracer.rs` is a whole one.
pub trait Engine {
    /// Settles every case of the board. Build the answer with [`Trace::new`].
    fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn std::error::Error>>;

    /// Runs the board as a machine from its start, for a step with each row of inputs, and stops after a step that does
    /// not settle. Each row names every input. Only [`compare_machines`] calls this.
    fn run(
        &mut self,
        board: &Board,
        inputs: &[BTreeMap<String, u64>],
    ) -> Result<Vec<Step>, Box<dyn std::error::Error>> {
        let _ = (board, inputs);
        Err("it does not implement `Engine::run`".into())
    }
}

impl Engine for Tracer {
    fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn std::error::Error>> {
        Ok(Self::trace(self, board)?)
    }

    fn run(
        &mut self,
        board: &Board,
        inputs: &[BTreeMap<String, u64>],
    ) -> Result<Vec<Step>, Box<dyn std::error::Error>> {
        let mut machine = self.machine(board)?;
        let mut steps: Vec<Step> = Vec::new();
        for row in inputs {
            if steps.last().is_some_and(|step| step.status() != Status::Stable) {
                break;
            }
            row.iter().try_for_each(|(name, &number)| machine.set(name, number))?;
            steps.push(machine.step()?);
        }
        Ok(steps)
    }
}

/// A board on which an engine differs from ours, from which no single piece or case can go.
///
/// It displays as the difference and the level file.
#[derive(Clone, Debug)]
pub struct Mismatch {
    board: Board,
    inputs: Vec<BTreeMap<String, u64>>,
    difference: String,
    pieces_at_first: usize,
}

impl Mismatch {
    /// The shrunk board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The inputs of each step that is needed to show the difference on a machine.
    pub fn inputs(&self) -> &[BTreeMap<String, u64>] {
        &self.inputs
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
        self.board.fmt(f)?;
        if self.inputs.is_empty() { Ok(()) } else { writeln!(f, "\n# The inputs of its steps: {:?}", self.inputs) }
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

/// As [`compare`], on random machines. After their cases, each is run for a few steps with [`Engine::run`].
///
/// ```
/// assert!(solstice::compare_machines(&mut solstice::Tracer::gpu()?, 10, 1)?.is_none());
/// # Ok::<(), solstice::Error>(())
/// ```
pub fn compare_machines(
    engine: &mut (impl Engine + ?Sized),
    machines: u64,
    seed: u64,
) -> Result<Option<Mismatch>, Error> {
    find_and_shrink(engine, Suite::Machines.trials(seed), machines)
}

/// Compares an engine with our CPU tracer on one board of yours, and shrinks that if they differ. A table of steps is left out.
pub fn compare_on(engine: &mut (impl Engine + ?Sized), board: &Board) -> Result<Option<Mismatch>, Error> {
    // Shrinking cuts fixed pieces, so the tools of a solution become such.
    let standing = board.as_it_stands();
    let fixed = Arc::new(standing.pieces().cloned().collect());
    let all_fixed = crate::rules::board::Board { fixed, steps: Arc::default(), ..standing.with_placed(Vec::new()) };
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
    match compare(engine, boards, SEED) {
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
    let inputs = inputs_of(&trial);
    Ok(Some(Mismatch { board: Board::bare(Level::new("Mismatch", trial.board)), inputs, difference, pieces_at_first }))
}

fn disagreement(
    reference: &mut CpuTracer,
    engine: &mut (impl Engine + ?Sized),
    trial: &Trial,
) -> Result<Option<Disagreement>, Error> {
    let board = Board::bare(Level::new("Random", trial.board.clone()));
    let theirs = call(&board, || engine.trace(&board))?;
    let ours = TraceResult::on_cpu(reference, &Layout::new(&trial.board));
    let in_a_case = first_disagreement(ours.verdict_and_cases(), theirs.verdict_and_cases());
    if in_a_case.is_some() || trial.inputs.is_empty() {
        return Ok(in_a_case);
    }
    let theirs: Vec<_> =
        call(&board, || engine.run(&board, &inputs_of(trial)))?.into_iter().map(|step| step.0).collect();
    let ours = run_named(&mut CpuMachine::new(Arc::new(Unfolded::new(&trial.board))), &trial.inputs).map_err(error)?;
    Ok(first_step_disagreement(&ours, &theirs))
}

fn inputs_of(trial: &Trial) -> Vec<BTreeMap<String, u64>> {
    trial.inputs.iter().map(by_name).collect()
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

    /// It starts afresh in every step.
    struct Forgetful;

    impl Engine for Forgetful {
        fn trace(&mut self, board: &Board) -> Result<Trace, Box<dyn std::error::Error>> {
            Ok(Tracer::cpu().trace(board)?)
        }

        fn run(
            &mut self,
            board: &Board,
            inputs: &[BTreeMap<String, u64>],
        ) -> Result<Vec<Step>, Box<dyn std::error::Error>> {
            Ok(inputs.chunks(1).flat_map(|row| Tracer::cpu().run(board, row).unwrap()).collect())
        }
    }

    #[test]
    fn a_fault_between_steps_is_shrunk_to_two_steps_and_a_few_pieces() {
        let mismatch = compare_machines(&mut Forgetful, 20, 1).unwrap().unwrap();
        assert!(mismatch.difference().starts_with("in step 2") && mismatch.inputs().len() == 2, "{mismatch}");
        assert!(mismatch.board().pieces().len() <= 3, "{mismatch}");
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
