//! The host's side of the GPU tracer.
//!
//! The host uploads a board and then only submits bounded steps until the report says that the trace is done.
//! Which wave, round or case a step works on is decided on the GPU, in `shaders/trace/conduct.wgsl`.

use std::mem::offset_of;
use std::sync::Arc;

use super::Beams;
use super::buffers::{Buffers, Capacity, Kernels, LINES_OF_FLIGHT, band_room};
use crate::gpu::light::new_revision;
use crate::gpu::records::{self, Element, Gate, Params, Report, Segment, read_all};
use crate::gpu::shader::WIDE_GROUP;
use crate::gpu::{Gpu, GpuError, LightBuffers, Pass, PassTimer, RayCount, Readback};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::{Glow, Layout, Light, Ray, Reading, Verdict};

/// A circuit that is deep in its rounds has little use for wide dispatches.
const WIDE_JOBS_WHILE_DEEP: u32 = 3;

/// How the work is cut up. No result depends on it.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Jobs of up to this many items stay in the conducting workgroup.
    pub narrow: u32,
    pub widest: u32,
    pub wide_jobs_a_submission: u32,
    /// Loop iterations of one thread in one submission. Lavapipe ends a shader's loops at 65,535.
    pub fuel: u32,
    pub casts_a_submission: u32,
}

impl Pace {
    fn suited_to(layout: &Layout) -> Self {
        // Each one that stands by costs time, and fewer pieces make fewer wide waves.
        let wide_jobs_a_submission = (layout.elements.len() as u32 / 128).clamp(8, 32);
        let large =
            Self { narrow: 512, widest: 1 << 20, wide_jobs_a_submission, fuel: 16_384, casts_a_submission: 16_384 };
        // A small board never has work enough to repay the wide dispatches that would stand by for it.
        let small = Self { narrow: 4096, widest: 4096, wide_jobs_a_submission: 0, ..large };
        if layout.elements.len() <= 256 { small } else { large }
    }
}

/// What a trace has cost, in counts that hold on any adapter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub submissions: u32,
    /// With the wide ones that stood by and found nothing to do.
    pub dispatches: u32,
    /// By the cast, whose one walk serves 31 lanes. Zero unless the tracer is [`GpuTracer::counting`].
    pub cells_walked: u32,
    /// Between the host and the device, either way.
    pub bytes_moved: usize,
}

/// Each case that is passed over, with the earlier one whose outcome serves for it.
type Twins = Arc<[(usize, usize)]>;

/// A trace that has begun.
struct Run {
    layout: Arc<Layout>,
    twins: Twins,
    has_gates: bool,
    params: Params,
    pace: Pace,
    /// Whether the last step that was reported ran out of fuel, with no wide job waiting.
    is_deep: bool,
    work: Work,
    /// Whether the report under way is of this run, and whether such a one has said that it is over.
    is_reported: bool,
    is_done: bool,
}

/// What a report said.
struct StepReport {
    cases_done: usize,
    is_deep: bool,
    cells_walked: u32,
    verdict: Verdict,
    glows: Vec<Glow>,
}

pub struct GpuTracer {
    gpu: Gpu,
    kernels: Kernels,
    buffers: Buffers,
    run: Option<Run>,
    report: Readback,
    /// The board and case that the report under way speaks of.
    reported: Option<(Arc<Layout>, usize, Twins)>,
    rays: Readback,
    revision: u64,
    /// Overrides the pace that suits the board.
    pub pace: Option<Pace>,
}

