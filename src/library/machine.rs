//! A board that runs in steps, with numbers for its inputs and outputs.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::error::{Error, error};
use super::ray::Ray;
use super::trace::Status;
use crate::rules::compiled::CompiledMachine;
use crate::rules::trace::{self, MachineState, Unfolded};
use crate::rules::verify::{NamedStep, checked_input};

/// A board that runs in steps, and keeps its gates' outputs and its phosphors' colours from one to the next.
///
/// Its inputs are its named suns, and its outputs are its named targets. It starts dark, with every input 0.
///
/// ```
/// use solstice::{Board, Machine, Piece, Tracer};
///
/// // A phosphor shows in each step what it was given in the step before.
/// let sun = Piece::new("sun", [0, 0], 0).with("name", "in").carrying(3, 0);
/// let crystal = Piece::new("crystal", [2, 0], 0).with("name", "out").carrying(3, 0);
/// let board = Board::new([3, 1], [sun, Piece::new("phosphor", [1, 0], 0), crystal])?;
///
/// for mut machine in [Machine::new(&board), Tracer::gpu()?.machine(&board)?] {
///     assert_eq!((machine.inputs(), machine.outputs()), (vec!["in"], vec!["out"]));
///     machine.set("in", 5)?;
///     assert_eq!(machine.step()?.output("out"), Some(0));
///     assert_eq!(machine.step()?.output("out"), Some(5));
///     assert_eq!(machine.rays()?[1].color(), "magenta");
///     machine.set("in", 3)?;
///     assert_eq!((machine.run(1)?.output("out"), machine.run(100)?.output("out")), (Some(5), Some(3)));
///     machine.reset()?;
///     assert!(machine.rays()?.is_empty() && machine.step()?.output("out") == Some(0));
///     assert!(machine.set("in", 8).is_err() && machine.set("other", 0).is_err());
/// }
/// # Ok::<(), solstice::Error>(())
/// ```
pub struct Machine {
    pub(super) engine: Box<dyn trace::Machine + Send>,
    /// Whether a step has run since the start or the last reset, and so there is light to show.
    has_stepped: bool,
}

impl Machine {
    /// The board as a machine on the CPU. [`Tracer::machine`](crate::Tracer::machine) also makes one on a GPU.
    pub fn new(board: &Board) -> Self {
        Self::on(CompiledMachine::new(Arc::new(Unfolded::new(&board.as_it_stands()))))
    }

    pub(super) fn on(engine: impl trace::Machine + Send + 'static) -> Self {
        Self { engine: Box::new(engine), has_stepped: false }
    }

    /// The names of its inputs, in the order in which they first appear on the board.
    pub fn inputs(&self) -> Vec<&str> {
        self.engine.unfolded().inputs.iter().map(|input| &*input.name).collect()
    }

    /// The names of its outputs, in the order in which they first appear on the board.
    pub fn outputs(&self) -> Vec<&str> {
        self.engine.unfolded().outputs.iter().map(|output| &*output.name).collect()
    }

    /// Sets an input for all the steps to come. It fails if there is no such input, or the number is too wide for it.
    pub fn set(&mut self, input: &str, number: u64) -> Result<(), Error> {
        let index = checked_input(self.engine.unfolded(), input, number).map_err(error)?;
        self.engine.set_input(index, number);
        Ok(())
    }

    /// Runs one step. A step that does not settle is no error: it has no outputs, and leaves the state as it was.
    pub fn step(&mut self) -> Result<Step, Error> {
        self.run(1)
    }

    /// Runs `steps` steps with the present inputs, and gives the last, or else the first that does not settle. On the
    /// CPU this compiles the machine, and is hundreds of times as fast as [`Self::step`]. It fails for 0 steps.
    pub fn run(&mut self, steps: u64) -> Result<Step, Error> {
        let skipped = steps.checked_sub(1).ok_or_else(|| error("a run needs at least one step"))?;
        let result = self.engine.step_after(skipped).map_err(error)?;
        self.has_stepped = true;
        Ok(Step(NamedStep::of(&self.engine.unfolded().outputs, result)))
    }

    /// The rays of the last step, by row, column, angle and lane. Those inside chips are left out.
    pub fn rays(&mut self) -> Result<Vec<Ray>, Error> {
        if !self.has_stepped {
            return Ok(Vec::new());
        }
        Ok(self.engine.light(0).map_err(error)?.rays.into_iter().map(Ray).collect())
    }

    /// Makes every gate and phosphor dark, as before the first step. The inputs keep their numbers.
    pub fn reset(&mut self) -> Result<(), Error> {
        self.has_stepped = false;
        let dark = MachineState::dark(self.engine.unfolded());
        self.engine.restore(&dark).map_err(error)
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Machine({:?} -> {:?})", self.inputs(), self.outputs())
    }
}

/// How one step of a [`Machine`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step(pub(super) NamedStep);

impl Step {
    /// A step as your own engine has run it. One that does not settle has no outputs.
    pub fn new(status: Status, rounds: u32, outputs: impl IntoIterator<Item = (impl AsRef<str>, u64)>) -> Self {
        let outputs = outputs.into_iter().map(|(name, number)| (name.as_ref().into(), number)).collect();
        Self(NamedStep { status: status.inner(), rounds, outputs })
    }

    /// How its rounds have ended.
    pub fn status(&self) -> Status {
        Status::of(self.0.status)
    }

    /// The number of its last round, from 1.
    pub fn rounds(&self) -> u32 {
        self.0.rounds
    }

    /// The number at the output of this name, if there is such an output and the step has settled.
    pub fn output(&self, name: &str) -> Option<u64> {
        self.0.outputs.get(name).copied()
    }

    /// Each output's name and number, sorted by name.
    pub fn outputs(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.outputs.iter().map(|(name, &number)| (&**name, number))
    }
}
