//! One signal's value in every lane.

use crate::rules::circuit::COUNTING;

/// A block is long enough to hide the cost of reading an instruction, and short enough for thousands to stay cached.
const WORDS: usize = 64;
pub const LANES: usize = WORDS * 64;
/// So many bits number the lanes.
pub const LANE_BITS: usize = LANES.ilog2() as usize;
/// The widest vector of any processor has so many words. Narrower ones take it in parts.
pub const VECTOR_WORDS: usize = 8;

/// How many vectors are worked out for so many lanes: 1, 2, 4, or the 8 of a whole block.
pub fn vectors_for(lanes: usize) -> usize {
    lanes.min(LANES).div_ceil(64 * VECTOR_WORDS).next_power_of_two()
}

/// Lane `i` is bit `i % 64` of word `i / 64`.
#[derive(Clone, Copy)]
pub struct Block(pub [u64; WORDS]);

impl Block {
    pub const fn of(is_set: bool) -> Self {
        Self([if is_set { u64::MAX } else { 0 }; WORDS])
    }

    /// Each lane holds the bit at `place` of its own number. So [`LANE_BITS`] of these hold every combination once.
    pub fn counting(place: usize) -> Self {
        match COUNTING.get(place) {
            Some(&pattern) => Self([pattern; WORDS]),
            None => Self(std::array::from_fn(|word| if (word * 64) >> place & 1 == 1 { u64::MAX } else { 0 })),
        }
    }

    pub const fn lane(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub fn first_set_lane(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }
}
