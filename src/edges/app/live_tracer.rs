//! Keeps the light in the GPU's buffers up with the board on show, and never waits for the GPU.

use std::sync::Arc;
use std::time::Duration;

use super::cpu_jobs::{CaseOnShow, CompareJob};
use crate::gpu::{Gpu, GpuError, GpuTracer, LightBuffers, PassTimer, UploadedLight};
use crate::platform::{Clock, Platform, Worker};
use crate::rules::trace::{CpuTracer, Layout, Limits, Ray, Reading, Status};
use crate::views::ui::Comparison;

/// The CPU traces a board within the frame if it has no more pieces than this, counting those inside its chips.
const PIECES_IN_A_FRAME: usize = 4096;
/// Nor may it have more rays than this, in all its cases and rounds. An ordinary level has a hundredth of either.
const RAYS_IN_A_FRAME: u32 = 32_768;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TracerChoice {
    /// The GPU, unless the adapter has no compute shaders.
    Auto,
    Gpu,
    Cpu,
}

impl TracerChoice {
    pub fn traces_on(self, gpu: &Gpu) -> bool {
        self == Self::Gpu || (self == Self::Auto && gpu.can_compute)
    }
}

/// A GPU tracer that is advanced in every frame until it has the reading of the case on show.
struct OnGpu {
    tracer: GpuTracer,
    /// What the trace under way is of.
    begun: Option<CaseOnShow>,
    /// The newest reading that has arrived. It may be of an earlier board.
    reading: Option<Arc<Reading>>,
    clock: Clock,
    /// When the trace under way began.
    started_at: Duration,
    /// How long the last finished trace took until its reading was here.
    last_took: Option<Duration>,
}

impl OnGpu {
    fn new(gpu: &Gpu, clock: &Clock) -> Result<Box<Self>, GpuError> {
        let (tracer, clock) = (GpuTracer::new(gpu)?, clock.clone());
        Ok(Box::new(Self { tracer, begun: None, reading: None, clock, started_at: Duration::ZERO, last_took: None }))
    }

    fn collect(&mut self) -> Result<(), GpuError> {
        if let Some(reading) = self.tracer.take_reading()? {
            if self.begun.as_ref().is_some_and(|begun| begun.is_read_by(&reading)) {
                self.last_took = Some(self.clock.now() - self.started_at);
            }
            self.reading = Some(Arc::new(reading));
        }
        Ok(())
    }

    /// Goes on with the trace of `subject`, and returns its reading once the buffers hold its light.
    fn advance(
        &mut self,
        subject: &CaseOnShow,
        submissions: u32,
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut PassTimer,
    ) -> Result<Option<Arc<Reading>>, GpuError> {
        let is_new = !self.begun.as_ref().is_some_and(|begun| begun.is(&subject.layout, subject.case));
        if is_new {
            self.tracer.begin(&subject.layout, subject.case)?;
            self.begun = Some(subject.clone());
            self.started_at = self.clock.now();
        }
        if self.tracer.is_done() {
            return Ok(self.reading.clone());
        }
        // One submission is all that an ordinary board needs.
        self.tracer.submit_unreported(if is_new { 0 } else { submissions - 1 });
        self.tracer.advance(encoder, timer);
        Ok(None)
    }
}

/// Holds the GPU's rays against the CPU's, off the frame's thread.
struct Comparer {
    worker: Worker<CompareJob>,
    /// The GPU's reading whose rays were asked for last.
    asked: Option<Arc<Reading>>,
    answer: Option<(Arc<Reading>, Comparison)>,
}

/// The CPU tracer, in the frame or as a job, and the light that it gave last.
struct OnCpu {
    tracer: CpuTracer,
    worker: Worker<CaseOnShow>,
    light: UploadedLight,
    reading: Option<Arc<Reading>>,
}

impl OnCpu {
    fn new(gpu: &Gpu, platform: &Platform) -> Self {
        Self { tracer: CpuTracer::default(), worker: platform.worker(), light: UploadedLight::new(gpu), reading: None }
    }

    /// Traces a board within the frame, or gives `None` if that is too much work. It finds that out by tracing under a
    /// lower limit on rays: a trace that stays within lower limits is the same under the true ones.
    fn trace_at_once(&mut self, CaseOnShow { layout, case }: &CaseOnShow) -> Option<(Reading, Vec<Ray>)> {
        if layout.unfolded_size() > PIECES_IN_A_FRAME {
            return None;
        }
        let limits = Limits {
            rays_in_all: layout.limits.rays_in_all.min(RAYS_IN_A_FRAME / layout.case_count as u32),
            ..layout.limits
        };
        let limited = Arc::new(Layout::clone(layout).with_limits(limits));
        let mut reading = self.tracer.reading(&limited, *case);
        if reading.verdict.cases.iter().any(|outcome| outcome.status == Status::Overloaded) {
            return None;
        }
        reading.layout = layout.clone();
        Some((reading, self.tracer.rays(layout)))
    }

    /// Starts on a new subject, and shows whatever light is ready.
    fn advance(&mut self, subject: &CaseOnShow, is_new: bool) {
        let mut traced = None;
        if is_new {
            traced = self.trace_at_once(subject);
            match traced {
                Some(_) => self.worker.cancel(),
                None => self.worker.queue(subject.clone()),
            }
        }
        if let Some((reading, rays)) = traced.or_else(|| self.worker.take()) {
            self.light.show(&reading, &rays);
            self.reading = Some(Arc::new(reading));
        }
    }
}

