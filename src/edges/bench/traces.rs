//! Times a trace from a changed board to its verdict on the host.

use std::sync::Arc;

use super::timing::median_ms;
use crate::gpu::{Gpu, GpuError, GpuTracer, PassTimer, Work, blocking};
use crate::rules::board::Board;
use crate::rules::trace::{CpuTracer, Layout};

/// How many times one CPU core's time a software adapter may need for some of the built-in boards.
const SOFTWARE_TARGETS: [(&str, f64); 2] = [("multiplier", 8.0), ("sparse", 10.0)];

#[derive(serde::Serialize)]
pub struct TraceTimes {
    pub name: String,
    /// Of the last rounds of all cases together.
    pub rays: u64,
    pub cpu_ms: f64,
    pub gpu_ms: Option<f64>,
    /// The adapter's time as a multiple of the CPU's, and the most that this should be on a software adapter.
    pub gpu_to_cpu: Option<f64>,
    pub gpu_to_cpu_target: Option<f64>,
    pub gpu_submissions: Option<u32>,
    pub gpu_dispatches: Option<u32>,
    pub gpu_cells_walked: Option<u32>,
    pub gpu_bytes_moved: Option<usize>,
    /// By the GPU's own clock, if it has one.
    pub device_ms: Option<f64>,
    pub longest_submission_ms: Option<f64>,
}

/// Each run starts from the board. The tracers keep their memory between runs, and no result.
pub fn time_traces(name: &str, board: &Board, mut gpu: Option<&mut GpuTracer>) -> Result<TraceTimes, GpuError> {
    let mut cpu = CpuTracer::default();
    let rays = cpu.verdict(&Layout::new(board)).cases.iter().map(|case| u64::from(case.ray_count)).sum();
    let cpu_ms = median_ms(|| Ok::<_, GpuError>(cpu.verdict(&Layout::new(board))))?;
    let gpu_ms =
        gpu.as_mut().map(|gpu| median_ms(|| blocking::reading(gpu, &Arc::new(Layout::new(board)), 0))).transpose()?;
    let work = gpu.as_ref().map(|tracer| counted_work(board, tracer.gpu())).transpose()?;
    let on_device = gpu.map(|gpu| median_run_on_the_device(board, gpu, gpu_ms)).transpose()?.unwrap_or_default();
    Ok(TraceTimes {
        name: name.to_owned(),
        rays,
        cpu_ms,
        gpu_ms,
        gpu_to_cpu: gpu_ms.map(|ms| ms / cpu_ms),
        gpu_to_cpu_target: SOFTWARE_TARGETS.into_iter().find(|&(board, _)| board == name).map(|(_, ratio)| ratio),
        gpu_submissions: work.map(|work| work.submissions),
        gpu_dispatches: work.map(|work| work.dispatches),
        gpu_cells_walked: work.map(|work| work.cells_walked),
        gpu_bytes_moved: work.map(|work| work.bytes_moved),
        device_ms: on_device.iter().copied().reduce(|sum, ms| sum + ms),
        longest_submission_ms: on_device.into_iter().reduce(f64::max),
    })
}

/// From a run of its own, since counting slows it.
fn counted_work(board: &Board, gpu: &Gpu) -> Result<Work, GpuError> {
    let mut tracer = GpuTracer::counting(gpu)?;
    blocking::reading(&mut tracer, &Arc::new(Layout::new(board)), 0).map(|_| tracer.work())
}

/// The times of that run's submissions. A slow trace is run once.
fn median_run_on_the_device(board: &Board, gpu: &mut GpuTracer, wall_ms: Option<f64>) -> Result<Vec<f64>, GpuError> {
    let (layout, mut timer) = (Arc::new(Layout::new(board)), PassTimer::new(gpu.gpu()));
    let count = if wall_ms < Some(100.0) { 15 } else { 1 };
    let mut runs = (0..count)
        .map(|_| blocking::run(&gpu.gpu().clone(), gpu.submission_times_ms(&layout, &mut timer)))
        .collect::<Result<Vec<_>, _>>()?;
    runs.sort_by(|a, b| a.iter().sum::<f64>().total_cmp(&b.iter().sum()));
    Ok(runs.swap_remove(count / 2))
}
