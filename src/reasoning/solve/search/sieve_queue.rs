//! The boards that wait for a [`Sieve`].

use crate::reasoning::solve::batch::{Batch, Sieve};
use crate::reasoning::solve::trial_board::Placed;

pub struct SieveQueue<'a> {
    pub sieve: &'a dyn Sieve,
    pub batch: Batch,
    /// For each board of the batch: its subtree, its failing case, and where its tools end in `placed`.
    pub boards: Vec<(u64, usize, usize)>,
    pub placed: Vec<Placed>,
}

impl<'a> SieveQueue<'a> {
    pub fn to(sieve: &'a dyn Sieve) -> Self {
        Self { sieve, batch: Batch::default(), boards: Vec::new(), placed: Vec::new() }
    }
}
