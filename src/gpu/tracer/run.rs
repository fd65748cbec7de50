//! One trace under way: what it uploads, and the commands of each of its submissions.
//!
//! The first submissions cast the board, and the one that finishes that also lays the wires. From then on a submission
//! is the conductor, with some wide dispatches standing by for it.

use std::collections::VecDeque;
use std::mem::offset_of;
use std::sync::Arc;

use super::buffers::Resources;
use super::casts::Cast;
use super::records::{Element, Gate, ORIENTATIONS, Params, Pause, TraceReport, words_of};
use super::report::{Snapshot, Subject};
use super::work::{Work, WorkSplit};
use crate::gpu::shader::WIDE_GROUP;
use crate::gpu::{Gpu, GpuError, Pass, PassTimer};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::Layout;

/// A circuit that is deep in its rounds has little use for wide dispatches, so only this many stand by.
const WIDE_JOBS_WHILE_DEEP: u32 = 3;

pub struct TraceRun {
    pub subject: Arc<Subject>,
    pub work: Work,
    params: Params,
    split: WorkSplit,
    /// The casts that have yet to be submitted.
    casts: VecDeque<Cast>,
    has_gates: bool,
    /// What the latest snapshot said: see [`Snapshot::is_deep_in_rounds`].
    is_deep_in_rounds: bool,
}

impl TraceRun {
    /// Uploads a board, to be traced until the light of `shown_case` is in the buffers. `split` overrides the one that
    /// suits the board.
    pub fn new(
        gpu: &Gpu,
        resources: &mut Resources,
        layout: &Arc<Layout>,
        shown_case: usize,
        pause: Pause,
        split: Option<WorkSplit>,
    ) -> Result<Self, GpuError> {
        resources.make_room(gpu, layout)?;
        let sources: Vec<u32> = layout.indices_of(Kind::is_source).collect();
        let elements: Vec<Element> = layout.elements.iter().map(Element::from).collect();
        gpu.write(&resources.buffers.elements, 0, &elements);
        gpu.write(&resources.buffers.lists, 0, &sources);

        // A host that pauses wants the light of every case, or else the rounds of the shown case and of no other.
        let mut duplicates = Vec::new();
        if pause == Pause::Never {
            duplicates.extend(layout.turns_ending_on(shown_case).filter_map(|(case, like)| Some((case, like?))));
        }
        let skipped_cases = match pause {
            Pause::AfterRound => !(1 << shown_case),
            Pause::Never | Pause::AfterCase => duplicates.iter().map(|(case, _)| 1 << case).sum(),
        };

        let element_count = elements.len() as u32;
        let split = split.unwrap_or_else(|| WorkSplit::suited_to(element_count));
        let limits = layout.limits;
        Ok(Self {
            params: Params {
                element_count,
                source_count: sources.len() as u32,
                case_count: layout.case_count as u32,
                shown_case: shown_case as u32,
                skipped_cases: words_of(skipped_cases),
                pause: pause as u32,
                ray_capacity: resources.buffers.capacity.rays().min(limits.rays_in_a_round),
                rays_in_a_round: limits.rays_in_a_round,
                rays_in_all: limits.rays_in_all,
                max_rounds: limits.rounds,
                out_of_rounds: limits.out_of_rounds as u32,
                max_narrow_items: split.max_narrow_items,
                max_job_items: split.max_job_items,
                fuel: split.fuel,
                ..Params::default()
            },
            subject: Arc::new(Subject { layout: layout.clone(), shown_case, duplicates }),
            work: Work { bytes_moved: size_of_val(&*elements) + size_of_val(&*sources), ..Work::default() },
            split,
            casts: Cast::all_of(layout, 0, split.casts_per_submission).into(),
            has_gates: layout.indices_of(Kind::has_ports).next().is_some(),
            is_deep_in_rounds: false,
        })
    }

    /// Where the working glows start in the report's buffer, in bytes.
    pub fn start_of_working_glows(&self) -> u64 {
        size_of::<TraceReport>() as u64 + 4 * u64::from(self.params.element_count)
    }

