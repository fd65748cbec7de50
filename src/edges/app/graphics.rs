//! All that goes with a window's device, and getting another when that is lost.

use std::sync::Arc;
use std::time::Duration;

use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::display::Display;
use super::{FramePipeline, TracerChoice};
use crate::gpu::{Gpu, GpuError, Need};
use crate::platform::{Platform, block_on, contain_panic};

/// A device that is lost this often, with no good run of frames between, is given up.
const MOST_LOSSES: u32 = 3;
const GOOD_RUN_OF_FRAMES: u64 = 100;
/// A driver that is being reset or updated has no device to give for a while.
const LONGEST_ABSENCE: Duration = Duration::from_secs(20);

pub struct Graphics {
    pub pipeline: FramePipeline,
    pub display: Display,
}

pub struct GraphicsKeeper {
    /// This is empty from the loss of a device until a new one has opened.
    pub graphics: Option<Graphics>,
    window: Arc<Window>,
    connection: OwnedDisplayHandle,
    platform: Platform,
    engine: TracerChoice,
    /// How many times in a row the device was lost.
    losses: u32,
    /// The frame and the time at which it was last lost.
    last_loss: Option<(u64, Duration)>,
}

impl GraphicsKeeper {
    pub fn new(connection: OwnedDisplayHandle, window: Arc<Window>, platform: &Platform, engine: TracerChoice) -> Self {
        Self { graphics: None, window, connection, platform: platform.clone(), engine, losses: 0, last_loss: None }
    }

    /// Opens the best adapter whose pipelines build. It returns none if a failure is worth another try later.
    pub fn open(&mut self) -> Result<Option<&mut Graphics>, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(self.connection.clone()));
        let need = if self.engine == TracerChoice::Gpu { Need::Computing } else { Need::Drawing };
        let window = self.window.clone();
        let build = |gpu: &Gpu, format| FramePipeline::new(gpu, &self.platform, format, self.engine);
        match block_on(Display::new(Gpu::instance(descriptor), move || window.clone().into(), need, build)) {
            Ok((display, pipeline)) => Ok(Some(self.graphics.insert(Graphics { pipeline, display }))),
            Err(_) if self.last_loss.is_some_and(|(_, at)| self.platform.clock.now() < at + LONGEST_ABSENCE) => {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    fn close(&mut self) {
        // On a lost device wgpu keeps the frame's texture, and panics over that as it takes the surface down.
        let _ = contain_panic(|| drop(self.graphics.take()));
    }

    /// Drops the device after an error in `frame`, and fails unless that was a loss which a new one may mend.
    pub fn give_up_after(&mut self, error: GpuError, frame: u64) -> Result<(), GpuError> {
        // A loss shows first as some other error, and by its own name only after a poll.
        let error = self.graphics.as_ref().and_then(|graphics| graphics.display.gpu.poll().err()).unwrap_or(error);
        self.close();
        let earlier = self.last_loss.replace((frame, self.platform.clock.now()));
        self.losses =
            if earlier.is_some_and(|(last, _)| frame <= last + GOOD_RUN_OF_FRAMES) { self.losses + 1 } else { 1 };
        if matches!(error, GpuError::Lost(_)) && self.losses <= MOST_LOSSES { Ok(()) } else { Err(error) }
    }
}

impl Drop for GraphicsKeeper {
    fn drop(&mut self) {
        self.close();
    }
}
