//! Boards that lack one tool, gathered for an engine that tries every last tool on them at once.
//!
//! Such an engine only sifts: it says which boards have a candidate that may win, and the search then does those
//! boards as it would have anyway. So a candidate too large for it is never dropped, and the answer is the CPU's.

use std::ops::Range;

use super::budget::Budget;
use super::survey::Crossing;
use crate::rules::board::Cell;
use crate::rules::optics::{DirSet, Kind, Optic};

pub trait Sieve: Send + Sync {
    /// How many candidates make a batch worth sending.
    fn appetite(&self) -> u64;

    /// For each board, whether a candidate may win. None if the budget ran out or the engine failed.
    fn sift(&self, batch: &Batch, budget: &Budget) -> Option<Vec<bool>>;
}

/// A tool that stands already, at any of `angles`.
#[derive(Clone, Copy)]
pub struct OpenTool {
    pub at: Cell,
    pub optic: Optic,
    pub angles: DirSet,
    /// Its partner's place among its board's tools.
    pub partner: usize,
}

/// One kind of last tool on one board.
pub struct Task {
    pub board: usize,
    pub tools: Range<usize>,
    /// The light that it has to meet, or none if it may stand anywhere.
    pub crossings: Option<Range<usize>>,
    pub optic: Optic,
    pub angles: DirSet,
    /// The case most likely to fail.
    pub case: usize,
    /// Its every angle in every place. Each stands for all the angles of the tools before it.
    pub candidates: u64,
}

#[derive(Default)]
pub struct Batch {
    pub boards: usize,
    pub tasks: Vec<Task>,
    pub tools: Vec<OpenTool>,
    pub crossings: Vec<Crossing>,
    pub candidates: u64,
}

impl Batch {
    /// A batch is sent once it reaches any of these, and no one board may pass the last two.
    pub const MOST_TASKS: usize = 1 << 14;
    pub const MOST_CROSSINGS: usize = 1 << 18;
    pub const MOST_CANDIDATES: u64 = 1 << 30;
    pub const MOST_PIECES_PLACED: usize = 14;

    /// Adds a board with the last tools to try on it, each with whether it may stand anywhere, unless that is too
    /// much for a sieve. `free_cells` counts those without a fixed piece.
    pub fn add(
        &mut self,
        (tools, crossings, case): (impl ExactSizeIterator<Item = OpenTool>, &[Crossing], usize),
        last_tools: impl Iterator<Item = (Optic, DirSet, bool)>,
        free_cells: usize,
    ) -> bool {
        let task = |(optic, angles, goes_anywhere): (Optic, DirSet, bool)| {
            let stands = |places: usize| places as u64 * u64::from(angles.len());
            let partners = if optic.kind == Kind::Portal { stands(free_cells) } else { 1 };
            Task {
                board: self.boards,
                tools: self.tools.len()..self.tools.len() + tools.len(),
                crossings: (!goes_anywhere).then(|| self.crossings.len()..self.crossings.len() + crossings.len()),
                candidates: stands(if goes_anywhere { free_cells } else { crossings.len() }) * partners,
                optic,
                angles,
                case,
            }
        };
        let first = self.tasks.len();
        self.tasks.extend(last_tools.map(task).filter(|task| task.candidates > 0));
        let candidates = self.tasks[first..].iter().map(|task| task.candidates).sum::<u64>();
        if candidates > Self::MOST_CANDIDATES || tools.len() + 2 > Self::MOST_PIECES_PLACED {
            self.tasks.truncate(first);
            return false;
        }
        self.tools.extend(tools);
        self.crossings.extend(crossings);
        (self.boards, self.candidates) = (self.boards + 1, self.candidates + candidates);
        true
    }

    pub fn is_full(&self, appetite: u64) -> bool {
        self.candidates >= appetite.min(Self::MOST_CANDIDATES)
            || self.tasks.len().max(self.boards) >= Self::MOST_TASKS
            || self.crossings.len() >= Self::MOST_CROSSINGS
    }
}
