//! Cuts the casting of a board into parts that each fit a submission.

use std::collections::VecDeque;

use super::records::{CastParams, ORIENTATIONS, SUMMARY_WORDS};
use super::senders::{directions_of, senders_of};
use crate::gpu::shader::WIDE_GROUP;
use crate::rules::board::Size;
use crate::rules::optics::{Dir, DirSet};
use crate::rules::trace::Layout;
use crate::rules::trace::bands::Shear;

/// Where the bands of a board lie in their buffer.
pub struct BandMemory {
    /// The word at which the bands of each orientation start.
    starts: [u32; ORIENTATIONS],
    pub bytes: u64,
}

impl BandMemory {
    pub fn of(size: Size) -> Self {
        let mut words = 0;
        let starts = std::array::from_fn(|orientation| {
            let shear = Shear::of(Dir::new(orientation as i32));
            let start = words;
            words += shear.band_count(size) * (SUMMARY_WORDS + shear.words_per_band(size));
            start as u32
        });
        Self { starts, bytes: 4 * words as u64 }
    }
}

/// One dispatch of the cast: some senders of one board.
#[derive(Clone, Copy)]
pub struct Cast {
    pub params: CastParams,
    /// How many workgroups of senders it casts.
    pub groups: u32,
    /// If it is the first cast of its board, the size of the bands that it has to clear and fill.
    pub band_bytes: Option<u64>,
    /// About how long it takes, as a number of elements that are cast in every direction.
    pub cost: u32,
}

/// The casts that have yet to be submitted.
pub struct Casts {
    pub directions: DirSet,
    pub waiting: VecDeque<Cast>,
}

impl Casts {
    /// The casts of some boards, each of which comes with the number of its first element. None costs much more than
    /// `max_cost`. Their senders are appended to `lists`.
    pub fn of(boards: &[(&Layout, u32)], max_cost: u32, lists: &mut Vec<u32>) -> Self {
        let directions = boards.iter().fold(DirSet::EMPTY, |all, (layout, _)| all | directions_of(layout));
        let mut waiting = VecDeque::new();
        if directions.is_empty() {
            return Self { directions, waiting };
        }
        let stride = (max_cost * Dir::COUNT as u32 / directions.len()).next_multiple_of(WIDE_GROUP);
        for &(layout, first_element) in boards {
            let bands = BandMemory::of(layout.size);
            let start = lists.len() as u32;
            lists.extend(senders_of(layout));
            let end = lists.len() as u32;
            let whole = CastParams {
                width: layout.size.width.into(),
                height: layout.size.height.into(),
                first_element,
                element_count: layout.elements.len() as u32,
                band_starts: bands.starts,
                ..CastParams::default()
            };
            for first_sender in (start..end).step_by(stride as usize) {
                let sender_end = end.min(first_sender + stride);
                let groups = (sender_end - first_sender).div_ceil(WIDE_GROUP);
                let band_bytes = (first_sender == start).then_some(bands.bytes);
                // Clearing large bands takes time too, and so does any pass.
                let overhead = WIDE_GROUP + (band_bytes.unwrap_or(0) / 8192) as u32;
                let cost = groups * WIDE_GROUP * directions.len() / Dir::COUNT as u32 + overhead;
                let params = CastParams { first_sender, sender_end, ..whole };
                waiting.push_back(Cast { params, groups, band_bytes, cost });
            }
        }
        Self { directions, waiting }
    }
}

/// How many orientations these directions lie along.
pub const fn orientation_count(directions: DirSet) -> u32 {
    ((directions.bits() | directions.bits() >> ORIENTATIONS) % (1 << ORIENTATIONS)).count_ones()
}
