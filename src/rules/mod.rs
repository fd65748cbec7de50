//! The rules of the game: light, boards, tracing on the CPU, and levels as text.
//!
//! Nothing here touches a device, a thread, a file or a clock. Time and randomness are passed in.

pub mod board;
pub mod circuit;
pub mod compiled;
pub mod level;
pub mod optics;
pub mod program;
pub mod text;
pub mod trace;
pub mod verify;
#[cfg(all(desktop, feature = "game"))]
pub mod verilog;
