//! The window, and the work behind each of its frames.

mod display;
mod frame;
mod input;
mod lighting;
#[cfg(test)]
mod tests;
mod window;

pub use frame::Studio;
pub use lighting::Engine;
pub use window::{WindowError, open};
