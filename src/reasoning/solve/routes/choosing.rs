//! Chooses the next goal.

use super::RouteSearch;
use super::atlas::{MOST_TARGETS, TargetSet};
use super::gates::{Duties, Fact, duties};
use super::goal::{Aim, Goal};
use super::ray::Ray;
use super::tally::Tally;
use super::wants::{Cases, Share, share};
use crate::rules::optics::Color;

impl RouteSearch<'_, '_> {
    fn duties_of(&self, gate: u8) -> Duties {
        duties(self.optics_at(gate), self.facts.iter().filter(|it| it.0 == gate).map(|it| it.1))
    }

    /// Whether this light can still be there in the last round of the goal's case.
    pub(super) fn can_end(&self, ray: Ray, goal: &Goal) -> bool {
        ray.gate.is_none_or(|gate| self.duties_of(gate).off & goal.case == 0)
    }

    /// None once all have their routes. What is hardest to get comes first, so that a hopeless branch ends soon.
    pub(super) fn choose_goal(&self, tally: &Tally) -> Option<Goal> {
        let (mut missing, mut wanting) = (self.missing, tally.wanting);
        for (index, &(cell, _)) in self.facts.iter().enumerate() {
            if self.facts[..index].iter().any(|&(earlier, _)| earlier == cell) {
                continue;
            }
            let Duties { off, lack } = self.duties_of(cell);
            if let Some((case, ports)) = lack {
                return Some(goal(Aim::Gate(cell, ports), case, Color::WHITE, 0, tally));
            }
            for &(_, fact) in self.facts[index..].iter().filter(|it| it.0 == cell) {
                if let Fact::Reaches { target, share: brought, .. } = fact {
                    missing[target] &= !(brought & share(Color::WHITE, !off));
                    wanting |= 1 << target;
                }
            }
        }
        self.next_target(&missing, wanting, tally)
    }

    /// The hardest goal among the `wanting` targets, each of which still lacks its share of `missing`.
    pub(super) fn next_target(
        &self,
        missing: &[Share; MOST_TARGETS],
        wanting: TargetSet,
        tally: &Tally,
    ) -> Option<Goal> {
        let order = self.whim.as_ref().map_or(&self.atlas.order, |whim| &whim.order);
        let unseen = wanting & !tally.in_sight;
        let pool = if unseen != 0 && tally.tools_left < 2 { unseen } else { wanting };
        let target = order.iter().copied().find(|&target| pool >> target & 1 == 1 && missing[target] != 0)?;
        let lacking = |channel| Some((channel, missing[target] & share(channel, Cases::MAX))).filter(|it| it.1 != 0);
        let (channel, cases): (Color, Share) = self.atlas.channels.into_iter().find_map(lacking)?;
        let want = &self.atlas.wants[target];
        let channel = if want.takes_any_color() { Color::WHITE } else { channel };
        Some(goal(Aim::Target(target as u8), 1 << (cases.trailing_zeros() % Cases::BITS), channel, want.dark, tally))
    }
}

fn goal(aim: Aim, case: Cases, channel: Color, dark: Cases, tally: &Tally) -> Goal {
    Goal { aim, case, channel, dark, reserve: 0, tools: tally.tools_left }
}
