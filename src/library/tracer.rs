//! The two tracers, and what they yield.

use std::fmt;
use std::sync::Arc;

use super::board::Board;
use super::{Error, error};
use crate::gpu::{GpuError, GpuTracer, Need, blocking};
use crate::rules::text::counted;
use crate::rules::trace::{self, CpuTracer, Layout, Light, first_difference};

enum Device {
    Cpu(Box<CpuTracer>),
    Gpu(Box<GpuTracer>),
}

/// One of the two engines. It keeps its memory from board to board, and displays as its device's name.
///
/// ```
/// use solstice::{Board, Tracer};
///
/// let (mut cpu, mut gpu) = (Tracer::cpu(), Tracer::gpu()?);
/// for board in (0..20).map(Board::random) {
///     assert_eq!(cpu.trace(&board)?.difference(&gpu.trace(&board)?), None, "on {gpu}:\n{board}");
/// }
/// # Ok::<(), solstice::Error>(())
/// ```
pub struct Tracer(Device);

impl Tracer {
    /// The tracer that uses one core.
    pub fn cpu() -> Self {
        Self(Device::Cpu(Box::default()))
    }

    /// The compute shaders, on the best adapter that has them, which may be a software one. `WGPU_BACKEND` narrows the
    /// choice.
    pub fn gpu() -> Result<Self, Error> {
        let tracer = blocking::open_for(Need::Computing, GpuTracer::new).map_err(error)?;
        Ok(Self(Device::Gpu(Box::new(tracer))))
    }

    /// Settles every case of a board, and waits for the light. Only a GPU can fail.
    pub fn trace(&mut self, board: &Board) -> Result<Trace, Error> {
        let (layout, mut lights) = (Arc::new(Layout::new(&board.as_it_stands())), Vec::new());
        let (engine, is_won) = match &mut self.0 {
            Device::Cpu(tracer) => {
                lights.extend((0..layout.case_count).map(|case| tracer.light(&layout, case)));
                ("CPU", layout.has_target() && lights.iter().all(|light| light.outcome.passed))
            }
            Device::Gpu(tracer) => {
                let keep = |_, light| {
                    lights.push(light);
                    Ok::<_, GpuError>(())
                };
                ("GPU", blocking::each_light(tracer, &layout, keep).map_err(error)?)
            }
        };
        Ok(Trace { engine, layout, lights, is_won })
    }
}

impl fmt::Display for Tracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Device::Cpu(_) => f.write_str("the CPU"),
            Device::Gpu(tracer) => f.write_str(&tracer.gpu().name()),
        }
    }
}

impl fmt::Debug for Tracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tracer({self})")
    }
}

/// All the light of a board, in each of its cases.
#[derive(Clone, Debug)]
pub struct Trace {
    engine: &'static str,
    layout: Arc<Layout>,
    lights: Vec<Light>,
    is_won: bool,
}

impl Trace {
    /// Whether the board has a target, and every case settles with each target as it should be.
    pub fn is_won(&self) -> bool {
        self.is_won
    }

    /// For each case, its rays by row, column, angle and lane.
    ///
    /// ```
    /// use solstice::{Board, Piece, Tracer};
    ///
    /// let pieces = [Piece::new("sun", [0, 0], 0).with("color", "cyan"), Piece::new("mirror", [2, 0], 135)];
    /// let trace = Tracer::cpu().trace(&Board::new([3, 3], pieces)?)?;
    /// let rays = trace.rays().next().unwrap();
    /// assert_eq!((rays[0].start(), rays[0].end(), rays[0].color()), ([0, 0], Some([2, 0]), "cyan"));
    /// assert_eq!((rays[1].degrees(), rays[1].lane(), rays[1].end()), (90, 0, None));
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn rays(&self) -> impl Iterator<Item = Vec<Ray>> + '_ {
        self.lights.iter().map(|light| light.rays.iter().copied().map(Ray).collect())
    }

    /// The first thing in which two traces differ, in words: a ray, the end of a case, a piece's state, or the verdict.
    ///
    /// ```
    /// use solstice::{Board, Piece, Tracer};
    ///
    /// let shining = |color| Board::new([2, 1], [Piece::new("sun", [0, 0], 0).with("color", color)]);
    /// let (red, blue) = (Tracer::cpu().trace(&shining("red")?)?, Tracer::gpu()?.trace(&shining("blue")?)?);
    /// assert_eq!(
    ///     red.difference(&blue).unwrap(),
    ///     "in case 1, the CPU has a red ray from [0, 0] at 0° in lane 0 off the board, \
    ///      but the GPU has a blue ray from [0, 0] at 0° in lane 0 off the board"
    /// );
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn difference(&self, other: &Self) -> Option<String> {
        let sides = if self.engine == other.engine { ["first", "second"] } else { [self.engine, other.engine] };
        let in_case = |(number, (ours, theirs)): (usize, (&Light, &Light))| {
            Some(format!("in case {number}, {}", first_difference(&self.layout, ours, theirs)?.between(sides)))
        };
        let [ours, theirs] = [self, other].map(|trace| counted(trace.lights.len(), "case"));
        let in_count = (ours != theirs).then(|| format!("the {} has {ours}, but the {} {theirs}", sides[0], sides[1]));
        let winner = sides[usize::from(other.is_won)];
        let in_verdict = (self.is_won != other.is_won).then(|| format!("only the {winner} calls it won"));
        in_count.or_else(|| (1..).zip(self.lights.iter().zip(&other.lights)).find_map(in_case)).or(in_verdict)
    }
}

/// Light on its way from one piece to the next. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ray(trace::Ray);

impl Ray {
    /// The `[x, y]` of the piece that it leaves.
    pub fn start(self) -> [u16; 2] {
        self.0.from.xy()
    }

    /// That of the piece that it ends on, unless it leaves the board.
    pub fn end(self) -> Option<[u16; 2]> {
        self.0.to.map(|cell| cell.xy())
    }

    /// Clockwise from east: a multiple of 15, below 360.
    pub fn degrees(self) -> i32 {
        self.0.dir.steps() * 15
    }

    /// How far it runs beside the centre of its first cell, in 32nds of a cell, from -15 to 15.
    pub fn lane(self) -> i32 {
        self.0.lane.into()
    }

    /// As a level file spells it.
    pub fn color(self) -> &'static str {
        self.0.color.name()
    }
}

impl fmt::Display for Ray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
