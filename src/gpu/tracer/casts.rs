//! Cuts the casting of a board into parts that each fit a submission.

use super::records::{CastParams, ORIENTATIONS, SUMMARY_WORDS};
use crate::gpu::shader::WIDE_GROUP;
use crate::rules::board::Size;
use crate::rules::optics::Dir;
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

/// One dispatch of the cast: some elements of one board.
#[derive(Clone, Copy)]
pub struct Cast {
    pub params: CastParams,
    /// How many workgroups of elements it casts.
    pub groups: u32,
    /// The size of the board's bands, which its first cast clears and fills.
    pub band_bytes: u64,
}

impl Cast {
    /// The casts of a board whose elements start at `first_element`, each of about `max_elements` at most.
    pub fn all_of(layout: &Layout, first_element: u32, max_elements: u32) -> Vec<Self> {
        let bands = BandMemory::of(layout.size);
        let element_count = layout.elements.len() as u32;
        let whole = CastParams {
            width: layout.size.width.into(),
            height: layout.size.height.into(),
            first_element,
            element_count,
            band_starts: bands.starts,
            ..CastParams::default()
        };
        let stride = max_elements.next_multiple_of(WIDE_GROUP);
        let mut casts = Vec::new();
        for already_cast in (0..element_count).step_by(stride as usize) {
            let groups = (element_count - already_cast).min(stride).div_ceil(WIDE_GROUP);
            casts.push(Self { params: CastParams { already_cast, ..whole }, groups, band_bytes: bands.bytes });
        }
        casts
    }

    /// About how long it takes, as a number of elements. Clearing large bands takes time too, and so does any pass.
    pub const fn cost(&self) -> u32 {
        (self.groups + 1) * WIDE_GROUP + (self.band_bytes / 8192) as u32
    }

    pub const fn is_first_of_its_board(&self) -> bool {
        self.params.already_cast == 0
    }
}
