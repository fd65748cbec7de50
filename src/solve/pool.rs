//! Shares one search among the threads, and gathers their wins.
//!
//! Every thread walks the top of the same tree in the same order, and numbers the subtrees that it meets there.
//! A counter deals those numbers out. The win in the lowest-numbered subtree is the answer, so the answer does not
//! depend on how many threads there are.

use std::collections::HashSet;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::trial_board::Placed;
use crate::board::Cell;

/// Counting stops here, to bound memory, and the count is then unknown.
pub const MOST_LAYOUTS: usize = 1_000_000;

/// Why a thread stopped before the end of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Spent,
    /// Nothing further on could change the answer.
    Answered,
}

#[derive(Default)]
pub struct Wins {
    /// With its subtree's number.
    pub first: Option<(u64, Vec<Placed>)>,
    pub layouts: HashSet<Box<[(Cell, u8)]>>,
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
    /// For a search with exactly so many tools, which may be to count its layouts.
    pub fn new(tools: usize, count: bool) -> Self {
        Self {
            next_subtree: AtomicU64::new(1),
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
            let mut layout: Box<[_]> = placed.iter().map(|tool| (tool.at, tool.tool_type as u8)).collect();
            layout.sort_unstable();
            wins.layouts.insert(layout);
            return Ok(());
        }
        self.pool.last_useful.fetch_min(self.met, Relaxed);
        Err(Halt::Answered)
    }
}
