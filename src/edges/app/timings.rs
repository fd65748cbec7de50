//! What F3 measures of the running game, and its report.

use super::device_report::{DeviceReport, FrameSummary, TraceSummary};
use super::pacing::RecentFrames;
use crate::gpu::{Gpu, Pass};
use crate::views::ui::{Comparison, Diagnostics};

/// How much of each new timing goes into the figure on show, which would otherwise be a blur.
const SMOOTHING: f64 = 0.1;

pub struct Timings {
    frames: RecentFrames,
    /// What the last frame that traced anything spent on that, by the GPU's clock.
    trace_on_device_ms: Option<f64>,
}

impl Default for Timings {
    fn default() -> Self {
        Self { frames: RecentFrames::keeping(600), trace_on_device_ms: None }
    }
}

impl Timings {
    /// Takes in the seconds from one frame to the next.
    pub fn note_frame(&mut self, shown: &mut Diagnostics, seconds: f32) {
        self.frames.note(seconds);
        smooth(&mut shown.frame_ms, f64::from(seconds) * 1000.0);
    }

    /// Takes in the milliseconds of each part of one frame.
    pub fn note_passes(&mut self, shown: &mut Diagnostics, passes: Vec<(Pass, f64)>) {
        for (pass, ms) in passes {
            if pass == Pass::Trace && ms > 0.0 {
                self.trace_on_device_ms = Some(ms);
            }
            match shown.pass_ms.iter_mut().find(|(known, _)| *known == pass) {
                Some((_, shown)) => smooth(shown, ms),
                None => shown.pass_ms.push((pass, ms)),
            }
        }
    }

    /// `size` is the window's in pixels, and `gpu_ms` how long the GPU tracer took to give the last verdict.
    pub fn report(&self, gpu: &Gpu, shown: &Diagnostics, [width, height]: [u32; 2], gpu_ms: Option<f64>) -> String {
        let in_ms = |percent| self.frames.percentile(percent).map(|seconds| f64::from(seconds) * 1000.0);
        let (scale, engine) = (shown.render_scale, shown.engine);
        let frames = in_ms(50).zip(in_ms(99)).map(|(median_ms, p99_ms)| FrameSummary {
            method: format!("from one to the next as shown, at {width}×{height} and {scale}%, traced on the {engine}"),
            count: self.frames.count(),
            median_ms,
            p99_ms,
            pass_ms: shown.pass_ms.iter().map(|&(pass, ms)| (pass.name().to_owned(), ms)).collect(),
        });
        let (parity, cpu_ms) = match &shown.comparison {
            Comparison::Pending => ("The tracers were still being compared.".to_owned(), None),
            Comparison::Impossible => ("This adapter has no compute shaders, so only the CPU traces.".to_owned(), None),
            Comparison::Same { cpu_ms } => {
                ("No difference between the CPU and the GPU on the board on show.".to_owned(), Some(*cpu_ms))
            }
            Comparison::Differs(difference) => (format!("The board on show differs: {difference}."), None),
        };
        let trace = TraceSummary {
            board: "the board on show, whose verdict waits for a frame".to_owned(),
            rays: shown.ray_count.unwrap_or(0).into(),
            cpu_ms,
            gpu_ms,
            device_ms: self.trace_on_device_ms,
        };
        DeviceReport { gpu, parity, frames, traces: vec![trace] }.to_string()
    }
}

pub fn smooth(shown: &mut f64, measured: f64) {
    *shown += (measured - *shown) * if *shown == 0.0 { 1.0 } else { SMOOTHING };
}
