//! One frame: the UI, the trace and the picture, in one submission.

use std::time::Instant;

use super::lighting::{Engine, Lighting};
use crate::gpu::{Gpu, GpuError, PassTimer};
use crate::render::Renderer;
use crate::ui::{Diagnostics, Screen, hotkey};

/// How much of each new timing goes into the figure on show, which would otherwise be a blur.
const SMOOTHING: f64 = 0.1;

/// Everything on the GPU that a frame needs, whatever it is drawn into.
pub struct Studio {
    gpu: Gpu,
    renderer: Renderer,
    lighting: Lighting,
    timer: PassTimer,
    pub diagnostics: Diagnostics,
    shows_diagnostics: bool,
    last_frame: Option<Instant>,
}

impl Studio {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, engine: Engine) -> Result<Self, GpuError> {
        let engine_name = if engine == Engine::Gpu { "GPU" } else { "CPU" };
        Ok(Self {
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu, format)?,
            lighting: Lighting::new(gpu, engine)?,
            timer: PassTimer::new(gpu),
            diagnostics: Diagnostics { adapter: gpu.name(), engine: engine_name, ..Default::default() },
            shows_diagnostics: false,
            last_frame: None,
        })
    }

    pub fn boards_traced(&self) -> u64 {
        self.lighting.subjects_seen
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
        let start = Instant::now();
        self.lighting.collect()?;
        self.gather_diagnostics(start)?;

        let (mut scene, mut drill) = (None, false);
        let mut output = context.run_ui(input, |ui| {
            // Unless it has asked for the next frame, egui takes each to last a 60th of a second.
            ui.ctx().request_repaint();
            drill |= self.shows_diagnostics && hotkey(ui, egui::Modifiers::SHIFT, egui::Key::F3);
            self.shows_diagnostics ^= hotkey(ui, egui::Modifiers::NONE, egui::Key::F3);
            scene = Some(screen.show(ui, self.lighting.reading()));
            if self.shows_diagnostics {
                self.diagnostics.show(ui.ctx());
            }
        });
        let overlay = self.renderer.prepare(context, &mut output);
        if let Some(scene) = scene {
            let (mut encoder, mut untimed) = (self.gpu.encoder(), PassTimer::default());
            let timer = if self.shows_diagnostics { &mut self.timer } else { &mut untimed };
            self.lighting.advance((&scene.layout, scene.case), self.shows_diagnostics, &mut encoder, timer)?;
            self.renderer.draw(&mut encoder, timer, target, (&scene, &overlay), &self.lighting.buffers());
            timer.request(&self.gpu, &mut encoder);
            self.gpu.queue.submit([encoder.finish()]);
        }
        if drill {
            // A developer's rehearsal of a driver reset.
            self.gpu.device.destroy();
        }
        smooth(&mut self.diagnostics.host_ms, start.elapsed().as_secs_f64() * 1000.0);
        self.gpu.check().map(|()| output)
    }

    fn gather_diagnostics(&mut self, now: Instant) -> Result<(), GpuError> {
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
        diagnostics.ray_count = self.lighting.reading().map(|reading| reading.outcome().ray_count);
        diagnostics.comparison = self.lighting.comparison();
        Ok(())
    }
}

fn smooth(shown: &mut f64, measured: f64) {
    *shown += (measured - *shown) * if *shown == 0.0 { 1.0 } else { SMOOTHING };
}
