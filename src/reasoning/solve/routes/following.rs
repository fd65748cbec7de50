//! Follows one ray of a route, and branches on the first thing that changes it.
//!
//! A ray's *track* is the free cells that it crosses and the fixed piece that it ends on. Each free cell has a set of
//! *choices*: the tools, at their angles, that it may still hold, and perhaps nothing. A *tool cell* is one that can no
//! longer be empty.
//!
//! ```text
//! S a b c T      Branch 1: a tool in `a` changes the ray.
//!                Branch 2: `a` lets it pass, and a tool in `b` changes it.
//!                Branch 3: `a` and `b` let it pass, and a tool in `c` changes it.
//!                Branch 4: all three let it pass, and it meets the fixed piece T.
//! ```
//!
//! In any win the route to the goal takes one of these ways, so the branches lose none. (At a splitter the light takes two,
//! but a route takes one.) "Lets it pass" is recorded by narrowing the cell's choices. `docs/solver-prunings.md` has the
//! terms, and the argument that a pruning is sound if it keeps the branch that is *consistent* with a win.
//!
//! Being too generous loses nothing. If a route is accepted whose light does not really arrive, the tools so far are
//! still a part of the win, and the search by light, which gets the board in the end, finds any that are missing.
//!
//! A [`RouteRay`] is a cell, a direction, a lane and a colour, with the cases in which its source may shine and the last
//! gate that it came through. Two are the same only if all that is. An `arrival` is such a ray as it enters a cell. A
//! *fact* is something that a route implies about a gate: that a port is fed, that it must shine in some round of a case,
//! or that its light reaches a target. An `Err` abandons the whole search, so nothing is undone after a `?`.
//!
//! Pruning: a tool that leaves the ray as it was, such as a splitter for the light that goes straight on, gets no
//! branch of its own and costs nothing here. It stays among the cell's choices, so a later route that needs its other
//! ray can still commit it. The exception is a slanted ray: leaving a tool starts a new ray, whose offsets may round
//! differently from the old one's. Where that changes a cell of the track or an offset in one, those tools are called `restarting`, and do get a
//! branch.
//!
//! `shaders/solve/following.wgsl` does the same on the GPU.

use super::RouteSearch;
use super::gates::GateFact;
use super::goal::{RouteEnd, RouteGoal};
use super::node::RouteNode;
use super::ray::RouteRay;
use super::tables::choices::{BeamExit, Choices, EMPTY_CELL, Effects, exits};
use super::tables::demands::demands;
use crate::reasoning::solve::pool::{Halt, SearchResult};
use crate::rules::optics::{Dir, Port, Scatter};

/// What following one ray costs, in the units of work that a `BudgetMeter` counts.
pub(super) const WORK_PER_TRACK: usize = 4;

impl RouteSearch<'_, '_> {
    /// Tries every way in which the route to `goal` can go on from `ray`.
    pub(super) fn follow_ray(&mut self, ray: RouteRay, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        let tables = self.tables;
        let track = tables.tracks.of(ray.cell, ray.beam);
        let effects_by_lane = tables.catalogue.effects_by_lane(ray.beam.dir, ray.beam.color);
        if !self.light_search.meter.charge(WORK_PER_TRACK) {
            return Err(Halt::OutOfBudget);
        }
        // With no tool left, every cell that may be empty will be. Such cells need no branches and no narrowing, so a
        // track that crosses no tool cell leads straight to its end. (One more tool might do better. `hit_tool_limit`
        // says so already: it is set when the last tool is tried, and when a goal is begun with none.)
        if node.tools_left == 0 && track.cell_bits & self.occupied == 0 {
            return track.end.map_or(Ok(()), |(element, offset)| self.meet_fixed(element, ray, offset, goal, node));
        }
        let undo_length = self.undo.len();
        let mut gets_through = true;
        for passed in &track.cells {
            let before = self.choices[usize::from(passed.cell)];
            let may_be_empty = before & EMPTY_CELL != 0;
            if may_be_empty && node.tools_left == 0 {
                continue;
            }
            // First come the branches in which this cell changes the ray.
            let (effects, arrival) = (&effects_by_lane[passed.lane_index()], ray.at(passed.cell, passed.offset));
            let restarting = passed.restarting(effects);
            if !may_be_empty {
                self.meet_tool_cell(arrival, effects, restarting, goal, node)?;
            } else if node.tools_left > goal.reserve {
                // The reserve is zero in a proof. Only a random restart keeps tools back for its later goals.
                self.try_new_tools_at(arrival, effects, restarting, goal, node)?;
            }
            // In all the remaining branches the ray crosses this cell unchanged. The cell keeps only the choices that
            // allow that, so no later route can put a tool there that would cut this one. The ray goes no further if
            // no such choice is left, or if the briefcase could then no longer fill all the tool cells.
            let letting_pass = before & effects.sparing(restarting);
            if letting_pass == 0 {
                gets_through = false;
            } else if letting_pass != before {
                self.undo.push((passed.cell, before));
                gets_through = self.set_choices(passed.cell, letting_pass);
            }
            if !gets_through {
                break;
            }
        }
        // A track with no end leaves the board, and serves no goal.
        if gets_through && let Some((element, offset)) = track.end {
            self.meet_fixed(element, ray, offset, goal, node)?;
        }
        for index in (undo_length..self.undo.len()).rev() {
            let (cell, before) = self.undo[index];
            self.set_choices(cell, before);
        }
        self.undo.truncate(undo_length);
        Ok(())
    }

