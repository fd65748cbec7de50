//! The work behind each frame, and the desktop's window around it.

mod camera_watch;
pub mod cpu_jobs;
mod device_report;
mod display;
mod frame;
mod frame_loop;
#[cfg(desktop)]
mod graphics;
pub mod icon;
mod input;
mod live_tracer;
#[cfg(target_os = "macos")]
mod mac_menu;
#[cfg(desktop)]
mod open_window;
#[cfg(any(web, test))]
mod outline;
mod pacing;
mod rest;
#[cfg(test)]
mod tests;
mod timings;
#[cfg(desktop)]
mod window;
#[cfg(desktop)]
mod window_size;
#[cfg(desktop)]
mod window_types;

#[cfg(web)]
pub use device_report::{DeviceReport, FrameSummary, TraceSummary};
#[cfg(web)]
pub use display::Display;
pub use frame::FramePipeline;
#[cfg(web)]
pub use frame_loop::{FrameLoop, NextRedraw, next_frame};
#[cfg(test)]
pub use input::EventQueue;
pub use live_tracer::TracerChoice;
#[cfg(web)]
pub use outline::outline;
#[cfg(desktop)]
pub use {
    window::open,
    window_types::{Options, WindowError},
};
