//! The state of a search by flooding: the rays of each open node's flood, and the tools that are ruled out.
//!
//! A *flood* lists every ray that the fixed pieces and the tool cells could give, each once. Dropping a ray that is
//! listed already is what keeps this method from following the exponentially many paths that lead to it. No win is lost
//! by that, because what can follow from a ray does not depend on the path by which it came.

use crate::reasoning::solve::routes::ray::RouteRay;
use crate::reasoning::solve::routes::tables::choices::Choices;

const BUCKETS: usize = 1 << 12;

#[derive(Default)]
pub struct FloodState {
    pub rays: RayStack,
    /// Each node with so many tool cells is the root of a subtree that one thread searches.
    pub split_depth: usize,
    /// Tools for which every win that holds them has just been searched, each as a cell and its choices. The node that
    /// tried them forbids them to its later branches.
    pub exhausted: Vec<(u8, Choices)>,
}

impl FloodState {
    /// For a search with so many `tools`.
    pub fn new(tools: usize) -> Self {
        Self { rays: RayStack::new(), split_depth: if tools > 3 { 2 } else { 1 }, exhausted: Vec::new() }
    }
}

/// A stack of rays that can tell at once whether it holds one. A search keeps the floods of all its open nodes on one
/// stack, so going back to a node only cuts the stack short.
#[derive(Default)]
pub struct RayStack {
    /// Each ray, with the place of the previous ray of its hash bucket. Places count from 1, and 0 stands for none.
    entries: Vec<(RouteRay, u32)>,
    /// For each hash bucket, the place of its newest ray.
    newest: Vec<u32>,
    /// The rays before this index belong to the floods of outer nodes, and do not count as held.
    pub start: usize,
}

impl RayStack {
    /// Unlike the default, which is for a search that never floods, this one has buckets.
    pub fn new() -> Self {
        Self { entries: Vec::new(), newest: vec![0; BUCKETS], start: 0 }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> Option<RouteRay> {
        self.entries.get(index).map(|&(ray, _)| ray)
    }

    /// Adds `ray` at the end, unless the present flood has it.
    #[inline]
    pub fn insert(&mut self, ray: RouteRay) {
        // A flood asks only whether light has passed a gate. Forgetting which gate it was makes more rays equal.
        let ray = RouteRay { gate: ray.gate.and(Some(0)), ..ray };
        let bucket = bucket_of(ray);
        let mut place = self.newest[bucket] as usize;
        while place > self.start {
            let (held, previous) = self.entries[place - 1];
            if held == ray {
                return;
            }
            place = previous as usize;
        }
        self.entries.push((ray, self.newest[bucket]));
        self.newest[bucket] = self.entries.len() as u32;
    }

    pub fn truncate(&mut self, length: usize) {
        for (ray, previous) in self.entries.drain(length..).rev() {
            self.newest[bucket_of(ray)] = previous;
        }
    }
}

/// Fibonacci hashing of where a ray flies.
#[inline]
fn bucket_of(ray: RouteRay) -> usize {
    let key = u32::from_le_bytes([ray.cell, ray.beam.dir.index() as u8, ray.beam.lane as u8, 0]);
    (key.wrapping_mul(0x9e37_79b9) >> (u32::BITS - BUCKETS.ilog2())) as usize
}
