//! Commits a new tool to a route, unless a lower bound shows that the tools left could not finish the board.
//!
//! To *commit* a tool is to make a free cell a *tool cell*: its set of choices loses "empty", and one tool fewer is
//! left. This is the bounding half of branch and bound. There are four prunings.
//!
//! 1. **Stock.** A new tool cell may only take a type of tool that the briefcase can still supply, given the other tool
//!    cells. With one mirror, and a cell that must be a mirror already, no second mirror is tried.
//! 2. **Required types.** A type is *required* if without it no light could have the colour, or the cases, that some
//!    target demands: a red filter, for a red crystal under a white sun. Every win has one, so each required type that
//!    no tool cell may hold yet keeps one of the tools left for itself. When no others are left, only required types
//!    are tried.
//! 3. **Sight.** A cell *sees* a target if light from it could get there through fixed pieces alone. The last tool or
//!    source on any route sees the route's target. So each unmet target that no source or tool cell sees needs a new
//!    tool in a cell that does. A table gives the fewest cells that see a whole set of targets. If that is more than
//!    the tools left could occupy, the branch ends.
//! 4. **Rays that hit nothing.** The ray out of a new tool must lead to the goal. If it leaves the board, with no tool
//!    cell on its way and no tool left to turn it, it cannot.
//!
//! ```text
//! S . . . . .      With mirrors at 45°, a cell sees along its row and its column. No cell sees all of
//! . . A . . .      A, B and C, so these targets need two tools or more. With two tools in all, the first
//! . . . B . .      may stand only where one more cell could see the rest: not in column 1 or 5, from
//! . . . . C .      which it sees none of them.
//! ```
//!
//! The sight bound tells two sorts of tool apart. A *straight* tool, such as a filter or a shade, never sends light in
//! a new direction: whatever its light reaches, the tool or source before it sees too. So it does not count as seeing,
//! and a required one leaves a tool fewer for the bound. Every other tool is a *turning* tool. On a board with slanted
//! rays all tools count as turning, since there even a filter can shift a ray by a lane.
//!
//! A cut that more tools might have avoided sets `hit_tool_limit`. If a whole search never sets it, a deeper one would
//! find nothing new.
//!
//! `shaders/solve/new_tools.wgsl` does the same on the GPU.

use super::RouteSearch;
use super::goal::RouteGoal;
use super::node::{PortalPair, RouteNode};
use super::ray::RouteRay;
use super::tables::TargetSet;
use super::tables::choices::{Choices, EMPTY_CELL, Effects};
use crate::reasoning::solve::pool::SearchResult;
use crate::rules::optics::Dir;

impl RouteSearch<'_, '_> {
    /// Tries a new tool in the cell that `arrival` has come to, which may still be empty. All the tools that send out
    /// the same ray are one branch.
    #[inline]
    pub(super) fn try_new_tools_at(
        &mut self,
        arrival: RouteRay,
        effects: &Effects,
        restarting: Choices,
        goal: &RouteGoal,
        node: RouteNode,
    ) -> SearchResult {
        // If a turning tool here would fail the sight bound, only two kinds of tool can still pass it. A required
        // straight tool has its place set aside already, so it takes none from the turning tools. And a portal pair
        // sees from a second cell, which is not known yet.
        let can_cover = self.could_cover_from(arrival.cell, node);
        let required_straight = node.required & self.tables.straight_types;
        if !can_cover && required_straight == 0 && self.pairs.len() == self.tables.portal_pairs {
            return Ok(());
        }
        let open = self.choices[usize::from(arrival.cell)] & self.available_choices(node);
        if open & effects.teleporting != 0 {
            self.try_new_portal_pair(arrival, open & effects.teleporting, goal, node)?;
        }
        let open = if can_cover { open } else { open & self.stock.choices_of(required_straight) };
        if open == 0 {
            return Ok(());
        }
        for (choices, exit) in effects.ways_on(restarting, arrival.beam, open) {
            let ray = arrival.leaving(exit);
            // `could_serve` drops a ray whose colour or cases are of no use to the goal.
            if self.could_serve(ray, goal) && !self.hits_nothing(ray, is_last_tool(goal, node)) {
                self.note_gate_passage(arrival, exit, goal, |routes| routes.commit_tool(ray, choices, goal, node))?;
            }
        }
        Ok(())
    }

