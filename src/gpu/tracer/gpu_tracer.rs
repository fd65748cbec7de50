//! The GPU tracer, as a frame drives it: nothing here waits for the device.
//!
//! A frame calls [`GpuTracer::begin`] when the board has changed, and [`GpuTracer::advance`] until the trace is done. It
//! draws from the tracer's buffers at once. The verdict comes a frame or two later, from [`GpuTracer::take_reading`].

use std::sync::Arc;

use super::beams::Beams;
use super::pipelines::PipelineCache;
use super::records::{Pause, TraceReport};
use super::report::{Snapshot, Subject, parse_rays};
use super::resources::Resources;
use super::run::TraceRun;
use super::upload::Upload;
use super::work::{Work, WorkSplit};
use crate::gpu::light::new_revision;
use crate::gpu::records::Segment;
use crate::gpu::{Gpu, GpuError, LightBuffers, PassTimer, RayCount, Readback};
use crate::rules::trace::{Layout, Ray, Reading, Unfolded};

/// It keeps its pipelines and its memory from one board to the next.
pub struct GpuTracer {
    pub(super) gpu: Gpu,
    pub(super) resources: Resources,
    /// The latest trace that has begun.
    pub(super) run: Option<TraceRun>,
    /// Whether its reading has been taken.
    is_done: bool,
    /// The number of the latest submission, counted over all traces.
    submission: u32,
    report_readback: Readback,
    /// What the report that is on its way speaks of.
    reported: Option<Arc<Subject>>,
    ray_readback: Readback,
    /// For whatever is read back and awaited at once, so that it never meets a transfer that a frame has left.
    pub(super) awaited_readback: Readback,
    /// See [`LightBuffers::revision`].
    revision: u64,
    /// Overrides the split that suits the board.
    pub(super) split: Option<WorkSplit>,
}

