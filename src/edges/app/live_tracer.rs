//! Keeps the light in the GPU's buffers up with the board on show, and never waits for the GPU.
//!
//! An ordinary board is traced in the frame in which it changes. A large one keeps its old light while it is traced over
//! several frames. A picture of a machine, whose sources are held, needs no rounds, so it is traced at once at any size.

use std::sync::Arc;
use std::time::Duration;

use super::cpu_jobs::{CaseOnShow, CompareJob};
use crate::gpu::{Gpu, GpuError, GpuTracer, LightBuffers, PassTimer, UploadedLight, differ_only_in_outputs};
use crate::platform::{Clock, Platform, Worker};
use crate::rules::trace::{CpuTracer, Layout, Limits, Ray, Reading, Status};
use crate::views::ui::Comparison;

/// The CPU traces a board within the frame if it has no more pieces than this, counting those inside its chips.
const PIECES_IN_A_FRAME: usize = 4096;
/// Nor may it have more rays than this, in all its cases and rounds. An ordinary level has a hundredth of either.
const RAYS_IN_A_FRAME: u32 = 32_768;
/// A picture of a machine may have any number of pieces, and this many rays. A job would show its light frames late.
const RAYS_OF_A_PICTURE_IN_A_FRAME: u32 = 65_536;

/// A reading arrives within this many frames of a trace that ends in its first frame.
const MAX_FRAMES_TO_A_READING: u32 = 4;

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
    /// How many traces have begun since a reading last arrived.
    begun_since_reading: u32,
    clock: Clock,
    /// When the trace under way began.
    started_at: Duration,
    /// How long the last finished trace took until its reading was here.
    last_took: Option<Duration>,
}

impl OnGpu {
    fn new(gpu: &Gpu, clock: &Clock) -> Result<Box<Self>, GpuError> {
        let (tracer, clock) = (GpuTracer::new(gpu)?, clock.clone());
        Ok(Box::new(Self {
            tracer,
            begun: None,
            reading: None,
            begun_since_reading: 0,
            clock,
            started_at: Duration::ZERO,
            last_took: None,
        }))
    }