    /// Starts the route at a new self-lit gate: a `not`, `nand` or `nor`. It needs no light, so every cell is tried.
    pub(super) fn start_at_a_new_gate(&mut self, goal: &RouteGoal, node: RouteNode) -> SearchResult {
        let tables = self.tables;
        let gates = tables.self_lit & self.available_choices(node);
        if gates == 0 {
            return Ok(());
        }
        for &cell in &tables.free_cells {
            let open = self.choices[usize::from(cell)];
            if open & EMPTY_CELL == 0 || !self.could_cover_from(cell, node) {
                continue;
            }
            for (choice, gate) in tables.catalogue.tools(open & gates) {
                let ray = RouteRay { cell, beam: gate.emit(gate.color), cases: tables.cases, gate: Some(cell) };
                if self.could_serve(ray, goal) && !self.hits_nothing(ray, is_last_tool(goal, node)) {
                    self.commit_tool(ray, choice, goal, node)?;
                }
            }
        }
        Ok(())
    }

    /// Lets `arrival` enter one of the portals `mouths`, and tries the pair's other end in every cell.
    fn try_new_portal_pair(
        &mut self,
        arrival: RouteRay,
        mouths: Choices,
        goal: &RouteGoal,
        mut node: RouteNode,
    ) -> SearchResult {
        let (tables, entry, occupied_before) = (self.tables, arrival.cell, self.occupied);
        let choices_before = std::mem::replace(&mut self.choices[usize::from(entry)], mouths);
        self.occupied |= tables.tracks.bit(entry);
        // A later route may go through the pair the other way, and leave from this end.
        node.in_sight |= tables.sight[usize::from(entry)];
        let mut partners_by_sum = None;
        for &exit in &tables.free_cells {
            let open = self.choices[usize::from(exit)];
            if open & EMPTY_CELL == 0 || !self.could_cover_from(exit, node) {
                continue;
            }
            // Where the light leaves depends only on the sum of the two angles, so each sum is one branch.
            let by_sum = partners_by_sum.get_or_insert_with(|| tables.catalogue.partners_by_sum(mouths));
            for (angle_sum, partners) in Dir::all().zip(*by_sum).filter(|&(_, partners)| open & partners != 0) {
                let ray = arrival.teleported(exit, angle_sum);
                if !self.hits_nothing(ray, is_last_tool(goal, node)) {
                    self.pairs.push(PortalPair { ends: [entry, exit], angle_sum });
                    self.commit_tool(ray, open & partners, goal, node)?;
                    self.pairs.pop();
                }
            }
        }
        self.choices[usize::from(entry)] = choices_before;
        self.occupied = occupied_before;
        Ok(())
    }

    /// The choices that a new tool cell may have, by the stock and the required types (prunings 1 and 2).
    #[inline]
    fn available_choices(&mut self, node: RouteNode) -> Choices {
        let only_required = u32::from(node.tools_left) <= node.required.count_ones();
        self.light_search.hit_tool_limit |= only_required || node.tools_left == 1;
        self.stock.choices_of(self.stock.available_types() & if only_required { node.required } else { !0 })
    }

    /// Whether the sight bound (pruning 3) could hold after committing a turning tool in `cell`, whichever way it faces.
    #[inline]
    fn could_cover_from(&mut self, cell: u8, node: RouteNode) -> bool {
        let required_straight = (node.required & self.tables.straight_types).count_ones() as u8;
        let further_turning_tools = (node.tools_left - 1).saturating_sub(required_straight);
        let in_sight = node.in_sight | self.tables.sight[usize::from(cell)];
        self.can_cover_targets(further_turning_tools, RouteNode { in_sight, ..node })
    }

