//! Boards: read, built, made at random, and solved.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use toml_writer::{ToTomlKey as _, ToTomlValue as _};

use super::{Error, error};
use crate::reasoning::solve::{Answer, Effort, GpuSolver, Query, solve};
use crate::rules::level::Level;
use crate::rules::text::counted;
use crate::rules::verify::{random_board, seeded};

/// A piece for [`Board::new`], in the words of a level file.
#[derive(Clone, Debug)]
pub struct Piece {
    keys: String,
}

impl Piece {
    /// A piece of a kind such as `"mirror"`, in the cell `[x, y]`, turned so many degrees clockwise from east.
    pub fn new(kind: &str, at: [u16; 2], degrees: i32) -> Self {
        Self { keys: format!("kind = {}, at = {at:?}, angle = {degrees}", on_one_line(kind)) }
    }

    /// The same piece with a `color`, `letter`, `link` or `name`.
    pub fn with(self, key: &str, value: &str) -> Self {
        Self { keys: format!("{}, {} = {}", self.keys, key.to_toml_key(), on_one_line(value)) }
    }
}

fn on_one_line(text: &str) -> String {
    toml_writer::TomlStringBuilder::new(text).as_basic().to_toml_value()
}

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
        let pieces: String = pieces.into_iter().map(|piece| format!("{{ {} }},\n", piece.keys)).collect();
        let text = format!("pieces = [{pieces}]\nformat = 1\ntitle = 'Untitled'\nsize = {size:?}");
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

    /// The same with its stored solution standing on it, if it has one.
    pub fn with_solution(&self) -> Option<Self> {
        self.level.solution.is_some().then(|| Self { is_solved: true, ..self.clone() })
    }

    /// The same with a solution of the fewest tools standing on it, and stored, in place of any other. `None` is a
    /// proof that it cannot be won. It uses all cores, and fails if `time` runs out.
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
        match solve(&self.level.board, Query::default(), &Effort::for_time(time).on(GpuSolver::if_faster())) {
            Answer::Solved { solution, .. } => {
                Ok(Some(Self { level: Level { solution: Some(solution), ..self.level.clone() }, is_solved: true }))
            }
            Answer::Unsolvable => Ok(None),
            Answer::Unknown { at_least } => {
                Err(error(format!("time ran out at {}; fewer cannot win", counted(at_least, "tool"))))
            }
        }
    }

    fn bare(level: Level) -> Self {
        Self { level, is_solved: false }
    }

    pub(super) fn as_it_stands(&self) -> crate::rules::board::Board {
        self.level.solved_board().filter(|_| self.is_solved).unwrap_or_else(|| self.level.board.clone())
    }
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
