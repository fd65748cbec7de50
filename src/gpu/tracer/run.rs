//! One trace under way, and the commands of each of its submissions.
//!
//! The first submissions cast the board, perhaps after scouts, and the one that finishes that also lays the wires.
//! From then on a submission is the conductor, with some wide dispatches standing by for it. On a board with many
//! cases, the conductor that settles them side by side goes first, until it is known to have handed over.

use std::mem::offset_of;
use std::sync::Arc;

use super::buffers::{Bound, MAX_CASTS_PER_SUBMISSION};
use super::casts::{Cast, orientation_count};
use super::pipelines::{Conducted, Form};
use super::records::{CastParams, Gate, Mode, Params, Pause, TraceReport, words_of};
use super::report::{Snapshot, Subject};
use super::resources::Resources;
use super::scouts::Scouts;
use super::upload::Upload;
use super::work::Work;
use crate::gpu::shader::WIDE_GROUP;
use crate::gpu::{Gpu, GpuError, Pass, PassTimer};
use crate::rules::trace::{Layout, Unfolded};

/// A circuit that is deep in its rounds has little use for wide dispatches, so only this many stand by.
const WIDE_JOBS_WHILE_DEEP: u32 = 3;

pub struct TraceRun {
    pub subject: Arc<Subject>,
    pub upload: Upload,
    pub work: Work,
    params: Params,
    /// Whether the progress of the trace before has been cleared.
    has_started: bool,
    /// What the latest snapshot said: see [`Snapshot::is_deep_in_rounds`].
    is_deep_in_rounds: bool,
    /// Whether the cases are settled side by side, and no snapshot has yet shown that to be over.
    is_side_by_side: bool,
}

impl TraceRun {
    /// A trace of the cases of an uploaded layout, which ends with the light of `shown_case` in the buffers.
    pub fn new(resources: &Resources, upload: Upload, layout: &Arc<Layout>, shown_case: usize, pause: Pause) -> Self {
        // A host that pauses wants the light of every case, so none is skipped for it.
        let mut duplicates = Vec::new();
        if pause == Pause::Never {
            duplicates.extend(layout.turns_ending_on(shown_case).filter_map(|(case, like)| Some((case, like?))));
        }
        let skipped_cases = duplicates.iter().map(|(case, _)| 1 << case).sum();
        let limits = layout.limits;
        let mode = if layout.held.is_some() { Mode::Held } else { Mode::Cases };
        let net_room = upload.net_room.unwrap_or_default();
        Self {
            params: Params {
                element_count: upload.element_count,
                source_count: upload.source_count,
                case_count: layout.case_count as u32,
                shown_case: shown_case as u32,
                skipped_cases: words_of(skipped_cases),
                pauses_after_case: (pause == Pause::AfterCase).into(),
                ray_capacity: resources.buffers.capacity.rays().min(limits.rays_in_a_round),
                rays_in_a_round: limits.rays_in_a_round,
                rays_in_all: limits.rays_in_all,
                max_rounds: limits.rounds,
                out_of_rounds: limits.out_of_rounds as u32,
                max_narrow_items: upload.split.max_narrow_items,
                max_job_items: upload.split.max_job_items,
                fuel: upload.split.fuel,
                mode: mode as u32,
                color_word_count: upload.color_word_count,
                junction_capacity: net_room.junctions,
                end_capacity: net_room.ends,
                directions: upload.casts.directions.bits(),
                max_scouted_rays: upload.scout_limits.map_or(0, |limits| limits.rays),
                ..Params::default()
            },
            subject: Arc::new(Subject { layout: layout.clone(), shown_case, duplicates }),
            work: Work { bytes_moved: upload.bytes, ..Work::default() },
            is_side_by_side: upload.net_room.is_some(),
            upload,
            has_started: false,
            is_deep_in_rounds: false,
        }
    }

