//! What the host reads back from a trace: the report with its glows, and the rays.

use std::ops::Range;
use std::sync::Arc;

use super::records::TraceReport;
use crate::gpu::records::{SEGMENT_USE_SHIFT, Segment, read_all, unpack_glow};
use crate::rules::trace::{CaseOutcome, Glow, Layout, Ray, Reading, Verdict};

/// What a trace is of. A report is read with this, and may arrive when another trace has begun.
pub struct Subject {
    pub layout: Arc<Layout>,
    /// The case that is settled last, and whose light stays in the buffers.
    pub shown_case: usize,
    /// Each case that is skipped, with the earlier one whose result serves for it.
    pub duplicates: Vec<(usize, usize)>,
}

/// The tables of words that follow the report in its buffer, in their order. Each but the last has a word for each element.
#[derive(Clone, Copy)]
pub enum Table {
    /// The glows of the last case that was shown.
    FinishedGlows,
    /// A machine's state: the colour that each element carries into the next step. The working glows, which only the
    /// shaders use, lie before it.
    Carried = 2,
    /// The inputs and outputs of a batch of steps.
    Numbers,
}

impl Table {
    /// Where its first `words` lie in the buffer, when that holds `element_count` elements.
    pub fn bytes(self, element_count: u32, words: usize) -> Range<u64> {
        let start = size_of::<TraceReport>() as u64 + 4 * self as u64 * u64::from(element_count);
        start..start + 4 * words as u64
    }
}

/// A copy of the report, as it was at the end of some submission.
pub struct Snapshot {
    pub report: TraceReport,
    /// The part of a [`Table`] that was copied with it.
    pub words: Vec<u32>,
}

impl Snapshot {
    pub fn parse(bytes: &[u8]) -> Self {
        let (report, words) = bytes.split_at(size_of::<TraceReport>());
        Self { report: bytemuck::pod_read_unaligned(report), words: read_all(words).collect() }
    }

    /// Its words, if they are from a table of glows.
    pub fn glows(&self) -> Vec<Glow> {
        self.words.iter().copied().map(unpack_glow).collect()
    }

    /// The results of as many cases as are done, from the first.
    pub fn outcomes(&self) -> impl Iterator<Item = CaseOutcome> {
        self.report.results[..self.cases_done()].iter().map(Into::into)
    }

    pub const fn cases_done(&self) -> usize {
        self.report.progress.cases_done as usize
    }

    /// Whether the submission ran out of fuel in the rounds of a circuit, with no wide job waiting.
    pub const fn is_deep_in_rounds(&self) -> bool {
        let progress = &self.report.progress;
        progress.fuel <= 0 && progress.job_length == 0 && progress.round_number > 1
    }

    /// Whether the board has a target and every case passes, once they are all done.
    pub const fn is_won(&self) -> bool {
        self.report.progress.has_lost == 0
    }

    /// The reading of a trace whose cases are all done.
    pub fn reading(&self, Subject { layout, shown_case, duplicates }: &Subject) -> Reading {
        debug_assert_eq!(self.cases_done(), layout.case_count);
        let mut cases: Vec<_> = self.outcomes().collect();
        for &(case, original) in duplicates {
            cases[case] = cases[original];
        }
        Reading::new(layout.clone(), *shown_case, Verdict { won: self.is_won(), cases }, self.glows())
    }
}

/// The rays of some segments, in their order.
pub fn parse_rays(bytes: &[u8]) -> Vec<Ray> {
    read_all(bytes).map(Segment::ray).collect()
}

/// The rays of some segments, in one list for each use of a machine.
pub fn parse_rays_by_use(bytes: &[u8], use_count: usize) -> Vec<Vec<Ray>> {
    let mut rays = vec![Vec::new(); use_count];
    for segment in read_all::<Segment>(bytes) {
        rays[(segment.beam >> SEGMENT_USE_SHIFT) as usize].push(segment.ray());
    }
    rays
}
