//! One frame: the UI, the trace and the picture, in one submission.

use super::camera_watch::CameraWatch;
use super::live_tracer::{LiveTracer, TracerChoice};
use super::pacing::{AutoScale, Cadence, StepsPerFrame};
use super::timings::{Timings, smooth};
use crate::gpu::{Gpu, GpuError, PassTimer};
use crate::platform::Platform;
use crate::views::render::Renderer;
use crate::views::ui::input::actions::Action;
use crate::views::ui::{Diagnostics, Screen};

/// How long the F3 panel keeps its figures. Were they new in every frame, nobody could read them, and painting them would
/// be part of what they measure.
const PANEL_SECONDS: f64 = 0.5;

/// Everything on the GPU that a frame needs, whatever it is drawn into.
pub struct FramePipeline {
    gpu: Gpu,
    platform: Platform,
    renderer: Renderer,
    live_tracer: LiveTracer,
    timer: PassTimer,
    cadence: Cadence,
    camera: CameraWatch,
    auto_scale: AutoScale,
    steps_per_frame: StepsPerFrame,
    /// The player's render scale in percent, or 0 for automatic.
    pub render_scale: u16,
    /// For how many frames the board on show has been waiting for its light.
    frames_tracing: u32,
    pub diagnostics: Diagnostics,
    shows_diagnostics: bool,
    /// The copy of the diagnostics that the panel shows.
    panel: Diagnostics,
    /// When that copy was taken, in seconds of egui's time.
    panel_time: f64,
    timings: Timings,
}

impl FramePipeline {
    pub fn new(
        gpu: &Gpu,
        platform: &Platform,
        format: wgpu::TextureFormat,
        engine: TracerChoice,
    ) -> Result<Self, GpuError> {
        let engine_name = if engine.traces_on(gpu) { "GPU" } else { "CPU" };
        Ok(Self {
            gpu: gpu.clone(),
            platform: platform.clone(),
            renderer: Renderer::new(gpu, format)?,
            live_tracer: LiveTracer::new(gpu, platform, engine)?,
            timer: PassTimer::new(gpu),
            cadence: Cadence::default(),
            camera: CameraWatch::default(),
            auto_scale: AutoScale::default(),
            steps_per_frame: StepsPerFrame::default(),
            render_scale: 0,
            frames_tracing: 0,
            diagnostics: Diagnostics { adapter: gpu.name(), engine: engine_name, ..Default::default() },
            shows_diagnostics: false,
            panel: Diagnostics::default(),
            panel_time: f64::NEG_INFINITY,
            timings: Timings::default(),
        })
    }

    #[cfg(test)]
    pub fn boards_traced(&self) -> u64 {
        self.live_tracer.subjects_seen
    }

    pub fn is_tracing(&self) -> bool {
        self.frames_tracing > 0
    }

    /// Whether the last frame is not the final one of what it shows: its light is still being traced, or its camera
    /// may have stopped and it is not yet sharp.
    pub fn is_unfinished(&self) -> bool {
        self.is_tracing() || self.camera.is_moving()
    }

    /// The usual time from one frame to the next, in seconds.
    #[cfg(web)]
    pub fn period(&self) -> f32 {
        self.cadence.period()
    }

    #[cfg(test)]
    pub fn ui_pixels_painted(&self) -> u64 {
        self.renderer.ui_pixels_painted()
    }

    /// Takes in how long the last frame took until this one, in seconds.
    pub fn note_pace(&mut self, frame: f32) {
        self.timings.note_frame(&mut self.diagnostics, frame);
        // The frame of a move always traces, and is an ordinary one.
        if self.frames_tracing > 1 {
            self.steps_per_frame.note(frame, self.cadence.period());
            return;
        }
        self.steps_per_frame = StepsPerFrame::default();
        if !self.camera.is_moving() {
            self.cadence.note(frame);
        } else if self.render_scale == 0 {
            self.auto_scale.note(frame, self.cadence.period());
        }
    }

    /// Draws one plain pass in place of a frame.
    pub fn draw_plainly(&self, target: &wgpu::Texture) {
        let mut encoder = self.gpu.encoder("plain pass");
        self.renderer.draw_plainly(&mut encoder, target);
        self.gpu.queue.submit([encoder.finish()]);
    }