impl GpuTracer {
    pub fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        Self::with(gpu, false)
    }

    /// One that counts the cells that it tests, and is slower for it.
    pub fn counting(gpu: &Gpu) -> Result<Self, GpuError> {
        Self::with(gpu, true)
    }

    fn with(gpu: &Gpu, counts_cells: bool) -> Result<Self, GpuError> {
        Kernels::check_limits(&gpu.device.limits())?;
        Capacity::SMALLEST.check_limits(&gpu.device.limits())?;
        let kernels = Kernels::new(gpu, counts_cells);
        let buffers = Buffers::new(gpu, &kernels, Capacity::SMALLEST);
        let (report, rays) = Default::default();
        gpu.check()?;
        Ok(Self {
            gpu: gpu.clone(),
            kernels,
            buffers,
            run: None,
            report,
            reported: None,
            rays,
            revision: 0,
            pace: None,
        })
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Of the latest trace that was waited for.
    pub fn work(&self) -> Work {
        self.run.as_ref().map_or_else(Work::default, |run| run.work)
    }

    pub fn light_buffers(&self) -> LightBuffers<'_> {
        let Buffers { segments, report, .. } = &self.buffers;
        LightBuffers {
            segments: segments.slice(..),
            count: RayCount::InBuffer(report),
            glows: report.slice(size_of::<Report>() as u64..),
            revision: self.revision,
        }
    }

    /// The rays of the latest trace, where they lie on the device.
    pub fn beams(&self) -> Beams<'_> {
        Beams { segments: &self.buffers.segments, draw_arguments: &self.buffers.report }
    }

    /// Settles every case, awaits the verdict, and leaves the light of `case` in the buffers.
    pub async fn reading(&mut self, layout: &Arc<Layout>, case: usize) -> Result<Reading, GpuError> {
        self.begin(layout, case)?;
        let StepReport { verdict, glows, .. } = self.run_until(layout.case_count).await?;
        Ok(Reading { layout: layout.clone(), case, verdict, glows })
    }

    /// Settles every case, and returns how long each submission took by the GPU's own clock, if it has one.
    pub async fn submission_times_ms(
        &mut self,
        layout: &Arc<Layout>,
        timer: &mut PassTimer,
    ) -> Result<Vec<f64>, GpuError> {
        self.begin(layout, 0)?;
        let mut times = Vec::new();
        loop {
            let mut encoder = self.gpu.encoder("trace");
            self.step(&mut encoder, timer);
            timer.request(&self.gpu, &mut encoder);
            let report = self.submit_for_report(encoder).await?;
            times.extend(timer.take(&self.gpu)?.map(|parts| parts.iter().map(|(_, ms)| ms).sum::<f64>()));
            if report.cases_done == layout.case_count {
                return Ok(times);
            }
        }
    }

    /// Settles the cases in order, and hands over the whole light of each.
    pub async fn each_light<E: From<GpuError>>(
        &mut self,
        layout: &Arc<Layout>,
        mut receive: impl FnMut(usize, Light) -> Result<(), E>,
    ) -> Result<bool, E> {
        self.start(layout, layout.case_count - 1, true)?;
        let mut won = false;
        for case in 0..layout.case_count {
            let StepReport { verdict, glows, .. } = self.run_until(case + 1).await?;
            let outcome = verdict.cases[case];
            let mut encoder = self.gpu.encoder("trace");
            self.request_rays(&mut encoder, outcome.ray_count);
            let mut rays = self.rays.finish(&self.gpu, encoder, parse_rays).await?;
            rays.sort_unstable();
            receive(case, Light { outcome, glows, rays })?;
            won = verdict.won;
        }
        Ok(won)
    }

    async fn run_until(&mut self, cases_done: usize) -> Result<StepReport, GpuError> {
        loop {
            let mut encoder = self.gpu.encoder("trace");
            self.step(&mut encoder, &mut PassTimer::default());
            let report = self.submit_for_report(encoder).await?;
            if report.cases_done >= cases_done {
                return Ok(report);
            }
        }
    }

    async fn submit_for_report(&mut self, encoder: wgpu::CommandEncoder) -> Result<StepReport, GpuError> {
        let (case_count, twins) =
            self.reported.as_ref().map_or((0, &[][..]), |(layout, _, twins)| (layout.case_count, twins));
        let report = self.report.finish(&self.gpu, encoder, |bytes| parse_report(bytes, case_count, twins)).await?;
        if let Some(run) = &mut self.run {
            (run.work.cells_walked, run.is_deep) = (report.cells_walked, report.is_deep);
        }
        Ok(report)
    }

    /// Drops any trace under way and starts on `layout`, to end on the light of `case`. [`Self::step`] does the work.
    pub fn begin(&mut self, layout: &Arc<Layout>, case: usize) -> Result<(), GpuError> {
        self.start(layout, case, false)
    }

    fn start(&mut self, layout: &Arc<Layout>, shown_case: usize, pause_after_case: bool) -> Result<(), GpuError> {
        self.make_room(layout)?;
        let sources: Vec<u32> = layout.indices_of(Kind::is_source).collect();
        let elements: Vec<Element> = layout.elements.iter().map(Element::from).collect();
        self.gpu.write(&self.buffers.elements, 0, &elements);
        self.gpu.write(&self.buffers.lists, 0, &sources);
        let work = Work { bytes_moved: size_of_val(&*elements) + size_of_val(&*sources), ..Work::default() };
        let pace = self.pace.unwrap_or_else(|| Pace::suited_to(layout));
        let turns = layout.turns_ending_on(shown_case).filter(|_| !pause_after_case);
        let twins: Twins = turns.filter_map(|(case, twin)| Some((case, twin?))).collect();
        let repeats: u64 = twins.iter().map(|(case, _)| 1 << case).sum();
        let params = Params {
            width: layout.size.width.into(),
            height: layout.size.height.into(),
            element_count: layout.elements.len() as u32,
            source_count: sources.len() as u32,
            case_count: layout.case_count as u32,
            shown_case: shown_case as u32,
            pause_after_case: pause_after_case.into(),
            ray_capacity: self.buffers.capacity.rays().min(layout.limits.rays_in_a_round),
            rays_in_a_round: layout.limits.rays_in_a_round,
            rays_in_all: layout.limits.rays_in_all,
            most_rounds: layout.limits.rounds,
            narrow: pace.narrow,
            widest: pace.widest,
            first_to_cast: 0,
            submission: 0,
            fuel: pace.fuel,
            out_of_rounds: layout.limits.out_of_rounds as u32,
            unused: 0,
            repeats: [repeats as u32, (repeats >> 32) as u32],
            band_starts: band_room(layout.size).0,
        };
        let has_gates = layout.indices_of(Kind::has_ports).next().is_some();
        self.run = Some(Run {
            layout: layout.clone(),
            twins,
            has_gates,
            params,
            pace,
            is_deep: false,
            work,
            is_reported: false,
            is_done: false,
        });
        Ok(())
    }

    /// Makes the buffers large enough for `layout`, which darkens them if they have to grow.
    fn make_room(&mut self, layout: &Layout) -> Result<(), GpuError> {
        let capacity = self.buffers.capacity.grown_for(layout);
        if capacity != self.buffers.capacity {
            capacity.check_limits(&self.gpu.device.limits())?;
            self.buffers = Buffers::new(&self.gpu, &self.kernels, capacity);
        }
        Ok(())
    }

    /// Submits so many steps, with no report and no wait.
    pub fn submit_steps(&mut self, count: u32) {
        for _ in 0..count {
            let mut encoder = self.gpu.encoder("trace");
            self.encode_step(&mut encoder, &mut PassTimer::default());
            self.gpu.queue.submit([encoder.finish()]);
        }
    }

    /// Encodes a bounded part of the trace, and asks for the report unless one is on its way. A step after the end
    /// changes nothing. Each step needs a submission of its own.
    pub fn step(&mut self, encoder: &mut wgpu::CommandEncoder, timer: &mut PassTimer) {
        self.encode_step(encoder, timer);
        if let Some(Run { layout, twins, params, work, is_reported, .. }) =
            self.run.as_mut().filter(|_| self.report.is_idle())
        {
            let bytes = size_of::<Report>() + layout.elements.len() * 4;
            self.report.request(&self.gpu, encoder, &self.buffers.report, bytes as u64);
            work.bytes_moved += bytes;
            self.reported = Some((layout.clone(), params.shown_case as usize, twins.clone()));
            *is_reported = true;
        }
    }

    fn encode_step(&mut self, encoder: &mut wgpu::CommandEncoder, timer: &mut PassTimer) {
        let Self {
            gpu, kernels, buffers, run: Some(Run { layout, has_gates, params, pace, is_deep, work, .. }), ..
        } = self
        else {
            return;
        };
        let (pipelines, groups) = (&kernels.pipelines, &buffers.groups);
        let (is_first, count) = (params.submission == 0, params.element_count);
        params.submission += 1;
        self.revision = new_revision();
        gpu.write(&kernels.params, 0, &[*params]);
        work.submissions += 1;
        work.bytes_moved += size_of::<Params>();
        if is_first {
            // The draw arguments and the glows stay, so that the old light shows until the new is ready.
            let (plan, outcomes) = (offset_of!(Report, plan) as u64, offset_of!(Report, outcomes) as u64);
            encoder.clear_buffer(&buffers.report, plan, Some(outcomes - plan));
            encoder.clear_buffer(&buffers.bands, 0, Some(band_room(layout.size).1 as u64));
            encoder.clear_buffer(&buffers.gates, 0, Some(u64::from(count) * size_of::<Gate>() as u64));
        }

        let mut pass = timer.compute(encoder, Pass::Trace);
        let mut select = |pass: &mut wgpu::ComputePass, pipeline, group: &wgpu::BindGroup| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            work.dispatches += 1;
        };
        if is_first {
            select(&mut pass, &pipelines.fill_bands, &groups.fill_bands);
            pass.dispatch_workgroups(count.div_ceil(WIDE_GROUP), LINES_OF_FLIGHT, 1);
        }
        if params.first_to_cast < count {
            let cast_groups = (count - params.first_to_cast).min(pace.casts_a_submission).div_ceil(WIDE_GROUP);
            select(&mut pass, &pipelines.cast, &groups.cast);
            pass.dispatch_workgroups(cast_groups, Dir::COUNT as u32, 1);
            params.first_to_cast += cast_groups * WIDE_GROUP;
            if params.first_to_cast >= count && *has_gates {
                select(&mut pass, &pipelines.lay_wires, &groups.lay_wires);
                pass.dispatch_workgroups(params.source_count.div_ceil(WIDE_GROUP), 1, 1);
            }
        }
        if params.first_to_cast >= count {
            let most_wide_jobs = if *is_deep { WIDE_JOBS_WHILE_DEEP } else { u32::MAX };
            for _ in 0..pace.wide_jobs_a_submission.clamp(1, most_wide_jobs) {
                select(&mut pass, &pipelines.conduct, &groups.conduct);
                pass.dispatch_workgroups(1, 1, 1);
                if pace.wide_jobs_a_submission > 0 {
                    select(&mut pass, &pipelines.flood_wide, &groups.flood_wide);
                    pass.dispatch_workgroups_indirect(&kernels.wide_groups, 0);
                    select(&mut pass, &pipelines.tend_wide, &groups.tend_wide);
                    pass.dispatch_workgroups_indirect(&kernels.wide_groups, 16);
                }
            }
        }
    }

    /// The reading of a finished trace, if its report has arrived. It may be of an earlier board than the latest.
    pub fn take_reading(&mut self) -> Result<Option<Reading>, GpuError> {
        let Some((layout, case, twins)) = self.reported.clone() else { return Ok(None) };
        let report = self.report.take(|bytes| parse_report(bytes, layout.case_count, &twins))?;
        let is_finished = |report: &StepReport| report.cases_done == layout.case_count;
        if let Some((run, report)) = self.run.as_mut().filter(|run| run.is_reported).zip(report.as_ref()) {
            (run.is_done, run.is_deep) = (is_finished(report), report.is_deep);
        }
        let finished = report.filter(is_finished);
        Ok(finished.map(|StepReport { verdict, glows, .. }| Reading { layout, case, verdict, glows }))
    }

    /// Whether the reading of the latest trace has been taken, so that it needs no more steps.
    pub fn is_done(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.is_done)
    }

    pub fn is_reading_rays(&self) -> bool {
        !self.rays.is_idle()
    }

    /// Asks for the `count` rays in the buffers. The last request must have been taken.
    pub fn request_rays(&mut self, encoder: &mut wgpu::CommandEncoder, count: u32) {
        self.rays.request(&self.gpu, encoder, &self.buffers.segments, u64::from(count) * size_of::<Segment>() as u64);
    }

    /// The requested rays, in no order, if they have arrived.
    pub fn take_rays(&mut self) -> Result<Option<Vec<Ray>>, GpuError> {
        self.rays.take(parse_rays)
    }
}

fn parse_report(bytes: &[u8], case_count: usize, twins: &[(usize, usize)]) -> StepReport {
    let (report, glows) = bytes.split_at(size_of::<Report>());
    let report: Report = bytemuck::pod_read_unaligned(report);
    let mut cases: Vec<_> = report.outcomes[..case_count].iter().map(Into::into).collect();
    twins.iter().for_each(|&(case, twin)| cases[case] = cases[twin]);
    StepReport {
        cases_done: report.plan.cases_done as usize,
        is_deep: report.plan.count == 0 && report.plan.round_number > 1,
        cells_walked: report.cells_walked,
        verdict: Verdict { won: report.plan.won != 0, cases },
        glows: read_all(glows).map(records::unpack_glow).collect(),
    }
}

fn parse_rays(bytes: &[u8]) -> Vec<Ray> {
    read_all(bytes).map(Segment::ray).collect()
}