    /// Encodes the next submission. Its `number` must differ from zero, and from that of the one before.
    pub fn encode(
        &mut self,
        gpu: &Gpu,
        resources: &Resources,
        number: u32,
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut PassTimer,
    ) {
        let Resources { pipelines, fixed, buffers, groups } = resources;
        if self.work.submissions == 0 {
            // The draw arguments and the finished glows stay, so that the old light shows until the new is ready.
            let (start, end) = (offset_of!(TraceReport, progress) as u64, offset_of!(TraceReport, results) as u64);
            encoder.clear_buffer(&buffers.report, start, Some(end - start));
            let gate_bytes = u64::from(self.params.element_count) * size_of::<Gate>() as u64;
            encoder.clear_buffer(&buffers.gates, 0, Some(gate_bytes));
        }
        let cast = self.casts.pop_front();
        if let Some(cast) = cast {
            self.params.casting = cast.params;
            if cast.is_first_of_its_board() {
                encoder.clear_buffer(&buffers.bands, 0, Some(cast.band_bytes));
            }
        }
        self.params.submission = number;
        gpu.write(&fixed.params, 0, &[self.params]);
        self.work.submissions += 1;
        self.work.bytes_moved += size_of::<Params>();

        let mut pass = CountingPass { pass: timer.compute(encoder, Pass::Trace), dispatches: 0 };
        if let Some(cast) = cast {
            if cast.is_first_of_its_board() {
                let element_groups = cast.params.element_count.div_ceil(WIDE_GROUP);
                pass.stage(&pipelines.fill_bands, &groups.fill_bands).dispatch_workgroups(
                    element_groups,
                    ORIENTATIONS as u32,
                    1,
                );
            }
            pass.stage(&pipelines.cast, &groups.cast).dispatch_workgroups(cast.groups, Dir::COUNT as u32, 1);
            if self.casts.is_empty() && self.has_gates {
                let source_groups = self.params.source_count.div_ceil(WIDE_GROUP);
                pass.stage(&pipelines.lay_wires, &groups.lay_wires).dispatch_workgroups(source_groups, 1, 1);
            }
        }
        if self.casts.is_empty() {
            self.conduct(resources, &mut pass);
        }
        self.work.dispatches += pass.dispatches;
    }

    fn conduct(&self, Resources { pipelines, fixed, groups, .. }: &Resources, pass: &mut CountingPass) {
        let mut wide_jobs = self.split.wide_jobs_per_submission;
        if self.is_deep_in_rounds {
            wide_jobs = wide_jobs.min(WIDE_JOBS_WHILE_DEEP);
        }
        for _ in 0..wide_jobs.max(1) {
            pass.stage(&pipelines.conduct, &groups.conduct).dispatch_workgroups(1, 1, 1);
            if wide_jobs > 0 {
                pass.stage(&pipelines.flood_wide, &groups.flood_wide)
                    .dispatch_workgroups_indirect(&fixed.wide_groups, 0);
                pass.stage(&pipelines.other_wide, &groups.other_wide)
                    .dispatch_workgroups_indirect(&fixed.wide_groups, 16);
            }
        }
    }

    /// Takes note of a snapshot of this trace.
    pub fn note(&mut self, snapshot: &Snapshot) {
        self.work.cells_walked = snapshot.report.cells_walked;
        self.is_deep_in_rounds = snapshot.is_deep_in_rounds();
    }

    /// Fails unless the snapshot that was taken after the latest submission shows that it ran. A caller's own device
    /// tells only the caller when it refuses work, and the buffers would then still hold an earlier trace.
    pub fn check_ran(&self, snapshot: &Snapshot) -> Result<(), GpuError> {
        if self.casts.is_empty() && snapshot.report.progress.submission != self.params.submission {
            return Err(GpuError::Failed("the tracer's shaders did not run".into()));
        }
        Ok(())
    }
}

struct CountingPass<'e> {
    pass: wgpu::ComputePass<'e>,
    dispatches: u32,
}

impl<'e> CountingPass<'e> {
    /// Gets ready for one dispatch, and counts it.
    fn stage(&mut self, pipeline: &wgpu::ComputePipeline, group: &wgpu::BindGroup) -> &mut wgpu::ComputePass<'e> {
        self.pass.set_pipeline(pipeline);
        self.pass.set_bind_group(0, group, &[]);
        self.dispatches += 1;
        &mut self.pass
    }
}
