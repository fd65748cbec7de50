//! Brings bytes from the GPU to the host without waiting for them.

use std::sync::{Arc, OnceLock};

use super::{Gpu, GpuError};

type Arrival = Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>;

/// One transfer at a time, through a buffer that is reused.
#[derive(Default)]
pub struct Readback {
    staging: Option<wgpu::Buffer>,
    under_way: Option<(u64, Arrival)>,
}

impl Readback {
    pub fn is_idle(&self) -> bool {
        self.under_way.is_none()
    }

    /// Asks for the first `bytes` of `source`, as they are at this point of `encoder`. It must be idle.
    pub fn request(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, source: &wgpu::Buffer, bytes: u64) {
        self.request_with(gpu, encoder, bytes, |encoder, staging| {
            encoder.copy_buffer_to_buffer(source, 0, staging, 0, bytes);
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
        // An empty range cannot be mapped.
        let mapped = bytes.max(wgpu::MAP_ALIGNMENT);
        self.staging.take_if(|staging| staging.size() < mapped);
        let size = mapped.next_multiple_of(1 << 16);
        let staging = self.staging.get_or_insert_with(|| gpu.buffer("readback", size, wgpu::BufferUsages::MAP_READ));
        copy(encoder, staging);
        let arrival = Arrival::default();
        self.under_way = Some((bytes, arrival.clone()));
        encoder.map_buffer_on_submit(staging, wgpu::MapMode::Read, ..mapped, move |result| {
            arrival.get_or_init(|| result);
        });
    }

    /// Parses the bytes if they have arrived, and becomes idle.
    pub fn take<T>(&mut self, parse: impl FnOnce(&[u8]) -> T) -> Result<Option<T>, GpuError> {
        let arrived = self.under_way.take_if(|(_, arrival)| arrival.get().is_some());
        let (Some((bytes, arrival)), Some(staging)) = (arrived, &self.staging) else { return Ok(None) };
        if let Some(Err(error)) = arrival.get() {
            return Err(GpuError::Lost(error.to_string()));
        }
        let view = staging.get_mapped_range(..bytes.max(wgpu::MAP_ALIGNMENT));
        let parsed = view.map(|view| parse(&view[..bytes as usize]));
        staging.unmap();
        parsed.map(Some).map_err(|error| GpuError::Failed(error.to_string()))
    }

    /// Submits `encoder`, which holds the request, and waits for the bytes.
    pub fn finish<T>(
        &mut self,
        gpu: &Gpu,
        encoder: wgpu::CommandEncoder,
        parse: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, GpuError> {
        gpu.submit_and_wait(encoder)?;
        // Another thread's poll may have claimed the callback and be about to run it.
        while let Some((_, arrival)) = &self.under_way
            && arrival.get().is_none()
        {
            gpu.poll()?;
            std::thread::yield_now();
        }
        self.take(parse)?.ok_or_else(|| GpuError::Failed("no readback was requested".into()))
    }
}
