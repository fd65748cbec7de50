//! The leaves of the search by routes: once every goal has a route, real tools go into the tool cells.
//!
//! A *tool cell* is one that the routes do not allow to be empty. It has a set of choices, such as "a mirror or a
//! splitter at 135°", and every combination that the briefcase can supply is tried. Choices outside the sets are not,
//! since each would break a route.
//!
//! Routes only show that the right light can arrive. They ignore the other light: the second ray of a splitter may fall
//! on a target that must be dark. So the search by light traces each board, and adds any tools that are needed only to
//! block or divert such light. It alone declares a win.

use super::RouteSearch;
use crate::reasoning::solve::pool::SearchResult;
use crate::rules::optics::DirSet;

impl RouteSearch<'_, '_> {
    /// Tries each choice of each tool cell from the index `next` on. Then the search by light takes the board, and may
    /// add up to `spare` more tools.
    pub(super) fn place_tools(&mut self, next: usize, spare: usize) -> SearchResult {
        let Some(&cell) = self.tool_cells.get(next) else {
            // A random restart has tools to spare by design, and the search by light would spend its budget on them.
            return self.search.complete(if self.random_order.is_some() { spare.min(1) } else { spare });
        };
        let (tables, choices) = (self.tables, self.choices[usize::from(cell)]);
        let (at, catalogue) = (tables.tracks.at(cell), &tables.catalogue);
        let pair = self.pairs.iter().copied().find(|pair| pair.ends[1] == cell);
        for (index, tool_type) in tables.problem.tool_types.iter().enumerate() {
            let mut angles = catalogue.angles(choices, index);
            // A type is skipped once the earlier cells have taken all its tools.
            while !angles.is_empty() && self.search.has_left(index) {
                // A disc stops the same rays at every angle, so all its angles go down together. The search by light
                // splits them when some ray tells them apart.
                let together = if tool_type.is_disc { angles } else { DirSet::only(angles.first()) };
                angles = angles.without(together);
                // A portal's angle and the pair's sum decide the angle of the other end, whose cell must allow it.
                let other_end = pair.map(|pair| (pair.ends[0], pair.angle_sum.relative_to(together.first())));
                let is_allowed =
                    |(cell, angle): (u8, _)| catalogue.angles(self.choices[usize::from(cell)], index).has(angle);
                if other_end.is_none_or(is_allowed) {
                    let other_end = other_end.map(|(cell, angle)| (tables.tracks.at(cell), angle));
                    self.search.put(at, index, together, other_end);
                    self.place_tools(next + 1, spare)?;
                    self.search.take_back();
                }
            }
        }
        Ok(())
    }
}
