//! What a browser's WebGPU device needs beyond what wgpu does for it: freeing it, and hearing its errors.

use std::rc::Rc;

use wasm_bindgen::closure::Closure;

use crate::gpu::device::{Destroy, GpuError, Owned};
use crate::platform::browser::host;

impl Destroy for wgpu::Device {
    fn destroy(&self) {
        wgpu::Device::destroy(self);
    }
}

/// What destroys a WebGPU device when it is dropped. wgpu frees all that a WebGL2 device has made by itself.
pub fn owner_of(device: &wgpu::Device) -> Option<Rc<Owned<wgpu::Device>>> {
    device.as_webgpu().map(|_| Rc::new(Owned(device.clone())))
}

/// Has `tell` called with each error of a WebGPU device. wgpu's own way will not do: it sets `onuncapturederror`, which
/// Safari 26 lacks, and it panics over a `GPUInternalError`, by which a browser says that a shader is too complex.
pub fn on_error(device: &wgpu::webgpu::GpuDevice, tell: impl Fn(GpuError) + 'static) {
    let listener = Closure::<dyn Fn(String)>::new(move |message| tell(GpuError::Failed(message)));
    host::listen_for_gpu_errors(device.as_ref(), listener.into_js_value());
}
