//! The GPU's part in a search: it traces every last tool of a batch of boards, one candidate a thread.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use wgpu::BufferUsages as Usage;

use super::records::{MOST_TASK_RECORDS, MOST_WORDS, Puzzle, SIFT, Tables, Task, alike_angles};
use crate::gpu::shader::{WIDE_GROUP, compute_pipeline};
use crate::gpu::{Gpu, GpuError, Need, Readback, blocking, records};
use crate::solve::{Accelerator, Batch, Budget, SearchEngine, Sieve};
use crate::trace::Layout;

/// A dispatch aims at this, which leaves a window's frames their turn on the GPU.
const DISPATCH_SECONDS: f64 = 0.002;
const FEWEST_THREADS: u64 = 1 << 13;
const MOST_THREADS: u64 = 65_535 * WIDE_GROUP as u64;

/// A device of its own, so that waiting for it holds up no window.
struct Device {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
    alike: wgpu::Buffer,
    first_error: OnceLock<GpuError>,
}

type Opener = fn() -> Result<Arc<Device>, GpuError>;

pub struct GpuSolver {
    /// None until a search has asked for it.
    device: Mutex<Option<Result<Arc<Device>, GpuError>>>,
    /// None for a device that was given, whose fault is its owner's to hear of.
    open: Option<Opener>,
}

impl GpuSolver {
    pub fn on(gpu: &Gpu) -> Result<Self, GpuError> {
        Ok(Self { device: Some(Ok(Device::new(gpu)?)).into(), open: None })
    }

    /// Opens a device only once a search is long enough to ask, and never a software one, which cannot be faster.
    pub fn if_faster() -> SearchEngine {
        static SHARED: LazyLock<Arc<GpuSolver>> = LazyLock::new(|| {
            Arc::new(GpuSolver::opening(|| {
                let real = |gpu: &Gpu| if gpu.is_software() { Err(GpuError::NoAdapter) } else { Device::new(gpu) };
                blocking::open_for(Need::Computing, real)
            }))
        });
        SearchEngine::Faster(SHARED.clone())
    }

    fn opening(open: Opener) -> Self {
        Self { device: Mutex::default(), open: Some(open) }
    }

    /// The first fault of the device. The searches that met it went on without it.
    pub fn check(&self) -> Result<(), GpuError> {
        let device = self.device.lock().unwrap_or_else(PoisonError::into_inner);
        device.iter().flatten().try_for_each(|device| device.check())
    }

    /// One that has been lost is opened anew, by each search until that works.
    fn working_device(&self) -> Option<Arc<Device>> {
        let mut device = self.device.lock().unwrap_or_else(PoisonError::into_inner);
        let is_lost = |device: &Arc<Device>| matches!(device.gpu.poll(), Err(GpuError::Lost(_)));
        match (&*device, self.open) {
            (None, Some(open)) => *device = Some(open()),
            (Some(Ok(old)), Some(open)) if is_lost(old) => *device = Some(Ok(open().ok()?)),
            _ => {}
        }
        device.clone()?.ok().filter(|device| device.check().is_ok())
    }
}

impl Device {
    fn new(gpu: &Gpu) -> Result<Arc<Self>, GpuError> {
        let pipeline = compute_pipeline(gpu, &SIFT.compile(gpu), "sift", &[]);
        let alike = gpu.filled_buffer("alike angles", Usage::STORAGE, &alike_angles());
        gpu.check().map(|()| Arc::new(Self { gpu: gpu.clone(), pipeline, alike, first_error: OnceLock::new() }))
    }

    fn check(&self) -> Result<(), GpuError> {
        self.first_error.get().cloned().map_or(Ok(()), Err)
    }
}

impl std::fmt::Debug for GpuSolver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("GpuSolver")
    }
}

impl Accelerator for GpuSolver {
    fn sieve_for(&self, fixed: &Layout) -> Option<Arc<dyn Sieve>> {
        Some(Arc::new(GpuSieve::new(self.working_device()?, Tables::new(fixed)?)))
    }
}

struct GpuSieve {
    device: Arc<Device>,
    tables: Tables,
    puzzle: wgpu::Buffer,
    tasks: wgpu::Buffer,
    words: wgpu::Buffer,
    findings: wgpu::Buffer,
    group: wgpu::BindGroup,
    /// Whoever holds it has the buffers.
    readback: Mutex<Readback>,
    threads_a_dispatch: AtomicU64,
}