    /// The sight bound (pruning 3): whether so many new tools could see every unmet target that nothing sees yet.
    #[inline]
    fn can_cover_targets(&mut self, turning_tools: u8, node: RouteNode) -> bool {
        // A portal pair is one tool in two cells, and light can leave either.
        let second_ends = (self.tables.portal_pairs - self.pairs.len()).min(turning_tools.into());
        let cells_needed = self.tables.cells_to_see(node.unmet_targets & !node.in_sight);
        let can_cover = cells_needed <= usize::from(turning_tools) + second_ends;
        self.light_search.hit_tool_limit |= !can_cover;
        can_cover
    }

    /// Whether `ray` must leave the board (pruning 4). No fixed piece stops it, and it crosses no cell that could turn
    /// it. If `no_tool_follows`, only the present tool cells could. Otherwise any free cell could.
    #[inline]
    fn hits_nothing(&self, ray: RouteRay, no_tool_follows: bool) -> bool {
        let track = self.tables.tracks.of(ray.cell, ray.beam);
        let could_turn_it = if no_tool_follows { self.occupied } else { !0 };
        track.end.is_none() && track.cell_bits & could_turn_it == 0
    }

    /// Makes the cell that `ray` leaves a tool cell with these `choices`, and searches on from `ray`.
    fn commit_tool(&mut self, ray: RouteRay, choices: Choices, goal: &RouteGoal, mut node: RouteNode) -> SearchResult {
        let (tables, cell, types) = (self.tables, usize::from(ray.cell), self.stock.types(choices));
        debug_assert!(choices != 0 && choices & EMPTY_CELL == 0 && self.types[cell] == 0);
        node.tools_left -= 1;
        // The cell is taken to supply every required type among its choices. It can only be one of them, so this errs
        // towards keeping the branch.
        node.required &= !types;
        // A gate or a bender sends light only along its output, so it sees only that way. A straight tool sees nothing
        // new. Any other tool may send a later route's light in any direction.
        if choices & !tables.one_way == 0 {
            node.in_sight |= tables.reachability.reach(cell, ray.beam.dir).targets as TargetSet;
        } else if types & !tables.straight_types != 0 {
            node.in_sight |= tables.sight[cell];
        }

        // Prunings 2, 3 and 4 are checked again, now that the tool is known. If all the tools left must be straight
        // ones, none of them can turn the ray back onto the board.
        let required_straight = (node.required & tables.straight_types).count_ones() as u8;
        if u32::from(node.tools_left) < node.required.count_ones()
            || !self.can_cover_targets(node.tools_left - required_straight, node)
            || self.hits_nothing(ray, node.tools_left == required_straight)
        {
            self.light_search.hit_tool_limit = true;
            return Ok(());
        }
        // This is no pruning: a subtree that this thread does not claim is searched by another.
        if self.tool_cells.len() + 1 == self.split_depth && !self.light_search.cursor.claims_next() {
            return Ok(());
        }
        self.light_search.cursor.stop_if_answered()?;

        let choices_before = std::mem::replace(&mut self.choices[cell], choices);
        let occupied_before = self.occupied;
        self.types[cell] = types;
        self.occupied |= tables.tracks.bit(ray.cell);
        let is_in_stock = self.stock.reassign(0, types);
        debug_assert!(is_in_stock, "`available_choices` offers only the types that the briefcase can still supply");
        self.tool_cells.push(ray.cell);
        self.rays.push(ray);

        self.continue_or_queue(Some((ray, goal)), node)?;

        self.rays.pop();
        self.tool_cells.pop();
        self.stock.reassign(types, 0);
        self.occupied = occupied_before;
        self.types[cell] = 0;
        self.choices[cell] = choices_before;
        Ok(())
    }
}

/// Whether the tool that is about to be committed is the last that the route to `goal` may use.
#[inline]
fn is_last_tool(goal: &RouteGoal, node: RouteNode) -> bool {
    node.tools_left - 1 == goal.reserve
}
