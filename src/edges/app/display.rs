//! The surface of a window or a canvas, kept fit to draw on.

use wgpu::CurrentSurfaceTexture as Acquired;

use crate::games::play::PresentMode;
use crate::gpu::{Gpu, GpuError, Need};
use crate::views::render::target_usage;

const PRESENT_MODES: [(PresentMode, wgpu::PresentMode); 3] = [
    (PresentMode::Vsync, wgpu::PresentMode::Fifo),
    (PresentMode::Mailbox, wgpu::PresentMode::Mailbox),
    (PresentMode::Immediate, wgpu::PresentMode::Immediate),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readiness {
    /// The window cannot show a frame just now.
    Unable,
    /// It is ready, but input may have come in the meantime.
    Waited,
    Ready,
}

pub struct Display {
    /// Fields are dropped in order, and this texture must go before its surface.
    acquired: Option<wgpu::SurfaceTexture>,
    pub gpu: Gpu,
    target: Box<dyn Fn() -> wgpu::SurfaceTarget<'static>>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    offered: Vec<(PresentMode, wgpu::PresentMode)>,
    is_outdated: bool,
}

impl Display {
    /// Opens the best adapter that can draw on `target`, and on which `build` works for its format.
    pub async fn new<T>(
        instance: wgpu::Instance,
        target: impl Fn() -> wgpu::SurfaceTarget<'static> + 'static,
        need: Need,
        build: impl Fn(&Gpu, wgpu::TextureFormat) -> Result<T, GpuError>,
    ) -> Result<(Self, T), GpuError> {
        // Without any driver, this fails before an adapter can be asked for.
        let surface = instance.create_surface(target()).map_err(|_| need.unmet())?;
        let (gpu, config, offered, built) = Gpu::first_usable(&instance, Some(&surface), need, |adapter, gpu| {
            let unfit = || GpuError::Unusable(format!("{} cannot draw to this window", gpu.name()));
            let mut config = surface.get_default_config(adapter, 64, 64).ok_or_else(unfit)?;
            let wgpu::SurfaceCapabilities { formats, present_modes, usages, .. } = surface.get_capabilities(adapter);
            let offered = PRESENT_MODES.into_iter().filter(|(_, mode)| present_modes.contains(mode)).collect();
            let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
            config.format = formats.into_iter().find(|format| plain.contains(format)).ok_or_else(unfit)?;
            config.usage = target_usage(&gpu) & usages;
            // Every surface has Fifo, which is paced by the display. One frame of latency keeps a drag under the pointer.
            config.present_mode = wgpu::PresentMode::Fifo;
            config.desired_maximum_frame_latency = 1;
            // The pipelines are built before the surface is configured, since a surface cannot
            // pass from one device to the next on every system.
            let built = build(&gpu, config.format)?;
            surface.configure(&gpu.device, &config);
            gpu.check().map(|()| (gpu, config, offered, built))
        })
        .await?;
        Ok((
            Self {
                acquired: None,
                gpu,
                target: Box::new(target),
                instance,
                surface,
                config,
                offered,
                is_outdated: true,
            },
            built,
        ))
    }

    pub fn present_modes(&self) -> Vec<PresentMode> {
        self.offered.iter().map(|&(mode, _)| mode).collect()
    }

    /// Waits until the last frame is done and the next has a texture, unless it has one already.
    pub fn get_ready(&mut self, size: [u32; 2], wanted: PresentMode) -> Result<Readiness, GpuError> {
        let size = size.map(|side| side.min(self.gpu.device.limits().max_texture_dimension_2d)).into();
        if self.acquired.is_some() && size == (self.config.width, self.config.height) {
            return Ok(Readiness::Ready);
        }
        let was_resized = self.acquired.take().is_some();
        // Drivers keep more frames in their queues than they are asked to, and each is that much lag.
        #[cfg(desktop)]
        crate::gpu::blocking::wait(&self.gpu)?;
        self.is_outdated |= was_resized;
        self.acquired = self.acquire(size, wanted)?;
        Ok(match self.acquired {
            None => Readiness::Unable,
            // A window that is being resized must still be drawn.
            Some(_) if was_resized => Readiness::Ready,
            Some(_) => Readiness::Waited,
        })
    }

    pub fn is_paced_by_the_display(&self) -> bool {
        self.config.present_mode == wgpu::PresentMode::Fifo
    }

    /// The texture that [`Self::get_ready`] got.
    pub fn take_target(&mut self) -> Option<wgpu::SurfaceTexture> {
        self.acquired.take()
    }

    fn acquire(&mut self, size: (u32, u32), wanted: PresentMode) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        self.gpu.check()?;
        let mode =
            self.offered.iter().find(|(mode, _)| *mode == wanted).map_or(wgpu::PresentMode::Fifo, |found| found.1);
        self.is_outdated |= std::mem::replace(&mut self.config.present_mode, mode) != mode;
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
                let surface = self.instance.create_surface((self.target)());
                self.surface = surface.map_err(|error| GpuError::Lost(error.to_string()))?;
                self.is_outdated = true;
            }
            Acquired::Timeout | Acquired::Occluded | Acquired::Validation => {}
        }
        self.gpu.check().map(|()| None)
    }

    pub fn present(&self, texture: wgpu::SurfaceTexture) {
        self.gpu.queue.present(texture);
    }
}
