//! Shares one search among the threads, and gathers their wins.
//!
//! Every thread walks the top of the same tree in the same order, and numbers the subtrees that it meets there.
//! A counter deals those numbers out. The win in the lowest-numbered subtree is the answer, so the answer does not
//! depend on how many threads there are.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::light::trial_board::TrialTool;
use crate::rules::board::Cell;
use crate::rules::optics::Dir;

/// Counting stops here, to bound memory, and the count is then unknown.
pub const MOST_LAYOUTS: usize = 1_000_000;
pub const MOST_WINS_KEPT: usize = 20_000;

/// Why a thread stopped before the end of its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The budget or the limit on work ran out.
    OutOfBudget,
    /// Nothing further on could change the answer.
    Answered,
}

/// `Ok` means that a part of the tree was searched to its end.
pub type SearchResult = Result<(), Halt>;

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
    /// The win in the lowest-numbered subtree, with that number.
    pub first: Option<(u64, Box<[WinningTool]>)>,
    /// When counting: each set of (cell, type of tool) that wins at some angles.
    pub layouts: BTreeSet<Box<[(Cell, u8)]>>,
    /// When counting: the wins themselves. If there are too many it keeps the first in sorted order, so that the choice
    /// does not depend on which thread found them.
    pub kept: BTreeSet<Box<[WinningTool]>>,
}

pub struct WorkPool {
    next_subtree: AtomicU64,
    /// Once a win is found, the subtrees after its own cannot change the answer.
    last_useful: AtomicU64,
    /// In the search by light, each node with so many tools left is the root of a subtree.
    split_at_tools_left: usize,
    count: bool,
    wins: Mutex<Wins>,
}

impl WorkPool {
    /// `tools` is the depth of a search by light. A search by routes gives zero, since it decides itself where its
    /// subtrees start. With `count`, the search goes on after a win. The first `subtrees_done` subtrees are not dealt
    /// out.
    pub fn new(tools: usize, count: bool, subtrees_done: u64) -> Self {
        Self {
            next_subtree: AtomicU64::new(subtrees_done + 1),
            last_useful: AtomicU64::new(u64::MAX),
            // With fewer than two tools there is one thread, and the tree is not split.
            split_at_tools_left: if tools < 2 { usize::MAX } else { tools - if tools > 3 { 2 } else { 1 } },
            count,
            wins: Mutex::default(),
        }
    }

    pub fn cursor(&self) -> SubtreeCursor<'_> {
        SubtreeCursor { pool: self, current: 0, dealt: 0 }
    }

    pub fn into_wins(self) -> Wins {
        self.wins.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's position among the numbered subtrees of a [`WorkPool`].
pub struct SubtreeCursor<'a> {
    pool: &'a WorkPool,
    /// The number of the subtree that the thread came to last. Numbers start at 1.
    current: u64,
    /// The number of the subtree that it has been dealt.
    dealt: u64,
}

impl SubtreeCursor<'_> {
    /// Whether this thread is to search below a board with `tools_left` tools still to place.
    #[inline]
    pub fn claims(&mut self, tools_left: usize) -> bool {
        tools_left != self.pool.split_at_tools_left || self.claims_next()
    }

    /// Moves on to the next subtree, and says whether this thread is to search it.
    #[inline]
    pub fn claims_next(&mut self) -> bool {
        self.current += 1;
        if self.current > self.dealt {
            self.dealt = self.pool.next_subtree.fetch_add(1, Relaxed);
        }
        self.current == self.dealt
    }

    pub fn subtree(&self) -> u64 {
        self.current
    }

    /// The first subtree that this thread may have left unfinished. It has finished all its earlier ones.
    pub fn unfinished(&self) -> u64 {
        self.dealt.max(1)
    }

    /// Goes back to the subtree of a branch that waited for the prefilter, so that a win in it is ranked rightly.
    pub fn return_to(&mut self, subtree: u64) {
        self.current = subtree;
    }

    /// Halts the thread if an earlier subtree has a win.
    #[inline]
    pub fn stop_if_answered(&self) -> Result<(), Halt> {
        if self.current > self.pool.last_useful.load(Relaxed) { Err(Halt::Answered) } else { Ok(()) }
    }

    /// Records a win. Unless wins are being counted, that halts the thread.
    pub fn report_win(&self, placed: &[TrialTool]) -> Result<(), Halt> {
        let tool = |tool: &TrialTool| WinningTool {
            at: tool.at,
            tool_type: tool.tool_type as u8,
            angle: tool.angles.first(),
            partner: placed[tool.partner].at,
        };
        let mut win: Box<[WinningTool]> = placed.iter().map(tool).collect();
        let mut wins = self.pool.wins.lock().unwrap_or_else(PoisonError::into_inner);
        if wins.first.as_ref().is_none_or(|&(subtree, _)| self.current < subtree) {
            wins.first = Some((self.current, win.clone()));
        }
        if self.pool.count && wins.layouts.len() <= MOST_LAYOUTS {
            win.sort_unstable();
            wins.layouts.insert(win.iter().map(|tool| (tool.at, tool.tool_type)).collect());
            if wins.kept.insert(win) && wins.kept.len() > MOST_WINS_KEPT {
                wins.kept.pop_last();
            }
            return Ok(());
        }
        self.pool.last_useful.fetch_min(self.current, Relaxed);
        Err(Halt::Answered)
    }
}
