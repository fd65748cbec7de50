//! The platform of a page in a browser.

mod files;
pub mod host;
mod sound;
mod worker;

use std::sync::Arc;

pub use files::{hold_file, receive_chosen_file};
pub use sound::{is_audible, next_samples};
pub use worker::{Worker, WriteQueue};

use super::services::Browser;
use super::{Clock, Job, Platform};

impl Platform {
    pub fn in_a_browser(site: Option<String>) -> Self {
        Self {
            home: files::HOME.into(),
            user_folder: None,
            site_folders: vec![files::SITE.into()],
            storage: Arc::new(files::Files),
            clock: Clock::System,
            clipboard: Default::default(),
            dialogs: Arc::new(files::Files),
            sound: Arc::new(sound::PageSound),
            browser: Some(Browser { site, downloads: files::DOWNLOADS.into() }),
        }
    }

    /// A platform whose saves last only as long as the page.
    pub fn for_a_while() -> Self {
        Self { home: "/scratch".into(), ..Self::in_a_browser(None) }
    }

    pub fn worker<J: Job>(&self) -> Worker<J> {
        Worker::new()
    }

    pub fn write_queue(&self) -> WriteQueue {
        WriteQueue
    }
}
