//! The chances that send one try of a hunt down its own part of the tree.

use rand::seq::SliceRandom as _;
use rand::{RngExt as _, SeedableRng as _};
use rand_pcg::Pcg32;

use super::atlas::Atlas;

pub struct Whim {
    random: Pcg32,
    /// The targets, in the order in which they are given routes.
    pub order: Vec<usize>,
}

impl Whim {
    /// The most new tools on one route.
    pub const LONGEST_ROUTE: u8 = 3;

    pub fn new(atlas: &Atlas, seed: u64) -> Self {
        let (mut random, mut order) = (Pcg32::seed_from_u64(seed), atlas.order.clone());
        order.shuffle(&mut random);
        Self { random, order }
    }

    /// Whether to pass over a route that costs `tools` and leaves so many. Only the last few are tried in full.
    pub fn skips(&mut self, tools: u8, tools_left: u8) -> bool {
        tools > 0 && tools_left > 2 && self.random.random_ratio(2, 3)
    }
}