    /// Starts again, to run `count` more steps of the uploaded machine in place of its cases.
    pub fn continue_with_steps(&mut self, unfolded: &Unfolded, count: u32) {
        self.params = Params {
            mode: Mode::Steps as u32,
            case_count: count,
            shown_case: count - 1,
            skipped_cases: [0; 2],
            input_count: unfolded.inputs.len() as u32,
            output_count: unfolded.outputs.len() as u32,
            ..self.params
        };
        self.has_started = false;
        self.is_deep_in_rounds = false;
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
        self.clear_earlier_traces(resources, encoder);
        let casts = self.take_casts();
        if let Some(first) = casts.first() {
            self.params.casting = first.params;
        }
        self.params.submission = number;
        gpu.write(&resources.fixed.params, 0, &[self.params]);
        self.work.submissions += 1;
        self.work.bytes_moved += size_of::<Params>();

        // A write lands before the whole submission, so each later cast has its parameters copied into place in its turn.
        // Boards take turns in one set of bands. Copies and clears cannot be inside a pass, so each cast has its own.
        let later: Vec<CastParams> = casts.iter().skip(1).map(|cast| cast.params).collect();
        if !later.is_empty() {
            gpu.write(&resources.fixed.later_casts, 0, &later);
            self.work.bytes_moved += size_of_val(&*later);
        }
        for turn in 0..casts.len().max(1) {
            let cast = casts.get(turn);
            if turn > 0 {
                let size = size_of::<CastParams>() as u64;
                let offset = offset_of!(Params, casting) as u64;
                let fixed = &resources.fixed;
                encoder.copy_buffer_to_buffer(
                    &fixed.later_casts,
                    (turn as u64 - 1) * size,
                    &fixed.params,
                    offset,
                    size,
                );
            }
            if let Some(band_bytes) = cast.and_then(|cast| cast.band_bytes) {
                encoder.clear_buffer(&resources.buffers.bands, 0, Some(band_bytes));
            }
            let mut pass = TracePass { pass: timer.compute(encoder, Pass::Trace), resources, dispatches: 0 };
            if let Some(cast) = cast {
                pass.cast(cast, &self.upload);
            }
            if turn + 1 >= casts.len() && self.upload.casts.waiting.is_empty() {
                if cast.is_some() && self.upload.needs_wires {
                    pass.lay_wires(self.upload.source_count);
                }
                if let Some(side_by_side) = &resources.side_by_side
                    && self.is_side_by_side
                {
                    pass.conduct(&side_by_side.stages, self.wide_jobs());
                }
                pass.conduct(&resources.stages.in_turn, self.wide_jobs());
            }
            self.work.dispatches += pass.dispatches;
        }
    }

    /// The draw arguments and the finished glows always stay, so that the old light shows until the new is ready.
    fn clear_earlier_traces(&mut self, resources: &Resources, encoder: &mut wgpu::CommandEncoder) {
        let Resources { buffers, side_by_side, .. } = resources;
        let start = offset_of!(TraceReport, progress) as u64;
        if !self.upload.is_cleared {
            encoder.clear_buffer(&buffers.report, start, Some(offset_of!(TraceReport, results) as u64 - start));
            let gate_bytes = u64::from(self.upload.element_count) * size_of::<Gate>() as u64;
            encoder.clear_buffer(&buffers.gates, 0, Some(gate_bytes));
            if let Some((side_by_side, room)) = side_by_side.as_ref().zip(self.upload.net_room) {
                encoder.clear_buffer(&side_by_side.network, 0, Some(room.network_bytes()));
            }
            if let Some((scouts, _)) = resources.scouts.as_ref().zip(self.upload.scout_limits) {
                let bytes = Scouts::bytes_before_the_queue(self.upload.element_count);
                encoder.clear_buffer(&scouts.scouting, 0, Some(bytes));
            }
            // The colours of one board lie among its hits, and the cast or the scouts darken them.
            if self.upload.form == Form::Unfolded {
                encoder.clear_buffer(&buffers.rays, 0, Some(4 * u64::from(self.upload.color_word_count)));
            }
        } else if !self.has_started {
            // The counters stay. They say how many rays the wires have, and how many lit rays have yet to be cleared.
            encoder.clear_buffer(&buffers.report, start, Some(offset_of!(TraceReport, ray_count) as u64 - start));
        }
        self.upload.is_cleared = true;
        self.has_started = true;
    }

