//! Hands the deepest levels of the search by routes to a prefilter, which in practice is the GPU.
//!
//! Nearly all of the tree lies in its last three tools, and nearly all of those branches fail. So a branch with at most
//! three tools left is saved in a batch. The prefilter runs the same search on each, and answers one question: might
//! every goal get a route below this branch?
//!
//! The only pruning here is to drop a branch on the answer "no". The prefilter gives that only after it has walked the
//! whole branch. Whenever it runs out of steps or room, it says "maybe". A kept branch is searched one tool further by
//! the CPU, whose children go to the prefilter again. So the CPU walks little but the ways to wins, and it still finds
//! each win itself, in the order in which it would have without a prefilter.

mod branch;
mod packing;

use branch::Branch;
pub use branch::{BranchBatch, Prefilter, PrefilterQueue};
#[cfg(test)]
pub use packing::TablesRecord;
pub use packing::{PackedTables, shader_constants};

use super::RouteSearch;
use super::goal::RouteGoal;
use super::node::RouteNode;
use super::ray::RouteRay;
use super::tables::choices::Choices;
use crate::reasoning::solve::pool::{Halt, SearchResult};

/// A branch is first sent to the prefilter with this many tools left.
const TOOLS_FOR_THE_PREFILTER: u8 = 3;

impl<'a> RouteSearch<'a, '_> {
    /// Uses `prefilter`, if there is one, in a search with so many `tools`.
    pub fn with_prefilter(self, prefilter: Option<&'a dyn Prefilter>, tools: usize) -> Self {
        let Some(prefilter) = prefilter else { return self };
        // A branch is queued only once it belongs to one thread, so the tree is split no deeper than where that happens.
        let split_depth = tools.saturating_sub(TOOLS_FOR_THE_PREFILTER.into()).clamp(1, self.split_depth);
        Self { queue: Some(PrefilterQueue::to(prefilter, TOOLS_FOR_THE_PREFILTER)), split_depth, ..self }
    }

    /// Searches below a node, now or once the prefilter has answered. `next` is the ray of the tool that has just been
    /// committed, with its goal. It is none if every goal has a route, and the tools are to be placed.
    #[inline]
    pub(super) fn continue_or_queue(&mut self, next: Option<(RouteRay, &RouteGoal)>, node: RouteNode) -> SearchResult {
        let waits = self.queue.as_ref().is_some_and(|queue| match next {
            Some(_) => node.tools_left <= queue.tools && self.tool_cells.len() >= self.split_depth,
            // A leaf needs no prefilter, but must not overtake the branches before it, or another win would be first.
            None => !queue.branches.is_empty(),
        });
        match next {
            _ if waits => self.enqueue(next, node),
            Some((ray, goal)) => self.continue_from_new_tool(ray, goal, node),
            None => self.place_tools(0, node.tools_left.into()),
        }
    }

    #[inline]
    fn continue_from_new_tool(&mut self, ray: RouteRay, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        self.light_search.meter.traced += 1;
        if self.is_flooding { self.flood_from_a_new_tool(ray, goal, node) } else { self.follow_ray(ray, goal, node) }
    }

    /// Saves the present state as a branch, and sends the batch if that fills it.
    fn enqueue(&mut self, next: Option<(RouteRay, &RouteGoal)>, node: RouteNode) -> SearchResult {
        let choices = self.tables.free_cells.iter().map(|&cell| (cell, self.choices[usize::from(cell)]));
        let branch = Branch {
            next: next.map(|(ray, goal)| (ray, *goal)),
            node,
            narrowed: choices.filter(|&(_, choices)| choices != Choices::MAX).collect(),
            tool_cells: self.tool_cells.iter().map(|&cell| (cell, self.types[usize::from(cell)])).collect(),
            pairs: self.pairs.clone(),
            rays: self.rays.clone(),
            unmet: self.unmet,
            facts: self.facts.clone(),
            subtree: self.light_search.cursor.subtree(),
        };
        // The prefilter does not say why it drops a branch, so it must be assumed that more tools could have helped.
        self.light_search.hit_tool_limit = true;
        let Some(PrefilterQueue { prefilter, batch, branches, .. }) = &mut self.queue else { return Ok(()) };
        let is_in_batch = branch.write_to(batch, self.tables);
        branches.push((branch, is_in_batch));
        let is_full = branches.len() >= BranchBatch::MOST_BRANCHES
            || batch.threads() >= prefilter.threads_a_batch()
            || batch.words.len() >= BranchBatch::MOST_WORDS / 2;
        if is_full { self.send_batch() } else { Ok(()) }
    }

    /// Runs the prefilter on the queued branches, and searches those that it keeps, in their order.
    pub(super) fn send_batch(&mut self) -> SearchResult {
        let Some(waiting) = self.queue.as_mut().filter(|queue| !queue.branches.is_empty()) else { return Ok(()) };
        let PrefilterQueue { prefilter, tools, batch, branches } =
            std::mem::replace(waiting, PrefilterQueue::to(waiting.prefilter, waiting.tools));
        let budget = self.light_search.meter.budget();
        let mut answers = prefilter.may_win(&batch, budget).unwrap_or_default().into_iter();
        if budget.is_spent() {
            return Err(Halt::OutOfBudget);
        }
        // Only a clear "no" drops a branch. One that was too large for the batch is kept, and so are all if the device
        // has failed.
        let mut kept = branches.into_iter().filter(|&(_, is_in_batch)| !is_in_batch || answers.next().unwrap_or(true));

        // This search is in the middle of its own tree, so a second one takes the kept branches. It queues their
        // children in turn, with one tool fewer.
        let subtree = self.light_search.cursor.subtree();
        let queue = tools.checked_sub(1).map(|fewer| PrefilterQueue::to(prefilter, fewer));
        let mut inner = RouteSearch { queue, split_depth: 0, ..RouteSearch::new(self.tables, self.light_search, None) };
        let result = match kept.try_for_each(|(branch, _)| inner.resume_branch(branch)) {
            Err(Halt::OutOfBudget) => Err(Halt::OutOfBudget),
            result => inner.send_batch().and(result),
        };
        self.light_search.cursor.return_to(subtree);
        result
    }

    /// Restores the state that `branch` saved, and searches below it.
    fn resume_branch(&mut self, branch: Branch) -> SearchResult {
        self.pairs = branch.pairs;
        self.rays = branch.rays;
        self.unmet = branch.unmet;
        self.facts = branch.facts;
        self.choices.fill(Choices::MAX);
        for (cell, choices) in branch.narrowed {
            self.choices[usize::from(cell)] = choices;
        }
        self.types.fill(0);
        self.stock = self.tables.stock.clone();
        self.tool_cells.clear();
        for (cell, types) in branch.tool_cells {
            self.tool_cells.push(cell);
            self.types[usize::from(cell)] = types;
            self.stock.reassign(0, types);
        }
        let occupied = self.tool_cells.iter().copied().chain(self.pairs.iter().map(|pair| pair.ends[0]));
        self.occupied = occupied.fold(0, |all, cell| all | self.tables.tracks.bit(cell));
        self.light_search.cursor.return_to(branch.subtree);
        self.light_search.cursor.stop_if_answered()?;
        match &branch.next {
            Some((ray, goal)) => self.continue_from_new_tool(*ray, goal, branch.node),
            None => self.continue_or_queue(None, branch.node),
        }
    }
}
