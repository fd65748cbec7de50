//! Follows one ray of a route, and branches on what it meets first.

use super::choices::{Choices, Exit, Meeting, NOTHING, exits};
use super::gates::Fact;
use super::goal::{Aim, Goal};
use super::ray::Ray;
use super::wants::share;
use super::{RouteSearch, Tally, TargetSet, Walked};
use crate::reasoning::solve::pool::Halt;
use crate::rules::optics::{Dir, Port, Scatter};

/// In a meter's units.
pub(super) const WORK_A_FLIGHT: usize = 4;

impl RouteSearch<'_, '_> {
    pub(super) fn fly(&mut self, ray: Ray, goal: &Goal, tally: Tally) -> Walked {
        let atlas = self.atlas;
        let flight = atlas.flights.of(ray.cell, ray.beam);
        let meetings = atlas.catalogue.meetings(ray.beam.dir, ray.beam.color);
        if !self.search.meter.charge(WORK_A_FLIGHT) {
            return Err(Halt::Spent);
        } else if tally.tools_left == 0 && flight.cells & self.taken == 0 {
            // With no tool to come, it no longer matters which cells must stay clear.
            return flight.end.map_or(Ok(()), |(element, offset)| self.meet_fixed(element, ray, offset, goal, tally));
        }
        let (undone, mut is_through) = (self.undo.len(), true);
        for step in &flight.steps {
            let had = self.choices[usize::from(step.cell)];
            if had & NOTHING != 0 && tally.tools_left == 0 {
                continue;
            }
            let (meeting, arrival) = (&meetings[step.lane_index()], ray.at(step.cell, step.offset));
            let restarting = step.restarting(meeting);
            if had & NOTHING == 0 {
                self.meet_tool(arrival, meeting, restarting, goal, tally)?;
            } else if tally.tools_left > goal.reserve {
                self.meet_new_tool(arrival, meeting, restarting, goal, tally)?;
            }
            let spared = had & meeting.sparing(restarting);
            if spared == 0 {
                is_through = false;
            } else if spared != had {
                self.undo.push((step.cell, had));
                is_through = self.choose(step.cell, spared);
            }
            if !is_through {
                break;
            }
        }
        if let Some((element, offset)) = flight.end.filter(|_| is_through) {
            self.meet_fixed(element, ray, offset, goal, tally)?;
        }
        for index in (undone..self.undo.len()).rev() {
            let (cell, had) = self.undo[index];
            self.choose(cell, had);
        }
        self.undo.truncate(undone);
        Ok(())
    }

    /// Changes what a cell may hold, and says whether the briefcase can still fill all that cost a tool.
    #[inline]
    pub(super) fn choose(&mut self, cell: u8, choices: Choices) -> bool {
        self.choices[usize::from(cell)] = choices;
        let from = self.types[usize::from(cell)];
        if from == 0 {
            return true;
        }
        let to = self.stock.types(choices);
        self.types[usize::from(cell)] = to;
        from == to || self.stock.exchange(from, to)
    }

    /// Adds a ray to the route, unless some route has it: the search from there is made anyway.
    #[inline]
    fn follow(&mut self, ray: Ray, goal: &Goal, tally: Tally) -> Walked {
        if self.rays.contains(&ray) {
            return Ok(());
        }
        self.rays.push(ray);
        self.fly(ray, goal, tally)?;
        self.rays.pop();
        Ok(())
    }

    /// Does `go_on` with what it means for a gate that `arrival` should leave by `exit`.
    #[inline]
    pub(super) fn through(
        &mut self,
        arrival: Ray,
        exit: Exit,
        goal: &Goal,
        go_on: impl FnOnce(&mut Self) -> Walked,
    ) -> Walked {
        let known = self.facts.len();
        if let Some(port) = exit.port {
            self.facts.extend([fed(arrival, port), (arrival.cell, Fact::Shines(goal.case))]);
        }
        go_on(self)?;
        self.facts.truncate(known);
        Ok(())
    }

