//! The host's side of the GPU tracer.
//!
//! The host uploads a board and then only submits bounded steps until the report says that the trace is done.
//! Which wave, round or case a step works on is decided on the GPU, in `shaders/trace/conduct.wgsl`.

use std::mem::offset_of;
use std::sync::Arc;

use super::buffers::{Buffers, COLOR_BYTES_PER_ELEMENT, Capacity, Kernels};
use super::records::{self, Element, Params, Report, Segment, read_all};
use super::shader::WIDE_GROUP;
use super::{Gpu, GpuError, Pass, PassTimer, Readback};
use crate::optics::{Dir, Kind};
use crate::trace::{Glow, Layout, Light, Ray, Reading, Verdict};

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
        let large =
            Self { narrow: 512, widest: 1 << 20, wide_jobs_a_submission: 32, fuel: 16_384, casts_a_submission: 16_384 };
        // A small board never has work enough to repay the wide dispatches that would stand by for it.
        let small = Self { narrow: 4096, widest: 4096, wide_jobs_a_submission: 0, ..large };
        if layout.elements.len() <= 256 { small } else { large }
    }
}

/// The buffers that the picture is drawn from.
pub struct LightBuffers<'a> {
    /// One [`Segment`] a ray.
    pub segments: wgpu::BufferSlice<'a>,
    /// Starts with the arguments for drawing the segments.
    pub draw: &'a wgpu::Buffer,
    /// One packed glow a piece.
    pub glows: wgpu::BufferSlice<'a>,
}

/// What a trace has cost, in counts that hold on any adapter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub submissions: u32,
    /// With the wide ones that stood by and found nothing to do.
    pub dispatches: u32,
    /// By the cast, whose one walk serves 31 lanes.
    pub cells_walked: u32,
    /// Between the host and the device, either way.
    pub bytes_moved: usize,
}

/// A trace that has begun.
struct Run {
    layout: Arc<Layout>,
    params: Params,
    pace: Pace,
    work: Work,
    /// Whether the report under way is of this run, and whether such a one has said that it is over.
    is_reported: bool,
    is_done: bool,
}

/// What a report said.
struct Progress {
    cases_done: usize,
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
    reported: Option<(Arc<Layout>, usize)>,
    rays: Readback,
    /// Overrides the pace that suits the board.
    pub pace: Option<Pace>,
}