/// The tracer whose light is drawn.
enum Source {
    Gpu(Box<OnGpu>),
    /// The second tracer is made when a comparison is first asked for, and serves only that.
    Cpu(Box<OnCpu>, Option<Box<OnGpu>>),
}

impl Source {
    fn on_gpu(&mut self) -> Option<&mut OnGpu> {
        match self {
            Self::Gpu(on_gpu) => Some(on_gpu),
            Self::Cpu(_, for_comparing) => for_comparing.as_deref_mut(),
        }
    }
}

pub struct LiveTracer {
    gpu: Gpu,
    clock: Clock,
    source: Source,
    comparer: Comparer,
    /// The board and case on show.
    subject: Option<CaseOnShow>,
    /// How often that has changed.
    pub subjects_seen: u64,
}

impl LiveTracer {
    pub fn new(gpu: &Gpu, platform: &Platform, engine: TracerChoice) -> Result<Self, GpuError> {
        let source = if engine.traces_on(gpu) {
            Source::Gpu(OnGpu::new(gpu, &platform.clock)?)
        } else {
            Source::Cpu(Box::new(OnCpu::new(gpu, platform)), None)
        };
        let comparer = Comparer { worker: platform.worker(), asked: None, answer: None };
        Ok(Self { gpu: gpu.clone(), clock: platform.clock.clone(), source, comparer, subject: None, subjects_seen: 0 })
    }

    /// Takes in whatever has arrived since the last frame.
    pub fn collect(&mut self) -> Result<(), GpuError> {
        self.gpu.poll()?;
        if let Some(on_gpu) = self.source.on_gpu() {
            on_gpu.collect()?;
            if let Some((reading, rays)) = self.comparer.asked.clone().zip(on_gpu.tracer.take_rays()?) {
                self.comparer.worker.queue(CompareJob(reading, rays));
            }
        }
        self.comparer.answer = self.comparer.worker.take().or(self.comparer.answer.take());
        Ok(())
    }

    /// The newest reading. It may be of an earlier board.
    pub fn reading(&self) -> Option<&Arc<Reading>> {
        match &self.source {
            Source::Gpu(on_gpu) => on_gpu.reading.as_ref(),
            Source::Cpu(cpu, _) => cpu.reading.as_ref(),
        }
    }

    /// Whether the light of the board on show is still being worked out.
    pub fn is_tracing(&self) -> bool {
        !self.subject.as_ref().zip(self.reading()).is_some_and(|(subject, reading)| subject.is_read_by(reading))
    }

    /// Has the GPU trace the board on show once more.
    pub fn trace_again(&mut self) {
        if let Some(on_gpu) = self.source.on_gpu() {
            on_gpu.begun = None;
        }
    }

    /// From the start of the GPU's last trace until the frame in which its reading had arrived.
    pub fn last_gpu_trace_ms(&mut self) -> Option<f64> {
        Some(self.source.on_gpu()?.last_took?.as_secs_f64() * 1000.0)
    }

    pub fn comparison(&self) -> Comparison {
        if !self.gpu.can_compute {
            return Comparison::Impossible;
        }
        let is_current = |reading| self.subject.as_ref().is_some_and(|subject| subject.is_read_by(reading));
        self.comparer
            .answer
            .as_ref()
            .filter(|(reading, _)| is_current(reading))
            .map_or_else(Comparison::default, |(_, said)| said.clone())
    }

    pub fn buffers(&self) -> LightBuffers<'_> {
        match &self.source {
            Source::Gpu(on_gpu) => on_gpu.tracer.light_buffers(),
            Source::Cpu(cpu, _) => cpu.light.buffers(),
        }
    }

    /// Makes this frame's `submissions` of the trace, the last of them in `encoder`. A board whose light is complete costs
    /// nothing. With `compares`, the GPU's rays are also held against the CPU's.
    pub fn advance(
        &mut self,
        (layout, case): (&Arc<Layout>, usize),
        (compares, submissions): (bool, u32),
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut PassTimer,
    ) -> Result<(), GpuError> {
        let is_new = !self.subject.as_ref().is_some_and(|subject| subject.is(layout, case));
        self.subjects_seen += u64::from(is_new);
        let subject = &*self.subject.insert(CaseOnShow { layout: layout.clone(), case });
        if let Source::Cpu(cpu, for_comparing) = &mut self.source {
            cpu.advance(subject, is_new);
            if !compares || !self.gpu.can_compute {
                return Ok(());
            }
            if for_comparing.is_none() {
                *for_comparing = Some(OnGpu::new(&self.gpu, &self.clock)?);
            }
        }
        if let Some(on_gpu) = self.source.on_gpu()
            && let Some(reading) = on_gpu.advance(subject, submissions, encoder, timer)?
            && compares
            && !on_gpu.tracer.is_reading_rays()
            && !self.comparer.asked.as_ref().is_some_and(|asked| subject.is_read_by(asked))
        {
            on_gpu.tracer.request_rays(encoder, reading.outcome().ray_count);
            self.comparer.asked = Some(reading);
        }
        Ok(())
    }
}
