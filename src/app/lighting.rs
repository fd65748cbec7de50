//! Keeps the light in the GPU's buffers up with the board on show, and never waits for the GPU.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::gpu::{Gpu, GpuError, GpuTracer, LightBuffers, PassTimer, UploadedLight};
use crate::trace::{CpuTracer, Layout, Light, Ray, Reading, first_difference};
use crate::ui::Comparison;
use crate::worker::Worker;

/// How long a frame waits for the CPU tracer. An ordinary level needs a thousandth of it.
const CPU_PATIENCE: Duration = Duration::from_millis(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// The GPU, unless the adapter has no compute shaders.
    Auto,
    Gpu,
    Cpu,
}

impl Engine {
    pub fn traces_on(self, gpu: &Gpu) -> bool {
        self == Self::Gpu || (self == Self::Auto && gpu.can_compute)
    }
}

/// A board and the case of it on show.
#[derive(Clone)]
struct Subject {
    layout: Arc<Layout>,
    case: usize,
}

impl Subject {
    fn is(&self, layout: &Arc<Layout>, case: usize) -> bool {
        self.layout.revision == layout.revision && self.case == case
    }

    fn is_read_by(&self, reading: &Reading) -> bool {
        self.is(&reading.layout, reading.case)
    }
}

/// A GPU tracer that is stepped in every frame until it has the subject's reading.
struct Stepper {
    tracer: GpuTracer,
    begun: Option<Subject>,
    reading: Option<Arc<Reading>>,
}

impl Stepper {
    fn new(gpu: &Gpu) -> Result<Self, GpuError> {
        Ok(Self { tracer: GpuTracer::new(gpu)?, begun: None, reading: None })
    }

    fn collect(&mut self) -> Result<(), GpuError> {
        self.reading = self.tracer.take_reading()?.map(Arc::new).or(self.reading.take());
        Ok(())
    }

    /// Steps toward `subject`, and returns its reading once the buffers hold its light.
    fn pursue(
        &mut self,
        subject: &Subject,
        steps: u32,
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut PassTimer,
    ) -> Option<Arc<Reading>> {
        let is_new = !self.begun.as_ref().is_some_and(|begun| begun.is(&subject.layout, subject.case));
        if is_new {
            self.tracer.begin(&subject.layout, subject.case);
            self.begun = Some(subject.clone());
        }
        let done = self.reading.clone().filter(|_| self.tracer.is_done());
        if done.is_none() {
            // One step is all that an ordinary board needs.
            self.tracer.submit_steps(if is_new { 0 } else { steps - 1 });
            self.tracer.step(encoder, timer);
        }
        done
    }
}

/// Something that belongs to one reading.
type About<T> = (Arc<Reading>, T);

/// Holds the GPU's rays against the CPU's, off the frame's thread.
struct Comparer {
    worker: Worker<About<Vec<Ray>>, About<Comparison>>,
    /// The GPU's reading whose rays were asked for last.
    asked: Option<Arc<Reading>>,
    answer: Option<About<Comparison>>,
}

/// The CPU tracer on its thread, and the light that it gave last.
struct OnCpu {
    worker: Worker<Subject, (Reading, Vec<Ray>)>,
    light: UploadedLight,
    reading: Option<Arc<Reading>>,
}

impl OnCpu {
    fn new(gpu: &Gpu) -> Self {
        let mut tracer = CpuTracer::default();
        let worker = Worker::new(move |Subject { layout, case }| (tracer.reading(&layout, case), tracer.rays(&layout)));
        Self { worker, light: UploadedLight::new(gpu), reading: None }
    }

    fn pursue(&mut self, subject: &Subject, is_new: bool) {
        if is_new {
            self.worker.send(subject.clone());
        }
        if let Some((reading, rays)) = self.worker.take(if is_new { CPU_PATIENCE } else { Duration::ZERO }) {
            self.light.show(&reading, &rays);
            self.reading = Some(Arc::new(reading));
        }
    }
}

/// The tracer whose light is drawn.
enum Source {
    Gpu(Stepper),
    /// The GPU then traces only for the comparison.
    Cpu(OnCpu, Option<Stepper>),
}

impl Source {
    fn stepper(&mut self) -> Option<&mut Stepper> {
        match self {
            Self::Gpu(stepper) => Some(stepper),
            Self::Cpu(_, aside) => aside.as_mut(),
        }
    }
}