    /// Changes what a cell may hold, and says whether the briefcase can still fill every tool cell. If it cannot, as
    /// when two cells must both be splitters and there is one, no win is consistent with this node. The change is
    /// made either way, and the caller undoes it.
    #[inline]
    fn set_choices(&mut self, cell: u8, choices: Choices) -> bool {
        debug_assert_ne!(choices, 0, "a cell always has some choice");
        self.choices[usize::from(cell)] = choices;
        // The stock counts each tool cell under the set of the briefcase's types that it could be.
        let from = self.types[usize::from(cell)];
        if from == 0 {
            // It is not a tool cell, so it takes nothing from the briefcase.
            return true;
        }
        let to = self.stock.types(choices);
        self.types[usize::from(cell)] = to;
        from == to || self.stock.reassign(from, to)
    }

    /// Adds `ray` to the route and follows it.
    ///
    /// Pruning: a ray that is known already is not followed again. If it belongs to a source or an earlier route,
    /// `try_routes` starts a route to this goal from it anyway, with fewer constraints than this detour has made. If it
    /// belongs to the present route, the light has gone round a loop, and the route without the loop is tried too.
    #[inline]
    fn extend_route(&mut self, ray: RouteRay, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        if self.rays.contains(&ray) {
            return Ok(());
        }
        self.rays.push(ray);
        self.follow_ray(ray, goal, node)?;
        self.rays.pop();
        Ok(())
    }

    /// Runs `go_on` for light that arrives as `arrival` and leaves by `exit`. If that is through a gate, two facts hold
    /// meanwhile: the port is fed, and the gate must shine in some round of the goal's case. `gates.rs` makes further
    /// goals of them.
    #[inline]
    pub(super) fn note_gate_passage(
        &mut self,
        arrival: RouteRay,
        exit: BeamExit,
        goal: &RouteGoal,
        go_on: impl FnOnce(&mut Self) -> SearchResult,
    ) -> SearchResult {
        let fact_count = self.facts.len();
        if let Some(port) = exit.port {
            self.facts.extend([fed(arrival, port), (arrival.cell, GateFact::Shines(goal.case))]);
        }
        go_on(self)?;
        self.facts.truncate(fact_count);
        Ok(())
    }

    /// Branches on what a cell that already holds a tool does to `arrival`. That costs no further tool, but each branch
    /// narrows the cell to the choices that have its effect.
    fn meet_tool_cell(
        &mut self,
        arrival: RouteRay,
        effects: &Effects,
        restarting: Choices,
        goal: &RouteGoal,
        node: RouteNode,
    ) -> SearchResult {
        let (cell, before) = (arrival.cell, self.choices[usize::from(arrival.cell)]);
        // The tool may be the very gate that this route is to feed. A back port counts as a left one. The cell is not
        // narrowed for that, which only keeps more choices than it must.
        for port in [Port::Left, Port::Right] {
            if before & effects.feeding[port as usize] != 0 {
                self.end_at_port(arrival, port, goal, node)?;
            }
        }
        // It may send out a new ray. `could_serve` drops one whose colour or cases are of no use to the goal.
        for (choices, exit) in effects.ways_on(restarting, arrival.beam, before) {
            let ray = arrival.leaving(exit);
            if self.could_serve(ray, goal) && !self.rays.contains(&ray) {
                if self.set_choices(cell, choices) {
                    self.note_gate_passage(arrival, exit, goal, |routes| routes.extend_route(ray, goal, node))?;
                }
                self.set_choices(cell, before);
            }
        }
        // It may be a portal that faces the ray. A portal is only ever committed as a pair, whose two cells can hold
        // nothing else, so narrowing them does not change the stock.
        let mouths = before & effects.teleporting;
        if let Some((other, angle_sum, partners)) = self.other_portal(cell, mouths) {
            let other_before = self.choices[usize::from(other)];
            self.choices[usize::from(cell)] = mouths;
            self.choices[usize::from(other)] = partners;
            self.extend_route(arrival.teleported(other, angle_sum), goal, node)?;
            self.choices[usize::from(cell)] = before;
            self.choices[usize::from(other)] = other_before;
        }
        Ok(())
    }

