//! Solstice, a puzzle game about routing sunlight.
//!
//! The product is the `solstice` program, with its command line and its file formats. `docs/architecture.md` maps
//! the modules.

mod app;
mod audio;
mod bench;
mod board;
mod bombe;
mod cli;
mod edit;
mod game;
mod generate;
mod gpu;
mod level;
#[cfg(test)]
mod mutations;
mod optics;
mod render;
mod solve;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod trace;
mod ui;
mod verify;
mod worker;

/// Runs the program with the process's arguments, and returns its exit status.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
