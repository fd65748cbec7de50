//! The work behind each frame, and the desktop's window around it.

pub mod cpu_jobs;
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
mod pacing;
mod rest;
#[cfg(test)]
mod tests;
#[cfg(desktop)]
mod window;

#[cfg(web)]
pub use display::Display;
pub use frame::FramePipeline;
#[cfg(web)]
pub use frame_loop::{FrameLoop, NextRedraw, next_frame};
pub use live_tracer::TracerChoice;
#[cfg(desktop)]
pub use window::{Options, WindowError, open};