impl GpuTracer {
    pub fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        let kernels = Kernels::new(gpu);
        let buffers = Buffers::new(gpu, &kernels, Capacity::SMALLEST);
        let (report, rays) = Default::default();
        gpu.check()?;
        Ok(Self { gpu: gpu.clone(), kernels, buffers, run: None, report, reported: None, rays, pace: None })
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
        LightBuffers { segments: segments.slice(..), draw: report, glows: report.slice(size_of::<Report>() as u64..) }
    }

    /// Settles every case, waits for the verdict, and leaves the light of `case` in the buffers.
    pub fn reading(&mut self, layout: &Arc<Layout>, case: usize) -> Result<Reading, GpuError> {
        self.begin(layout, case);
        let Progress { verdict, glows, .. } = self.run_until(layout.case_count)?;
        Ok(Reading { layout: layout.clone(), case, verdict, glows })
    }

    /// Settles every case, and returns how long each submission took by the GPU's own clock, if it has one.
    pub fn submission_times_ms(&mut self, layout: &Arc<Layout>, timer: &mut PassTimer) -> Result<Vec<f64>, GpuError> {
        self.begin(layout, 0);
        let mut times = Vec::new();
        loop {
            let mut encoder = self.gpu.encoder();
            self.step(&mut encoder, timer);
            timer.request(&self.gpu, &mut encoder);
            let progress = self.wait_for_report(encoder)?;
            times.extend(timer.take(&self.gpu)?.into_iter().flatten().map(|(_, ms)| ms));
            if progress.cases_done == layout.case_count {
                return Ok(times);
            }
        }
    }

    /// Settles the cases in order, and hands over the whole light of each.
    pub fn each_light<E: From<GpuError>>(
        &mut self,
        layout: &Arc<Layout>,
        mut receive: impl FnMut(usize, Light) -> Result<(), E>,
    ) -> Result<bool, E> {
        self.start(layout, layout.case_count - 1, true);
        let mut won = false;
        for case in 0..layout.case_count {
            let Progress { verdict, glows, .. } = self.run_until(case + 1)?;
            let outcome = verdict.cases[case];
            let mut encoder = self.gpu.encoder();
            self.request_rays(&mut encoder, outcome.ray_count);
            let mut rays = self.rays.finish(&self.gpu, encoder, parse_rays)?;
            rays.sort_unstable();
            receive(case, Light { outcome, glows, rays })?;
            won = verdict.won;
        }
        Ok(won)
    }

    fn run_until(&mut self, cases_done: usize) -> Result<Progress, GpuError> {
        loop {
            let mut encoder = self.gpu.encoder();
            self.step(&mut encoder, &mut PassTimer::default());
            let progress = self.wait_for_report(encoder)?;
            if progress.cases_done >= cases_done {
                return Ok(progress);
            }
        }
    }

    fn wait_for_report(&mut self, encoder: wgpu::CommandEncoder) -> Result<Progress, GpuError> {
        let case_count = self.reported.as_ref().map_or(0, |(layout, _)| layout.case_count);
        let progress = self.report.finish(&self.gpu, encoder, |bytes| parse_report(bytes, case_count))?;
        if let Some(run) = &mut self.run {
            run.work.cells_walked = progress.cells_walked;
        }
        Ok(progress)
    }

    /// Drops any trace under way and starts on `layout`, to end on the light of `case`. [`Self::step`] does the work.
    pub fn begin(&mut self, layout: &Arc<Layout>, case: usize) {
        self.start(layout, case, false);
    }

    fn start(&mut self, layout: &Arc<Layout>, shown_case: usize, pause_after_case: bool) {
        self.make_room(layout);
        let sources: Vec<u32> = layout.indices_of(Kind::is_source).collect();
        let elements: Vec<Element> = layout.elements.iter().map(Element::from).collect();
        self.gpu.write(&self.buffers.elements, 0, &elements);
        self.gpu.write(&self.buffers.sources, 0, &sources);
        let work = Work { bytes_moved: size_of_val(&*elements) + size_of_val(&*sources), ..Work::default() };
        let pace = self.pace.unwrap_or_else(|| Pace::suited_to(layout));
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
        };
        self.run = Some(Run { layout: layout.clone(), params, pace, work, is_reported: false, is_done: false });
    }

    /// Makes the buffers large enough for `layout`, which darkens them if they have to grow.
    pub fn make_room(&mut self, layout: &Layout) {
        let capacity = self.buffers.capacity.grown_for(layout);
        if capacity != self.buffers.capacity {
            self.buffers = Buffers::new(&self.gpu, &self.kernels, capacity);
        }
    }

    /// Encodes a bounded part of the trace, and asks for the report unless one is on its way. A step after the end
    /// changes nothing. Each step needs a submission of its own.
    pub fn step(&mut self, encoder: &mut wgpu::CommandEncoder, timer: &mut PassTimer) {
        let Self { gpu, kernels, buffers, run: Some(Run { layout, params, pace, work, is_reported, .. }), .. } = self
        else {
            return;
        };
        let (pipelines, groups) = (&kernels.pipelines, &buffers.groups);
        let (is_first, count) = (params.submission == 0, params.element_count);
        params.submission += 1;
        gpu.write(&kernels.params, 0, &[*params]);
        work.submissions += 1;
        work.bytes_moved += size_of::<Params>();
        if is_first {
            // The draw arguments and the glows stay, so that the old light shows until the new is ready.
            let (plan, outcomes) = (offset_of!(Report, plan) as u64, offset_of!(Report, outcomes) as u64);
            encoder.clear_buffer(&buffers.report, plan, Some(outcomes - plan));
            encoder.clear_buffer(&buffers.grid, 0, Some(layout.size.area() as u64 * 4));
            encoder.clear_buffer(&buffers.colors, 0, Some(u64::from(count) * COLOR_BYTES_PER_ELEMENT));
        }

        let mut pass = timer.compute(encoder, Pass::Trace);
        let mut select = |pass: &mut wgpu::ComputePass, pipeline, group: &wgpu::BindGroup| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            work.dispatches += 1;
        };
        if is_first {
            select(&mut pass, &pipelines.fill_grid, &groups.fill_grid);
            pass.dispatch_workgroups(count.div_ceil(WIDE_GROUP), 1, 1);
        }
        if params.first_to_cast < count {
            let cast_groups = (count - params.first_to_cast).min(pace.casts_a_submission).div_ceil(WIDE_GROUP);
            select(&mut pass, &pipelines.cast, &groups.cast);
            pass.dispatch_workgroups(cast_groups, Dir::COUNT as u32, 1);
            params.first_to_cast += cast_groups * WIDE_GROUP;
        }
        if params.first_to_cast >= count {
            for _ in 0..pace.wide_jobs_a_submission.max(1) {
                select(&mut pass, &pipelines.conduct, &groups.conduct);
                pass.dispatch_workgroups(1, 1, 1);
                if pace.wide_jobs_a_submission > 0 {
                    select(&mut pass, &pipelines.wide, &groups.wide);
                    pass.dispatch_workgroups_indirect(&kernels.wide_groups, 0);
                }
            }
        }
        drop(pass);

        if self.report.is_idle() {
            let bytes = size_of::<Report>() + count as usize * 4;
            self.report.request(gpu, encoder, &buffers.report, bytes as u64);
            work.bytes_moved += bytes;
            self.reported = Some((layout.clone(), params.shown_case as usize));
            *is_reported = true;
        }
    }

    /// The reading of a finished trace, if its report has arrived. It may be of an earlier board than the latest.
    pub fn take_reading(&mut self) -> Result<Option<Reading>, GpuError> {
        let Some((layout, case)) = self.reported.clone() else { return Ok(None) };
        let progress = self.report.take(|bytes| parse_report(bytes, layout.case_count))?;
        let finished = progress.filter(|progress| progress.cases_done == layout.case_count);
        if let Some(run) = &mut self.run {
            run.is_done |= run.is_reported && finished.is_some();
        }
        Ok(finished.map(|Progress { verdict, glows, .. }| Reading { layout, case, verdict, glows }))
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

    /// Puts light from the CPU tracer where the compute passes would have left it, to be drawn the same way.
    pub fn show(&mut self, reading: &Reading, rays: &[Ray]) {
        let Reading { layout, glows, .. } = reading;
        self.run = None;
        self.make_room(layout);
        let mut places = vec![0; layout.size.area()];
        for element in &layout.elements {
            places[layout.size.index(element.at)] = records::place(element.at, element.optic);
        }
        let segments = rays.iter().map(|ray| Segment::new(ray, |cell| places[layout.size.index(cell)]));
        let glows: Vec<u32> = glows.iter().map(records::pack_glow).collect();
        self.gpu.write(&self.buffers.segments, 0, &segments.collect::<Vec<_>>());
        self.gpu.write(&self.buffers.report, 0, &[4, rays.len() as u32, 0, 0]);
        self.gpu.write(&self.buffers.report, size_of::<Report>() as u64, &glows);
    }
}

fn parse_report(bytes: &[u8], case_count: usize) -> Progress {
    let (report, glows) = bytes.split_at(size_of::<Report>());
    let report: Report = bytemuck::pod_read_unaligned(report);
    let cases = report.outcomes[..case_count].iter().map(Into::into).collect();
    Progress {
        cases_done: report.plan.cases_done as usize,
        cells_walked: report.cells_walked,
        verdict: Verdict { won: report.plan.won != 0, cases },
        glows: read_all(glows).map(records::unpack_glow).collect(),
    }
}

fn parse_rays(bytes: &[u8]) -> Vec<Ray> {
    read_all(bytes).map(Segment::ray).collect()
}
