//! Whole traces as futures. Each makes one submission, awaits its report, and goes on until that says enough.
//!
//! The number of submissions differs from run to run, since threads race for rays, so only the report can end a loop.

use std::sync::Arc;

use super::gpu_tracer::GpuTracer;
use super::records::{Pause, TraceReport};
use super::report::{Snapshot, parse_rays};
use crate::gpu::records::Segment;
use crate::gpu::{GpuError, PassTimer};
use crate::rules::trace::{Glow, Layout, Light, Reading};

/// Which glows of the outermost board a snapshot is to have.
#[derive(Clone, Copy)]
pub(super) enum Glows {
    /// Those of the last case that was shown.
    Finished,
    /// Those of the round under way.
    Working,
}

impl GpuTracer {
    /// Settles every case, awaits the verdict, and leaves the light of `case` in the buffers.
    pub async fn reading(&mut self, layout: &Arc<Layout>, case: usize) -> Result<Reading, GpuError> {
        let subject = self.begin_pausing(layout, case, Pause::Never)?;
        Ok(self.run_until(layout.case_count).await?.into_reading(&subject))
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
            let Snapshot { report, glows } = self.run_until(case + 1).await?;
            let result = &report.results[case];
            let mut rays = self.read_segments(result.ray_count, parse_rays).await?;
            rays.sort_unstable();
            receive(case, Light::new(result.into(), glows, rays))?;
            won = report.progress.won != 0;
        }
        Ok(won)
    }

    /// Settles one case, and hands over each round's number and glows. Those say only what reaches each element's ports
    /// in that round, and what it emits in it. A round with too many rays is not handed over.
    pub async fn each_round(
        &mut self,
        layout: &Arc<Layout>,
        case: usize,
        mut receive: impl FnMut(u32, &[Glow]),
    ) -> Result<(), GpuError> {
        self.begin_pausing(layout, case, Pause::AfterRound)?;
        let mut rounds_received = 0;
        loop {
            let snapshot = self.submit(Glows::Working, &mut PassTimer::default()).await?;
            if snapshot.report.rounds_flooded > rounds_received {
                rounds_received = snapshot.report.rounds_flooded;
                receive(rounds_received, &snapshot.glows);
            }
            if snapshot.cases_done() == layout.case_count {
                return Ok(());
            }
        }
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
            let snapshot = self.submit(Glows::Finished, timer).await?;
            if let Some(parts) = timer.take(&self.gpu)? {
                times.push(parts.iter().map(|(_, ms)| ms).sum());
            }
            if snapshot.cases_done() == layout.case_count {
                return Ok(times);
            }
        }
    }

    async fn run_until(&mut self, cases_done: usize) -> Result<Snapshot, GpuError> {
        loop {
            let snapshot = self.submit(Glows::Finished, &mut PassTimer::default()).await?;
            if snapshot.cases_done() >= cases_done {
                return Ok(snapshot);
            }
        }
    }

    /// Makes the next submission of the trace that has begun, and awaits its report.
    pub(super) async fn submit(&mut self, glows: Glows, timer: &mut PassTimer) -> Result<Snapshot, GpuError> {
        let mut encoder = self.gpu.encoder("trace");
        self.encode(&mut encoder, timer);
        timer.request(&self.gpu, &mut encoder);

        let run = self.run.as_mut().ok_or_else(|| GpuError::Failed("no trace has begun".into()))?;
        let source = &self.resources.buffers.report;
        let header_bytes = size_of::<TraceReport>() as u64;
        let glow_bytes = 4 * run.subject.layout.elements.len() as u64;
        let start_of_glows = match glows {
            Glows::Finished => header_bytes,
            Glows::Working => run.start_of_working_glows(),
        };
        let ranges = [0..header_bytes, start_of_glows..start_of_glows + glow_bytes];
        self.awaited_readback.request_ranges(&self.gpu, &mut encoder, source, &ranges);
        run.work.bytes_moved += (header_bytes + glow_bytes) as usize;

        let snapshot = self.awaited_readback.finish(&self.gpu, encoder, Snapshot::parse).await?;
        run.check_ran(&snapshot)?;
        run.note(&snapshot);
        Ok(snapshot)
    }

    /// Awaits the first `count` segments.
    pub(super) async fn read_segments<T>(&mut self, count: u32, parse: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        let mut encoder = self.gpu.encoder("trace");
        let bytes = u64::from(count) * size_of::<Segment>() as u64;
        self.awaited_readback.request(&self.gpu, &mut encoder, &self.resources.buffers.segments, bytes);
        self.awaited_readback.finish(&self.gpu, encoder, parse).await
    }
}
