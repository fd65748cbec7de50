//! The search by flooding: a variant of the search by routes for boards with many splitters or sources.
//!
//! In a lattice of splitters, exponentially many paths lead to the same ray. `following.rs` would try the same tools
//! again for each path. This variant branches on tools alone. It *floods* the board: it lists once each ray that the
//! fixed pieces and the *tool cells* (the cells that have been given a tool) could give, and forgets by which path the
//! light came.
//!
//! A flood overestimates. Light crosses every other free cell, a tool cell acts as all of its choices at once, and a
//! gate answers any input. So the flood contains all the light of any win, up to where that light meets a tool that is
//! not committed yet. A goal that the flood meets may still fail, which the search by light finds out when the tools
//! are placed.
//!
//! There are three prunings, beside the lower bounds of `new_tools.rs`.
//!
//! 1. **A new tool is tried only for a goal that the flood misses, and only on the flood's rays** (or as a self-lit
//!    gate, which needs no ray). A win's route to that goal starts in the flood and ends outside it, so some new tool
//!    takes it out.
//! 2. **If that tool does not meet the goal, the next tool must stand on a ray that it added.** Take the last place
//!    where the win's route leaves the flood. The branch with the tool in that place sees only new rays from there on.
//!    A route that rejoins an older ray is found by the branch that starts from that ray.
//! 3. **A tool that meets the goal is forbidden to the later branches of its node.** The search below it starts afresh
//!    from the sources with no restriction, so it finds every win that holds this tool. A later branch could only find
//!    those wins again.
//!
//! ```text
//! S . a . .      The flood is the top row, and misses T. So the first tool is tried only there (1).
//! . . . . .      A mirror in `a` adds the ray down its column, and the second tool is tried only on that (2).
//! . . b . T      A mirror in `b` meets the goal. The other branches below `a` need not try it again (3).
//! ```

mod flood;

pub use flood::FloodState;

use super::RouteSearch;
use super::following::WORK_PER_TRACK;
use super::goal::{RouteEnd, RouteGoal};
use super::node::RouteNode;
use super::ray::RouteRay;
use super::tables::MOST_TARGETS;
use super::tables::choices::{EMPTY_CELL, exits};
use super::tables::demands::{DemandSet, demands};
use crate::reasoning::solve::pool::{Halt, SearchResult};
use crate::rules::optics::Scatter;

/// For each target, the demands (channels in cases) that a flood's light could meet.
type DemandsMet = [DemandSet; MOST_TARGETS];

fn has_arrived(arrivals: &DemandsMet, goal: &RouteGoal) -> bool {
    matches!(goal.end, RouteEnd::Target(target) if arrivals[usize::from(target)] & demands(goal.channel, goal.case) != 0)
}

impl RouteSearch<'_, '_> {
    pub fn run_by_flooding(&mut self, tools: usize) -> SearchResult {
        // Flooding deals out its subtrees itself, so `commit_tool` must not.
        self.split_depth = 0;
        self.is_flooding = true;
        self.flood = FloodState::new(tools);
        self.flood_from_the_sources(self.root(tools))
    }

    /// Searches for every win that holds the present tool cells. It floods anew from the sources, since the newest
    /// tools may have cut off light that earlier floods had.
    fn flood_from_the_sources(&mut self, node: RouteNode) -> SearchResult {
        let (outer_start, start) = (self.flood.rays.start, self.flood.rays.len());
        self.flood.rays.start = start;
        // The sources are the fixed ones and the self-lit gates among the tools. Other tools shine only if light gets
        // to them.
        for &ray in &self.rays {
            let is_fixed = self.tables.tracks.fixed_at(ray.cell).is_some();
            if is_fixed || self.choices[usize::from(ray.cell)] & self.tables.self_lit != 0 {
                self.flood.rays.insert(ray);
            }
        }
        let arrivals = self.spread(start, None)?;
        let unmet = std::array::from_fn(|target| self.unmet[target] & !arrivals[target]);
        if let Some(goal) = self.next_target(&unmet, node.unmet_targets, &node) {
            self.light_search.hit_tool_limit |= node.tools_left == 0;
            self.branch_on_tools(start, &goal, node)?;
        } else if self.tool_cells.len() >= self.flood.split_depth || self.light_search.cursor.claims_next() {
            self.place_tools(0, node.tools_left.into())?;
        }
        self.flood.rays.truncate(start);
        self.flood.rays.start = outer_start;
        Ok(())
    }

    /// Goes on with the route to `goal` from `ray`, which leaves the tool that has just been committed.
    pub(super) fn flood_from_a_new_tool(&mut self, ray: RouteRay, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        let first = self.flood.rays.len();
        self.flood.rays.insert(ray);
        let meets_goal = has_arrived(&self.spread(first, Some(goal))?, goal);
        // Every thread floods before it asks whose subtree this is, so that all rule out the same tools.
        if self.tool_cells.len() != self.flood.split_depth || self.light_search.cursor.claims_next() {
            if meets_goal {
                self.flood_from_the_sources(node)?;
            } else {
                // Pruning 2: only the rays from `first` on, which this tool added, get the next tool.
                self.branch_on_tools(first, goal, node)?;
            }
        }
        self.flood.rays.truncate(first);
        // Pruning 3: the flood from the sources has met every win that holds this tool, so later branches may leave it
        // out. That is not so for one end of a portal pair, which may still serve with another partner.
        let is_a_portal = self.pairs.last().is_some_and(|pair| pair.ends[1] == ray.cell);
        if meets_goal && !is_a_portal {
            self.flood.exhausted.push((ray.cell, self.choices[usize::from(ray.cell)]));
        }
        Ok(())
    }