    pub fn adopt_fonts(&mut self, context: &egui::Context) {
        self.renderer.adopt_fonts(context);
    }

    pub fn frame(
        &mut self,
        context: &egui::Context,
        input: egui::RawInput,
        screen: &mut impl Screen,
        target: &wgpu::Texture,
    ) -> Result<egui::FullOutput, GpuError> {
        let start = self.platform.clock.now();
        self.live_tracer.collect()?;
        self.gather_diagnostics()?;

        let mut scene = None;
        let mut rehearses_a_reset = false;
        let mut wants_report = false;
        let showed_diagnostics = self.shows_diagnostics;
        let mut output = context.run_ui(input, |ui| {
            // Unless it has asked for the next frame, egui takes each to last a 60th of a second.
            ui.ctx().request_repaint();
            self.shows_diagnostics ^= Action::Diagnostics.pressed(ui);
            // While the panel is open, a developer can rehearse a crash or a driver's reset.
            if self.shows_diagnostics {
                assert!(!Action::RehearseCrash.pressed(ui), "a rehearsal of a crash");
                rehearses_a_reset |= Action::RehearseDriverReset.pressed(ui);
            }
            scene = Some(screen.show(ui, self.live_tracer.reading()));
            if self.shows_diagnostics {
                let now = ui.input(|input| input.time);
                if now >= self.panel_time + PANEL_SECONDS {
                    self.panel = self.diagnostics.clone();
                    self.panel_time = now;
                }
                wants_report |= self.panel.show(ui.ctx());
            }
        });
        if wants_report {
            let size = [target.width(), target.height()];
            let gpu_ms = self.live_tracer.last_gpu_trace_ms();
            let report = self.timings.report(&self.gpu, &self.diagnostics, size, gpu_ms);
            self.platform.clipboard.copy_and_confirm(report, "The report is on the clipboard.");
        }
        if self.shows_diagnostics && !showed_diagnostics {
            // The GPU's clock runs only while the diagnostics are on show, so it has not timed this board yet.
            self.live_tracer.trace_again();
        }
        let overlay = self.renderer.prepare(context, &mut output);
        if let Some(scene) = scene {
            let mut encoder = self.gpu.encoder("frame");
            let mut untimed = PassTimer::default();
            let timer = if self.shows_diagnostics { &mut self.timer } else { &mut untimed };
            let boards = self.live_tracer.subjects_seen;
            let share = (self.shows_diagnostics, self.steps_per_frame.steps());
            self.live_tracer.advance((&scene.layout, scene.case), share, &mut encoder, timer)?;
            let frames_so_far = if self.live_tracer.subjects_seen == boards { self.frames_tracing } else { 0 };
            self.frames_tracing = if self.live_tracer.is_tracing() { frames_so_far + 1 } else { 0 };
            self.camera.note(scene.rect * output.pixels_per_point, context.input(|input| input.time));
            let percent = match self.render_scale {
                0 if self.camera.is_moving() => self.auto_scale.percent(),
                0 => 100,
                chosen => chosen,
            };
            self.renderer.scale = f32::from(percent) / 100.0;
            self.diagnostics.render_scale = percent;
            self.renderer.draw(&mut encoder, timer, target, (&scene, &overlay), &self.live_tracer.buffers());
            timer.request(&self.gpu, &mut encoder);
            self.gpu.queue.submit([encoder.finish()]);
        }
        if rehearses_a_reset {
            self.gpu.device.destroy();
        }
        smooth(&mut self.diagnostics.host_ms, (self.platform.clock.now() - start).as_secs_f64() * 1000.0);
        self.gpu.check().map(|()| output)
    }

    fn gather_diagnostics(&mut self) -> Result<(), GpuError> {
        let diagnostics = &mut self.diagnostics;
        self.timings.note_passes(diagnostics, self.timer.take(&self.gpu)?.unwrap_or_default());
        diagnostics.ray_count = self.live_tracer.reading().map(|reading| reading.outcome().ray_count);
        diagnostics.comparison = self.live_tracer.comparison();
        Ok(())
    }
}
