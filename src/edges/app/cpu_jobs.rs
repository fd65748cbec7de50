//! What the CPU tracer does for a window, off the frame's thread.

use std::cell::RefCell;
use std::sync::Arc;

use crate::platform::{Clock, Job, JobContext};
use crate::rules::trace::{CpuTracer, Layout, Ray, Reading, first_difference};
use crate::views::ui::Comparison;

thread_local! {
    /// Each thread keeps one tracer, so that a job need not allocate its memory again.
    static TRACER: RefCell<CpuTracer> = RefCell::default();
}

/// A board and the case of it on show.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct CaseOnShow {
    pub layout: Arc<Layout>,
    pub case: usize,
}

impl CaseOnShow {
    pub fn is(&self, layout: &Arc<Layout>, case: usize) -> bool {
        self.layout.revision == layout.revision && self.case == case
    }

    pub fn is_read_by(&self, reading: &Reading) -> bool {
        self.is(&reading.layout, reading.case)
    }
}

impl Job for CaseOnShow {
    type Answer = (Reading, Vec<Ray>);

    fn run(self, _: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        TRACER.with_borrow_mut(|tracer| (tracer.reading(&self.layout, self.case), tracer.rays(&self.layout)))
    }
}

/// Holds the GPU's reading and rays against the CPU's.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct CompareJob(pub Arc<Reading>, pub Vec<Ray>);

impl Job for CompareJob {
    type Answer = (Arc<Reading>, Comparison);

    fn run(self, context: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        (self.0.clone(), TRACER.with_borrow_mut(|tracer| compare(tracer, &context.clock, &self.0, self.1)))
    }
}

fn compare(tracer: &mut CpuTracer, clock: &Clock, gpu: &Reading, mut rays: Vec<Ray>) -> Comparison {
    let start = clock.now();
    let cpu = tracer.reading(&gpu.layout, gpu.case);
    let cpu_ms = (clock.now() - start).as_secs_f64() * 1000.0;
    rays.sort_unstable();
    let light = |reading: &Reading, rays| reading.light_with(rays);
    match first_difference(&gpu.layout, &light(&cpu, tracer.rays(&gpu.layout)), &light(gpu, rays)) {
        Some(difference) => Comparison::Differs(difference.between(["CPU", "GPU"])),
        None if cpu.verdict != gpu.verdict => Comparison::Differs("another case ends otherwise".into()),
        None => Comparison::Same { cpu_ms },
    }
}