    /// Tries each new tool that could be the next on a route to `goal`, on the flood's rays from the index `first`.
    fn branch_on_tools(&mut self, first: usize, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        if node.tools_left == 0 {
            return Ok(());
        }
        let (undone, exhausted) = (self.undo.len(), self.flood.exhausted.len());
        let mut index = first;
        while let Some(ray) = self.flood.rays.get(index) {
            index += 1;
            if self.could_serve(ray, goal) {
                self.try_tools_on(ray, goal, node)?;
            }
        }
        // A self-lit gate can only be the first tool of a route.
        if first == self.flood.rays.start {
            self.start_at_a_new_gate(goal, node)?;
        }
        self.flood.exhausted.truncate(exhausted);
        for (cell, before) in self.undo.drain(undone..).rev() {
            self.choices[usize::from(cell)] = before;
        }
        Ok(())
    }

    /// Tries a new tool in each cell of the track of `ray`, as far as a tool cell that is sure to stop it.
    fn try_tools_on(&mut self, ray: RouteRay, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        let (tables, exhausted) = (self.tables, self.flood.exhausted.len());
        let effects_by_lane = tables.catalogue.effects_by_lane(ray.beam.dir, ray.beam.color);
        for passed in &tables.tracks.of(ray.cell, ray.beam).cells {
            if !self.light_search.meter.charge(1) {
                return Err(Halt::OutOfBudget);
            }
            let (before, effects) = (self.choices[usize::from(passed.cell)], &effects_by_lane[passed.lane_index()]);
            let restarting = passed.restarting(effects);
            if before & EMPTY_CELL != 0 {
                self.try_new_tools_at(ray.at(passed.cell, passed.offset), effects, restarting, goal, node)?;
                // Pruning 3 takes effect here. `branch_on_tools` restores the choices when its node is done.
                for (cell, choices) in self.flood.exhausted.drain(exhausted..) {
                    self.undo.push((cell, self.choices[usize::from(cell)]));
                    self.choices[usize::from(cell)] &= !choices;
                }
            } else if before & effects.sparing(restarting) == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Follows the flood's rays from the index `first`, and all that they lead to. With a `goal` it stops as soon as
    /// that is met.
    fn spread(&mut self, first: usize, goal: Option<&RouteGoal>) -> Result<DemandsMet, Halt> {
        let (mut arrivals, mut index) = (DemandsMet::default(), first);
        while let Some(ray) = self.flood.rays.get(index) {
            index += 1;
            if !self.light_search.meter.charge(WORK_PER_TRACK / 2) {
                return Err(Halt::OutOfBudget);
            }
            if let Some((element, offset)) = self.cross_tool_cells(ray) {
                self.flood_fixed(element, ray, offset, &mut arrivals);
                if goal.is_some_and(|goal| has_arrived(&arrivals, goal)) {
                    break;
                }
            }
        }
        Ok(arrivals)
    }

    /// Adds the rays that the tool cells on its track could make of `ray`. Returns the fixed element that it may then
    /// end on, with its offset there.
    fn cross_tool_cells(&mut self, ray: RouteRay) -> Option<(usize, i8)> {
        let tables = self.tables;
        let track = tables.tracks.of(ray.cell, ray.beam);
        if track.cell_bits & self.occupied == 0 {
            return track.end;
        }
        let effects_by_lane = tables.catalogue.effects_by_lane(ray.beam.dir, ray.beam.color);
        for passed in &track.cells {
            let before = self.choices[usize::from(passed.cell)];
            if before & EMPTY_CELL != 0 {
                continue;
            }
            let (effects, arrival) = (&effects_by_lane[passed.lane_index()], ray.at(passed.cell, passed.offset));
            let restarting = passed.restarting(effects);
            for (_, exit) in effects.ways_on(restarting, arrival.beam, before) {
                self.flood.rays.insert(arrival.leaving(exit));
            }
            if let Some((other, angle_sum, _)) = self.other_portal(passed.cell, before & effects.teleporting) {
                self.flood.rays.insert(arrival.teleported(other, angle_sum));
            }
            if before & effects.sparing(restarting) == 0 {
                return None;
            }
        }
        track.end
    }

    /// Notes what `ray` brings to a fixed element, and adds the rays that leave it.
    fn flood_fixed(&mut self, element: usize, ray: RouteRay, offset: i8, arrivals: &mut DemandsMet) {
        let tables = self.tables;
        if let Some(target) = tables.target_of[element] {
            match tables.targets[target].demands_met_by(ray.light()) {
                Some(brought) => arrivals[target] |= brought,
                // This light would spoil the target. But a gate's light may be gone by the last round, after it has
                // triggered another gate, so it goes on.
                None if ray.gate.is_some() => {}
                // In a win, no sunlight ends on a target that it would spoil, so no route goes on from there.
                None => return,
            }
        }
        let piece = &tables.problem.layout.elements[element];
        let arrival = ray.at(tables.problem.layout.size.index(piece.at) as u8, offset);
        if matches!(piece.optic.scatter(arrival.beam), Scatter::Teleports) {
            let (cell, beam) = tables.out_of_fixed_portal(element, arrival.beam);
            self.flood.rays.insert(RouteRay { cell, beam, ..arrival });
        }
        for exit in exits(piece.optic, arrival.beam) {
            self.flood.rays.insert(arrival.leaving(exit));
        }
    }
}
