//! The search by routes on a board that is crowded with forks or sources.
//!
//! There light has very many paths to the same ray: a lattice of n splitters has exponentially many. Following them one
//! by one, as `flying.rs` does, would try the same tools again for every path. So this variant branches on tools alone.
//! It *floods* the board, which finds each ray once that the fixed pieces and the paid cells could give, and it does not
//! ask by which path the light came.
//!
//! A flood errs one way. It lets light cross every unpaid cell, lets a paid cell act as all of its choices at once, and
//! lets a gate answer any light. So a goal that the flood misses does need another tool, on one of the flood's rays.
//! A goal that it meets may still fail, and the search by light finds that out when the cells are filled.

use super::atlas::MOST_TARGETS;
use super::choices::{NOTHING, exits};
use super::flood::Flood;
use super::flying::WORK_A_FLIGHT;
use super::goal::{Aim, Goal};
use super::ray::Ray;
use super::wants::{Share, share};
use super::{RouteSearch, Tally, Walked};
use crate::reasoning::solve::pool::Halt;
use crate::rules::optics::Scatter;

/// For each target, the channels and cases in which a flood may bring it light.
type Arrivals = [Share; MOST_TARGETS];

fn has_arrived(arrivals: &Arrivals, goal: &Goal) -> bool {
    matches!(goal.aim, Aim::Target(target) if arrivals[usize::from(target)] & share(goal.channel, goal.case) != 0)
}

impl RouteSearch<'_, '_> {
    pub fn run_by_flooding(&mut self, tools: usize) -> Walked {
        // The flood shares out its subtrees itself, so paying for a tool must not.
        (self.is_flooding, self.flood, self.shared_below) = (true, Flood::new(tools), 0);
        self.flood_from_the_sources(self.first_tally(tools))
    }

    /// Searches for every win that holds the paid cells. It floods anew from the sources, since the newest tools may
    /// have cut off light that earlier floods had.
    fn flood_from_the_sources(&mut self, tally: Tally) -> Walked {
        let (outer_start, start) = (self.flood.rays.start, self.flood.rays.len());
        self.flood.rays.start = start;
        for &ray in &self.rays {
            let is_fixed = self.atlas.flights.fixed_at(ray.cell).is_some();
            if is_fixed || self.choices[usize::from(ray.cell)] & self.atlas.shiners != 0 {
                self.flood.rays.insert(ray);
            }
        }
        let arrivals = self.spread(start, None)?;
        let missing = std::array::from_fn(|target| self.missing[target] & !arrivals[target]);
        if let Some(goal) = self.next_target(&missing, tally.wanting, &tally) {
            self.search.was_cut_short |= tally.tools_left == 0;
            self.branch_on_tools(start, &goal, tally)?;
        } else if self.paid.len() >= self.flood.shared_below || self.search.share.claims_next() {
            self.fill(0, tally.tools_left.into())?;
        }
        self.flood.rays.truncate(start);
        self.flood.rays.start = outer_start;
        Ok(())
    }

    /// Goes on with the route to `goal` from `ray`, which leaves the tool that has just been paid for.
    pub(super) fn flood_from_a_new_tool(&mut self, ray: Ray, goal: &Goal, tally: Tally) -> Walked {
        let first = self.flood.rays.len();
        self.flood.rays.insert(ray);
        let has_ended = has_arrived(&self.spread(first, Some(goal))?, goal);
        // Every thread floods before it asks whose subtree this is, so that all rule out the same tools.
        if self.paid.len() != self.flood.shared_below || self.search.share.claims_next() {
            if has_ended {
                self.flood_from_the_sources(tally)?;
            } else {
                // Only the new rays count. A route that rejoins an older ray is searched from that ray.
                self.branch_on_tools(first, goal, tally)?;
            }
        }
        self.flood.rays.truncate(first);
        // The flood from the sources has met every win that holds this tool, so later branches may leave the tool out.
        // One end of a portal pair cannot be left out alone, since it may still serve with another partner.
        let is_a_portal = self.pairs.last().is_some_and(|pair| pair.ends[1] == ray.cell);
        if has_ended && !is_a_portal {
            self.flood.exhausted.push((ray.cell, self.choices[usize::from(ray.cell)]));
        }
        Ok(())
    }

