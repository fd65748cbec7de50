//! All that the game may ask of the system, in one handle.

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(desktop)]
use super::background::Background;
use super::desktop::{Clipboard, Dialogs, SoundOutput};
#[cfg(desktop)]
use super::native::{Disk, SystemDialogs, SystemSound, site_folders};
use super::{Clock, Job, Storage, Worker, WriteQueue};

/// What is different in a browser.
#[derive(Clone)]
pub struct Browser {
    /// The site's address, up to the `#`. A page that was opened from the disk has none.
    pub site: Option<String>,
    /// A file that is written here is handed to the user.
    pub downloads: PathBuf,
}

#[derive(Clone)]
pub struct Platform {
    /// The folder for the user's saves, levels and drafts.
    pub home: PathBuf,
    /// What `~` stands for.
    pub user_folder: Option<PathBuf>,
    /// Where the built site may lie, which pages are published from.
    pub site_folders: Vec<PathBuf>,
    pub storage: Arc<dyn Storage>,
    pub clock: Clock,
    pub clipboard: Clipboard,
    pub dialogs: Arc<dyn Dialogs>,
    pub sound: Arc<dyn SoundOutput>,
    pub browser: Option<Browser>,
    #[cfg(desktop)]
    pub(super) background: Background,
}

#[cfg(desktop)]
impl Platform {
    pub fn native(home: PathBuf) -> Self {
        Self {
            home,
            user_folder: std::env::home_dir(),
            site_folders: site_folders(),
            storage: Arc::new(Disk),
            clock: Clock::System,
            clipboard: Clipboard::default(),
            dialogs: Arc::new(SystemDialogs),
            sound: Arc::new(SystemSound),
            browser: None,
            background: Background::Threads,
        }
    }

    pub fn worker<J: Job>(&self) -> Worker<J> {
        Worker::new(self.background.clone())
    }

    pub fn write_queue(&self) -> WriteQueue {
        WriteQueue::new(self.background.clone())
    }
}
