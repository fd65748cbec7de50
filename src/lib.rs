//! Solstice, a puzzle game about routing sunlight, and a library for tracing its boards and testing tracers.
//!
//! Read, build or draw a [`Board`], give it to a [`Tracer`] on the CPU or the GPU, and ask one [`Trace`] for its
//! [difference](Trace::difference) from another. A board can also [solve](Board::solve) itself.
//!
//! ```
//! use solstice::{Board, Piece, Tracer};
//!
//! let pieces = [Piece::new("sun", [0, 0], 0), Piece::new("mirror", [3, 0], 135), Piece::new("crystal", [3, 2], 0)];
//! let board = Board::new([4, 3], pieces)?;
//! let (on_cpu, on_gpu) = (Tracer::cpu().trace(&board)?, Tracer::gpu()?.trace(&board)?);
//! assert!(on_gpu.is_won());
//! assert_eq!(on_cpu.difference(&on_gpu), None);
//! # Ok::<(), solstice::Error>(())
//! ```
//!
//! To test a tracer of your own against ours, implement [`Engine`] and call [`assert_agrees`]. To draw the light with your
//! own wgpu device, see [`Beams`].
//!
//! A [`Machine`] runs a board in steps.
//!
//! The default feature `game` adds the program itself, as `run`. Without it there is no window, UI or sound.

#![warn(missing_docs)]
// Much of the insides serves only the desktop's game and its commands.
#![cfg_attr(not(desktop), allow(dead_code, unused_imports))]

#[cfg(feature = "game")]
mod edges;
#[cfg(feature = "game")]
mod games;
mod gpu;
#[cfg(not(web))]
mod library;
mod platform;
mod reasoning;
mod rules;
#[cfg(test)]
mod testing;
#[cfg(feature = "game")]
mod views;

#[cfg(not(web))]
pub use library::{
    Beams, Board, Case, CaseTrace, Engine, Error, Gate, Machine, Mismatch, Piece, Ray, Status, Step, TableStep, Trace,
    Tracer, assert_agrees, compare, compare_machines, compare_on,
};
/// The release of wgpu whose devices [`Tracer::on_device`] takes.
#[cfg(not(web))]
pub use wgpu;

/// Runs the program with the process's arguments, and returns its exit status.
#[cfg(desktop)]
pub fn run() -> std::process::ExitCode {
    platform::start_logging();
    edges::cli::run()
}

/// The manual's examples are compiled and run as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/your-tracer.md")]
struct Manual;
