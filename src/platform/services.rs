//! All that the game may ask of the system, in one handle.

use std::path::PathBuf;
use std::sync::Arc;

use super::background::Background;
use super::desktop::{Clipboard, Dialogs, SoundOutput};
use super::native::{Disk, SystemDialogs, SystemSound};
use super::{Clock, Job, Storage, Worker, WriteQueue};

#[derive(Clone)]
pub struct Platform {
    /// The folder for the user's saves, levels and drafts.
    pub home: PathBuf,
    /// What `~` stands for.
    pub user_folder: Option<PathBuf>,
    pub storage: Arc<dyn Storage>,
    pub clock: Clock,
    pub clipboard: Clipboard,
    pub dialogs: Arc<dyn Dialogs>,
    pub sound: Arc<dyn SoundOutput>,
    pub(super) background: Background,
}

impl Platform {
    pub fn native(home: PathBuf) -> Self {
        Self {
            home,
            user_folder: std::env::home_dir(),
            storage: Arc::new(Disk),
            clock: Clock::System,
            clipboard: Clipboard::default(),
            dialogs: Arc::new(SystemDialogs),
            sound: Arc::new(SystemSound),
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
