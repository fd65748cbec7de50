//! Who tries the inputs of a proof: the cores, a GPU, or both together.

#[cfg(not(web))]
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
#[cfg(not(web))]
use std::time::Duration;

#[cfg(not(web))]
use super::gpu::{open_real_gpu, work_on_a_gpu};
use super::sweep::Sweep;
use crate::platform::{JobContext, run_threads};

/// The cores first work alone for so long, which shows their pace and ends most proofs.
#[cfg(not(web))]
const TIME_TO_MEASURE: Duration = Duration::from_millis(250);
/// What is allowed for opening a GPU, and for its driver to compile each instruction. Neither can be interrupted, so
/// a GPU is not started unless the cores would take longer than that.
#[cfg(not(web))]
const TIME_TO_OPEN: Duration = Duration::from_secs(2);
#[cfg(not(web))]
const TIME_TO_COMPILE: Duration = Duration::from_micros(500);

pub fn sweep_on_the_cores(sweep: &Sweep, context: &JobContext) {
    run_threads(busy_cores(sweep, context), || sweep.work_on_a_core(|| false));
}

fn busy_cores(sweep: &Sweep, context: &JobContext) -> usize {
    sweep.share_count().min(context.threads as u64) as usize
}

/// A browser's job cannot wait for a GPU.
#[cfg(web)]
pub use sweep_on_the_cores as sweep_by_the_fastest_means;

/// A real GPU joins in if the proof is long. Each side takes blocks as fast as it finishes them, so the faster does most
/// of the work, and a slow GPU still adds to the cores.
#[cfg(not(web))]
pub fn sweep_by_the_fastest_means(sweep: &Sweep, context: &JobContext) {
    let (clock, start) = (&context.clock, context.clock.now());
    run_threads(busy_cores(sweep, context), || sweep.work_on_a_core(|| clock.now() - start > TIME_TO_MEASURE));
    let left = sweep.blocks_left();
    if left == 0 {
        return;
    }
    let time_left = (clock.now() - start).mul_f64(left as f64 / (sweep.block_count - left).max(1) as f64);
    if time_left < TIME_TO_OPEN + TIME_TO_COMPILE * sweep.program.instructions.len() as u32 {
        return sweep_on_the_cores(sweep, context);
    }
    sweep_on_the_cores_and(sweep, context, || {
        if let Err(error) = open_real_gpu().and_then(|gpu| work_on_a_gpu(sweep, &gpu, clock)) {
            log::info!("the proof goes on without a GPU: {error}");
        }
    });
}

/// Gives `help` a thread of its own, since that mostly waits.
#[cfg(not(web))]
pub fn sweep_on_the_cores_and(sweep: &Sweep, context: &JobContext, help: impl Fn() + Sync) {
    let is_helped = AtomicBool::new(false);
    run_threads(context.threads + 1, || {
        if !is_helped.swap(true, Relaxed) {
            help();
        }
        // This takes over if the help has failed.
        sweep.work_on_a_core(|| false);
    });
}
