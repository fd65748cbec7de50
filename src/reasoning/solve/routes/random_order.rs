//! The randomness of one random restart.
//!
//! A restart is a short search by routes that looks for any win, and proves nothing. It takes the targets in a shuffled
//! order and skips routes at random, so each restart sees another part of the tree. These prunings are deliberately not
//! sound: they may lose wins. The exhaustive search never uses them.

use rand::seq::SliceRandom as _;
use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;

use super::tables::BoardTables;

pub struct RandomOrder {
    random: Pcg32,
    /// The targets, in the order in which they are given routes.
    pub order: Vec<usize>,
}

impl RandomOrder {
    /// A restart gives one route at most so many new tools.
    pub const LONGEST_ROUTE: u8 = 3;

    pub fn new(tables: &BoardTables, seed: u64) -> Self {
        let (mut random, mut order) = (Pcg32::seed_from_u64(seed), tables.order.clone());
        order.shuffle(&mut random);
        Self { random, order }
    }

    /// Whether to skip a route that committed so many new `tools`. Two in three are skipped, so that the restart's
    /// small budget is not all spent below its first route. A route that costs nothing is never skipped. Nor is one
    /// that leaves two tools or fewer, since the rest of that subtree is small enough to search in full.
    pub fn skips(&mut self, tools: u8, tools_left: u8) -> bool {
        tools > 0 && tools_left > 2 && self.random.random_ratio(2, 3)
    }
}
