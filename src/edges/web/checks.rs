//! `#verify` and `#bench`: the checks that anyone can run on their own GPU, each with a report to copy.

use std::fmt::Write as _;
use std::sync::Arc;
use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_sys::js_sys::Function;

use crate::edges::app::{DeviceReport, FrameSummary, TraceSummary};
use crate::edges::bench::{FRAME_SIZES, FrameTimes, self_driven_machines, time_compiled, time_frames};
use crate::gpu::{Gpu, GpuError, GpuTracer, Need, browser, compare_trial_with_cpu};
use crate::platform::Clock;
use crate::rules::board::Board;
use crate::rules::level::Level;
use crate::rules::text::{capitalised, counted, grouped};
use crate::rules::trace::{CpuTracer, Layout};
use crate::rules::verify::strains::{relay, scattered, strewn};
use crate::rules::verify::{Mismatch, Suite, Trial, hunt};

/// This is the default seed of `solstice verify`, so the two compare the same boards and machines.
const SEED: u64 = 1;
/// A browser's clock is coarse, so a trace is repeated for this long and the mean is taken.
const TIME_FOR_A_TRACE: Duration = Duration::from_millis(200);

#[wasm_bindgen(getter_with_clone)]
pub struct Verification {
    #[wasm_bindgen(js_name = isEqual)]
    pub is_equal: bool,
    pub report: String,
}

/// Compares the tracers, and then times them and frames of `width` by `height` pixels. `tick` is told what share
/// of the boards and machines has been compared, which is 1 when the timing starts.
#[wasm_bindgen]
pub async fn verify(
    boards: u32,
    width: u32,
    height: u32,
    #[wasm_bindgen(unchecked_param_type = "(share: number) => void")] tick: Function,
) -> Result<Verification, JsError> {
    let gpu = browser::open(Need::Computing).await?;
    let mut on_cpu = CpuTracer::default();
    let mut on_gpu = GpuTracer::new(&gpu)?;
    let suites = Suite::both_for(boards.into());
    let mismatch = find_mismatch(&suites, (&mut on_cpu, &mut on_gpu), &tick).await?;
    let is_equal = mismatch.is_none();
    let parity = mismatch.unwrap_or_else(|| {
        let [boards, machines] = suites.map(|(suite, count)| counted(count, suite.noun()));
        format!("No difference between the CPU and the GPU on {boards} and {machines} from seed {SEED}.")
    });
    tick.call1(&JsValue::NULL, &1.into()).ok();
    // These have the names that they have in `solstice bench`: a small board, a wide one and a deep one.
    let timed = [("puzzle", scattered(16, 60, [6, 12])), ("tenth-of-a-crowd", strewn(61, 900)), ("relay", relay(500))];
    let mut traces = Vec::new();
    for (name, board) in &timed {
        traces.push(time_both_tracers(name, board, &mut on_cpu, &mut on_gpu).await?);
    }
    let FrameTimes { frames, median_ms, p99_ms, pass_ms, .. } = frames_of_a_drag(&gpu, [width, height]).await?;
    let frames = Some(FrameSummary {
        method: format!("each of a drag at {width}×{height}, from the input until the browser says that it is done"),
        count: frames,
        median_ms,
        p99_ms,
        pass_ms: pass_ms.into_iter().map(|(pass, ms)| (pass, ms.as_f64().unwrap_or_default())).collect(),
    });
    Ok(Verification { is_equal, report: DeviceReport { gpu: &gpu, parity, frames, traces }.to_string() })
}

/// The first trial on which the tracers differ, shrunk and in words.
async fn find_mismatch(
    suites: &[(Suite, u64)],
    (cpu, gpu): (&mut CpuTracer, &mut GpuTracer),
    tick: &Function,
) -> Result<Option<String>, GpuError> {
    let mut compare = async |trial: &Trial| compare_trial_with_cpu((&mut *cpu, &mut *gpu), trial).await;
    let total: u64 = suites.iter().map(|(_, count)| count).sum();
    let mut done = 0;
    for &(suite, count) in suites {
        let trials = suite.trials(SEED).inspect(|_| {
            tick.call1(&JsValue::NULL, &(f64::from(done) / total as f64).into()).ok();
            done += 1;
        });
        let Some(mut found) = hunt(trials, count, &mut compare).await? else { continue };
        found.shrink(&mut compare).await?;
        let Mismatch { number, trial, disagreement, .. } = found;
        let level = Level::new(format!("Mismatch: seed {SEED}, {} {number}", suite.noun()), trial.board).to_toml();
        let mut words =
            format!("{} {number} differs: {disagreement}. Shrunk, it is:\n\n{level}", capitalised(suite.noun()));
        for (step, inputs) in (1..).zip(&trial.inputs) {
            words += &format!("# The inputs of step {step}: {inputs:?}\n");
        }
        return Ok(Some(words));
    }
    Ok(None)
}

