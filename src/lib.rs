//! Solstice, a puzzle game about routing sunlight.
//!
//! The product is the `solstice` program, with its command line and its file formats. `docs/architecture.md` maps
//! the modules.

mod board;
mod cli;
mod gpu;
mod level;
mod optics;
mod store;
mod text;
mod trace;
mod verify;

/// Runs the program with the process's arguments, and returns its exit status.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