    fn meet_tool(&mut self, arrival: Ray, meeting: &Meeting, restarting: Choices, goal: &Goal, tally: Tally) -> Walked {
        let (cell, had) = (arrival.cell, self.choices[usize::from(arrival.cell)]);
        for port in [Port::Left, Port::Right] {
            if had & meeting.feeding[port as usize] != 0 {
                self.feed(arrival, port, goal, tally)?;
            }
        }
        for (choices, exit) in meeting.ways_on(restarting, arrival.beam, had) {
            let ray = arrival.leaving(exit);
            if self.could_serve(ray, goal) && !self.rays.contains(&ray) {
                if self.choose(cell, choices) {
                    self.through(arrival, exit, goal, |routes| routes.follow(ray, goal, tally))?;
                }
                self.choose(cell, had);
            }
        }
        let mouths = had & meeting.swallowing;
        if let Some((other, sum, partners)) = self.far_end(cell, mouths) {
            let other_had = self.choices[usize::from(other)];
            (self.choices[usize::from(cell)], self.choices[usize::from(other)]) = (mouths, partners);
            self.follow(arrival.teleported(other, sum), goal, tally)?;
            (self.choices[usize::from(cell)], self.choices[usize::from(other)]) = (had, other_had);
        }
        Ok(())
    }

    /// For light that enters one of the portals `mouths` in a paid cell: the cell of the pair's other end, the sum of
    /// their angles, and the choices there that fit. None if the light cannot come out.
    #[inline]
    pub(super) fn far_end(&self, cell: u8, mouths: Choices) -> Option<(u8, Dir, Choices)> {
        if mouths == 0 {
            return None;
        }
        let pair = self.pairs.iter().find(|pair| pair.ends.contains(&cell))?;
        let other = pair.ends[usize::from(pair.ends[0] == cell)];
        let partners = self.choices[usize::from(other)] & self.atlas.catalogue.partners(mouths, pair.sum);
        if partners == 0 { None } else { Some((other, pair.sum, partners)) }
    }

    /// Ends the route, if it was for this port.
    fn feed(&mut self, arrival: Ray, port: Port, goal: &Goal, tally: Tally) -> Walked {
        if matches!(goal.aim, Aim::Gate(cell, ports) if cell == arrival.cell && ports[port as usize]) {
            self.facts.push(fed(arrival, port));
            self.end_route(goal, tally)?;
            self.facts.pop();
        }
        Ok(())
    }

    fn meet_fixed(&mut self, element: usize, ray: Ray, offset: i8, goal: &Goal, mut tally: Tally) -> Walked {
        let (atlas, layout) = (self.atlas, &self.atlas.problem.layout);
        let arrival = ray.at(layout.size.index(layout.elements[element].at) as u8, offset);
        let Some(target) = atlas.target_of[element] else { return self.leave_fixed(element, arrival, goal, tally) };
        let want = &atlas.wants[target];
        let Some(brought) = want.gets(ray.light()) else {
            // A gate's light may be gone by the last round, and have done its work at another gate.
            let may_pass = atlas.has_relays && ray.gate.is_some();
            return if may_pass { self.leave_fixed(element, arrival, goal, tally) } else { Ok(()) };
        };
        let (had, known) = (self.missing[target], self.facts.len());
        match ray.gate {
            Some(gate) => self.facts.push((gate, Fact::Reaches { target, share: brought, dark: want.dark })),
            None => self.missing[target] &= !brought,
        }
        tally.wanting &= !(TargetSet::from(had & !brought == 0) << target);
        if goal.aim == Aim::Target(target as u8)
            && brought & share(goal.channel, goal.case) != 0
            && self.can_end(ray, goal)
        {
            self.end_route(goal, tally)?;
        } else {
            self.leave_fixed(element, arrival, goal, tally)?;
        }
        self.missing[target] = had;
        self.facts.truncate(known);
        Ok(())
    }

    fn leave_fixed(&mut self, element: usize, arrival: Ray, goal: &Goal, tally: Tally) -> Walked {
        let piece = &self.atlas.problem.layout.elements[element];
        match piece.optic.scatter(arrival.beam) {
            Scatter::Teleports => return self.follow(self.atlas.out_of_fixed_portal(element, arrival), goal, tally),
            Scatter::Feeds(port) => self.feed(arrival, port, goal, tally)?,
            _ => {}
        }
        for exit in exits(piece.optic, arrival.beam) {
            let ray = arrival.leaving(exit);
            if self.could_serve(ray, goal) {
                self.through(arrival, exit, goal, |routes| routes.follow(ray, goal, tally))?;
            }
        }
        Ok(())
    }
}

fn fed(arrival: Ray, port: Port) -> (u8, Fact) {
    (arrival.cell, Fact::Fed { port, cases: arrival.cases, is_sure: arrival.gate.is_none() })
}
