//! Times a trace from a changed board to its verdict on the host.

use std::sync::Arc;

use super::timing::median_ms;
use crate::board::Board;
use crate::gpu::{GpuError, GpuTracer};
use crate::trace::{CpuTracer, Layout};

#[derive(serde::Serialize)]
pub struct TraceTimes {
    pub name: String,
    /// Of the last rounds of all cases together.
    pub rays: u64,
    pub cpu_ms: f64,
    pub gpu_ms: Option<f64>,
    pub gpu_submissions: Option<u32>,
}

/// Each run starts from the board. The tracers keep their memory between runs, and no result.
pub fn time_traces(name: &str, board: &Board, mut gpu: Option<&mut GpuTracer>) -> Result<TraceTimes, GpuError> {
    let mut cpu = CpuTracer::default();
    let rays = cpu.verdict(&Layout::new(board)).cases.iter().map(|case| u64::from(case.ray_count)).sum();
    let cpu_ms = median_ms(|| Ok::<_, GpuError>(cpu.verdict(&Layout::new(board))))?;
    let gpu_ms = gpu.as_mut().map(|gpu| median_ms(|| gpu.reading(&Arc::new(Layout::new(board)), 0))).transpose()?;
    Ok(TraceTimes { name: name.to_owned(), rays, cpu_ms, gpu_ms, gpu_submissions: gpu.map(|gpu| gpu.submissions()) })
}
