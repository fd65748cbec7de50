//! The interface of a prefilter, and the saved branches of the search by routes that wait for one.
//!
//! A prefilter drops branches that hold no win, so that the CPU need not search them. It may keep a hopeless branch,
//! but must never drop one in which every goal can get a route.

use crate::reasoning::solve::request::budget::Budget;
use crate::reasoning::solve::routes::gates::GateFact;
use crate::reasoning::solve::routes::goal::RouteGoal;
use crate::reasoning::solve::routes::node::{PortalPair, RouteNode};
use crate::reasoning::solve::routes::ray::RouteRay;
use crate::reasoning::solve::routes::tables::MOST_TARGETS;
use crate::reasoning::solve::routes::tables::choices::Choices;
use crate::reasoning::solve::routes::tables::demands::DemandSet;
use crate::reasoning::solve::routes::tables::stock::TypeSet;

pub trait Prefilter: Send + Sync {
    /// How many threads make a batch worth sending.
    fn threads_a_batch(&self) -> u64;

    /// For each branch, false if it is certain that some goal gets no route in it. None if the budget ran out or the
    /// device failed.
    fn may_win(&self, batch: &BranchBatch, budget: &Budget) -> Option<Vec<bool>>;
}

/// Branches, in the form that `shaders/solve/` reads.
#[derive(Default)]
pub struct BranchBatch {
    /// For each branch, the index in `words` at which it begins.
    pub starts: Vec<u32>,
    pub words: Vec<u32>,
    /// The most tools that any of the branches has left.
    pub tools: u8,
}

impl BranchBatch {
    pub const MOST_BRANCHES: usize = 1 << 15;
    /// The room for `words` on the device. A batch is sent once it has filled half of it.
    pub const MOST_WORDS: usize = 1 << 22;

    /// How many threads share one branch. Each walks down to the branch's next tool, and takes its own part of the
    /// subtrees there. A branch with more tools left is larger, and gets more threads.
    pub fn threads_a_branch(&self) -> u32 {
        [1, 1, 4, 32][usize::from(self.tools)]
    }

    pub fn threads(&self) -> u64 {
        self.starts.len() as u64 * u64::from(self.threads_a_branch())
    }
}

/// A copy of the search's state at one node, from which the search can go on later. The fields mean what they do in
/// `RouteSearch`.
pub struct Branch {
    /// The ray to follow next and its goal, or none if every goal has a route.
    pub next: Option<(RouteRay, RouteGoal)>,
    pub node: RouteNode,
    /// The cells that have lost some of their choices, each with those that it has left.
    pub narrowed: Vec<(u8, Choices)>,
    pub tool_cells: Vec<(u8, TypeSet)>,
    pub pairs: Vec<PortalPair>,
    pub rays: Vec<RouteRay>,
    pub unmet: [DemandSet; MOST_TARGETS],
    pub facts: Vec<(u8, GateFact)>,
    /// The number of the subtree that the node lies in, which ranks any win below it.
    pub subtree: u64,
}

pub struct PrefilterQueue<'a> {
    pub prefilter: &'a dyn Prefilter,
    /// It takes the branches that have no more tools left than this.
    pub tools: u8,
    /// The waiting branches that the prefilter can take, packed for it.
    pub batch: BranchBatch,
    /// Each waiting branch, with whether it is in the batch. The others wait only so that wins keep their order.
    pub branches: Vec<(Branch, bool)>,
}

impl<'a> PrefilterQueue<'a> {
    pub fn to(prefilter: &'a dyn Prefilter, tools: u8) -> Self {
        Self { prefilter, tools, batch: BranchBatch::default(), branches: Vec::new() }
    }
}