    /// As many of the remaining casts as fit one submission, and at least one if any is left.
    fn take_casts(&mut self) -> Vec<Cast> {
        let mut casts = Vec::new();
        let mut cost = 0;
        while cost < self.upload.split.casts_per_submission
            && casts.len() < MAX_CASTS_PER_SUBMISSION
            && let Some(cast) = self.upload.casts.waiting.pop_front()
        {
            cost += cast.cost;
            casts.push(cast);
        }
        casts
    }

    fn wide_jobs(&self) -> u32 {
        let wide_jobs = self.upload.split.wide_jobs_per_submission;
        if self.is_deep_in_rounds { wide_jobs.min(WIDE_JOBS_WHILE_DEEP) } else { wide_jobs }
    }

    /// Takes note of a snapshot of this trace.
    pub fn note(&mut self, snapshot: &Snapshot) {
        self.work.cells_walked = snapshot.report.cells_walked;
        self.work.cases_side_by_side = snapshot.report.settled_cases.iter().map(|word| word.count_ones()).sum();
        self.is_deep_in_rounds = snapshot.is_deep_in_rounds();
        self.is_side_by_side &= snapshot.report.progress.has_handed_over == 0;
    }

    /// Fails unless the snapshot that was taken after the latest submission shows that it ran. A caller's own device
    /// tells only the caller when it refuses work, and the buffers would then still hold an earlier trace.
    pub fn check_ran(&self, snapshot: &Snapshot) -> Result<(), GpuError> {
        if self.upload.casts.waiting.is_empty() && snapshot.report.progress.submission != self.params.submission {
            return Err(GpuError::Failed("the tracer's shaders did not run".into()));
        }
        Ok(())
    }
}

/// A compute pass that dispatches the tracer's stages, and counts the dispatches.
struct TracePass<'a> {
    pass: wgpu::ComputePass<'a>,
    resources: &'a Resources,
    dispatches: u32,
}

impl<'a> TracePass<'a> {
    /// Gets ready for one dispatch.
    fn of(&mut self, (pipeline, group): &Bound) -> &mut wgpu::ComputePass<'a> {
        self.pass.set_pipeline(pipeline);
        self.pass.set_bind_group(0, group, &[]);
        self.dispatches += 1;
        &mut self.pass
    }

    fn cast(&mut self, cast: &Cast, upload: &Upload) {
        let Resources { stages, fixed, scouts, .. } = self.resources;
        let directions = upload.casts.directions;
        let is_first = cast.band_bytes.is_some();
        if is_first {
            let groups = cast.params.element_count.div_ceil(WIDE_GROUP);
            self.of(&stages.fill_bands).dispatch_workgroups(groups, orientation_count(directions), 1);
        }
        let Some((scouts, limits)) = scouts.as_ref().zip(upload.scout_limits) else {
            self.of(&stages.cast).dispatch_workgroups(directions.len(), cast.groups, 1);
            return;
        };
        if is_first {
            for _ in 0..limits.waves {
                self.of(&scouts.stages.plan_wave).dispatch_workgroups(1, 1, 1);
                self.of(&scouts.stages.scout).dispatch_workgroups_indirect(&fixed.wide_groups, 0);
            }
        }
        // Only the device knows whether the scouts have finished, in which case this cast has no workgroups.
        self.of(&scouts.stages.plan_cast).dispatch_workgroups(1, 1, 1);
        self.of(&stages.cast).dispatch_workgroups_indirect(&fixed.wide_groups, 16);
    }

    fn lay_wires(&mut self, source_count: u32) {
        let stages = &self.resources.stages;
        self.of(&stages.lay_wires).dispatch_workgroups(source_count.div_ceil(WIDE_GROUP), 1, 1);
    }

    fn conduct(&mut self, stages: &Conducted<Bound>, wide_jobs: u32) {
        let fixed = &self.resources.fixed;
        for _ in 0..wide_jobs.max(1) {
            self.of(&stages.conduct).dispatch_workgroups(1, 1, 1);
            if wide_jobs > 0 {
                self.of(&stages.flood_wide).dispatch_workgroups_indirect(&fixed.wide_groups, 0);
                self.of(&stages.other_wide).dispatch_workgroups_indirect(&fixed.wide_groups, 16);
            }
        }
    }
}
