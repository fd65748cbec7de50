//! Where the program meets the outside: the window, the command line, the benchmarks and the web page.

pub mod app;
pub mod bench;
#[cfg(desktop)]
pub mod cli;
#[cfg(web)]
mod web;
