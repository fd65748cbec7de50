//! Boards: read, built, made at random, and solved.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::error::{Error, error};
use super::piece::Piece;
use crate::reasoning::solve::{Answer, Effort, GpuSolver, NOT_A_PUZZLE, NOT_SEARCHED, Query, is_searched, solve};
use crate::rules::board::{self, Label, Numbers};
use crate::rules::level::Level;
use crate::rules::text::counted;
use crate::rules::trace::Layout;
use crate::rules::verify::{random_board, seeded};

/// A level, with or without a solution standing on it.
///
/// It is parsed from the text of a level file, and displays as one.
///
/// ```
/// use solstice::{Board, Tracer};
///
/// let level: Board = r#"
///     format = 1
///     title = "Corner"
///     size = [4, 3]
///     tools = { mirror = 1 }
///     pieces = [{ kind = "sun", at = [0, 0] }, { kind = "crystal", at = [3, 2] }]
///     solution = [{ kind = "mirror", at = [3, 0], angle = 135 }]
/// "#
/// .parse()?;
/// assert!(!Tracer::cpu().trace(&level)?.is_won());
/// assert!(Tracer::cpu().trace(&level.with_solution().unwrap())?.is_won());
/// assert!(level.to_string().contains(r#"title = "Corner""#));
/// # Ok::<(), solstice::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    level: Level,
    /// Whether the level's stored solution stands on the board.
    is_solved: bool,
}

impl Board {
    /// A board of `[width, height]` cells with these pieces. An error's line is its piece's number, from 1.
    ///
    /// ```
    /// use solstice::{Board, Piece};
    ///
    /// let sun = Piece::new("sun", [0, 0], 90).with("color", "red");
    /// assert!(Board::new([1, 3], [sun.clone(), Piece::new("crystal", [0, 2], 0)]).is_ok());
    ///
    /// let error = Board::new([1, 3], [sun, Piece::new("wall", [0, 0], 0)]).unwrap_err();
    /// assert!(error.to_string().starts_with("pieces:2: two pieces in cell [0, 0]"));
    /// ```
    pub fn new(size: [u16; 2], pieces: impl IntoIterator<Item = Piece>) -> Result<Self, Error> {
        let pieces: String = pieces.into_iter().map(|piece| format!("{{ {} }},\n", piece.keys_as_toml())).collect();
        // The newest format allows every kind and key. The board still displays in the oldest format that can hold it.
        let text = format!("pieces = [{pieces}]\nformat = 2\ntitle = 'Untitled'\nsize = {size:?}");
        Level::parse(&text, "pieces").map(Self::bare).map_err(error)
    }

    /// A board of any mix of kinds and cases. A seed gives the same board on every machine, though not in every release.
    ///
    /// ```
    /// use solstice::Board;
    ///
    /// assert_eq!(Board::random(7).to_string(), Board::random(7).to_string());
    /// assert_ne!(Board::random(7).to_string(), Board::random(8).to_string());
    /// ```
    pub fn random(seed: u64) -> Self {
        Self::bare(Level::new("Random", random_board(&mut seeded(seed))))
    }

    /// This board with its stored solution standing on it, if it has one.
    pub fn with_solution(&self) -> Option<Self> {
        self.level.solution.as_ref()?;
        Some(Self { is_solved: true, ..self.clone() })
    }

    /// This board with a solution of the fewest tools standing on it, and stored, in place of any other. `None` is a
    /// proof that it cannot be won. It uses all cores, and fails if `time` runs out or the board is a machine.
    ///
    /// ```
    /// use std::time::Duration;
    /// use solstice::Board;
    ///
    /// let pieces = "pieces = [{ kind = 'sun', at = [0, 0] }, { kind = 'crystal', at = [3, 2] }]";
    /// let level = |tools| format!("format = 1\ntitle = 'Corner'\nsize = [4, 3]\nsnap = 45\n{pieces}\n{tools}");
    /// let solve = |tools, time| level(tools).parse::<Board>()?.solve(time);
    ///
    /// let solved = solve("tools = { mirror = 2 }", Duration::MAX)?.unwrap();
    /// assert_eq!(solved.to_string().matches(r#"kind = "mirror""#).count(), 1);
    /// assert!(solve("tools = { shade = 2 }", Duration::MAX)?.is_none());
    /// assert!(solve("tools = { mirror = 2 }", Duration::ZERO).is_err());
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn solve(&self, time: Duration) -> Result<Option<Self>, Error> {
        if self.level.task.is_some() {
            return Err(error(NOT_A_PUZZLE));
        }
        match solve(&self.level.board, Query::default(), &Effort::for_time(time).on(GpuSolver::if_faster())) {
            Answer::Solved { solution, .. } => {
                Ok(Some(Self { level: Level { solution: Some(solution), ..self.level.clone() }, is_solved: true }))
            }
            Answer::Unsolvable => Ok(None),
            Answer::Unknown { .. } if !is_searched(&self.level.board) => Err(error(NOT_SEARCHED)),
            Answer::Unknown { at_least } => {
                Err(error(format!("time ran out at {}; fewer cannot win", counted(at_least, "tool"))))
            }
        }
    }

    /// The width and the height, in cells.
    pub fn size(&self) -> [u16; 2] {
        [self.level.board.size.width, self.level.board.size.height]
    }