    /// For light that enters one of the portals `mouths` in a tool cell: the cell of the pair's other end, the sum of
    /// their angles, and the choices there that give this sum. None if the light cannot come out.
    #[inline]
    pub(super) fn other_portal(&self, cell: u8, mouths: Choices) -> Option<(u8, Dir, Choices)> {
        if mouths == 0 {
            return None;
        }
        let pair = self.pairs.iter().find(|pair| pair.ends.contains(&cell))?;
        let other = pair.ends[usize::from(pair.ends[0] == cell)];
        let partners = self.choices[usize::from(other)] & self.tables.catalogue.partners(mouths, pair.angle_sum);
        if partners == 0 { None } else { Some((other, pair.angle_sum, partners)) }
    }

    /// Ends the route at this port of a gate, if that is its goal.
    fn end_at_port(&mut self, arrival: RouteRay, port: Port, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        if matches!(goal.end, RouteEnd::Gate(cell, ports) if cell == arrival.cell && ports[port as usize]) {
            self.facts.push(fed(arrival, port));
            self.end_route(goal, node)?;
            self.facts.pop();
        }
        Ok(())
    }

    /// Handles `ray` ending on the fixed piece `element`, `offset` lanes from its centre.
    fn meet_fixed(
        &mut self,
        element: usize,
        ray: RouteRay,
        offset: i8,
        goal: &RouteGoal,
        mut node: RouteNode,
    ) -> SearchResult {
        let (tables, layout) = (self.tables, &self.tables.problem.layout);
        let arrival = ray.at(layout.size.index(layout.elements[element].at) as u8, offset);
        let Some(target) = tables.target_of[element] else { return self.leave_fixed(element, arrival, goal, node) };
        let spec = &tables.targets[target];
        let Some(met) = spec.demands_met_by(ray.light()) else {
            // Pruning: this light spoils the target. It has a channel that the target forbids, or it is sunlight in a
            // case in which the target must be dark. More light cannot undo that, so no win has this ray in its last
            // round. A route of the win could still have it in an early round, as a gate's light that is gone by then.
            // That matters only if there is a relay, a gate that shines only when fed, which may keep itself lit after
            // its trigger has gone. With no relay every gate is a source, so each ray of the last round has a route that
            // lies wholly in the last round, and that is the route which this search follows.
            let may_be_transient = tables.has_relays && ray.gate.is_some();
            return if may_be_transient { self.leave_fixed(element, arrival, goal, node) } else { Ok(()) };
        };
        // Any target that a route touches gets credit for the light, whether it is the goal or not. So one route
        // through a row of glyphs serves them all. A gate's light gets it only as a fact, since the gate may end dark.
        let (unmet_before, fact_count) = (self.unmet[target], self.facts.len());
        match ray.gate {
            Some(gate) => self.facts.push((gate, GateFact::Reaches { target, demands: met, dark: spec.dark })),
            None => self.unmet[target] &= !met,
        }
        // This set serves only the lower bound on the tools still needed, so it may be hopeful and count a gate's light.
        if unmet_before & !met == 0 {
            node.unmet_targets &= !(1 << target);
        }
        let is_the_goal = goal.end == RouteEnd::Target(target as u8) && met & demands(goal.channel, goal.case) != 0;
        if is_the_goal && self.may_last_to_the_end(ray, goal) {
            // The route need not go on through a glyph. `ray` is known now, so a later goal can start from it.
            self.end_route(goal, node)?;
        } else {
            self.leave_fixed(element, arrival, goal, node)?;
        }
        self.unmet[target] = unmet_before;
        self.facts.truncate(fact_count);
        Ok(())
    }

    /// Branches on each ray that the fixed piece `element` makes of `arrival`. A splitter gives two branches, since a
    /// route takes only one of its rays. The other is there for a later route.
    fn leave_fixed(&mut self, element: usize, arrival: RouteRay, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        let piece = &self.tables.problem.layout.elements[element];
        match piece.optic.scatter(arrival.beam) {
            Scatter::Teleports => {
                let (cell, beam) = self.tables.out_of_fixed_portal(element, arrival.beam);
                return self.extend_route(RouteRay { cell, beam, ..arrival }, goal, node);
            }
            Scatter::Feeds(port) => self.end_at_port(arrival, port, goal, node)?,
            _ => {}
        }
        for exit in exits(piece.optic, arrival.beam) {
            let ray = arrival.leaving(exit);
            if self.could_serve(ray, goal) {
                self.note_gate_passage(arrival, exit, goal, |routes| routes.extend_route(ray, goal, node))?;
            }
        }
        Ok(())
    }
}

/// The fact that `arrival` feeds this port of the gate in its cell.
fn fed(arrival: RouteRay, port: Port) -> (u8, GateFact) {
    (arrival.cell, GateFact::Fed { port, cases: arrival.cases, is_sure: arrival.gate.is_none() })
}
