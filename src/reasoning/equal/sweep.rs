//! Tries every input, in blocks that the cores and a GPU share out among themselves.
//!
//! The inputs are numbered, and the blocks are handed out in rising order. Whoever takes a block finishes it, even if a
//! later one has shown a difference meanwhile. So the answer is always the least differing input, whoever finds it.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::meter::Meter;
use crate::platform::Progress;
use crate::reasoning::wide::{Block, Evaluator, LANE_BITS, LANES, Program};

/// A core takes about so many nanoseconds' work at a time, and then looks whether it should stop.
const WORK_IN_A_SHARE: u64 = 1_000_000;
const NO_DIFFERENCE: u64 = u64::MAX;

pub struct Sweep<'a> {
    /// Its variables are the bits of an input's number, from the lowest. Its one result is set for a difference.
    pub program: &'a Program,
    pub block_count: u64,
    next_block: AtomicU64,
    least_difference: AtomicU64,
    meter: Meter<'a>,
}

impl<'a> Sweep<'a> {
    pub fn new(program: &'a Program, progress: &'a Progress) -> Self {
        let block_count = Self::blocks_of(program);
        Self {
            program,
            block_count,
            next_block: AtomicU64::new(0),
            least_difference: AtomicU64::new(NO_DIFFERENCE),
            meter: Meter::new(progress, block_count),
        }
    }

    /// How many of a block's lanes have an input of their own.
    fn lanes_of(program: &Program) -> usize {
        1 << program.variable_count.min(LANE_BITS)
    }

    /// With fewer inputs than lanes, the one block repeats them.
    fn blocks_of(program: &Program) -> u64 {
        1 << program.variable_count.saturating_sub(LANE_BITS)
    }

    /// About how many nanoseconds one core takes over all the inputs.
    pub fn work_of(program: &Program) -> u64 {
        Self::blocks_of(program) * program.work(Self::lanes_of(program))
    }

    /// How many cores can be kept busy.
    pub fn share_count(&self) -> u64 {
        self.block_count.div_ceil(self.blocks_in_a_share())
    }

    fn blocks_in_a_share(&self) -> u64 {
        WORK_IN_A_SHARE.div_ceil(self.program.work(LANES))
    }

    /// How many blocks have yet to be handed out.
    pub fn blocks_left(&self) -> u64 {
        if self.least_difference().is_some() || self.meter.is_cancelled() {
            return 0;
        }
        self.block_count.saturating_sub(self.next_block.load(Relaxed))
    }

    /// Hands out up to so many blocks. Whoever takes them must [`Self::finish`] them.
    pub fn take(&self, count: u64) -> Option<Range<u64>> {
        if self.blocks_left() == 0 {
            return None;
        }
        let first = self.next_block.fetch_add(count, Relaxed);
        Some(first..self.block_count.min(first + count)).filter(|blocks| !blocks.is_empty())
    }

    /// `difference` is the number of the least input in `blocks` on which the machines differ.
    pub fn finish(&self, blocks: Range<u64>, difference: Option<u64>) {
        self.least_difference.fetch_min(difference.unwrap_or(NO_DIFFERENCE), Relaxed);
        self.meter.add(blocks.end - blocks.start);
    }

    pub fn least_difference(&self) -> Option<u64> {
        Some(self.least_difference.load(Relaxed)).filter(|&number| number != NO_DIFFERENCE)
    }

    /// Works on this core until no blocks are left, or until `should_pause`.
    pub fn work_on_a_core(&self, should_pause: impl Fn() -> bool) {
        let mut evaluator = self.evaluator();
        while !should_pause()
            && let Some(blocks) = self.take(self.blocks_in_a_share())
        {
            self.try_blocks(&mut evaluator, blocks);
        }
    }

    /// The low bits of an input's number are its lane's, and so are the same in every block.
    pub fn evaluator(&self) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(self.program, Self::lanes_of(self.program));
        for place in 0..self.program.variable_count.min(LANE_BITS) {
            evaluator.set_variable(place, &Block::counting(place));
        }
        evaluator
    }

    /// Tries some blocks that have been taken, and finishes them.
    pub fn try_blocks(&self, evaluator: &mut Evaluator, blocks: Range<u64>) {
        let difference = blocks.clone().find_map(|block| {
            let first_input = block * LANES as u64;
            for place in LANE_BITS..self.program.variable_count {
                evaluator.set_variable(place, &Block::of(first_input >> place & 1 == 1));
            }
            evaluator.run();
            Some(first_input + evaluator.result(0).first_set_lane()? as u64)
        });
        self.finish(blocks, difference);
    }
}