pub struct Lighting {
    gpu: Gpu,
    source: Source,
    comparer: Comparer,
    subject: Option<Subject>,
    pub subjects_seen: u64,
}

impl Lighting {
    pub fn new(gpu: &Gpu, engine: Engine) -> Result<Self, GpuError> {
        let source =
            if engine.traces_on(gpu) { Source::Gpu(Stepper::new(gpu)?) } else { Source::Cpu(OnCpu::new(gpu), None) };
        let mut tracer = CpuTracer::default();
        let worker = Worker::new(move |(reading, rays): (Arc<Reading>, _)| {
            let comparison = compare(&mut tracer, &reading, rays);
            (reading, comparison)
        });
        let comparer = Comparer { worker, asked: None, answer: None };
        Ok(Self { gpu: gpu.clone(), source, comparer, subject: None, subjects_seen: 0 })
    }

    /// Takes in whatever has arrived since the last frame.
    pub fn collect(&mut self) -> Result<(), GpuError> {
        self.gpu.poll()?;
        if let Some(stepper) = self.source.stepper() {
            stepper.collect()?;
            if let Some(job) = self.comparer.asked.clone().zip(stepper.tracer.take_rays()?) {
                self.comparer.worker.send(job);
            }
        }
        self.comparer.answer = self.comparer.worker.take(Duration::ZERO).or(self.comparer.answer.take());
        Ok(())
    }

    /// The newest reading. It may be of an earlier board.
    pub fn reading(&self) -> Option<&Arc<Reading>> {
        match &self.source {
            Source::Gpu(Stepper { reading, .. }) | Source::Cpu(OnCpu { reading, .. }, _) => reading.as_ref(),
        }
    }

    /// Whether the light of the board on show is still being worked out.
    pub fn is_tracing(&self) -> bool {
        !self.subject.as_ref().zip(self.reading()).is_some_and(|(subject, reading)| subject.is_read_by(reading))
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
            Source::Gpu(stepper) => stepper.tracer.light_buffers(),
            Source::Cpu(cpu, _) => cpu.light.buffers(),
        }
    }

    /// Takes this frame's `steps` of the trace, the last of them in `encoder`. A board whose light is complete costs nothing.
    pub fn advance(
        &mut self,
        (layout, case): (&Arc<Layout>, usize),
        (compares, steps): (bool, u32),
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut PassTimer,
    ) -> Result<(), GpuError> {
        let is_new = !self.subject.as_ref().is_some_and(|subject| subject.is(layout, case));
        self.subjects_seen += u64::from(is_new);
        let subject = &*self.subject.insert(Subject { layout: layout.clone(), case });
        if let Source::Cpu(cpu, aside) = &mut self.source {
            cpu.pursue(subject, is_new);
            if !compares || !self.gpu.can_compute {
                return Ok(());
            }
            if aside.is_none() {
                *aside = Some(Stepper::new(&self.gpu)?);
            }
        }
        if let Some(stepper) = self.source.stepper()
            && let Some(reading) = stepper.pursue(subject, steps, encoder, timer)
            && compares
            && !stepper.tracer.is_reading_rays()
            && !self.comparer.asked.as_ref().is_some_and(|asked| subject.is_read_by(asked))
        {
            stepper.tracer.request_rays(encoder, reading.outcome().ray_count);
            self.comparer.asked = Some(reading);
        }
        Ok(())
    }
}

fn compare(tracer: &mut CpuTracer, gpu: &Reading, mut rays: Vec<Ray>) -> Comparison {
    let start = Instant::now();
    let cpu = tracer.reading(&gpu.layout, gpu.case);
    let cpu_ms = start.elapsed().as_secs_f64() * 1000.0;
    rays.sort_unstable();
    let light = |reading: &Reading, rays| Light { outcome: reading.outcome(), glows: reading.glows.clone(), rays };
    match first_difference(&gpu.layout, &light(&cpu, tracer.rays(&gpu.layout)), &light(gpu, rays)) {
        Some(difference) => Comparison::Differs(difference.to_string()),
        None if cpu.verdict != gpu.verdict => Comparison::Differs("another case ends otherwise".into()),
        None => Comparison::Same { cpu_ms },
    }
}
