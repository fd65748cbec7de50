//! The window's surface, kept fit to draw on.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Acquired;
use winit::window::Window;

use crate::game::PresentMode;
use crate::gpu::{Gpu, GpuError};

const PRESENT_MODES: [(PresentMode, wgpu::PresentMode); 3] = [
    (PresentMode::Vsync, wgpu::PresentMode::Fifo),
    (PresentMode::Mailbox, wgpu::PresentMode::Mailbox),
    (PresentMode::Immediate, wgpu::PresentMode::Immediate),
];

pub struct Display {
    pub gpu: Gpu,
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    offered: Vec<(PresentMode, wgpu::PresentMode)>,
    is_outdated: bool,
}

impl Display {
    pub fn new(instance: wgpu::Instance, window: Arc<Window>) -> Result<Self, GpuError> {
        // Without any driver, this fails before an adapter can be asked for.
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let (gpu, config, offered) = Gpu::first_usable(&instance, |adapter, gpu| {
            let unfit = || GpuError::Unusable(format!("{} cannot draw to this window", gpu.name()));
            let mut config = surface.get_default_config(adapter, 64, 64).ok_or_else(unfit)?;
            let wgpu::SurfaceCapabilities { formats, present_modes, .. } = surface.get_capabilities(adapter);
            let offered = PRESENT_MODES.into_iter().filter(|(_, mode)| present_modes.contains(mode)).collect();
            let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
            config.format = formats.into_iter().find(|format| plain.contains(format)).ok_or_else(unfit)?;
            // Every surface has Fifo, which is paced by the display. One frame of latency keeps a drag under the pointer.
            (config.present_mode, config.desired_maximum_frame_latency) = (wgpu::PresentMode::Fifo, 1);
            surface.configure(&gpu.device, &config);
            gpu.check().map(|()| (gpu, config, offered))
        })?;
        Ok(Self { gpu, window, instance, surface, config, offered, is_outdated: true })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub fn present_modes(&self) -> Vec<PresentMode> {
        self.offered.iter().map(|&(mode, _)| mode).collect()
    }

    /// The texture to draw the next frame on, unless the window cannot show one just now.
    pub fn acquire(&mut self, wanted: PresentMode) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        self.gpu.check()?;
        let mode =
            self.offered.iter().find(|(mode, _)| *mode == wanted).map_or(wgpu::PresentMode::Fifo, |found| found.1);
        self.is_outdated |= std::mem::replace(&mut self.config.present_mode, mode) != mode;
        // The size can change with no event, so it is asked for every time.
        let largest = self.gpu.device.limits().max_texture_dimension_2d;
        let size = self.window.inner_size();
        let size = (size.width.min(largest), size.height.min(largest));
        if size.0 == 0 || size.1 == 0 {
            return Ok(None);
        }
        if std::mem::take(&mut self.is_outdated) || size != (self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size;
            self.surface.configure(&self.gpu.device, &self.config);
            self.gpu.check()?;
        }
        match self.surface.get_current_texture() {
            Acquired::Success(texture) => return Ok(Some(texture)),
            Acquired::Suboptimal(texture) => {
                self.is_outdated = true;
                return Ok(Some(texture));
            }
            Acquired::Outdated => self.is_outdated = true,
            Acquired::Lost => {
                let surface = self.instance.create_surface(self.window.clone());
                (self.surface, self.is_outdated) = (surface.map_err(|error| GpuError::Lost(error.to_string()))?, true);
            }
            Acquired::Timeout | Acquired::Occluded | Acquired::Validation => {}
        }
        self.gpu.check().map(|()| None)
    }

    pub fn present(&self, texture: wgpu::SurfaceTexture) {
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
    }
}
