//! The branches that wait for a sieve.

use super::atlas::MOST_TARGETS;
use super::choices::Choices;
use super::gates::Fact;
use super::goal::Goal;
use super::ray::Ray;
use super::stock::Types;
use super::tally::{PortalPair, Tally};
use super::wants::Share;
use crate::reasoning::solve::budget::Budget;

pub trait RouteSieve: Send + Sync {
    /// How many threads make a batch worth sending.
    fn appetite(&self) -> u64;

    /// For each branch, whether it may give every target a route. None if the budget ran out or the engine failed.
    fn sift(&self, batch: &RouteBatch, budget: &Budget) -> Option<Vec<bool>>;
}

/// Branches, in the form that `shaders/solve/routes/` reads.
#[derive(Default)]
pub struct RouteBatch {
    /// Where each begins among the words.
    pub starts: Vec<u32>,
    pub words: Vec<u32>,
    /// The most that any has left.
    pub tools: u8,
}

impl RouteBatch {
    pub const MOST_BRANCHES: usize = 1 << 15;
    /// A batch is sent once it is half as long.
    pub const MOST_WORDS: usize = 1 << 22;

    /// They walk down to the branch's next tool in step, and share out what lies below.
    pub fn threads_a_branch(&self) -> u32 {
        [1, 1, 4, 32][usize::from(self.tools)]
    }

    pub fn threads(&self) -> u64 {
        self.starts.len() as u64 * u64::from(self.threads_a_branch())
    }
}

/// All that the routes so far have settled.
pub struct Branch {
    /// The ray to follow next, or none if every target has its route.
    pub next: Option<(Ray, Goal)>,
    pub tally: Tally,
    /// The cells that can no longer hold just anything.
    pub narrowed: Vec<(u8, Choices)>,
    pub paid: Vec<(u8, Types)>,
    pub pairs: Vec<PortalPair>,
    pub rays: Vec<Ray>,
    pub missing: [Share; MOST_TARGETS],
    pub facts: Vec<(u8, Fact)>,
    pub subtree: u64,
}

pub struct SieveQueue<'a> {
    pub sieve: &'a dyn RouteSieve,
    /// It takes the branches that have no more tools left than this.
    pub tools: u8,
    pub batch: RouteBatch,
    /// Each with whether it is in the batch. The others wait only so that wins keep their order.
    pub branches: Vec<(Branch, bool)>,
}

impl<'a> SieveQueue<'a> {
    pub fn to(sieve: &'a dyn RouteSieve, tools: u8) -> Self {
        Self { sieve, tools, batch: RouteBatch::default(), branches: Vec::new() }
    }
}
