//! What the owner of a GPU can copy and send us. F3 and `#verify` both fill it in.

use std::fmt::{self, Display};

use crate::gpu::Gpu;
use crate::platform::logged_warnings;
use crate::rules::text::counted;

pub struct DeviceReport<'a> {
    pub gpu: &'a Gpu,
    /// A sentence on how the GPU tracer compared with the CPU tracer.
    pub parity: String,
    /// The times of frames, if any has been timed.
    pub frames: Option<FrameSummary>,
    pub traces: Vec<TraceSummary>,
}

pub struct FrameSummary {
    /// Which frames were timed, and from when to when.
    pub method: String,
    pub count: usize,
    pub median_ms: f64,
    pub p99_ms: f64,
    /// The parts of a frame by the GPU's own clock. Empty if it has none.
    pub pass_ms: Vec<(String, f64)>,
}

/// What one board took on each tracer. A time that was not measured is None.
pub struct TraceSummary {
    pub board: String,
    pub rays: u64,
    pub cpu_ms: Option<f64>,
    /// From the changed board until the host has the verdict, and how much of that the GPU worked, by its own clock.
    pub gpu_ms: Option<f64>,
    pub device_ms: Option<f64>,
}

impl Display for DeviceReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Solstice {}", env!("CARGO_PKG_VERSION"))?;
        writeln!(out, "Adapter: {}", self.gpu.name())?;
        if !self.gpu.driver().is_empty() {
            writeln!(out, "Driver: {}", self.gpu.driver())?;
        }
        writeln!(out, "Parity: {}", self.parity)?;
        if let Some(FrameSummary { method, count, median_ms, p99_ms, pass_ms }) = &self.frames {
            writeln!(out, "Frame times: median {median_ms:.2} ms, 99th percentile {p99_ms:.2} ms")?;
            writeln!(out, "  of {}, {method}", counted(*count, "frame"))?;
            for (pass, ms) in pass_ms {
                writeln!(out, "  {pass}: {ms:.3} ms by the GPU's clock")?;
            }
        }
        writeln!(out, "Tracer times, from a changed board to its verdict:")?;
        for TraceSummary { board, rays, cpu_ms, gpu_ms, device_ms } in &self.traces {
            write!(out, "  {board}, {}", counted(*rays, "ray"))?;
            for (tracer, ms) in [("CPU", cpu_ms), ("GPU", gpu_ms), ("by the GPU's clock", device_ms)] {
                if let Some(ms) = ms {
                    write!(out, "; {tracer} {ms:.3} ms")?;
                }
            }
            writeln!(out)?;
        }
        logged_warnings().iter().try_for_each(|line| writeln!(out, "Logged: {line}"))
    }
}
