//! Once every target has a route, real tools take the cells that were paid for.

use super::{RouteSearch, Walked};
use crate::rules::optics::DirSet;

impl RouteSearch<'_, '_> {
    /// Tries each choice of the paid cells from the `next`, and searches on with `spare` further tools.
    pub(super) fn fill(&mut self, next: usize, spare: usize) -> Walked {
        let Some(&cell) = self.paid.get(next) else {
            return self.search.complete(if self.whim.is_some() { spare.min(1) } else { spare });
        };
        let (atlas, choices) = (self.atlas, self.choices[usize::from(cell)]);
        let (at, catalogue) = (atlas.flights.at(cell), &atlas.catalogue);
        let pair = self.pairs.iter().copied().find(|pair| pair.ends[1] == cell);
        for (index, tool_type) in atlas.problem.tool_types.iter().enumerate() {
            let mut angles = catalogue.angles(choices, index);
            while !angles.is_empty() && self.search.has_left(index) {
                let together = if tool_type.is_disc { angles } else { DirSet::only(angles.first()) };
                angles = angles.without(together);
                let other_end = pair.map(|pair| (pair.ends[0], pair.sum.relative_to(together.first())));
                let suits =
                    |(cell, angle): (u8, _)| catalogue.angles(self.choices[usize::from(cell)], index).has(angle);
                if other_end.is_none_or(suits) {
                    self.search.put(
                        at,
                        index,
                        together,
                        other_end.map(|(cell, angle)| (atlas.flights.at(cell), angle)),
                    );
                    self.fill(next + 1, spare)?;
                    self.search.take_back();
                }
            }
        }
        Ok(())
    }
}
