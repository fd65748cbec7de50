//! What a tracer says about a board, whether it is one of ours or the caller's.

use std::fmt;
use std::sync::Arc;

use super::ray::Ray;
use crate::rules::board::Cell;
use crate::rules::trace::{self, Layout, Light, TableVerdict, first_difference};
use crate::rules::verify::{CaseResult, Disagreement, first_disagreement};

/// How the rounds of a case, or of a machine's step, have ended. It displays as the JSON spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// No gate's output changed in the last round.
    Stable,
    /// The gates' outputs go round in a cycle.
    Unstable,
    /// A limit on rays or rounds was reached.
    Overloaded,
}

impl Status {
    pub(super) const fn of(status: trace::Status) -> Self {
        match status {
            trace::Status::Stable => Self::Stable,
            trace::Status::Unstable => Self::Unstable,
            trace::Status::Overloaded => Self::Overloaded,
        }
    }

    pub(super) const fn inner(self) -> trace::Status {
        match self {
            Self::Stable => trace::Status::Stable,
            Self::Unstable => trace::Status::Unstable,
            Self::Overloaded => trace::Status::Overloaded,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.inner().name())
    }
}

/// The light of one case of a board.
#[derive(Clone, Debug)]
pub struct CaseTrace {
    result: CaseResult,
    passed: Option<bool>,
}

impl CaseTrace {
    /// A case as your own tracer has settled it. The lit targets and the rays may come in any order.
    pub fn new(
        status: Status,
        rounds: u32,
        lit: impl IntoIterator<Item = [u16; 2]>,
        rays: impl IntoIterator<Item = Ray>,
    ) -> Self {
        let lit = lit.into_iter().map(|[x, y]| Cell::new(x, y)).collect();
        let rays = rays.into_iter().map(|ray| ray.0).collect();
        Self { result: CaseResult::new(status.inner(), rounds, lit, rays), passed: None }
    }

    /// How its rounds have ended.
    pub fn status(&self) -> Status {
        Status::of(self.result.status)
    }

    /// The number of its last round, from 1.
    pub fn rounds(&self) -> u32 {
        self.result.rounds
    }

    /// Whether it is stable with each target as the case asks. That is not known of one from [`Self::new`].
    pub fn passed(&self) -> Option<bool> {
        self.passed
    }

    /// The `[x, y]` of each lit target, by row and column. A target that should be dark is listed too if it is lit.
    pub fn lit(&self) -> Vec<[u16; 2]> {
        self.result.lit.iter().map(|cell| cell.xy()).collect()
    }

    /// The rays of its last round, by row, column, angle and lane.
    pub fn rays(&self) -> Vec<Ray> {
        self.result.rays.iter().copied().map(Ray).collect()
    }
}

/// All the light of a board, in each of its cases.
#[derive(Clone, Debug)]
pub struct Trace {
    is_won: bool,
    cases: Vec<CaseTrace>,
    table_fault: Option<String>,
    details: Option<Details>,
}

/// What only our own engines know of a trace.
#[derive(Clone, Debug)]
struct Details {
    engine: &'static str,
    layout: Arc<Layout>,
    /// The state of every piece in each case. The rays have been moved out of these.
    lights: Vec<Light>,
}

impl Trace {
    /// A trace that your own tracer has made, with its cases in the board's order.
    pub fn new(is_won: bool, cases: impl IntoIterator<Item = CaseTrace>) -> Self {
        Self { is_won, cases: cases.into_iter().collect(), table_fault: None, details: None }
    }

    pub(super) fn of(engine: &'static str, layout: Arc<Layout>, mut lights: Vec<Light>, is_won: bool) -> Self {
        let case = |light: &mut Light| CaseTrace {
            result: CaseResult::take_from(&layout, light),
            passed: Some(light.outcome.passed),
        };
        Self {
            is_won,
            cases: lights.iter_mut().map(case).collect(),
            table_fault: None,
            details: Some(Details { engine, layout, lights }),
        }
    }

    /// This trace with the verdict of the level's table of steps, which takes the place of that of its cases.
    pub(super) fn judged_by(self, table: &TableVerdict) -> Self {
        Self { is_won: table.is_met(), table_fault: table.fault.as_ref().map(ToString::to_string), ..self }
    }

    /// The first thing that goes wrong with the level's table of steps, as a sentence.
    pub fn table_fault(&self) -> Option<&str> {
        self.table_fault.as_deref()
    }

    /// Whether the board has a target, and every case settles with each target as it should be. For a level with a table
    /// of steps, it is whether that table is met.
    pub fn is_won(&self) -> bool {
        self.is_won
    }

    /// The status, the rounds, the lit targets and the rays of each case.
    ///
    /// ```
    /// use solstice::{Board, Piece, Status, Tracer};
    ///
    /// let board = Board::new([2, 1], [Piece::new("not", [0, 0], 0), Piece::new("crystal", [1, 0], 0)])?;
    /// let trace = Tracer::cpu().trace(&board)?;
    /// let case = &trace.cases()[0];
    /// assert_eq!((case.status(), case.rounds(), case.passed()), (Status::Stable, 2, Some(true)));
    /// assert_eq!(case.lit(), [[1, 0]]);
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn cases(&self) -> &[CaseTrace] {
        &self.cases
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
        self.cases.iter().map(CaseTrace::rays)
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
        let names = match (&self.details, &other.details) {
            (Some(one), Some(other)) if one.engine != other.engine => [one.engine, other.engine],
            _ => ["first", "second"],
        };
        let in_results = first_disagreement(self.verdict_and_cases(), other.verdict_and_cases());
        Some(in_results.or_else(|| self.piece_disagreement(other))?.between(names))
    }

    fn piece_disagreement(&self, other: &Self) -> Option<Disagreement> {
        let (ours, theirs) = (self.details.as_ref()?, other.details.as_ref()?);
        ours.lights.iter().zip(&theirs.lights).enumerate().find_map(|(case, (one, other))| {
            Some(Disagreement::InCase { case, difference: first_difference(&ours.layout, one, other)? })
        })
    }

    pub(super) fn verdict_and_cases(&self) -> (bool, Vec<&CaseResult>) {
        (self.is_won, self.cases.iter().map(|case| &case.result).collect())
    }
}
