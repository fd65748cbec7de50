//! The search's side of a sieve for routes. Branches with few tools left wait in a batch, and the sieve walks each to
//! its end. One in which every target may get a route comes back, and is handed over again a tool further down. So the
//! host walks little but the ways to wins, and the answer is still its own.

use super::branch::{Branch, RouteBatch, RouteSieve, SieveQueue};
use super::choices::Choices;
use super::goal::Goal;
use super::ray::Ray;
use super::{RouteSearch, Tally, Walked};
use crate::reasoning::solve::pool::Halt;

/// A branch is first handed over with this many tools left.
const TOOLS_FOR_THE_SIEVE: u8 = 3;

impl<'a> RouteSearch<'a, '_> {
    /// For a search with so many `tools`.
    pub fn sifted_by(self, sieve: Option<&'a dyn RouteSieve>, tools: usize) -> Self {
        let Some(sieve) = sieve else { return self };
        let shared_below = tools.saturating_sub(TOOLS_FOR_THE_SIEVE.into()).clamp(1, self.shared_below);
        Self { sieve_queue: Some(SieveQueue::to(sieve, TOOLS_FOR_THE_SIEVE)), shared_below, ..self }
    }

    /// Follows the ray of a new tool, or fills the paid cells, now or once the sieve has answered.
    #[inline]
    pub(super) fn go_on(&mut self, next: Option<(Ray, &Goal)>, tally: Tally) -> Walked {
        let waits = self.sieve_queue.as_ref().is_some_and(|queue| match next {
            Some(_) => tally.tools_left <= queue.tools && self.paid.len() >= self.shared_below,
            None => !queue.branches.is_empty(),
        });
        match next {
            _ if waits => self.queue(next, tally),
            Some((ray, goal)) => self.try_new_tool(ray, goal, tally),
            None => self.fill(0, tally.tools_left.into()),
        }
    }

    #[inline]
    fn try_new_tool(&mut self, ray: Ray, goal: &Goal, tally: Tally) -> Walked {
        self.search.meter.traced += 1;
        if self.is_flooding { self.flood_from_a_new_tool(ray, goal, tally) } else { self.fly(ray, goal, tally) }
    }

    fn queue(&mut self, next: Option<(Ray, &Goal)>, tally: Tally) -> Walked {
        let choices = self.atlas.free_cells.iter().map(|&cell| (cell, self.choices[usize::from(cell)]));
        let branch = Branch {
            next: next.map(|(ray, goal)| (ray, *goal)),
            tally,
            narrowed: choices.filter(|&(_, choices)| choices != Choices::MAX).collect(),
            paid: self.paid.iter().map(|&cell| (cell, self.types[usize::from(cell)])).collect(),
            pairs: self.pairs.clone(),
            rays: self.rays.clone(),
            missing: self.missing,
            facts: self.facts.clone(),
            subtree: self.search.share.subtree(),
        };
        self.search.was_cut_short = true;
        let Some(SieveQueue { sieve, batch, branches, .. }) = &mut self.sieve_queue else { return Ok(()) };
        let is_taken = branch.write_to(batch, self.atlas);
        branches.push((branch, is_taken));
        let is_full = branches.len() >= RouteBatch::MOST_BRANCHES || batch.threads() >= sieve.appetite();
        if is_full || batch.words.len() >= RouteBatch::MOST_WORDS / 2 { self.send_batch() } else { Ok(()) }
    }

    pub(super) fn send_batch(&mut self) -> Walked {
        let Some(waiting) = self.sieve_queue.as_mut().filter(|queue| !queue.branches.is_empty()) else { return Ok(()) };
        let SieveQueue { sieve, tools, batch, branches } =
            std::mem::replace(waiting, SieveQueue::to(waiting.sieve, waiting.tools));
        let budget = self.search.meter.budget();
        let mut answers = sieve.sift(&batch, budget).unwrap_or_default().into_iter();
        if budget.is_spent() {
            return Err(Halt::Spent);
        }
        let subtree = self.search.share.subtree();
        let sieve_queue = tools.checked_sub(1).map(|fewer| SieveQueue::to(sieve, fewer));
        let mut again = RouteSearch { sieve_queue, shared_below: 0, ..RouteSearch::new(self.atlas, self.search, None) };
        let mut returned = branches.into_iter().filter(|&(_, is_taken)| !is_taken || answers.next().unwrap_or(true));
        let walked = match returned.try_for_each(|(branch, _)| again.take_up(branch)) {
            Err(Halt::Spent) => Err(Halt::Spent),
            walked => again.send_batch().and(walked),
        };
        self.search.share.return_to(subtree);
        walked
    }

    fn take_up(&mut self, branch: Branch) -> Walked {
        (self.pairs, self.rays, self.missing, self.facts) = (branch.pairs, branch.rays, branch.missing, branch.facts);
        self.choices.fill(Choices::MAX);
        self.types.fill(0);
        (self.stock, self.paid) = (self.atlas.stock.clone(), branch.paid.iter().map(|&(cell, _)| cell).collect());
        branch.narrowed.into_iter().for_each(|(cell, choices)| self.choices[usize::from(cell)] = choices);
        for (cell, types) in branch.paid {
            self.types[usize::from(cell)] = types;
            self.stock.exchange(0, types);
        }
        let taken = self.paid.iter().copied().chain(self.pairs.iter().map(|pair| pair.ends[0]));
        self.taken = taken.fold(0, |all, cell| all | self.atlas.flights.bit(cell));
        self.search.share.return_to(branch.subtree);
        self.search.share.carry_on()?;
        match &branch.next {
            Some((ray, goal)) => self.try_new_tool(*ray, goal, branch.tally),
            None => self.go_on(None, branch.tally),
        }
    }
}
