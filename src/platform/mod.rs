//! The one seam to the system: background jobs, storage, the clock, the clipboard, dialogs and sound output.
//!
//! It knows nothing of what the jobs and files mean. The library needs only the clock, threads and progress.

mod clock;
mod progress;
mod threads;

pub use clock::Clock;
pub use pollster::block_on;
pub use progress::{JobContext, Progress};
pub use threads::{core_count, run_threads};

#[cfg(feature = "game")]
mod background;
#[cfg(feature = "game")]
mod desktop;
#[cfg(feature = "game")]
mod jobs;
#[cfg(feature = "game")]
#[cfg(test)]
mod memory;
#[cfg(feature = "game")]
mod native;
#[cfg(feature = "game")]
mod services;
#[cfg(feature = "game")]
mod storage;
#[cfg(feature = "game")]
#[cfg(test)]
mod tests;

#[cfg(feature = "game")]
#[cfg(test)]
pub use memory::Memory;
#[cfg(feature = "game")]
pub use {
    background::WriteQueue,
    desktop::{ChosenFile, ClipboardRequest, FileRequest, Frames},
    jobs::{Job, Worker},
    native::{Disk, home_folder},
    services::Platform,
    storage::{Lock, Stamp, Storage},
};