    /// The level's own pieces in the order of its file, and then those of any solution that stands on it.
    ///
    /// ```
    /// use solstice::{Board, Piece};
    ///
    /// let board = Board::new([3, 1], [Piece::new("SUN", [0, 0], -90).with("name", "a")])?;
    /// let sun = &board.pieces()[0];
    /// assert_eq!((sun.kind(), sun.at(), sun.degrees()), ("sun", [0, 0], 270));
    /// assert_eq!((sun.color(), sun.name(), sun.link()), (Some("white"), Some("a"), None));
    ///
    /// let random = Board::random(3);
    /// assert_eq!(Board::new(random.size(), random.pieces())?.pieces(), random.pieces());
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn pieces(&self) -> Vec<Piece> {
        self.as_it_stands().pieces().map(Piece::of).collect()
    }

    /// The rows of the level's truth table. There is always at least one.
    ///
    /// ```
    /// let board: solstice::Board = r#"
    ///     format = 1
    ///     title = "Wire"
    ///     size = [2, 1]
    ///     pieces = [{ kind = "sun", at = [0, 0], name = "a" }, { kind = "crystal", at = [1, 0], name = "q" }]
    ///     cases = [{}, { off = ["a"], dark = ["q"] }]
    /// "#
    /// .parse()?;
    /// let cases = board.cases();
    /// assert!(cases[0].off().is_empty() && cases[1].off() == ["a"] && cases[1].dark() == ["q"]);
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn cases(&self) -> Vec<Case> {
        let texts = |names: &[Label]| names.iter().map(Label::to_string).collect();
        self.level.board.cases.iter().map(|case| Case { off: texts(&case.off), dark: texts(&case.dark) }).collect()
    }

    /// The level's table of steps, which it has in place of cases if it asks something of a machine over time.
    ///
    /// ```
    /// use solstice::{Board, Tracer};
    ///
    /// let level: Board = r#"
    ///     format = 2
    ///     title = "One step late"
    ///     size = [3, 1]
    ///     tools = { phosphor = 1 }
    ///     pieces = [{ kind = "sun", at = [0, 0], name = "a" }, { kind = "crystal", at = [2, 0], name = "q" }]
    ///     steps = [{ in = { a = 1 } }, { out = { q = 1 } }]
    ///     solution = [{ kind = "phosphor", at = [1, 0] }]
    /// "#
    /// .parse()?;
    /// assert_eq!((level.steps()[0].inputs()["a"], level.steps()[1].outputs()["q"]), (1, 1));
    /// for mut tracer in [Tracer::cpu(), Tracer::gpu()?] {
    ///     let bare = tracer.trace(&level)?;
    ///     assert_eq!((bare.is_won(), bare.table_fault()), (false, Some(r#"In step 2, "q" is 0, and should be 1."#)));
    ///     assert!(tracer.trace(&level.with_solution().unwrap())?.is_won());
    /// }
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn steps(&self) -> Vec<TableStep> {
        let step =
            |step: &board::TableStep| TableStep { inputs: by_name(&step.inputs), outputs: by_name(&step.outputs) };
        self.level.board.steps.iter().map(step).collect()
    }

    /// The board inside the chip of this name, if the level has such a chip.
    pub fn chip(&self, name: &str) -> Option<Self> {
        let chip = self.level.all_chips().remove(name)?;
        Some(Self::bare(Level::new(name, board::Board::new(chip.size, chip.pieces.clone()))))
    }

    pub(super) fn bare(level: Level) -> Self {
        Self { level, is_solved: false }
    }

    /// The board as the tracers read it, if it has a case of this index.
    pub(super) fn layout_with_case(&self, case: usize) -> Result<Layout, Error> {
        let count = self.level.board.cases.len();
        if case >= count {
            return Err(error(format!("there is no case {case}: the board has {}, from 0", counted(count, "case"))));
        }
        Ok(Layout::new(&self.as_it_stands()))
    }

    pub(super) fn as_it_stands(&self) -> board::Board {
        match &self.level.solution {
            Some(solution) if self.is_solved => self.level.board.with_placed(solution.clone()),
            _ => self.level.board.clone(),
        }
    }
}

/// One row of a level's truth table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    off: Vec<String>,
    dark: Vec<String>,
}

impl Case {
    /// The names of the suns that are switched off.
    pub fn off(&self) -> &[String] {
        &self.off
    }

    /// The names of the targets on which no ray may end. All other targets must be lit.
    pub fn dark(&self) -> &[String] {
        &self.dark
    }
}

/// One row of a level's table of steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableStep {
    inputs: BTreeMap<String, u64>,
    outputs: BTreeMap<String, u64>,
}

impl TableStep {
    /// The numbers that the machine is given. An input that is left out is 0.
    pub fn inputs(&self) -> &BTreeMap<String, u64> {
        &self.inputs
    }

    /// The numbers that it must give. An output that is left out may be anything.
    pub fn outputs(&self) -> &BTreeMap<String, u64> {
        &self.outputs
    }
}

pub(super) fn by_name(numbers: &Numbers) -> BTreeMap<String, u64> {
    numbers.iter().map(|(name, &number)| (name.to_string(), number)).collect()
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Level::parse(text, "level").map(Self::bare).map_err(error)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.level.to_toml())
    }
}