    fn collect(&mut self) -> Result<(), GpuError> {
        if let Some(reading) = self.tracer.take_reading()? {
            if self.begun.as_ref().is_some_and(|begun| begun.is_read_by(&reading)) {
                self.last_took = Some(self.clock.now() - self.started_at);
            }
            self.reading = Some(Arc::new(reading));
            self.begun_since_reading = 0;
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
        let mut submissions = submissions;
        if is_new && !self.must_finish_before(subject) {
            self.tracer.begin(&subject.layout, subject.case)?;
            self.begun = Some(subject.clone());
            self.begun_since_reading += 1;
            self.started_at = self.clock.now();
            // One submission is all that an ordinary board needs, and all that a picture needs beyond its casts.
            submissions = if subject.layout.held.is_some() { self.tracer.casts_left().max(1) } else { 1 };
        } else if self.tracer.is_done() {
            return Ok(self.reading.clone());
        }
        self.tracer.submit_unreported(submissions - 1);
        self.tracer.advance(encoder, timer);
        Ok(None)
    }

    /// Whether the trace under way has to end before `subject` may replace it. A running machine has a new picture in
    /// every frame. If those take longer than a frame and each replaced the last, no light would ever be shown.
    fn must_finish_before(&self, subject: &CaseOnShow) -> bool {
        self.begun_since_reading >= MAX_FRAMES_TO_A_READING
            && self.begun.as_ref().is_some_and(|begun| differ_only_in_outputs(&begun.layout, &subject.layout))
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
        let rays = if layout.held.is_some() {
            RAYS_OF_A_PICTURE_IN_A_FRAME
        } else if layout.unfolded_size() <= PIECES_IN_A_FRAME {
            RAYS_IN_A_FRAME / layout.case_count as u32
        } else {
            return None;
        };
        let limits = Limits { rays_in_all: layout.limits.rays_in_all.min(rays), ..layout.limits };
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
enum LightSource {
    Gpu(Box<OnGpu>),
    /// The second tracer is made when a comparison is first asked for, and serves only that.
    Cpu(Box<OnCpu>, Option<Box<OnGpu>>),
}

impl LightSource {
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
    source: LightSource,
    comparer: Comparer,
    /// The board and case on show.
    subject: Option<CaseOnShow>,
    /// How often that has changed.
    pub subjects_seen: u64,
}

impl LiveTracer {
    pub fn new(gpu: &Gpu, platform: &Platform, engine: TracerChoice) -> Result<Self, GpuError> {
        let source = if engine.traces_on(gpu) {
            LightSource::Gpu(OnGpu::new(gpu, &platform.clock)?)
        } else {
            LightSource::Cpu(Box::new(OnCpu::new(gpu, platform)), None)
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
            LightSource::Gpu(on_gpu) => on_gpu.reading.as_ref(),
            LightSource::Cpu(cpu, _) => cpu.reading.as_ref(),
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
            LightSource::Gpu(on_gpu) => on_gpu.tracer.light_buffers(),
            LightSource::Cpu(cpu, _) => cpu.light.buffers(),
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
        if let LightSource::Cpu(cpu, for_comparing) = &mut self.source {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::records::{Segment, read_all};
    use crate::gpu::{RayCount, Readback, blocking};
    use crate::platform::Memory;
    use crate::rules::board::{Board, Cell, Piece, Size};
    use crate::rules::optics::{Color, Kind};
    use crate::rules::trace::tests::{sketch, sketch_chip};

    /// One frame's tracing. Returns how many rays the renderer would draw in that frame.
    fn frame(tracer: &mut LiveTracer, layout: Layout) -> u32 {
        let gpu = Gpu::for_tests();
        tracer.collect().unwrap();
        let mut encoder = gpu.encoder("test");
        tracer.advance((&Arc::new(layout), 0), (false, 1), &mut encoder, &mut PassTimer::default()).unwrap();
        let buffers = tracer.buffers();
        match buffers.count {
            RayCount::Known(count) => {
                assert!(buffers.segments.buffer().size() >= u64::from(count) * size_of::<Segment>() as u64);
                count
            }
            RayCount::InBuffer(arguments) => {
                let mut readback = Readback::default();
                readback.request(gpu, &mut encoder, arguments, 8);
                let count = blocking::run(gpu, readback.finish(gpu, encoder, |bytes| read_all(bytes).nth(1)));
                blocking::wait(gpu).unwrap();
                count.unwrap().unwrap()
            }
        }
    }

    fn live_tracer(engine: TracerChoice) -> LiveTracer {
        LiveTracer::new(Gpu::for_tests(), &Memory::default().platform(), engine).unwrap()
    }

    /// Rows of glyphs, with a sun at the start of each.
    fn rows(width: u16, height: u16) -> Layout {
        let size = Size::new(width, height);
        let piece = |at: Cell| Piece::new(if at.x == 0 { Kind::Sun } else { Kind::Glyph }, at);
        Layout::new(&Board::new(size, size.cells().map(piece).collect()))
    }

    /// A picture in which the first `lit` of the suns shine.
    fn picture(layout: &Layout, lit: u16) -> Layout {
        let output = |at: Cell| if at.y < lit { Color::RED } else { Color::DARK };
        layout.holding(layout.elements.iter().map(|element| output(element.at)).collect())
    }

    #[test]
    fn an_edit_and_each_step_of_a_machine_of_thousands_of_pieces_show_in_their_own_frame() {
        for engine in [TracerChoice::Gpu, TracerChoice::Cpu] {
            let mut tracer = live_tracer(engine);
            for (width, height) in [(20, 1000), (21, 1000), (2, 600)] {
                let layout = rows(width, height);
                for lit in [600, 3, 0, 550, 1, 2] {
                    assert_eq!(
                        frame(&mut tracer, picture(&layout, lit)),
                        u32::from(lit) * u32::from(width),
                        "{engine:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_running_machine_whose_pictures_take_several_frames_still_shows_them() {
        // One beam passes 15,000 glyphs, from the end of each row to the start of the next by a pair of portals. That is
        // more waves than the fuel of one submission pays for.
        let portals: String =
            (1..15).map(|y| format!("portal 1001 {} 180 ~p{y}; portal 0 {y} ~p{y};", y - 1)).collect();
        let mut pieces = sketch([1002, 15], &format!("sun 0 0; {portals}"), "").board.fixed.to_vec();
        pieces.extend((0..15).flat_map(|y| (1..=1000).map(move |x| Piece::new(Kind::Glyph, Cell::new(x, y)))));
        let layout = Layout::new(&Board::new(Size::new(1002, 15), pieces));
        let mut tracer = live_tracer(TracerChoice::Gpu);
        let drawn: Vec<u32> = (0..12).map(|_| frame(&mut tracer, picture(&layout, 1))).collect();
        assert_eq!((drawn[0], drawn[11]), (0, 15 * 1001));
    }

    #[test]
    fn only_the_outermost_light_of_a_board_with_chips_is_drawn() {
        let chip = sketch_chip("c", [4, 1], "sun 0 0 @in; glyph 1 0; glyph 2 0; crystal 3 0 @out");
        let board = sketch([3, 1], "sun 0 0; chip 1 0 #c; crystal 2 0", &chip).board;
        for engine in [TracerChoice::Gpu, TracerChoice::Cpu] {
            assert_eq!(frame(&mut live_tracer(engine), Layout::new(&board)), 2, "{engine:?}");
        }
    }
}
