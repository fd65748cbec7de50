//! Runs the search with no tool, then one, then two, and shares each of those among the threads.
//!
//! Every thread walks the top of the same tree in the same order, and numbers the subtrees that it meets there.
//! A counter deals those numbers out. The win in the lowest-numbered subtree is the answer, so the answer does not
//! depend on how many threads there are.

use std::collections::HashSet;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::batch::Sieve;
use super::effort::Meter;
use super::engine::Choice;
use super::problem::Problem;
use super::search::Search;
use super::workbench::Placed;
use super::{Effort, run_threads};
use crate::board::{Board, Cell, Piece};
use crate::optics::Kind;

/// Counting stops here, to bound memory, and the count is then unknown.
const MOST_LAYOUTS: usize = 1_000_000;
const MEMORY_FOR_THREADS: usize = 640 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Query {
    /// Count the layouts of the least size.
    pub count: bool,
    /// Look for no solution with more tools than this.
    pub most_tools: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// `solution` adds the fewest tools that win. `layouts` is there if it was asked for and the count finished.
    Solved {
        solution: Vec<Piece>,
        layouts: Option<usize>,
    },
    Unsolvable,
    /// The effort ran out, having proven only that fewer tools than this cannot win.
    Unknown {
        at_least: usize,
    },
}

/// Why a thread stopped before the end of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Spent,
    /// Nothing further on could change the answer.
    Answered,
}

#[derive(Default)]
struct Wins {
    /// With its subtree's number.
    first: Option<(u64, Vec<Placed>)>,
    layouts: HashSet<Box<[(Cell, u8)]>>,
}

struct Pool {
    next_subtree: AtomicU64,
    /// Subtrees beyond this one are of no more use.
    last_useful: AtomicU64,
    /// Subtrees start where this many tools remain to be placed.
    split_budget: usize,
    count: bool,
    wins: Mutex<Wins>,
}

/// One thread's part in a [`Pool`].
#[derive(Clone)]
pub struct Share<'a> {
    pool: &'a Pool,
    /// The subtree that it met last, and the one that it has been dealt, from 1.
    met: u64,
    dealt: u64,
}

impl Share<'_> {
    /// Whether this thread is to search below a board with `budget` tools still to place.
    #[inline]
    pub fn claims(&mut self, budget: usize) -> bool {
        if budget != self.pool.split_budget {
            return true;
        }
        self.met += 1;
        if self.met > self.dealt {
            self.dealt = self.pool.next_subtree.fetch_add(1, Relaxed);
        }
        self.met == self.dealt
    }

    pub fn subtree(&self) -> u64 {
        self.met
    }

    /// For finishing a board that was put off.
    pub fn return_to(&mut self, subtree: u64) {
        self.met = subtree;
    }

    #[inline]
    pub fn carry_on(&self) -> Result<(), Halt> {
        if self.met > self.pool.last_useful.load(Relaxed) { Err(Halt::Answered) } else { Ok(()) }
    }

    pub fn report_win(&self, placed: &[Placed]) -> Result<(), Halt> {
        let mut wins = self.pool.wins.lock().unwrap_or_else(PoisonError::into_inner);
        if wins.first.as_ref().is_none_or(|&(subtree, _)| self.met < subtree) {
            wins.first = Some((self.met, placed.to_vec()));
        }
        if self.pool.count && wins.layouts.len() <= MOST_LAYOUTS {
            let mut layout: Box<[_]> = placed.iter().map(|tool| (tool.at, tool.kit as u8)).collect();
            layout.sort_unstable();
            wins.layouts.insert(layout);
            return Ok(());
        }
        self.pool.last_useful.fetch_min(self.met, Relaxed);
        Err(Halt::Answered)
    }
}

/// Finds the fewest further tools that win `board`. What it has placed already stays where it is.
pub fn solve(board: &Board, query: Query, effort: &Effort) -> Answer {
    effort.progress.set_depth(0);
    if !effort.spend(0) {
        return Answer::Unknown { at_least: 0 };
    }
    let Some(problem) = Problem::new(board) else { return Answer::Unsolvable };
    let (most_tools, mut choice) =
        (problem.most_tools.min(query.most_tools.unwrap_or(usize::MAX)), Choice::new(&effort.engine, &problem.layout));
    for tools in 0..=most_tools {
        effort.progress.set_depth(tools);
        let start = Instant::now();
        let Depth { wins: Wins { first, layouts }, is_spent, was_cut_short } =
            search_depth(&problem, tools, query.count, effort, choice.sieve.as_deref());
        if let Some((_, placed)) = first {
            let is_counted = query.count && !is_spent && layouts.len() <= MOST_LAYOUTS;
            return Answer::Solved {
                solution: pieces(board, &problem, &placed),
                layouts: is_counted.then_some(layouts.len()),
            };
        } else if is_spent {
            return Answer::Unknown { at_least: tools };
        } else if !was_cut_short || tools == most_tools {
            break;
        }
        choice.reconsider(&problem.layout, start.elapsed(), |sieve, deadline| {
            let trial =
                Effort { deadline: Some(effort.deadline.map_or(deadline, |own| own.min(deadline))), ..effort.clone() };
            !search_depth(&problem, tools, false, &trial, Some(sieve)).is_spent
        });
    }
    Answer::Unsolvable
}

/// How the search with exactly some number of tools ended.
struct Depth {
    wins: Wins,
    is_spent: bool,
    was_cut_short: bool,
}

fn search_depth(problem: &Problem, tools: usize, count: bool, effort: &Effort, sieve: Option<&dyn Sieve>) -> Depth {
    let pool = Pool {
        next_subtree: AtomicU64::new(1),
        last_useful: AtomicU64::new(u64::MAX),
        // With one tool there is one thread, and no board has this budget.
        split_budget: if tools < 2 { usize::MAX } else { tools - if tools > 3 { 2 } else { 1 } },
        count,
        wins: Mutex::default(),
    };
    let endings = run_threads(if tools < 2 { 1 } else { thread_count(problem, effort) }, || {
        let mut search = Search::new(problem, Meter::new(effort), Share { pool: &pool, met: 0, dealt: 0 }, sieve);
        (search.run(tools), search.was_cut_short)
    });
    Depth {
        wins: pool.wins.into_inner().unwrap_or_else(PoisonError::into_inner),
        is_spent: endings.iter().any(|&(ending, _)| ending == Err(Halt::Spent)),
        was_cut_short: endings.iter().any(|&(_, was_cut_short)| was_cut_short),
    }
}

fn thread_count(problem: &Problem, effort: &Effort) -> usize {
    let (cells, elements) = (problem.layout.size.area(), problem.layout.elements.len());
    // A tracer's colours and rays at their worst, and the tables by cell with their undo log.
    let bytes_each = (elements * 768 * 16).min(192 << 20) + cells * (12 + 20 * problem.kits.len()) + (4 << 20);
    effort.threads.min(MEMORY_FOR_THREADS / bytes_each).max(1)
}

fn pieces(board: &Board, problem: &Problem, placed: &[Placed]) -> Vec<Piece> {
    let (mut built, first) = (board.clone(), board.placed.len());
    for (index, tool) in placed.iter().enumerate() {
        let piece = problem.kits[tool.kit].tool.piece(tool.at, tool.angles.first());
        let link = || {
            if tool.partner < index {
                built.placed[first + tool.partner].link.clone()
            } else {
                Some(built.unused_link())
            }
        };
        let link = if piece.kind == Kind::Portal { link() } else { None };
        built.placed.push(Piece { link, ..piece });
    }
    built.placed.split_off(first)
}
