//! What the host reads back from a trace: the report with its glows, and the rays.

use std::sync::Arc;

use super::records::TraceReport;
use crate::gpu::records::{Segment, read_all, unpack_glow};
use crate::rules::trace::{Glow, Layout, Ray, Reading, Verdict};

/// What a trace is of. A report is read with this, and may arrive when another trace has begun.
pub struct Subject {
    pub layout: Arc<Layout>,
    /// The case that is settled last, and whose light stays in the buffers.
    pub shown_case: usize,
    /// Each case that is skipped, with the earlier one whose result serves for it.
    pub duplicates: Vec<(usize, usize)>,
}

/// A copy of the report, as it was at the end of some submission.
pub struct Snapshot {
    pub report: TraceReport,
    /// The glows that were copied with it.
    pub glows: Vec<Glow>,
}

impl Snapshot {
    pub fn parse(bytes: &[u8]) -> Self {
        let (report, glows) = bytes.split_at(size_of::<TraceReport>());
        Self { report: bytemuck::pod_read_unaligned(report), glows: read_all(glows).map(unpack_glow).collect() }
    }

    pub const fn cases_done(&self) -> usize {
        self.report.progress.cases_done as usize
    }

    /// Whether the submission ran out of fuel in the rounds of a circuit, with no wide job waiting.
    pub const fn is_deep_in_rounds(&self) -> bool {
        self.report.progress.job_length == 0 && self.report.progress.round_number > 1
    }

    /// The reading of a trace whose cases are all done.
    pub fn into_reading(self, Subject { layout, shown_case, duplicates }: &Subject) -> Reading {
        debug_assert_eq!(self.cases_done(), layout.case_count);
        let mut cases: Vec<_> = self.report.results[..layout.case_count].iter().map(Into::into).collect();
        for &(case, original) in duplicates {
            cases[case] = cases[original];
        }
        Reading::new(layout.clone(), *shown_case, Verdict { won: self.report.progress.won != 0, cases }, self.glows)
    }
}

/// The rays of some segments, in their order.
pub fn parse_rays(bytes: &[u8]) -> Vec<Ray> {
    read_all(bytes).map(Segment::ray).collect()
}
