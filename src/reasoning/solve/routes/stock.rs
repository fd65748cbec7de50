//! Whether the briefcase can fill some cells, when each could take any of several types of tool.
//!
//! By Hall's theorem it can if, for every set of types, no more cells are confined to that set than it has tools.

use super::choices::{Catalogue, Choices};
use crate::reasoning::solve::tool_type::ToolType;

/// Further types share the last place, which only makes the test more lenient.
pub const PLACES: usize = 6;
const SETS: usize = 1 << PLACES;

/// A bit for each type of tool.
pub type Types = u8;

pub const fn type_bit(tool_type: usize) -> Types {
    1 << if tool_type < PLACES { tool_type } else { PLACES - 1 }
}

/// By set of types: whether each set holds it.
static HOLDS: [[i8; SETS]; SETS] = {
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
    /// By set of types.
    unions: [Choices; SETS],
    /// By set of types: its tools, less the cells that are confined to it.
    spare: [i8; SETS],
}

impl Stock {
    pub fn new(tool_types: &[ToolType], catalogue: &Catalogue) -> Self {
        let mut stock = Self { unions: [0; SETS], spare: [0; SETS] };
        for (index, tool_type) in tool_types.iter().enumerate() {
            for set in (0..SETS).filter(|&set| set as Types & type_bit(index) != 0) {
                stock.unions[set] |= catalogue.of_type[index];
                stock.spare[set] = stock.spare[set].saturating_add(tool_type.count as i8);
            }
        }
        stock
    }

    #[inline]
    pub fn types(&self, choices: Choices) -> Types {
        (0..PLACES).fold(0, |types, place| types | Types::from(choices & self.unions[1 << place] != 0) << place)
    }

    /// For a cell whose types change, where none stand for a cell that needs no tool. False if the tools run short.
    #[inline]
    pub fn exchange(&mut self, from: Types, to: Types) -> bool {
        let (from, to, mut signs) = (&HOLDS[usize::from(from) % SETS], &HOLDS[usize::from(to) % SETS], 0);
        for set in 0..SETS {
            self.spare[set] += from[set] - to[set];
            signs |= self.spare[set];
        }
        signs >= 0
    }

    /// By set of types.
    pub fn spare(&self) -> &[i8; SETS] {
        &self.spare
    }

    /// The types that some further cell could still take.
    #[inline]
    pub fn unspent(&self) -> Types {
        !(0..SETS).fold(0, |spent, set| spent | if self.spare[set] == 0 { set as u8 } else { 0 })
    }

    #[inline]
    pub fn choices_of(&self, types: Types) -> Choices {
        self.unions[usize::from(types) % SETS]
    }
}
