//! What the desktop's window is given, what it is sent while it runs, and how it can fail.

use egui_winit::accesskit_winit;

use super::TracerChoice;
use crate::gpu::GpuError;

/// How a window is to work, whatever the settings say.
#[derive(Clone, Copy)]
pub struct Options {
    pub engine: TracerChoice,
    /// The render scale, in percent.
    pub render_scale: Option<u16>,
    /// Prints a notice on the terminal.
    pub notify: fn(&str),
}

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "no window could be opened, since there is no display to open it on. On Linux it needs Wayland, or X11 with \
         `libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1`. `solstice trace FILE` and `solstice render FILE -o \
         OUT.png` work without a display"
    )]
    NoDisplay,
    #[error("the window failed: {0}")]
    Failed(String),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// What reaches the event loop from elsewhere.
pub enum Message {
    ScreenReader(accesskit_winit::WindowEvent),
    #[cfg(target_os = "macos")]
    Quit,
}

impl From<accesskit_winit::Event> for Message {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::ScreenReader(event.window_event)
    }
}
