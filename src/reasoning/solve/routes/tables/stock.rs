//! Checks that the briefcase can fill all the tool cells, when each cell may hold any of several types of tool.
//!
//! This is bipartite matching between cells and tools. By Hall's theorem a matching exists exactly when, for every set
//! of types, the cells that are confined to that set are no more than the tools in it.
//!
//! ```text
//! briefcase: 1 mirror, 1 splitter, 1 prism
//! cell a: mirror or splitter       {mirror, splitter} has 2 tools and 2 confined cells, so nothing is spare.
//! cell b: mirror or splitter       A third cell can only be the prism.
//! ```
//!
//! [`Stock`] keeps that difference for every set, and updates it as cells change. A negative one prunes the branch.
//! That is sound because the sets of choices only shrink further down the tree, so a shortage never goes away.

use super::choices::{Catalogue, Choices};
use crate::reasoning::solve::problem::tool_type::ToolType;

/// The sixth type of tool and all later ones share one bit, as if they were interchangeable. That can only hide a
/// shortage, never invent one.
pub const TYPE_BITS: usize = 6;
const SETS: usize = 1 << TYPE_BITS;

/// A bit for each type of tool.
pub type TypeSet = u8;

pub const fn type_bit(tool_type: usize) -> TypeSet {
    1 << if tool_type < TYPE_BITS { tool_type } else { TYPE_BITS - 1 }
}

/// `IS_SUBSET[part][whole]` is 1 if `part` is a non-empty subset of `whole`. A row is thus what one cell with the types
/// `part` takes from each set's spare count.
static IS_SUBSET: [[i8; SETS]; SETS] = {
    let (mut table, mut index) = ([[0; SETS]; SETS], 0);
    while index < SETS * SETS {
        let (part, whole) = (index / SETS, index % SETS);
        table[part][whole] = (part != 0 && part & !whole == 0) as i8;
        index += 1;
    }
    table
};

#[derive(Clone)]
pub struct Stock {
    /// For each set of types, all the choices of those types.
    unions: [Choices; SETS],
    /// For each set of types, its tools less the cells that are confined to it.
    spare: [i8; SETS],
}

impl Stock {
    pub fn new(tool_types: &[ToolType], catalogue: &Catalogue) -> Self {
        let mut stock = Self { unions: [0; SETS], spare: [0; SETS] };
        for (index, tool_type) in tool_types.iter().enumerate() {
            for set in (0..SETS).filter(|&set| set as TypeSet & type_bit(index) != 0) {
                stock.unions[set] |= catalogue.of_type[index];
                stock.spare[set] = stock.spare[set].saturating_add(tool_type.count as i8);
            }
        }
        stock
    }

    /// The types of tool that occur among `choices`.
    #[inline]
    pub fn types(&self, choices: Choices) -> TypeSet {
        (0..TYPE_BITS).fold(0, |types, place| types | TypeSet::from(choices & self.unions[1 << place] != 0) << place)
    }

    /// Records that a cell's types change `from` one set `to` another, and says whether the briefcase can still fill
    /// every tool cell. The empty set stands for a cell that needs no tool.
    #[inline]
    pub fn reassign(&mut self, from: TypeSet, to: TypeSet) -> bool {
        let (from, to, mut signs) = (&IS_SUBSET[usize::from(from) % SETS], &IS_SUBSET[usize::from(to) % SETS], 0);
        for set in 0..SETS {
            self.spare[set] += from[set] - to[set];
            signs |= self.spare[set];
        }
        // The OR of the counts is negative exactly if one of them is.
        signs >= 0
    }

    /// For each set of types, how many of its tools are spare.
    pub fn spare(&self) -> &[i8; SETS] {
        &self.spare
    }

    /// The types that one more tool cell could take: those that are in no set with nothing spare.
    #[inline]
    pub fn available_types(&self) -> TypeSet {
        !(0..SETS).fold(0, |spent, set| spent | if self.spare[set] == 0 { set as u8 } else { 0 })
    }

    #[inline]
    pub fn choices_of(&self, types: TypeSet) -> Choices {
        self.unions[usize::from(types) % SETS]
    }
}
