//! Chooses the goal that the next route must reach.
//!
//! A goal is either a missing input of a gate that an earlier route passes through, or an unmet *demand* of a target:
//! one channel in one case. A magenta crystal that must be lit in two cases has four demands.
//!
//! Only the chosen goal is branched on. That loses no win, because a win has a route to every goal, whichever is taken
//! first. The order only decides the size of the tree. It aims to *fail first*, so that a hopeless branch ends before
//! the routes to easy goals have multiplied it. Gates' inputs come first. Targets follow in the order of
//! `BoardTables::order`, which among like targets puts first those that light can reach from the fewest cells.
//!
//! `shaders/solve/goal_choice.wgsl` does the same on the GPU.

use super::RouteSearch;
use super::gates::{GateFact, GateNeeds};
use super::goal::{RouteEnd, RouteGoal};
use super::node::RouteNode;
use super::ray::RouteRay;
use super::tables::demands::{CaseSet, DemandSet, demands};
use super::tables::{MOST_TARGETS, TargetSet};
use crate::rules::optics::Color;

impl RouteSearch<'_, '_> {
    fn needs_of(&self, gate: u8) -> GateNeeds {
        let facts = self.facts.iter().filter(|(cell, _)| *cell == gate).map(|&(_, fact)| fact);
        GateNeeds::of(self.optics_at(gate), facts)
    }

    /// Whether this light can still be there in the last round of the goal's case, which is when targets are judged.
    /// Sunlight always is. A gate's light is not if the gate is known to end that case dark.
    pub(super) fn may_last_to_the_end(&self, ray: RouteRay, goal: &RouteGoal) -> bool {
        ray.gate.is_none_or(|gate| self.needs_of(gate).ends_dark & goal.case == 0)
    }

    /// The next goal, or none once every goal has a route.
    pub(super) fn choose_goal(&self, node: &RouteNode) -> Option<RouteGoal> {
        let (mut unmet, mut unmet_targets) = (self.unmet, node.unmet_targets);
        for (index, &(cell, _)) in self.facts.iter().enumerate() {
            // Each gate is looked at once, at its first fact.
            if self.facts[..index].iter().any(|&(earlier, _)| earlier == cell) {
                continue;
            }
            // Gates come before targets, since a route through a gate is worthless if the gate cannot get its inputs.
            let GateNeeds { ends_dark, missing_input } = self.needs_of(cell);
            if let Some((case, ports)) = missing_input {
                return Some(goal(RouteEnd::Gate(cell, ports), case, Color::WHITE, 0, node));
            }
            // A gate's light meets a target's demands only in the cases that the gate may end lit in. A later route
            // can shrink those, so this is worked out afresh each time, and the target is looked at again.
            for &(_, fact) in self.facts[index..].iter().filter(|(other, _)| *other == cell) {
                if let GateFact::Reaches { target, demands: met, .. } = fact {
                    unmet[target] &= !(met & demands(Color::WHITE, !ends_dark));
                    unmet_targets |= 1 << target;
                }
            }
        }
        self.next_target(&unmet, unmet_targets, node)
    }

    /// The first demand that is still `unmet` among the `unmet_targets`, as a goal.
    pub(super) fn next_target(
        &self,
        unmet: &[DemandSet; MOST_TARGETS],
        unmet_targets: TargetSet,
        node: &RouteNode,
    ) -> Option<RouteGoal> {
        // A target that is out of sight of every source and tool cell needs a new tool. When at most one tool is left,
        // such a target goes first: it fails at once, or it decides where the last tool stands.
        let unseen = unmet_targets & !node.in_sight;
        let candidates = if unseen != 0 && node.tools_left < 2 { unseen } else { unmet_targets };
        let order = self.random_order.as_ref().map_or(&self.tables.order, |random| &random.order);
        let target = order.iter().copied().find(|&target| candidates >> target & 1 == 1 && unmet[target] != 0)?;

        let unmet_in = |channel| unmet[target] & demands(channel, CaseSet::MAX);
        let channel = self.tables.channels.into_iter().find(|&channel| unmet_in(channel) != 0)?;
        let first_case = 1 << (unmet_in(channel).trailing_zeros() % CaseSet::BITS);
        let spec = &self.tables.targets[target];
        let channel = if spec.takes_any_color() { Color::WHITE } else { channel };
        Some(goal(RouteEnd::Target(target as u8), first_case, channel, spec.dark, node))
    }
}

fn goal(end: RouteEnd, case: CaseSet, channel: Color, dark: CaseSet, node: &RouteNode) -> RouteGoal {
    debug_assert_eq!(case.count_ones(), 1, "a goal is for one case");
    RouteGoal { end, case, channel, dark, reserve: 0, tools_at_start: node.tools_left }
}
