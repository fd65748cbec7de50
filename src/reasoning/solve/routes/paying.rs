//! Spends a tool on a route, if the tools left could still do the rest.

use super::choices::{Choices, Meeting, NOTHING};
use super::goal::Goal;
use super::ray::Ray;
use super::{PortalPair, RouteSearch, Tally, TargetSet, Walked};
use crate::rules::optics::Dir;

impl RouteSearch<'_, '_> {
    #[inline]
    pub(super) fn meet_new_tool(
        &mut self,
        arrival: Ray,
        meeting: &Meeting,
        restarting: Choices,
        goal: &Goal,
        tally: Tally,
    ) -> Walked {
        let (sees_all, blind) = (self.could_see_all(arrival.cell, tally), tally.owed & self.atlas.blind);
        if !sees_all && blind == 0 && self.pairs.len() == self.atlas.portal_pairs {
            return Ok(());
        }
        let open = self.choices[usize::from(arrival.cell)] & self.affordable(tally);
        if open & meeting.swallowing != 0 {
            self.open_portals(arrival, open & meeting.swallowing, goal, tally)?;
        }
        let open = if sees_all { open } else { open & self.stock.choices_of(blind) };
        if open == 0 {
            return Ok(());
        }
        for (choices, exit) in meeting.ways_on(restarting, arrival.beam, open) {
            let ray = arrival.leaving(exit);
            if self.could_serve(ray, goal) && !self.is_astray(ray, tally.tools_left - 1 == goal.reserve) {
                self.through(arrival, exit, goal, |routes| routes.pay(ray, choices, goal, tally))?;
            }
        }
        Ok(())
    }

    pub(super) fn start_at_a_new_gate(&mut self, goal: &Goal, tally: Tally) -> Walked {
        let (atlas, gates) = (self.atlas, self.atlas.shiners & self.affordable(tally));
        for &cell in atlas.free_cells.iter().take_while(|_| gates != 0) {
            let had = self.choices[usize::from(cell)];
            if had & NOTHING == 0 || !self.could_see_all(cell, tally) {
                continue;
            }
            for (choice, gate) in atlas.catalogue.tools(had & gates) {
                let ray = Ray { cell, beam: gate.emit(gate.color), cases: atlas.cases, gate: Some(cell) };
                if self.could_serve(ray, goal) && !self.is_astray(ray, tally.tools_left - 1 == goal.reserve) {
                    self.pay(ray, choice, goal, tally)?;
                }
            }
        }
        Ok(())
    }

    fn open_portals(&mut self, arrival: Ray, mouths: Choices, goal: &Goal, mut tally: Tally) -> Walked {
        let (atlas, entry, taken) = (self.atlas, arrival.cell, self.taken);
        let had = std::mem::replace(&mut self.choices[usize::from(entry)], mouths);
        self.taken |= atlas.flights.bit(entry);
        tally.in_sight |= atlas.sight[usize::from(entry)];
        let mut partners = None;
        for &exit in &atlas.free_cells {
            let open = self.choices[usize::from(exit)];
            if open & NOTHING == 0 || !self.could_see_all(exit, tally) {
                continue;
            }
            let by_sum = partners.get_or_insert_with(|| atlas.catalogue.partners_by_sum(mouths));
            for (sum, partners) in Dir::all().zip(*by_sum).filter(|&(_, partners)| open & partners != 0) {
                let ray = arrival.teleported(exit, sum);
                if !self.is_astray(ray, tally.tools_left - 1 == goal.reserve) {
                    self.pairs.push(PortalPair { ends: [entry, exit], sum });
                    self.pay(ray, open & partners, goal, tally)?;
                    self.pairs.pop();
                }
            }
        }
        (self.choices[usize::from(entry)], self.taken) = (had, taken);
        Ok(())
    }

    /// The choices for which there is a tool, and room in the budget beside the tools that are owed.
    #[inline]
    fn affordable(&mut self, tally: Tally) -> Choices {
        let is_all_owed = u32::from(tally.tools_left) <= tally.owed.count_ones();
        self.search.was_cut_short |= is_all_owed || tally.tools_left == 1;
        self.stock.choices_of(self.stock.unspent() & if is_all_owed { tally.owed } else { !0 })
    }

    /// Whether a tool in this cell that is not blind, and the further ones, could have every wanting target in sight.
    #[inline]
    fn could_see_all(&mut self, cell: u8, tally: Tally) -> bool {
        let blind = (tally.owed & self.atlas.blind).count_ones() as u8;
        let further = (tally.tools_left - 1).saturating_sub(blind);
        let in_sight = tally.in_sight | self.atlas.sight[usize::from(cell)];
        self.are_enough(further, Tally { in_sight, ..tally })
    }

    #[inline]
    fn are_enough(&mut self, sighted_tools: u8, tally: Tally) -> bool {
        let second_ends = (self.atlas.portal_pairs - self.pairs.len()).min(sighted_tools.into());
        let are_enough =
            self.atlas.cells_to_see(tally.wanting & !tally.in_sight) <= usize::from(sighted_tools) + second_ends;
        self.search.was_cut_short |= !are_enough;
        are_enough
    }

    /// Whether it leaves the board with nothing to stop it.
    #[inline]
    fn is_astray(&self, ray: Ray, is_last_of_route: bool) -> bool {
        let flight = self.atlas.flights.of(ray.cell, ray.beam);
        flight.end.is_none() && flight.cells & if is_last_of_route { self.taken } else { !0 } == 0
    }

    /// Goes on with a new tool, which is one of `choices`, in the cell that `ray` leaves.
    fn pay(&mut self, ray: Ray, choices: Choices, goal: &Goal, mut tally: Tally) -> Walked {
        let (atlas, cell, types) = (self.atlas, usize::from(ray.cell), self.stock.types(choices));
        (tally.tools_left, tally.owed) = (tally.tools_left - 1, tally.owed & !types);
        if choices & !atlas.one_way == 0 {
            tally.in_sight |= atlas.reachability.reach(cell, ray.beam.dir).targets as TargetSet;
        } else if types & !atlas.blind != 0 {
            tally.in_sight |= atlas.sight[cell];
        }
        let blind = (tally.owed & atlas.blind).count_ones() as u8;
        if u32::from(tally.tools_left) < tally.owed.count_ones()
            || !self.are_enough(tally.tools_left - blind, tally)
            || self.is_astray(ray, tally.tools_left == blind)
        {
            self.search.was_cut_short = true;
            return Ok(());
        } else if self.paid.len() + 1 == self.shared_below && !self.search.share.claims_next() {
            return Ok(());
        }
        self.search.share.carry_on()?;
        let (had, taken) = (std::mem::replace(&mut self.choices[cell], choices), self.taken);
        (self.types[cell], self.taken) = (types, taken | atlas.flights.bit(ray.cell));
        self.stock.exchange(0, types);
        self.paid.push(ray.cell);
        self.rays.push(ray);
        self.go_on(Some((ray, goal)), tally)?;
        self.rays.pop();
        self.paid.pop();
        self.stock.exchange(types, 0);
        (self.choices[cell], self.types[cell], self.taken) = (had, 0, taken);
        Ok(())
    }
}
