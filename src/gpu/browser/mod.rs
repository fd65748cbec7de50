//! The browser's edge of the device: opening it on a canvas, and awaiting it.

pub(super) mod webgpu;

use std::future::poll_fn;
use std::pin::pin;
use std::task::Poll;

use super::{Gpu, GpuError, Need};
use crate::platform::browser::host;

/// A canvas keeps the first kind of context that it is asked for, so an instance has only one.
pub fn instance(is_webgpu: bool) -> wgpu::Instance {
    let backends = if is_webgpu { wgpu::Backends::BROWSER_WEBGPU } else { wgpu::Backends::GL };
    Gpu::instance(wgpu::InstanceDescriptor { backends, ..wgpu::InstanceDescriptor::new_without_display_handle() })
}

/// WebGPU if there is any and the page has not given it up, or else WebGL2 on a canvas that no one sees.
pub async fn open(need: Need) -> Result<Gpu, GpuError> {
    if host::may_use_webgpu() && wgpu::util::is_browser_webgpu_supported().await {
        return Gpu::first_usable(&instance(true), None, need, |_, gpu| Ok(gpu)).await;
    }
    let (instance, canvas) = (instance(false), web_sys::OffscreenCanvas::new(1, 1).map_err(|_| need.unmet())?);
    let surface = instance.create_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas)).map_err(|_| need.unmet())?;
    Gpu::first_usable(&instance, Some(&surface), need, |_, gpu| Ok(gpu)).await
}

/// Runs `work` to its end. WebGL2 calls back only while it is polled, and has news only from one task to the next.
pub async fn run<T, E: From<GpuError>>(gpu: &Gpu, work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
    let mut work = pin!(work);
    if gpu.can_compute {
        return work.await;
    }
    loop {
        if let Poll::Ready(outcome) = poll_fn(|context| Poll::Ready(work.as_mut().poll(context))).await {
            return outcome;
        }
        host::next_task().await;
        gpu.poll()?;
    }
}