    /// Tries each new tool that could be the next on a route to `goal`, on the flood's rays from the index `first`.
    fn branch_on_tools(&mut self, first: usize, goal: &Goal, tally: Tally) -> Walked {
        if tally.tools_left == 0 {
            return Ok(());
        }
        let (undone, exhausted) = (self.undo.len(), self.flood.exhausted.len());
        let mut index = first;
        while let Some(ray) = self.flood.rays.get(index) {
            index += 1;
            if self.could_serve(ray, goal) {
                self.try_tools_on(ray, goal, tally)?;
            }
        }
        // A gate that shines unfed can only begin a route.
        if first == self.flood.rays.start {
            self.start_at_a_new_gate(goal, tally)?;
        }
        self.flood.exhausted.truncate(exhausted);
        for (cell, had) in self.undo.drain(undone..).rev() {
            self.choices[usize::from(cell)] = had;
        }
        Ok(())
    }

    fn try_tools_on(&mut self, ray: Ray, goal: &Goal, tally: Tally) -> Walked {
        let (atlas, exhausted) = (self.atlas, self.flood.exhausted.len());
        let meetings = atlas.catalogue.meetings(ray.beam.dir, ray.beam.color);
        for step in &atlas.flights.of(ray.cell, ray.beam).steps {
            if !self.search.meter.charge(1) {
                return Err(Halt::Spent);
            }
            let (had, meeting) = (self.choices[usize::from(step.cell)], &meetings[step.lane_index()]);
            let restarting = step.restarting(meeting);
            if had & NOTHING != 0 {
                self.meet_new_tool(ray.at(step.cell, step.offset), meeting, restarting, goal, tally)?;
                for (cell, choices) in self.flood.exhausted.drain(exhausted..) {
                    self.undo.push((cell, self.choices[usize::from(cell)]));
                    self.choices[usize::from(cell)] &= !choices;
                }
            } else if had & meeting.sparing(restarting) == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Follows the flood's rays from the index `first`, and all that they lead to. With a `goal` it stops as soon as
    /// that is met.
    fn spread(&mut self, first: usize, goal: Option<&Goal>) -> Result<Arrivals, Halt> {
        let (mut arrivals, mut index) = (Arrivals::default(), first);
        while let Some(ray) = self.flood.rays.get(index) {
            index += 1;
            if !self.search.meter.charge(WORK_A_FLIGHT / 2) {
                return Err(Halt::Spent);
            }
            if let Some((element, offset)) = self.cross_paid_cells(ray) {
                self.flood_fixed(element, ray, offset, &mut arrivals);
                if goal.is_some_and(|goal| has_arrived(&arrivals, goal)) {
                    break;
                }
            }
        }
        Ok(arrivals)
    }

    /// Adds the rays that the paid cells on its way could make of `ray`. Returns the fixed element that it may then
    /// end on, with its offset there.
    fn cross_paid_cells(&mut self, ray: Ray) -> Option<(usize, i8)> {
        let atlas = self.atlas;
        let flight = atlas.flights.of(ray.cell, ray.beam);
        if flight.cells & self.taken == 0 {
            return flight.end;
        }
        let meetings = atlas.catalogue.meetings(ray.beam.dir, ray.beam.color);
        for step in &flight.steps {
            let had = self.choices[usize::from(step.cell)];
            if had & NOTHING != 0 {
                continue;
            }
            let (meeting, arrival) = (&meetings[step.lane_index()], ray.at(step.cell, step.offset));
            let restarting = step.restarting(meeting);
            for (_, exit) in meeting.ways_on(restarting, arrival.beam, had) {
                self.flood.rays.insert(arrival.leaving(exit));
            }
            if let Some((other, sum, _)) = self.far_end(step.cell, had & meeting.swallowing) {
                self.flood.rays.insert(arrival.teleported(other, sum));
            }
            if had & meeting.sparing(restarting) == 0 {
                return None;
            }
        }
        flight.end
    }

    /// Notes what `ray` brings to a fixed element, and adds the rays that leave it.
    fn flood_fixed(&mut self, element: usize, ray: Ray, offset: i8, arrivals: &mut Arrivals) {
        let atlas = self.atlas;
        if let Some(target) = atlas.target_of[element] {
            match atlas.wants[target].gets(ray.light()) {
                Some(brought) => arrivals[target] |= brought,
                // A gate's light may be gone by the last round, and have done its work at another gate.
                None if ray.gate.is_some() => {}
                // In a win, no sunlight ends on a target that it would spoil, so no route goes on from there.
                None => return,
            }
        }
        let piece = &atlas.problem.layout.elements[element];
        let arrival = ray.at(atlas.problem.layout.size.index(piece.at) as u8, offset);
        if matches!(piece.optic.scatter(arrival.beam), Scatter::Teleports) {
            self.flood.rays.insert(atlas.out_of_fixed_portal(element, arrival));
        }
        for exit in exits(piece.optic, arrival.beam) {
            self.flood.rays.insert(arrival.leaving(exit));
        }
    }
}
