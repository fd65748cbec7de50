//! The window, and the work behind each of its frames.

mod cpu_jobs;
mod display;
mod frame;
mod icon;
mod input;
mod live_tracer;
mod open_window;
mod pacing;
mod rest;
#[cfg(test)]
mod tests;
mod window;

pub use frame::FramePipeline;
pub use live_tracer::TracerChoice;
pub use window::{Options, WindowError, open};
