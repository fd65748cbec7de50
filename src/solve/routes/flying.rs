//! Follows one ray of a route, and branches on what it meets first.

use super::choices::{Choices, Exit, Meeting, NOTHING, exits};
use super::gates::Fact;
use super::goal::{Aim, Goal};
use super::ray::Ray;
use super::wants::share;
use super::{RouteSearch, Tally, TargetSet, Walked};
use crate::optics::{MAX_LANE, Port, Scatter};
use crate::solve::pool::Halt;

/// In a meter's units.
const WORK_A_FLIGHT: usize = 4;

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
            let (meeting, arrival) =
                (&meetings[(i32::from(step.offset) + MAX_LANE) as usize], ray.at(step.cell, step.offset));
            let restarting = if step.restarts_alike { 0 } else { meeting.passing };
            if had & NOTHING == 0 {
                self.meet_tool(arrival, meeting, restarting, goal, tally)?;
            } else if tally.tools_left > goal.reserve {
                self.meet_new_tool(arrival, meeting, restarting, goal, tally)?;
            }
            let spared = had & (meeting.missing | meeting.passing & !restarting);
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
        let Some(&pair) = self.pairs.iter().find(|pair| mouths != 0 && pair.ends.contains(&cell)) else {
            return Ok(());
        };
        let other = pair.ends[usize::from(pair.ends[0] == cell)];
        let other_had = self.choices[usize::from(other)];
        let partners = other_had & self.atlas.catalogue.partners(mouths, pair.sum);
        if partners != 0 {
            (self.choices[usize::from(cell)], self.choices[usize::from(other)]) = (mouths, partners);
            self.follow(arrival.teleported(other, pair.sum), goal, tally)?;
            (self.choices[usize::from(cell)], self.choices[usize::from(other)]) = (had, other_had);
        }
        Ok(())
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
        let layout = &self.atlas.problem.layout;
        let (piece, partner) = (&layout.elements[element], &layout.elements[layout.elements[element].partner as usize]);
        match piece.optic.scatter(arrival.beam) {
            Scatter::Teleports => {
                let beam = piece.optic.exit_portal(partner.optic.angle, arrival.beam);
                return self.follow(Ray { cell: layout.size.index(partner.at) as u8, beam, ..arrival }, goal, tally);
            }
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
