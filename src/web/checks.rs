//! `#verify` and `#bench`: the checks that anyone can run on their own GPU, each with a report to copy.

use std::fmt::Write as _;
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use web_sys::js_sys::Function;

use crate::bench::{FRAME_SIZES, FrameTimes, time_frames};
use crate::gpu::{Gpu, GpuError, GpuTracer, Need, browser, compare_with_cpu};
use crate::level::Level;
use crate::text::counted;
use crate::trace::{CpuTracer, Layout};
use crate::verify::hunt;

/// That of `solstice verify`, which so draws the same boards.
const SEED: u64 = 1;

#[wasm_bindgen(getter_with_clone)]
pub struct Verification {
    #[wasm_bindgen(js_name = isEqual)]
    pub is_equal: bool,
    pub report: String,
}

fn heading(gpu: &Gpu) -> String {
    format!("Solstice {}\nAdapter: {}\n", env!("CARGO_PKG_VERSION"), gpu.name())
}

/// `tick` is called after each board that agrees.
#[wasm_bindgen]
pub async fn verify(
    boards: u32,
    #[wasm_bindgen(unchecked_param_type = "() => void")] tick: Function,
) -> Result<Verification, JsError> {
    let gpu = browser::open(Need::Computing).await?;
    let (mut on_cpu, mut on_gpu) = (CpuTracer::default(), GpuTracer::new(&gpu)?);
    let compare = async |board: &_| {
        let layout = Arc::new(Layout::new(board));
        Ok::<_, GpuError>(compare_with_cpu((&mut on_cpu, &mut on_gpu), &layout, |_, _| Ok::<_, GpuError>(())).await?.1)
    };
    let mismatch = hunt(boards.into(), SEED, compare, || drop(tick.call0(&JsValue::NULL))).await?;
    let is_equal = mismatch.is_none();
    let finding = match mismatch {
        None => {
            format!("No difference between the CPU and the GPU on {} from seed {SEED}.\n", counted(boards, "board"))
        }
        Some(found) => {
            let level = Level::new(format!("Mismatch: seed {SEED}, board {}", found.number), found.board);
            format!("Board {} differs: {}. Shrunk, it is:\n\n{}", found.number, found.disagreement, level.to_toml())
        }
    };
    Ok(Verification { is_equal, report: heading(&gpu) + &finding })
}

/// Times frames of the usual sizes, or of `size` if that is a width and a height.
#[wasm_bindgen]
pub async fn bench(size: Vec<u32>) -> Result<String, JsError> {
    let gpu = browser::open(Need::Drawing).await?;
    let mut report = heading(&gpu) + if gpu.can_compute { "Tracer: GPU\n" } else { "Tracer: CPU\n" };
    report += "Each frame runs from the input until the browser says that it is done, which adds its own delay.\n";
    for size in <[u32; 2]>::try_from(size).map_or(FRAME_SIZES.to_vec(), |size| vec![size]) {
        let timed =
            browser::run(&gpu, time_frames(&gpu, size)).await.map_err(|error| JsError::new(&error.to_string()))?;
        let FrameTimes { name, frames, median_ms, p99_ms, floor_ms, pass_ms, .. } = timed;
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
