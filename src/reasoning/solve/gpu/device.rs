//! The solver's device, and a sieve's work on it in dispatches that are short enough to share it with a window.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use wgpu::BufferUsages as Usage;

use crate::gpu::shader::{Shader, WIDE_GROUP, compute_pipeline};
use crate::gpu::{Buffer, Gpu, GpuError, Readback, blocking, records};
use crate::reasoning::solve::Budget;

/// A dispatch aims at this, which leaves a window's frames their turn on the GPU.
const DISPATCH_SECONDS: f64 = 0.002;
const FEWEST_THREADS: u64 = 1 << 13;
const MOST_THREADS: u64 = 65_535 * WIDE_GROUP as u64;

/// A device of its own, so that waiting for it holds up no window.
pub struct Device {
    pub gpu: Gpu,
    /// By their shaders' labels. Each is built when it is first needed.
    pipelines: Mutex<Vec<(&'static str, wgpu::ComputePipeline)>>,
    first_error: OnceLock<GpuError>,
}

impl Device {
    pub fn new(gpu: &Gpu) -> Result<Arc<Self>, GpuError> {
        gpu.check()
            .map(|()| Arc::new(Self { gpu: gpu.clone(), pipelines: Mutex::default(), first_error: OnceLock::new() }))
    }

    pub fn check(&self) -> Result<(), GpuError> {
        self.first_error.get().cloned().map_or(Ok(()), Err)
    }

    fn noting<T>(&self, outcome: Result<T, GpuError>) -> Option<T> {
        outcome.map_err(|error| self.first_error.set(error)).ok()
    }

    fn pipeline(&self, shader: &Shader) -> Option<wgpu::ComputePipeline> {
        let mut pipelines = self.pipelines.lock().unwrap_or_else(PoisonError::into_inner);
        if pipelines.iter().all(|(label, _)| *label != shader.label) {
            let pipeline = compute_pipeline(&self.gpu, &shader.compile(&self.gpu), "sift", &[]);
            pipelines.push((shader.label, self.noting(self.gpu.check().map(|()| pipeline))?));
        }
        pipelines.iter().find(|(label, _)| *label == shader.label).map(|(_, pipeline)| pipeline.clone())
    }
}

/// Runs a shader that counts its boards in one word, and flags items in the words after it.
pub struct Sifter {
    pub device: Arc<Device>,
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    findings: Buffer,
    /// Whoever holds it has the buffers.
    readback: Mutex<Readback>,
    threads_a_dispatch: AtomicU64,
}

impl Sifter {
    /// `buffers` are bound from `first_binding` on, and the findings after them. The caller must keep them.
    pub fn new(
        device: Arc<Device>,
        shader: &Shader,
        (first_binding, buffers): (u32, &[&Buffer]),
        most_items: usize,
    ) -> Option<Self> {
        let (pipeline, gpu) = (device.pipeline(shader)?, &device.gpu);
        let findings = gpu.buffer("findings", 4 * (1 + most_items as u64), Usage::STORAGE | Usage::COPY_SRC);
        let bound = buffers.iter().copied().chain([&findings]).map(|buffer| buffer.as_entire_binding());
        let group = gpu.bind(shader.label, &pipeline.get_bind_group_layout(0), (first_binding..).zip(bound));
        let (readback, threads_a_dispatch) = (Mutex::default(), AtomicU64::new(FEWEST_THREADS));
        Some(Self { device, pipeline, group, findings, readback, threads_a_dispatch })
    }

    /// In threads.
    pub fn appetite(&self) -> u64 {
        4 * self.threads_a_dispatch.load(Relaxed)
    }

    /// Each item's flag, or none if the budget ran out or the device failed. `begin_at` writes what a dispatch needs,
    /// given its first thread.
    pub fn run(&self, (threads, items): (u64, usize), budget: &Budget, begin_at: impl Fn(u32)) -> Option<Vec<bool>> {
        let (gpu, mut readback) = (&self.device.gpu, self.readback.lock().unwrap_or_else(PoisonError::into_inner));
        let (mut done, mut flags) = (0, vec![false; items]);
        while done < threads {
            let (start, allowed) = (budget.clock.now(), self.threads_a_dispatch.load(Relaxed));
            let groups = allowed.min(threads - done).div_ceil(WIDE_GROUP.into());
            begin_at(done as u32);
            let (mut encoder, bytes) = (gpu.encoder("sift"), 4 * (1 + items as u64));
            encoder.clear_buffer(&self.findings, 0, Some(bytes));
            let mut pass = encoder
                .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("sift"), timestamp_writes: None });
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &self.group, &[]);
            pass.dispatch_workgroups(groups as u32, 1, 1);
            drop(pass);
            readback.request(gpu, &mut encoder, &self.findings, bytes);
            let read = readback.finish(gpu, encoder, |bytes| records::read_all(bytes).collect());
            let found: Vec<u32> = self.device.noting(blocking::run(gpu, read))?;
            flags.iter_mut().zip(&found[1..]).for_each(|(flag, &word)| *flag |= word != 0);

            let dispatched = groups * u64::from(WIDE_GROUP);
            if dispatched >= allowed {
                let pace = (DISPATCH_SECONDS / (budget.clock.now() - start).as_secs_f64()).min(2.0);
                let threads = ((allowed as f64 * pace) as u64).clamp(FEWEST_THREADS, MOST_THREADS);
                self.threads_a_dispatch.store(threads, Relaxed);
            }
            done += dispatched;
            budget.spend_on_gpu(found[0].into()).then_some(())?;
        }
        Some(flags)
    }
}