async fn time_both_tracers(
    name: &str,
    board: &Board,
    cpu: &mut CpuTracer,
    gpu: &mut GpuTracer,
) -> Result<TraceSummary, GpuError> {
    let rays = cpu.verdict(&Layout::new(board)).cases.iter().map(|case| u64::from(case.ray_count)).sum();
    let cpu_ms = mean_ms(async || Ok(cpu.verdict(&Layout::new(board)))).await?;
    let gpu_ms = mean_ms(async || gpu.reading(&Arc::new(Layout::new(board)), 0).await).await?;
    Ok(TraceSummary { board: name.to_owned(), rays, cpu_ms: Some(cpu_ms), gpu_ms: Some(gpu_ms), device_ms: None })
}

/// The mean time of `work` in milliseconds, after one run that is not counted.
async fn mean_ms<T>(mut work: impl AsyncFnMut() -> Result<T, GpuError>) -> Result<f64, GpuError> {
    work().await?;
    let start = Clock::System.now();
    let mut runs = 0;
    while runs == 0 || Clock::System.now() < start + TIME_FOR_A_TRACE {
        std::hint::black_box(work().await?);
        runs += 1;
    }
    Ok((Clock::System.now() - start).as_secs_f64() * 1000.0 / f64::from(runs))
}

async fn frames_of_a_drag(gpu: &Gpu, size: [u32; 2]) -> Result<FrameTimes, JsError> {
    browser::run(gpu, time_frames(gpu, size)).await.map_err(|error| JsError::new(&error.to_string()))
}

/// Times the compiled engine on the machines of `solstice bench --only compiled`.
#[wasm_bindgen(js_name = benchMachines)]
pub fn bench_machines() -> Result<String, JsError> {
    let mut report = format!("Solstice {}\n", env!("CARGO_PKG_VERSION"));
    for (name, board) in self_driven_machines() {
        let times = time_compiled(&name, &board).map_err(|error| JsError::new(&error.to_string()))?;
        let [compiled, traced] =
            [times.compiled_steps_a_second, times.traced_steps_a_second].map(|rate| grouped(rate as u64));
        let edit_ms = times.edit_to_running_ms;
        writeln!(
            report,
            "{name}: {compiled} steps a second compiled, {traced} traced, {edit_ms:.1} ms from an edit to running"
        )?;
    }
    Ok(report)
}

/// Times frames of the usual sizes, or of `size` if that is a width and a height.
#[wasm_bindgen]
pub async fn bench(size: Vec<u32>) -> Result<String, JsError> {
    let gpu = browser::open(Need::Drawing).await?;
    let tracer = if gpu.can_compute { "GPU" } else { "CPU" };
    let mut report = format!("Solstice {}\nAdapter: {}\nTracer: {tracer}\n", env!("CARGO_PKG_VERSION"), gpu.name());
    report += "Each frame runs from the input until the browser says that it is done, which adds its own delay.\n";
    for size in <[u32; 2]>::try_from(size).map_or(FRAME_SIZES.to_vec(), |size| vec![size]) {
        let FrameTimes { name, frames, median_ms, p99_ms, floor_ms, pass_ms, .. } =
            frames_of_a_drag(&gpu, size).await?;
        writeln!(
            report,
            "\n{name}: median {median_ms:.2} ms, 99th {p99_ms:.2} ms, floor {floor_ms:.2} ms, {frames} frames"
        )?;
        for (pass, ms) in pass_ms {
            writeln!(report, "  {pass}: {:.3} ms", ms.as_f64().unwrap_or_default())?;
        }
    }
    Ok(report)
}
