//! What a panic leaves behind.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::atomic::write_atomically;
use crate::platform::on_crash;

/// The log of the first panic on any thread, from which later ones mostly follow.
pub struct CrashLog(Arc<OnceLock<io::Result<PathBuf>>>);

impl CrashLog {
    /// From now on, a panic is written to `crash.log` in `folder`.
    pub fn keep_in(folder: PathBuf) -> Self {
        let log = Arc::<OnceLock<_>>::default();
        let written = log.clone();
        on_crash(move |panic| {
            written.get_or_init(|| write(&folder, &panic.to_string()));
        });
        Self(log)
    }

    /// Once there has been a panic, a sentence that says where its log is, or why there is none.
    pub fn whereabouts(&self) -> Option<String> {
        Some(match self.0.get()? {
            Ok(path) => format!("What happened is written in {}.", path.display()),
            Err(error) => format!("No log of it could be written: {error}."),
        })
    }
}

fn write(folder: &Path, panic: &str) -> io::Result<PathBuf> {
    let (version, time, thread) = (env!("CARGO_PKG_VERSION"), jiff::Timestamp::now(), std::thread::current());
    let (thread, calls) = (thread.name().unwrap_or("unnamed"), Backtrace::force_capture());
    let text = format!("Solstice {version} on {OS} {ARCH}, at {time}\nThread `{thread}` {panic}\n\n{calls}");
    let path = folder.join("crash.log");
    std::fs::create_dir_all(folder)?;
    write_atomically(&path, text.as_bytes()).map(|()| path)
}