impl GpuTracer {
    pub fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        Ok(Self::with(gpu, Resources::new(gpu, PipelineCache::new(false))?))
    }

    /// One that counts the cells that it tests, and is slower for it.
    pub fn counting(gpu: &Gpu) -> Result<Self, GpuError> {
        Ok(Self::with(gpu, Resources::new(gpu, PipelineCache::new(true))?))
    }

    /// Another tracer that shares this one's pipelines, and so is quick to make.
    pub(super) fn sibling(&self) -> Result<Self, GpuError> {
        let resources = Resources::new(&self.gpu, self.resources.pipelines.clone())?;
        Ok(Self { split: self.split, ..Self::with(&self.gpu, resources) })
    }

    fn with(gpu: &Gpu, resources: Resources) -> Self {
        Self {
            gpu: gpu.clone(),
            resources,
            run: None,
            is_done: false,
            submission: 0,
            report_readback: Readback::default(),
            reported: None,
            ray_readback: Readback::default(),
            awaited_readback: Readback::default(),
            revision: 0,
            split: None,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// What the latest trace has cost so far.
    pub fn work(&self) -> Work {
        self.run.as_ref().map_or_else(Work::default, |run| run.work)
    }

    pub fn light_buffers(&self) -> LightBuffers<'_> {
        let buffers = &self.resources.buffers;
        LightBuffers {
            segments: buffers.segments.slice(..),
            count: RayCount::InBuffer(&buffers.report),
            glows: buffers.report.slice(size_of::<TraceReport>() as u64..),
            revision: self.revision,
        }
    }

    /// The rays of the latest trace, where they lie on the device.
    pub fn beams(&self) -> Beams<'_> {
        Beams { segments: &self.resources.buffers.segments, draw_arguments: &self.resources.buffers.report }
    }

    /// Drops any trace under way and starts on `layout`, to end on the light of `case`. [`Self::advance`] does the work.
    pub fn begin(&mut self, layout: &Arc<Layout>, case: usize) -> Result<(), GpuError> {
        self.begin_pausing(layout, case, Pause::Never).map(drop)
    }

    pub(super) fn begin_pausing(
        &mut self,
        layout: &Arc<Layout>,
        case: usize,
        pause: Pause,
    ) -> Result<Arc<Subject>, GpuError> {
        self.is_done = false;
        let Self { gpu, resources, split, .. } = self;
        let mut upload = match self.run.take() {
            // A running machine changes only what its sources emit, so the hits of the trace before still hold.
            Some(run) if differ_only_in_outputs(&run.subject.layout, layout) => {
                run.upload.with_outputs_of(gpu, resources, layout)
            }
            _ if layout.has_chips() => Upload::of_machine(gpu, resources, &Unfolded::of_layout(layout), 0, *split)?,
            _ => Upload::of_one_board(gpu, resources, layout, *split)?,
        };
        upload.plan_for_cases(gpu, resources, layout);
        let run = TraceRun::new(resources, upload, layout, case, pause);
        Ok(self.run.insert(run).subject.clone())
    }

    pub(super) fn begun_run(&mut self) -> Result<&mut TraceRun, GpuError> {
        self.run.as_mut().ok_or_else(|| GpuError::Failed("no trace has begun".into()))
    }

    /// At most how many submissions of the latest trace have yet to cast. The last of them also starts on the light.
    pub fn casts_left(&self) -> u32 {
        self.run.as_ref().map_or(0, |run| run.upload.casts.waiting.len() as u32)
    }

    /// Encodes a bounded part of the trace, and asks for the report unless one is on its way. After the end it changes
    /// nothing. Each call needs a submission of its own, since all that are in one would share their parameters.
    pub fn advance(&mut self, encoder: &mut wgpu::CommandEncoder, timer: &mut PassTimer) {
        self.encode(encoder, timer);
        if let Some(run) = &mut self.run
            && self.report_readback.is_idle()
        {
            let bytes = size_of::<TraceReport>() + run.subject.layout.elements.len() * 4;
            self.report_readback.request(&self.gpu, encoder, &self.resources.buffers.report, bytes as u64);
            run.work.bytes_moved += bytes;
            self.reported = Some(run.subject.clone());
        }
    }

    /// Makes so many submissions, with no report and no wait.
    pub fn submit_unreported(&mut self, count: u32) {
        for _ in 0..count {
            let mut encoder = self.gpu.encoder("trace");
            self.encode(&mut encoder, &mut PassTimer::default());
            self.gpu.queue.submit([encoder.finish()]);
        }
    }

    pub(super) fn encode(&mut self, encoder: &mut wgpu::CommandEncoder, timer: &mut PassTimer) {
        if let Some(run) = &mut self.run {
            self.submission = self.submission.checked_add(1).unwrap_or(1);
            self.revision = new_revision();
            run.encode(&self.gpu, &self.resources, self.submission, encoder, timer);
        }
    }

    /// The reading of a finished trace, if its report has arrived. It may be of an earlier board than the latest.
    pub fn take_reading(&mut self) -> Result<Option<Reading>, GpuError> {
        let (Some(snapshot), Some(subject)) = (self.report_readback.take(Snapshot::parse)?, &self.reported) else {
            return Ok(None);
        };
        let is_finished = snapshot.cases_done() == subject.layout.case_count;
        if let Some(run) = &mut self.run
            && Arc::ptr_eq(&run.subject, subject)
        {
            run.note(&snapshot);
            self.is_done = is_finished;
        }
        Ok(if is_finished { Some(snapshot.reading(subject)) } else { None })
    }

    /// Whether the reading of the latest trace has been taken, so that it needs no more submissions.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn is_reading_rays(&self) -> bool {
        !self.ray_readback.is_idle()
    }

    /// Asks for the first `count` rays in the buffers. The last request must have been taken.
    pub fn request_rays(&mut self, encoder: &mut wgpu::CommandEncoder, count: u32) {
        let bytes = u64::from(count) * size_of::<Segment>() as u64;
        self.ray_readback.request(&self.gpu, encoder, &self.resources.buffers.segments, bytes);
    }

    /// The requested rays, in no order, if they have arrived.
    pub fn take_rays(&mut self) -> Result<Option<Vec<Ray>>, GpuError> {
        self.ray_readback.take(parse_rays)
    }
}

/// Whether two layouts show moments of one running machine.
pub fn differ_only_in_outputs(one: &Layout, other: &Layout) -> bool {
    match (&one.held, &other.held) {
        (Some(ours), Some(theirs)) => ours.geometry == theirs.geometry && one.limits == other.limits,
        _ => false,
    }
}
