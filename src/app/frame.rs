//! One frame: the UI, the trace and the picture, in one submission.

use std::time::Duration;

use egui::{Key, Modifiers};

use super::live_tracer::{LiveTracer, TracerChoice};
use super::pacing::{AutoScale, StepsPerFrame};
use crate::gpu::{Gpu, GpuError, PassTimer};
use crate::platform::{Clock, Platform};
use crate::render::Renderer;
use crate::ui::keys::hotkey;
use crate::ui::{Diagnostics, Screen};

/// How much of each new timing goes into the figure on show, which would otherwise be a blur.
const SMOOTHING: f64 = 0.1;

/// Everything on the GPU that a frame needs, whatever it is drawn into.
pub struct FramePipeline {
    gpu: Gpu,
    clock: Clock,
    renderer: Renderer,
    live_tracer: LiveTracer,
    timer: PassTimer,
    auto_scale: AutoScale,
    steps_per_frame: StepsPerFrame,
    /// In percent, or 0 for automatic.
    pub render_scale: u16,
    /// For how many frames the board on show has been waiting for its light.
    frames_tracing: u32,
    pub diagnostics: Diagnostics,
    shows_diagnostics: bool,
    last_frame: Option<Duration>,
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
            clock: platform.clock.clone(),
            renderer: Renderer::new(gpu, format)?,
            live_tracer: LiveTracer::new(gpu, platform, engine)?,
            timer: PassTimer::new(gpu),
            auto_scale: AutoScale::default(),
            steps_per_frame: StepsPerFrame::default(),
            render_scale: 0,
            frames_tracing: 0,
            diagnostics: Diagnostics { adapter: gpu.name(), engine: engine_name, ..Default::default() },
            shows_diagnostics: false,
            last_frame: None,
        })
    }

    #[cfg(test)]
    pub fn boards_traced(&self) -> u64 {
        self.live_tracer.subjects_seen
    }

    pub fn is_tracing(&self) -> bool {
        self.frames_tracing > 0
    }

    /// Takes in how long the last frame took until this one, and how long the display gives it, in seconds.
    pub fn note_pace(&mut self, frame: f32, period: f32) {
        // The frame of a move always traces, and is an ordinary one.
        let was_tracing_on = self.frames_tracing > 1;
        self.steps_per_frame.note(frame, period, was_tracing_on);
        if self.render_scale == 0 && !was_tracing_on {
            self.auto_scale.note(frame, period);
        }
    }

    /// Draws one plain pass in place of a frame.
    pub fn draw_plainly(&self, target: &wgpu::Texture) {
        let mut encoder = self.gpu.encoder();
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
        let start = self.clock.now();
        self.live_tracer.collect()?;
        self.gather_diagnostics(start)?;

        let (mut scene, mut drill) = (None, false);
        let mut output = context.run_ui(input, |ui| {
            // Unless it has asked for the next frame, egui takes each to last a 60th of a second.
            ui.ctx().request_repaint();
            // A developer's rehearsals of a crash and of a driver's reset.
            let [crashes, resets] = [Modifiers::COMMAND, Modifiers::SHIFT].map(|held| hotkey(ui, held, Key::F3));
            self.shows_diagnostics ^= [Key::F3, Key::Backtick].into_iter().any(|key| hotkey(ui, Modifiers::NONE, key));
            assert!(!(crashes && self.shows_diagnostics), "a rehearsal of a crash");
            drill |= resets && self.shows_diagnostics;
            scene = Some(screen.show(ui, self.live_tracer.reading()));
            if self.shows_diagnostics {
                self.diagnostics.show(ui.ctx());
            }
        });
        let overlay = self.renderer.prepare(context, &mut output);
        if let Some(scene) = scene {
            let (mut encoder, mut untimed) = (self.gpu.encoder(), PassTimer::default());
            let timer = if self.shows_diagnostics { &mut self.timer } else { &mut untimed };
            let (boards, share) =
                (self.live_tracer.subjects_seen, (self.shows_diagnostics, self.steps_per_frame.steps()));
            self.live_tracer.advance((&scene.layout, scene.case), share, &mut encoder, timer)?;
            let frames_so_far = if self.live_tracer.subjects_seen == boards { self.frames_tracing } else { 0 };
            self.frames_tracing = if self.live_tracer.is_tracing() { frames_so_far + 1 } else { 0 };
            let percent = if self.render_scale == 0 { self.auto_scale.percent() } else { self.render_scale };
            (self.renderer.scale, self.diagnostics.render_scale) = (f32::from(percent) / 100.0, percent);
            self.renderer.draw(&mut encoder, timer, target, (&scene, &overlay), &self.live_tracer.buffers());
            timer.request(&self.gpu, &mut encoder);
            self.gpu.queue.submit([encoder.finish()]);
        }
        if drill {
            self.gpu.device.destroy();
        }
        smooth(&mut self.diagnostics.host_ms, (self.clock.now() - start).as_secs_f64() * 1000.0);
        self.gpu.check().map(|()| output)
    }

    fn gather_diagnostics(&mut self, now: Duration) -> Result<(), GpuError> {
        let diagnostics = &mut self.diagnostics;
        if let Some(last) = self.last_frame.replace(now) {
            smooth(&mut diagnostics.frame_ms, (now - last).as_secs_f64() * 1000.0);
        }
        for (pass, ms) in self.timer.take(&self.gpu)?.unwrap_or_default() {
            match diagnostics.pass_ms.iter_mut().find(|(known, _)| *known == pass) {
                Some((_, shown)) => smooth(shown, ms),
                None => diagnostics.pass_ms.push((pass, ms)),
            }
        }
        diagnostics.pass_ms.sort_by_key(|&(pass, _)| pass as u8);
        diagnostics.ray_count = self.live_tracer.reading().map(|reading| reading.outcome().ray_count);
        diagnostics.comparison = self.live_tracer.comparison();
        Ok(())
    }
}

fn smooth(shown: &mut f64, measured: f64) {
    *shown += (measured - *shown) * if *shown == 0.0 { 1.0 } else { SMOOTHING };
}
