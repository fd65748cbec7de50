//! What one thread keeps while it finds routes by flooding.

use super::choices::Choices;
use super::ray::Ray;

const BUCKETS: usize = 1 << 12;

#[derive(Default)]
pub struct Flood {
    pub rays: RaySet,
    /// Threads share out the subtrees below this many tools.
    pub shared_below: usize,
    /// Tools whose every win has just been searched: a cell, and its choices. Their node rules them out from then on.
    pub exhausted: Vec<(u8, Choices)>,
}

impl Flood {
    /// For a search with so many `tools`.
    pub fn new(tools: usize) -> Self {
        Self { rays: RaySet::new(), shared_below: if tools > 3 { 2 } else { 1 }, exhausted: Vec::new() }
    }
}

/// A stack of rays that can tell at once whether it holds one. A search keeps the floods of all its open nodes on one
/// stack, so going back to a node only cuts the stack short.
#[derive(Default)]
pub struct RaySet {
    /// Each ray, with the place of the previous ray of its hash bucket. Places count from 1, and 0 stands for none.
    entries: Vec<(Ray, u32)>,
    /// For each hash bucket, the place of its newest ray.
    newest: Vec<u32>,
    /// The rays before this index belong to the floods of outer nodes, and do not count as held.
    pub start: usize,
}

impl RaySet {
    /// Unlike the default, which is for a search that never floods, this one has buckets.
    pub fn new() -> Self {
        Self { entries: Vec::new(), newest: vec![0; BUCKETS], start: 0 }
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, index: usize) -> Option<Ray> {
        self.entries.get(index).map(|&(ray, _)| ray)
    }

    /// Adds `ray` at the end, unless the present flood has it.
    #[inline]
    pub fn insert(&mut self, ray: Ray) {
        // A flood asks only whether light has passed a gate. Forgetting which gate it was makes more rays equal.
        let ray = Ray { gate: ray.gate.and(Some(0)), ..ray };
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
fn bucket_of(ray: Ray) -> usize {
    let key = u32::from_le_bytes([ray.cell, ray.beam.dir.index() as u8, ray.beam.lane as u8, 0]);
    (key.wrapping_mul(0x9e37_79b9) >> (u32::BITS - BUCKETS.ilog2())) as usize
}
