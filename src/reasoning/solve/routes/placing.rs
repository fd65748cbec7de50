//! The last stage of the search by routes: once every goal has a route, real tools go into the tool cells.
//!
//! `docs/solver-prunings.md` defines goal, route and the search by light. A *tool cell* is one that the routes do not
//! allow to be empty. It has a set of *choices*, such as "a mirror or a splitter at 135°", and every combination of
//! choices that the briefcase can supply is tried.
//!
//! Pruning: a tool that is not among a cell's choices is not tried. It would break one of these routes, so a win that
//! has it has other routes, and is found in the branch that follows those. The search by flooding ends here too, with
//! the same argument.
//!
//! Pruning: nothing is placed outside the tool cells. Routes only show that the right light can arrive, and ignore the
//! other light: the second ray of a splitter may fall on a target that must be dark. So the search by light traces each
//! board, and adds any tools that are needed only to block or divert such light. It alone declares a win.

use super::RouteSearch;
use crate::reasoning::solve::pool::SearchResult;
use crate::rules::optics::DirSet;

impl RouteSearch<'_, '_> {
    /// Tries each choice of each tool cell, from the one at `first` in the list of them. The search by light then takes
    /// the board, and may add `spare` more tools, which are those that the depth allows and the routes did not use.
    ///
    /// It records any wins as it goes, and `Ok` means that it has tried everything. An `Err` abandons the whole search,
    /// because time is up or the question is answered, so no tool needs to be taken back then.
    pub(super) fn place_tools(&mut self, first: usize, spare: usize) -> SearchResult {
        let Some(&cell) = self.tool_cells.get(first) else {
            // This cut can lose a win, which only a random restart may do, since it proves nothing. A restart is allowed
            // more tools than it is likely to need, and trying them all on one board would use up its short time.
            // One is enough to shade a stray beam.
            let is_restart = self.random_order.is_some();
            return self.light_search.complete(if is_restart { spare.min(1) } else { spare });
        };
        let tables = self.tables;
        // A portal pair is one tool in two cells. It is listed once, under its second end, and both ends are placed
        // here. The choices of those two cells are only portals, and no other tool cell's include one.
        let pair = self.pairs.iter().copied().find(|pair| pair.ends[1] == cell);
        for (type_index, tool_type) in tables.problem.tool_types.iter().enumerate() {
            // The catalogue numbers every pair of a type and an angle, and a set of choices is a set of those numbers.
            let mut untried = tables.catalogue.angles(self.choices[usize::from(cell)], type_index);
            // Pruning: a type is skipped once the earlier cells have taken all that the briefcase has of it.
            while !untried.is_empty() && self.light_search.has_left(type_index) {
                // Pruning: a disc is hit by the same rays at every angle, so it is placed with all its angles at once.
                // The search by light traces one, and comes back for each that would have made a difference: one that
                // sends a ray another way, feeds another port, or belongs to a gate that has shone.
                let angles = if tool_type.is_disc { untried } else { DirSet::only(untried.first()) };
                untried = untried.without(angles);

                let mut other_end = None;
                if let Some(pair) = pair {
                    // Pruning: light that enters a pair leaves in a direction that depends only on the sum of the two
                    // angles, so the route has fixed that sum. The other end's angle is the sum less this end's, and
                    // must be among the choices of its cell. A portal is no disc, so this end has just one angle.
                    let other_angle = pair.angle_sum.relative_to(angles.first());
                    let other_choices = self.choices[usize::from(pair.ends[0])];
                    if !tables.catalogue.angles(other_choices, type_index).has(other_angle) {
                        continue;
                    }
                    other_end = Some((tables.tracks.position(pair.ends[0]), other_angle));
                }
                self.light_search.put(tables.tracks.position(cell), type_index, angles, other_end);
                self.place_tools(first + 1, spare)?;
                self.light_search.take_back();
            }
        }
        Ok(())
    }
}
