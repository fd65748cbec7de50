//! The prefilter for one board: its buffers, and the dispatches that walk a batch of branches.
//!
//! A batch is cut into dispatches of about 2 ms, so that a window on the same GPU keeps its frames. The number of
//! threads that fit in that time is learned as the search goes.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use wgpu::BufferUsages as Usage;

use super::device::SolverDevice;
use crate::gpu::shader::WIDE_GROUP;
use crate::gpu::{Buffer, Readback, blocking, records};
use crate::reasoning::solve::{BranchBatch, Budget, PackedTables, Prefilter};

const DISPATCH_SECONDS: f64 = 0.002;
const FEWEST_THREADS: u64 = 1 << 13;
const MOST_THREADS: u64 = 65_535 * WIDE_GROUP as u64;

pub struct GpuPrefilter {
    device: Arc<SolverDevice>,
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    /// The `Dispatch` record of `walk.wgsl`.
    dispatch: Buffer,
    starts: Buffer,
    branches: Buffer,
    /// One word that counts the boards tried, and then a flag for each branch.
    findings: Buffer,
    /// The board's tables, which only the shader reads. Dropping them would destroy them.
    _tables: [Buffer; 2],
    /// The thread that holds this lock has the use of all the buffers.
    readback: Mutex<Readback>,
    threads_a_dispatch: AtomicU64,
}

impl GpuPrefilter {
    pub fn new(device: Arc<SolverDevice>, tables: &PackedTables) -> Option<Self> {
        let (pipeline, gpu) = (device.pipeline()?, &device.gpu);
        let dispatch = gpu.buffer("dispatch", 16, Usage::UNIFORM);
        let record = gpu.filled_buffer("board tables", Usage::STORAGE, std::slice::from_ref(&*tables.record));
        let words = gpu.filled_buffer("effects and tracks", Usage::STORAGE, &tables.words);
        let starts = gpu.buffer("starts of branches", 4 * BranchBatch::MOST_BRANCHES as u64, Usage::STORAGE);
        let branches = gpu.buffer("branches", 4 * BranchBatch::MOST_WORDS as u64, Usage::STORAGE);
        let findings =
            gpu.buffer("findings", findings_bytes(BranchBatch::MOST_BRANCHES), Usage::STORAGE | Usage::COPY_SRC);
        // Binding 0 is the table of directions in `common/optics.wgsl`, which this shader does not use.
        let bound =
            [&dispatch, &record, &words, &starts, &branches, &findings].map(|buffer| buffer.as_entire_binding());
        let group = gpu.bind("prefilter", &pipeline.get_bind_group_layout(0), (1..).zip(bound));
        Some(Self {
            device,
            pipeline,
            group,
            dispatch,
            starts,
            branches,
            findings,
            _tables: [record, words],
            readback: Mutex::default(),
            threads_a_dispatch: AtomicU64::new(FEWEST_THREADS),
        })
    }

    /// Runs so many workgroups, and waits for the findings of a batch of so many branches.
    fn run_dispatch(&self, groups: u32, branches: usize, readback: &mut Readback) -> Option<Vec<u32>> {
        let (gpu, bytes) = (&self.device.gpu, findings_bytes(branches));
        let mut encoder = gpu.encoder("prefilter");
        encoder.clear_buffer(&self.findings, 0, Some(bytes));
        let mut pass = encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("prefilter"), timestamp_writes: None });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(groups, 1, 1);
        drop(pass);
        readback.request(gpu, &mut encoder, &self.findings, bytes);
        let read = readback.finish(gpu, encoder, |bytes| records::read_all(bytes).collect());
        self.device.note_error(blocking::run(gpu, read))
    }
}

fn findings_bytes(branches: usize) -> u64 {
    4 * (1 + branches as u64)
}

impl Prefilter for GpuPrefilter {
    fn threads_a_batch(&self) -> u64 {
        4 * self.threads_a_dispatch.load(Relaxed)
    }

    fn may_win(&self, batch: &BranchBatch, budget: &Budget) -> Option<Vec<bool>> {
        let (gpu, count, threads) = (&self.device.gpu, batch.starts.len(), batch.threads());
        let mut may_win = vec![false; count];
        let mut readback = self.readback.lock().unwrap_or_else(PoisonError::into_inner);
        let mut done = 0;
        while done < threads {
            let (start, allowed) = (budget.clock.now(), self.threads_a_dispatch.load(Relaxed));
            let groups = allowed.min(threads - done).div_ceil(WIDE_GROUP.into());
            if done == 0 {
                gpu.write(&self.starts, 0, &batch.starts);
                gpu.write(&self.branches, 0, &batch.words);
            }
            gpu.write(&self.dispatch, 0, &[count as u32, done as u32, batch.threads_a_branch(), 2]);
            let findings = self.run_dispatch(groups as u32, count, &mut readback)?;
            for (flag, &word) in may_win.iter_mut().zip(&findings[1..]) {
                *flag |= word != 0;
            }

            // Only a full dispatch shows the GPU's pace. The next may be at most twice as large.
            let dispatched = groups * u64::from(WIDE_GROUP);
            if dispatched >= allowed {
                let growth = (DISPATCH_SECONDS / (budget.clock.now() - start).as_secs_f64()).min(2.0);
                let next = ((allowed as f64 * growth) as u64).clamp(FEWEST_THREADS, MOST_THREADS);
                self.threads_a_dispatch.store(next, Relaxed);
            }
            done += dispatched;
            if !budget.spend_on_gpu(findings[0].into()) {
                return None;
            }
        }
        Some(may_win)
    }
}

#[cfg(test)]
mod tests {
    use crate::gpu::shader_checks::assert_twin;
    use crate::reasoning::solve::gpu::device::PREFILTER;
    use crate::reasoning::solve::routes::TablesRecord;

    #[test]
    fn the_shader_is_valid_and_its_tables_have_the_layout_of_their_twin() {
        PREFILTER.validate();
        #[rustfmt::skip]
        assert_twin!(PREFILTER, TablesRecord {
            self_lit, of_type, spare, cases, has_relays, straight_types, portal_pairs, target_count, area, bounded_targets,
            channels, targets, order, portals, optics, cells, fixed, fewest_cells
        });
    }
}
