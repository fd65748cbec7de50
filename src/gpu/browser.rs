//! The browser's edge of the device: opening it on a canvas, and awaiting it.

use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use wasm_bindgen::closure::Closure;

use super::owned::{Destroy, Owned};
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

impl Destroy for wgpu::Device {
    fn destroy(&self) {
        wgpu::Device::destroy(self);
    }
}

/// What destroys a WebGPU device when it is dropped. wgpu frees all that a WebGL2 device has made by itself.
pub(super) fn owner_of(device: &wgpu::Device) -> Option<Rc<Owned<wgpu::Device>>> {
    device.as_webgpu().map(|_| Rc::new(Owned(device.clone())))
}

/// Has `tell` called with each error of a WebGPU device. wgpu's own way will not do: it sets `onuncapturederror`, which
/// Safari 26 lacks, and it panics over a `GPUInternalError`, by which a browser says that a shader is too complex.
pub(super) fn on_error(device: &wgpu::webgpu::GpuDevice, tell: impl Fn(GpuError) + 'static) {
    let listener = Closure::<dyn Fn(String)>::new(move |message| tell(GpuError::Failed(message)));
    host::listen_for_gpu_errors(device.as_ref(), listener.into_js_value());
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
