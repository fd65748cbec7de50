//! Brings bytes from the GPU to the host without waiting for them.

use std::future::poll_fn;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use super::{Buffer, Gpu, GpuError};

/// What the callback of a mapping shares with whoever awaits it.
#[derive(Default)]
struct Arrival {
    result: Option<Result<(), wgpu::BufferAsyncError>>,
    waiter: Option<Waker>,
}

fn state_of(arrival: &Mutex<Arrival>) -> MutexGuard<'_, Arrival> {
    arrival.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One transfer at a time, through a buffer that is reused.
#[derive(Default)]
pub struct Readback {
    staging: Option<Buffer>,
    /// The size in bytes of the transfer that has been requested and not yet taken, and whether it has arrived.
    under_way: Option<(u64, Arc<Mutex<Arrival>>)>,
}

impl Readback {
    pub fn is_idle(&self) -> bool {
        self.under_way.is_none()
    }

    /// Asks for the first `bytes` of `source`, as they are at this point of `encoder`.
    pub fn request(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, source: &wgpu::Buffer, bytes: u64) {
        self.request_with(gpu, encoder, bytes, |encoder, staging| {
            encoder.copy_buffer_to_buffer(source, 0, staging, 0, bytes);
        });
    }

    /// Asks for some ranges of the bytes of `source`, which will arrive joined together.
    pub fn request_ranges(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        source: &wgpu::Buffer,
        ranges: &[Range<u64>],
    ) {
        let bytes = ranges.iter().map(|range| range.end - range.start).sum();
        self.request_with(gpu, encoder, bytes, |encoder, staging| {
            let mut copied = 0;
            for range in ranges {
                encoder.copy_buffer_to_buffer(source, range.start, staging, copied, range.end - range.start);
                copied += range.end - range.start;
            }
        });
    }

    /// Asks for the `bytes` that `copy` puts at the start of the staging buffer.
    pub fn request_with(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        bytes: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) {
        if !self.is_idle() {
            // The last transfer was given up, by an error or by dropping its future, and its buffer may still be mapped.
            self.staging = None;
        }
        // An empty range cannot be mapped.
        let mapped = bytes.max(wgpu::MAP_ALIGNMENT);
        if self.staging.as_ref().is_some_and(|staging| staging.size() < mapped) {
            self.staging = None;
        }
        let size = mapped.next_multiple_of(1 << 16);
        let staging = self.staging.get_or_insert_with(|| gpu.buffer("readback", size, wgpu::BufferUsages::MAP_READ));
        copy(encoder, staging);
        let arrival = Arc::<Mutex<Arrival>>::default();
        self.under_way = Some((bytes, arrival.clone()));
        encoder.map_buffer_on_submit(staging, wgpu::MapMode::Read, ..mapped, move |result| {
            let mut arrival = state_of(&arrival);
            arrival.result = Some(result);
            if let Some(waiter) = arrival.waiter.take() {
                waiter.wake();
            }
        });
    }

    /// Parses the bytes if they have arrived, and becomes idle.
    pub fn take<T>(&mut self, parse: impl FnOnce(&[u8]) -> T) -> Result<Option<T>, GpuError> {
        let arrived = self.under_way.take_if(|(_, arrival)| state_of(arrival).result.is_some());
        let (Some((bytes, arrival)), Some(staging)) = (arrived, &self.staging) else { return Ok(None) };
        if let Some(Err(error)) = &state_of(&arrival).result {
            return Err(GpuError::Lost(error.to_string()));
        }
        let view = staging.get_mapped_range(..bytes.max(wgpu::MAP_ALIGNMENT));
        let parsed = view.map(|view| parse(&view[..bytes as usize]));
        staging.unmap();
        parsed.map(Some).map_err(|error| GpuError::Failed(error.to_string()))
    }

    /// Submits `encoder`, which holds the request, and awaits the bytes.
    pub async fn finish<T>(
        &mut self,
        gpu: &Gpu,
        encoder: wgpu::CommandEncoder,
        parse: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        gpu.queue.submit([encoder.finish()]);
        gpu.check()?;
        if let Some((_, arrival)) = &self.under_way {
            poll_fn(|context| {
                let mut arrival = state_of(arrival);
                arrival.waiter = Some(context.waker().clone());
                if arrival.result.is_some() { Poll::Ready(()) } else { Poll::Pending }
            })
            .await;
        }
        gpu.check()?;
        self.take(parse)?.ok_or_else(|| GpuError::Failed("no readback was requested".into()))
    }
}

/// The records in `bytes`, which need not be aligned.
pub fn read_all<T: bytemuck::Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}
