//! Shares one search among the threads, and gathers their wins.
//!
//! Every thread walks the top of the same tree in the same order, and numbers the subtrees that it meets there.
//! A counter deals those numbers out. The win in the lowest-numbered subtree is the answer, so the answer does not
//! depend on how many threads there are.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::trial_board::Placed;
use crate::rules::board::Cell;
use crate::rules::optics::Dir;

/// Counting stops here, to bound memory, and the count is then unknown.
pub const MOST_LAYOUTS: usize = 1_000_000;
pub const MOST_WINS_KEPT: usize = 20_000;

/// Why a thread stopped before the end of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Spent,
    /// Nothing further on could change the answer.
    Answered,
}

/// A tool of a win, or one end of a portal pair.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct WinningTool {
    pub at: Cell,
    pub tool_type: u8,
    pub angle: Dir,
    pub partner: Cell,
}

#[derive(Default)]
pub struct Wins {
    /// With its subtree's number.
    pub first: Option<(u64, Box<[WinningTool]>)>,
    pub layouts: BTreeSet<Box<[(Cell, u8)]>>,
    /// Of too many it holds the first in order, whichever thread met them.
    pub kept: BTreeSet<Box<[WinningTool]>>,
}

pub struct Pool {
    next_subtree: AtomicU64,
    /// Subtrees beyond this one are of no more use.
    last_useful: AtomicU64,
    /// Subtrees start where this many tools remain to be placed.
    split_budget: usize,
    count: bool,
    wins: Mutex<Wins>,
}

impl Pool {
    /// For a search with exactly so many tools, which may be to count its layouts. One that says itself where its
    /// subtrees start gives none.
    pub fn new(tools: usize, count: bool, subtrees_done: u64) -> Self {
        Self {
            next_subtree: AtomicU64::new(subtrees_done + 1),
            last_useful: AtomicU64::new(u64::MAX),
            // With one tool there is one thread, and no board has this budget.
            split_budget: if tools < 2 { usize::MAX } else { tools - if tools > 3 { 2 } else { 1 } },
            count,
            wins: Mutex::default(),
        }
    }

    pub fn share(&self) -> ThreadShare<'_> {
        ThreadShare { pool: self, met: 0, dealt: 0 }
    }

    pub fn into_wins(self) -> Wins {
        self.wins.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's part in a [`Pool`].
#[derive(Clone)]
pub struct ThreadShare<'a> {
    pool: &'a Pool,
    /// The subtree that it met last, and the one that it has been dealt, from 1.
    met: u64,
    dealt: u64,
}

impl ThreadShare<'_> {
    /// Whether this thread is to search below a board with `budget` tools still to place.
    #[inline]
    pub fn claims(&mut self, budget: usize) -> bool {
        budget != self.pool.split_budget || self.claims_next()
    }

    /// Whether this thread is to search the next subtree.
    #[inline]
    pub fn claims_next(&mut self) -> bool {
        self.met += 1;
        if self.met > self.dealt {
            self.dealt = self.pool.next_subtree.fetch_add(1, Relaxed);
        }
        self.met == self.dealt
    }

    pub fn subtree(&self) -> u64 {
        self.met
    }

    /// The first subtree that this thread may have left unfinished. It has finished all its earlier ones.
    pub fn unfinished(&self) -> u64 {
        self.dealt.max(1)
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
        let tool = |tool: &Placed| WinningTool {
            at: tool.at,
            tool_type: tool.tool_type as u8,
            angle: tool.angles.first(),
            partner: placed[tool.partner].at,
        };
        let mut win: Box<[WinningTool]> = placed.iter().map(tool).collect();
        let mut wins = self.pool.wins.lock().unwrap_or_else(PoisonError::into_inner);
        if wins.first.as_ref().is_none_or(|&(subtree, _)| self.met < subtree) {
            wins.first = Some((self.met, win.clone()));
        }
        if self.pool.count && wins.layouts.len() <= MOST_LAYOUTS {
            win.sort_unstable();
            wins.layouts.insert(win.iter().map(|tool| (tool.at, tool.tool_type)).collect());
            if wins.kept.insert(win) && wins.kept.len() > MOST_WINS_KEPT {
                wins.kept.pop_last();
            }
            return Ok(());
        }
        self.pool.last_useful.fetch_min(self.met, Relaxed);
        Err(Halt::Answered)
    }
}