impl GpuSieve {
    fn new(device: Arc<Device>, tables: Tables) -> Self {
        let gpu = &device.gpu;
        let directions = gpu.filled_buffer("directions", Usage::UNIFORM, &records::directions());
        let elements = gpu.filled_buffer("fixed pieces", Usage::STORAGE, &tables.elements);
        let hits = gpu.filled_buffer("fixed hits", Usage::STORAGE, &tables.hits);
        let puzzle = gpu.buffer("puzzle", size_of::<Puzzle>() as u64, Usage::UNIFORM);
        let tasks = gpu.buffer("tasks", (MOST_TASK_RECORDS * size_of::<Task>()) as u64, Usage::STORAGE);
        let words = gpu.buffer("tools and crossings", 4 * MOST_WORDS as u64, Usage::STORAGE);
        let findings = gpu.buffer("findings", 4 * (1 + Batch::MOST_TASKS as u64), Usage::STORAGE | Usage::COPY_SRC);
        let bound = [&directions, &puzzle, &elements, &hits, &tasks, &words, &findings, &device.alike]
            .map(wgpu::Buffer::as_entire_binding);
        let group = gpu.bind(&device.pipeline.get_bind_group_layout(0), (0..).zip(bound));
        let (readback, threads_a_dispatch) = (Mutex::default(), AtomicU64::new(FEWEST_THREADS));
        Self { device, tables, puzzle, tasks, words, findings, group, readback, threads_a_dispatch }
    }

    fn run(&self, batch: &Batch, budget: &Budget) -> Result<Option<Vec<bool>>, GpuError> {
        let ((tasks, words), gpu) = (self.tables.encode(batch), &self.device.gpu);
        let mut readback = self.readback.lock().unwrap_or_else(PoisonError::into_inner);
        gpu.write(&self.tasks, 0, &tasks);
        gpu.write(&self.words, 0, &words);
        let (mut done, mut may_win) = (0, vec![false; batch.boards]);
        while done < batch.candidates {
            let (start, allowed) = (budget.clock.now(), self.threads_a_dispatch.load(Relaxed));
            let groups = allowed.min(batch.candidates - done).div_ceil(WIDE_GROUP.into());
            let puzzle =
                Puzzle { task_count: batch.tasks.len() as u32, first_thread: done as u32, ..self.tables.puzzle };
            gpu.write(&self.puzzle, 0, &[puzzle]);
            let (mut encoder, bytes) = (gpu.encoder(), 4 * (1 + batch.boards as u64));
            encoder.clear_buffer(&self.findings, 0, Some(bytes));
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&self.device.pipeline);
            pass.set_bind_group(0, &self.group, &[]);
            pass.dispatch_workgroups(groups as u32, 1, 1);
            drop(pass);
            readback.request(gpu, &mut encoder, &self.findings, bytes);
            let found: Vec<u32> =
                blocking::run(gpu, readback.finish(gpu, encoder, |bytes| records::read_all(bytes).collect()))?;
            may_win.iter_mut().zip(&found[1..]).for_each(|(may_win, &flag)| *may_win |= flag != 0);

            let threads = groups * u64::from(WIDE_GROUP);
            if threads >= allowed {
                let pace = (DISPATCH_SECONDS / (budget.clock.now() - start).as_secs_f64()).min(2.0);
                self.threads_a_dispatch
                    .store(((allowed as f64 * pace) as u64).clamp(FEWEST_THREADS, MOST_THREADS), Relaxed);
            }
            done += threads;
            if !budget.spend_on_gpu(found[0].into()) {
                return Ok(None);
            }
        }
        Ok(Some(may_win))
    }
}

impl Sieve for GpuSieve {
    fn appetite(&self) -> u64 {
        4 * self.threads_a_dispatch.load(Relaxed)
    }

    fn sift(&self, batch: &Batch, budget: &Budget) -> Option<Vec<bool>> {
        self.run(batch, budget).map_err(|error| self.device.first_error.set(error)).ok()?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_search_opens_a_new_device_for_one_that_was_lost() {
        let solver = GpuSolver::opening(|| blocking::open_for(Need::Computing, Device::new));
        let first = solver.working_device().unwrap();
        assert!(Arc::ptr_eq(&first, &solver.working_device().unwrap()));
        first.gpu.device.destroy();
        let second = solver.working_device().unwrap();
        assert!(first.gpu.poll().is_err() && second.gpu.poll().is_ok());
    }
}
