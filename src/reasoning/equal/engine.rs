//! Who tries the inputs of a proof: the cores, a GPU, or both together.

#[cfg(not(web))]
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
#[cfg(not(web))]
use std::time::Duration;

#[cfg(not(web))]
use super::gpu::{open_any_adapter, work_on_a_gpu, work_on_a_gpu_while};
use super::sweep::Sweep;
#[cfg(not(web))]
use crate::gpu::{Gpu, GpuError};
#[cfg(not(web))]
use crate::platform::Clock;
use crate::platform::{JobContext, run_threads};

/// The cores first work alone for so long, which shows their pace and ends most proofs. A software adapter gets as long.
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

/// An adapter joins in if the proof is long.
#[cfg(not(web))]
pub fn sweep_by_the_fastest_means(sweep: &Sweep, context: &JobContext) {
    let (clock, start) = (&context.clock, context.clock.now());
    run_threads(busy_cores(sweep, context), || sweep.work_on_a_core(|| clock.now() - start > TIME_TO_MEASURE));
    let left = sweep.blocks_left();
    if left == 0 {
        return;
    }
    let pace = (sweep.block_count - left) as f64 / (clock.now() - start).as_secs_f64();
    let time_to_start = TIME_TO_OPEN + TIME_TO_COMPILE * sweep.program.instructions.len() as u32;
    if (left as f64) < pace * time_to_start.as_secs_f64() {
        return sweep_on_the_cores(sweep, context);
    }
    sweep_on_the_cores_and(sweep, context, |cores_give_way| {
        if let Err(error) = open_any_adapter().and_then(|gpu| join_in(sweep, &gpu, clock, pace, cores_give_way)) {
            log::info!("the proof goes on without a GPU: {error}");
        }
    });
}

/// A real GPU works beside the cores. Each side takes blocks as fast as it finishes them, so even a slow one adds to them.
///
/// A software adapter needs those same cores. But it turns the circuit into machine code, which often beats a list of
/// instructions. So it has them to itself, for as long as it does more than `pace_of_the_cores` blocks a second.
#[cfg(not(web))]
pub fn join_in(
    sweep: &Sweep,
    gpu: &Gpu,
    clock: &Clock,
    pace_of_the_cores: f64,
    cores_give_way: &AtomicBool,
) -> Result<(), GpuError> {
    if !gpu.is_software() {
        return work_on_a_gpu(sweep, gpu, clock);
    }
    let mut beginning = None;
    work_on_a_gpu_while(sweep, gpu, clock, || {
        cores_give_way.store(true, Relaxed);
        let (start, left_at_start) = *beginning.get_or_insert((clock.now(), sweep.blocks_left()));
        let (spent, done) = (clock.now() - start, left_at_start - sweep.blocks_left());
        spent < TIME_TO_MEASURE || done as f64 > pace_of_the_cores * spent.as_secs_f64()
    })
}

/// Gives `help` a thread of its own, since that mostly waits. Once it sets its flag, the cores rest until it returns.
#[cfg(not(web))]
pub fn sweep_on_the_cores_and(sweep: &Sweep, context: &JobContext, help: impl Fn(&AtomicBool) + Sync) {
    let (is_helped, cores_give_way) = (AtomicBool::new(false), AtomicBool::new(false));
    run_threads(context.threads + 1, || {
        if !is_helped.swap(true, Relaxed) {
            help(&cores_give_way);
        }
        sweep.work_on_a_core(|| cores_give_way.load(Relaxed));
    });
    // This does whatever the help has left.
    sweep_on_the_cores(sweep, context);
}
