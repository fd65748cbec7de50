//! Opens a device, and turns the device's faults into errors.

use std::future::poll_fn;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::task::{Poll, Waker};

use wgpu::DeviceType;

use super::adapters::{Candidate, Need, can_compute, candidates};
use super::error::GpuError;
use super::owned::{Buffer, Owned, Texture};
#[cfg(web)]
use crate::gpu::browser::webgpu;
use crate::platform::contain_panic;

/// An open device and its queue. Clones share them.
#[derive(Clone)]
pub struct Gpu {
    /// Whether compute shaders are to be used on it. If not, it only draws.
    pub can_compute: bool,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    info: Arc<wgpu::AdapterInfo>,
    /// The first error that wgpu has reported. Later ones mostly follow from it.
    first_fault: Arc<OnceLock<GpuError>>,
    /// Why the device was lost, once it has been.
    loss: Arc<OnceLock<GpuError>>,
    allocations: Arc<AtomicU64>,
    /// It destroys a browser's device once the last clone of this is gone.
    #[cfg(web)]
    _owner: Option<std::rc::Rc<Owned<wgpu::Device>>>,
}

impl Gpu {
    /// Does as [`Self::first_usable`] does, for work that needs no window.
    pub async fn headless<T>(need: Need, mut adopt: impl FnMut(Self) -> Result<T, GpuError>) -> Result<T, GpuError> {
        let instance = Self::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Self::first_usable(&instance, None, need, |_, gpu| adopt(gpu)).await
    }

    pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // Only our own shaders write indirect arguments, and checking them would add a dispatch to each.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        wgpu::Instance::new(descriptor)
    }

    /// Tries the adapters from the best down, until one opens and `adopt` succeeds on it. Returns what that made.
    pub async fn first_usable<T>(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        need: Need,
        mut adopt: impl FnMut(&wgpu::Adapter, Self) -> Result<T, GpuError>,
    ) -> Result<T, GpuError> {
        let mut first_error = None;
        for Candidate { adapter, computes } in candidates(instance, surface, need).await {
            let opened = Self::open(&adapter, wgpu::Limits::default()).await;
            match opened.and_then(|gpu| adopt(&adapter, Self { can_compute: computes, ..gpu })) {
                Ok(adopted) => return Ok(adopted),
                Err(error) => {
                    log::warn!("{} was passed over: {error}", adapter.get_info().name);
                    first_error.get_or_insert(error);
                }
            }
        }
        Err(first_error.unwrap_or(need.unmet()))
    }

    async fn open(adapter: &wgpu::Adapter, limits: wgpu::Limits) -> Result<Self, GpuError> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("Solstice"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits: limits.or_worse_values_from(&adapter.limits()),
            ..Default::default()
        };
        let opened = adapter.request_device(&descriptor).await;
        let (device, queue) = opened.map_err(|error| GpuError::Unusable(error.to_string()))?;
        let gpu = Self {
            can_compute: can_compute(adapter, &device.limits()),
            info: Arc::new(adapter.get_info()),
            #[cfg(web)]
            _owner: webgpu::owner_of(&device),
            ..Self::from_device(&device, &queue)
        };
        let first_fault = gpu.first_fault.clone();
        on_error(&device, move |error| {
            log::error!("{error}");
            first_fault.get_or_init(|| error);
        });
        let loss = gpu.loss.clone();
        device.set_device_lost_callback(move |reason, message| {
            // wgpu gives a device up when some allocations fail, and says why only in these words.
            let cause = match message.as_str() {
                "Out of memory" => GpuError::OutOfMemory.to_string(),
                _ => format!("{reason:?} {message}").trim_end().to_owned(),
            };
            if reason != wgpu::DeviceLostReason::Destroyed {
                log::warn!("the GPU was lost: {cause}");
            }
            loss.get_or_init(|| GpuError::Lost(cause));
        });
        Ok(gpu)
    }

    /// Works on a device that someone else has opened. Its errors still go to its owner's handlers, and dropping this
    /// leaves it open. Whoever builds pipelines on it checks its limits first.
    pub fn from_device(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            can_compute: device.limits().max_compute_workgroups_per_dimension > 0,
            device: device.clone(),
            queue: queue.clone(),
            info: Arc::new(device.adapter_info()),
            first_fault: Arc::default(),
            loss: Arc::default(),
            allocations: Arc::default(),
            #[cfg(web)]
            _owner: None,
        }
    }

    /// The loss of the device, or else the first fault that it has had, if any.
    pub fn check(&self) -> Result<(), GpuError> {
        self.loss.get().or(self.first_fault.get()).cloned().map_or(Ok(()), Err)
    }

    /// Runs the callbacks of finished work, without waiting.
    pub fn poll(&self) -> Result<(), GpuError> {
        self.maintain(wgpu::PollType::Poll)
    }

    pub(in crate::gpu) fn maintain(&self, how: wgpu::PollType) -> Result<(), GpuError> {
        // wgpu panics here if the driver says that the device is lost.
        let polled = contain_panic(|| self.device.poll(how)).map_err(|message| {
            let cause = message.lines().last().unwrap_or_default().trim();
            self.loss.get_or_init(|| GpuError::Lost(cause.to_owned())).clone()
        })?;
        self.check()?;
        polled.map(drop).map_err(|error| GpuError::Failed(error.to_string()))
    }

    /// Awaits the end of all that has been submitted.
    pub async fn finished(&self) -> Result<(), GpuError> {
        let done = Arc::new(Mutex::new((false, None::<Waker>)));
        let told = done.clone();
        self.queue.on_submitted_work_done(move || {
            let (_, waiter) =
                std::mem::replace(&mut *told.lock().unwrap_or_else(PoisonError::into_inner), (true, None));
            if let Some(waiter) = waiter {
                waiter.wake();
            }
        });
        poll_fn(|context| {
            let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
            done.1 = Some(context.waker().clone());
            if done.0 { Poll::Ready(self.check()) } else { Poll::Pending }
        })
        .await
    }

    pub fn is_software(&self) -> bool {
        self.info.device_type == DeviceType::Cpu
    }

    /// The adapter and its backend. A software adapter is always called so.
    pub fn name(&self) -> String {
        let name = if self.info.name.is_empty() { "an unnamed adapter" } else { &self.info.name };
        format!("{name}, {:?}{}", self.info.backend, if self.is_software() { ", software" } else { "" })
    }

    /// The driver's name and version, as far as the adapter gives them. A browser gives neither.
    pub fn driver(&self) -> String {
        format!("{} {}", self.info.driver, self.info.driver_info).trim().to_owned()
    }

    pub fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    #[expect(clippy::disallowed_methods, reason = "this is where they are counted")]
    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> Buffer {
        self.allocations.fetch_add(1, Relaxed);
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        Owned(self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        }))
    }

    #[expect(clippy::disallowed_methods, reason = "this is where they are counted")]
    pub fn texture(
        &self,
        label: &str,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> Texture {
        self.allocations.fetch_add(1, Relaxed);
        Owned(self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }))
    }

    pub fn filled_buffer<T: bytemuck::Pod>(&self, label: &str, usage: wgpu::BufferUsages, values: &[T]) -> Buffer {
        let buffer = self.buffer(label, size_of_val(values) as u64, usage);
        self.write(&buffer, 0, values);
        buffer
    }

    /// How many buffers and textures have been made, apart from egui-wgpu's. Clippy lets nothing make one elsewhere.
    pub fn allocations(&self) -> u64 {
        self.allocations.load(Relaxed)
    }

    pub fn write<T: bytemuck::Pod>(&self, buffer: &wgpu::Buffer, offset: u64, values: &[T]) {
        self.queue.write_buffer(buffer, offset, bytemuck::cast_slice(values));
    }

    /// Fills `buffer` from its start, after putting a larger one in its place if need be.
    pub fn write_growing<T: bytemuck::Pod>(&self, label: &str, buffer: &mut Buffer, values: &[T]) {
        let bytes = size_of_val(values) as u64;
        if bytes > buffer.size() {
            *buffer = self.buffer(label, bytes.next_power_of_two(), buffer.usage());
        }
        self.write(buffer, 0, values);
    }

    /// A bind group from `(binding, resource)` pairs.
    pub fn bind<'a>(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = (u32, wgpu::BindingResource<'a>)>,
    ) -> wgpu::BindGroup {
        let entries = resources.into_iter().map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let entries = &entries.collect::<Vec<_>>();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries })
    }

    /// A device that refuses all that WebGL2 would.
    #[cfg(test)]
    pub fn limited_to_webgl2() -> Self {
        let instance = Self::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = crate::platform::block_on(Self::first_usable(&instance, None, Need::Drawing, |adapter, _| {
            Ok(adapter.clone())
        }));
        crate::platform::block_on(Self::open(&adapter.unwrap(), wgpu::Limits::downlevel_webgl2_defaults())).unwrap()
    }

    /// One device for all tests. Without an adapter they fail; they never skip.
    #[cfg(test)]
    pub fn for_tests() -> &'static Self {
        static SHARED: OnceLock<Gpu> = OnceLock::new();
        SHARED.get_or_init(|| {
            crate::gpu::blocking::open(Need::Computing).expect("the GPU tests need an adapter; tests/run installs one")
        })
    }
}

/// Has `tell` called with each error of the device, over which wgpu would otherwise panic.
fn on_error(device: &wgpu::Device, tell: impl Fn(GpuError) + Send + Sync + 'static) {
    #[cfg(web)]
    if let Some(device) = device.as_webgpu() {
        return webgpu::on_error(device, tell);
    }
    device.on_uncaptured_error(Arc::new(move |error| match error {
        wgpu::Error::OutOfMemory { .. } => tell(GpuError::OutOfMemory),
        other => tell(GpuError::Failed(other.to_string())),
    }));
}
