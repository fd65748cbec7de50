//! Whole traces as futures. Each makes one submission, awaits its report, and goes on until that says enough.
//!
//! The number of submissions differs from run to run, since threads race for rays, so only the report can end a loop.

use std::ops::Range;
use std::sync::Arc;

use super::gpu_tracer::GpuTracer;
use super::records::{Pause, TraceReport};
use super::report::{Snapshot, Table, parse_rays};
use crate::gpu::records::{Segment, read_all};
use crate::gpu::{GpuError, PassTimer};
use crate::rules::trace::{Layout, Light, Reading};

impl GpuTracer {
    /// Settles every case, awaits the verdict, and leaves the light of `case` in the buffers.
    pub async fn reading(&mut self, layout: &Arc<Layout>, case: usize) -> Result<Reading, GpuError> {
        let subject = self.begin_pausing(layout, case, Pause::Never)?;
        Ok(self.run_until(layout, layout.case_count).await?.reading(&subject))
    }

    /// Settles the cases in order, and hands over the whole light of each. Returns whether the board is won.
    pub async fn each_light<E: From<GpuError>>(
        &mut self,
        layout: &Arc<Layout>,
        mut receive: impl FnMut(usize, Light) -> Result<(), E>,
    ) -> Result<bool, E> {
        self.begin_pausing(layout, layout.case_count - 1, Pause::AfterCase)?;
        let mut won = false;
        for case in 0..layout.case_count {
            let snapshot = self.run_until(layout, case + 1).await?;
            let result = &snapshot.report.results[case];
            let mut rays = self.read_segments(result.ray_count, parse_rays).await?;
            rays.sort_unstable();
            receive(case, Light::new(result.into(), snapshot.glows(), rays))?;
            won = snapshot.is_won();
        }
        Ok(won)
    }

    /// Settles every case, and returns how long each submission took by the GPU's own clock, if it has one.
    pub async fn submission_times_ms(
        &mut self,
        layout: &Arc<Layout>,
        timer: &mut PassTimer,
    ) -> Result<Vec<f64>, GpuError> {
        self.begin(layout, 0)?;
        let mut times = Vec::new();
        loop {
            let snapshot = self.submit(glows_of(layout), timer).await?;
            if let Some(parts) = timer.take(&self.gpu)? {
                times.push(parts.iter().map(|(_, ms)| ms).sum());
            }
            if snapshot.cases_done() == layout.case_count {
                return Ok(times);
            }
        }
    }

    async fn run_until(&mut self, layout: &Layout, cases_done: usize) -> Result<Snapshot, GpuError> {
        loop {
            let snapshot = self.submit(glows_of(layout), &mut PassTimer::default()).await?;
            if snapshot.cases_done() >= cases_done {
                return Ok(snapshot);
            }
        }
    }

    /// Makes the next submission of the trace that has begun, and awaits its report with some `bytes` of a table.
    pub(super) async fn submit(&mut self, bytes: Range<u64>, timer: &mut PassTimer) -> Result<Snapshot, GpuError> {
        let mut encoder = self.gpu.encoder("trace");
        self.encode(&mut encoder, timer);
        timer.request(&self.gpu, &mut encoder);
        let ranges = [0..size_of::<TraceReport>() as u64, bytes];
        self.awaited_readback.request_ranges(&self.gpu, &mut encoder, &self.resources.buffers.report, &ranges);
        let snapshot = self.awaited_readback.finish(&self.gpu, encoder, Snapshot::parse).await?;

        let run = self.begun_run()?;
        run.work.bytes_moved += size_of::<TraceReport>() + size_of_val(&*snapshot.words);
        run.check_ran(&snapshot)?;
        run.note(&snapshot);
        Ok(snapshot)
    }

    /// Awaits some `bytes` of a table.
    pub(super) async fn read_words(&mut self, bytes: Range<u64>) -> Result<Vec<u32>, GpuError> {
        let mut encoder = self.gpu.encoder("trace");
        self.awaited_readback.request_ranges(&self.gpu, &mut encoder, &self.resources.buffers.report, &[bytes]);
        self.awaited_readback.finish(&self.gpu, encoder, |bytes| read_all(bytes).collect()).await
    }

    /// Awaits the first `count` segments.
    pub(super) async fn read_segments<T>(&mut self, count: u32, parse: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        let mut encoder = self.gpu.encoder("trace");
        let bytes = u64::from(count) * size_of::<Segment>() as u64;
        self.awaited_readback.request(&self.gpu, &mut encoder, &self.resources.buffers.segments, bytes);
        self.awaited_readback.finish(&self.gpu, encoder, parse).await
    }
}

/// Where the report's buffer has the finished glows of the outermost board of `layout`, which is being traced.
fn glows_of(layout: &Layout) -> Range<u64> {
    Table::FinishedGlows.bytes(layout.unfolded_size() as u32, layout.elements.len())
}
