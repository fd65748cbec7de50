//! Where the warnings of wgpu, egui and the game itself go.
//!
//! The first few are kept for the report that a player can copy. A browser also shows them in its console. A terminal
//! shows what `RUST_LOG` asks for, since drivers warn of much that is harmless.

use std::sync::{Mutex, PoisonError};

use log::{Level, LevelFilter, Log, Metadata, Record};

use crate::rules::text::printable;

/// The first warnings name the cause of a fault, and the later ones only its effects.
const MOST_KEPT: usize = 20;

static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Logger {
    #[cfg(desktop)]
    terminal: env_logger::Logger,
}

impl Log for Logger {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        #[cfg(desktop)]
        self.terminal.log(record);
        if record.level() <= Level::Warn {
            let line = line_of(record);
            #[cfg(web)]
            super::browser::host::warn(&line);
            let mut warnings = WARNINGS.lock().unwrap_or_else(PoisonError::into_inner);
            if warnings.len() < MOST_KEPT && !warnings.contains(&line) {
                warnings.push(line);
            }
        }
    }

    fn flush(&self) {}
}

fn line_of(record: &Record) -> String {
    printable(&format!("{} {}: {}", record.level(), record.target(), record.args()))
}

#[cfg(desktop)]
fn logger_and_level() -> (Logger, LevelFilter) {
    use std::io::Write as _;

    let mut builder = env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off"));
    let terminal = builder.format(|out, record| writeln!(out, "{}", line_of(record))).build();
    let level = terminal.filter().max(LevelFilter::Warn);
    (Logger { terminal }, level)
}

#[cfg(web)]
fn logger_and_level() -> (Logger, LevelFilter) {
    (Logger {}, LevelFilter::Warn)
}

/// Installs the logger, unless the program that runs the game has installed its own.
pub fn start_logging() {
    let (logger, level) = logger_and_level();
    if log::set_logger(Box::leak(Box::new(logger))).is_ok() {
        log::set_max_level(level);
    }
}

/// The distinct warnings and errors that have been logged so far, oldest first.
pub fn logged_warnings() -> Vec<String> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
