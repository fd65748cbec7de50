//! The window, and the work behind each of its frames.

mod cpu_jobs;
mod display;
mod frame;
mod icon;
mod input;
mod lighting;
mod pacing;
mod rest;
mod session;
#[cfg(test)]
mod tests;
mod window;

pub use frame::Studio;
pub use lighting::Engine;
pub use window::{Options, WindowError, open};
