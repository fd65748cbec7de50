//! How a trace is cut into submissions, and what it has cost.

use super::scout_limits::ScoutLimits;

/// No job has more items. One wide dispatch does a job, so this sets how many workgroups a device must allow.
pub const MAX_JOB_ITEMS: u32 = 1 << 20;

/// How the work is cut up. No result depends on it.
#[derive(Clone, Copy, Debug)]
pub struct WorkSplit {
    /// The conductor floods up to this many items itself, and leaves a larger job to a wide dispatch.
    pub max_narrow_items: u32,
    /// A phase with more items than this is cut into several jobs.
    pub max_job_items: u32,
    /// How many wide dispatches stand by in a submission, each after a dispatch of the conductor. With none, every job
    /// must be narrow.
    pub wide_jobs_per_submission: u32,
    /// Loop iterations of one thread in one submission. Lavapipe ends a shader's loops at 65,535.
    pub fuel: u32,
    /// How many elements one submission casts, if light can take every direction. With fewer directions it casts more.
    pub casts_per_submission: u32,
    /// A board with fewer cases than this has them settled in turn.
    pub min_cases_side_by_side: usize,
    /// Whether and how far a single board is scouted, in a split that overrides the usual one. Otherwise that depends on
    /// the board's light and the adapter: see [`ScoutLimits::suited_to`].
    pub scout_limits: Option<ScoutLimits>,
}

impl WorkSplit {
    pub(super) fn suited_to(element_count: u32) -> Self {
        let large = Self {
            max_narrow_items: 512,
            max_job_items: MAX_JOB_ITEMS,
            // Each one that stands by costs time, and fewer elements make fewer wide waves.
            wide_jobs_per_submission: (element_count / 128).clamp(8, 32),
            fuel: 16_384,
            casts_per_submission: 16_384,
            // Laying the nets costs about as much as two cases do.
            min_cases_side_by_side: 4,
            scout_limits: None,
        };
        // A small board never has enough work to repay the wide dispatches that would stand by for it. Nor does
        // a truth table of three suns repay the wait for more shaders to be built.
        let small = Self {
            max_narrow_items: 4096,
            max_job_items: 4096,
            wide_jobs_per_submission: 0,
            min_cases_side_by_side: 9,
            ..large
        };
        if element_count <= 256 { small } else { large }
    }

    /// A picture of a machine is replaced in the next frame, so it should end in one submission. Six of its phases may
    /// be wide, and some waves besides.
    pub(super) fn suited_to_a_picture(element_count: u32) -> Self {
        let mut split = Self::suited_to(element_count);
        if split.wide_jobs_per_submission > 0 {
            split.wide_jobs_per_submission = split.wide_jobs_per_submission.max(16);
        }
        split
    }
}

/// What a trace has cost. The counts hold on any adapter, except that a software one may scout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub submissions: u32,
    /// This includes the wide dispatches that stood by and found nothing to do.
    pub dispatches: u32,
    /// The cells that the cast and the scouts have tested. It is zero unless the tracer was made to count.
    pub cells_walked: u32,
    /// The bytes that went between the host and the device, either way.
    pub bytes_moved: usize,
    /// How many of the cases got their results side by side.
    pub cases_side_by_side: u32,
}
