//! The one seam to the system: background jobs, storage, the clock, the clipboard, dialogs and sound output.
//!
//! It knows nothing of what the jobs and files mean. The library needs only the clock, threads, progress and contained panics.

mod clock;
mod panics;
mod progress;
mod threads;

pub use clock::Clock;
pub use panics::{contain_panic, on_crash};
pub use pollster::block_on;
pub use progress::{JobContext, Progress};
pub use threads::{core_count, run_threads};

#[cfg(desktop)]
mod background;
#[cfg(web)]
pub mod browser;
#[cfg(feature = "game")]
mod desktop;
#[cfg(feature = "game")]
mod file_name;
#[cfg(feature = "game")]
mod job;
#[cfg(feature = "game")]
mod logging;
#[cfg(desktop)]
#[cfg(test)]
mod memory;
#[cfg(desktop)]
mod native;
#[cfg(feature = "game")]
mod services;
#[cfg(feature = "game")]
mod storage;
#[cfg(desktop)]
#[cfg(test)]
mod tests;
#[cfg(desktop)]
mod worker;

#[cfg(web)]
pub use browser::{Worker, WriteQueue};
#[cfg(desktop)]
#[cfg(test)]
pub use memory::Memory;
#[cfg(desktop)]
pub use {
    background::WriteQueue,
    native::{CrashLog, Disk, alert_if_unread, close_own_console, home_folder, site_folders},
    worker::Worker,
};
#[cfg(feature = "game")]
pub use {
    desktop::{ChosenFile, ClipboardRequest, FileRequest, SoundSource},
    file_name::portable_name,
    job::Job,
    logging::{logged_warnings, start_logging},
    services::Platform,
    storage::{Lock, Stamp, Storage},
};
