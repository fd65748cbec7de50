//! Exporting a picture. Drawing belongs to the views, which lie above this module, so whoever asks for a picture also
//! says which job draws it.

use std::time::Duration;

use crate::platform::{Job, Platform};
use crate::rules::level::Level;

/// The bytes of a file, or why there are none.
type Exported = Result<Vec<u8>, String>;

/// A job that draws one case of a level.
pub trait PictureJob: Job<Answer = Exported> {
    fn of(level: Level, case: usize) -> Self;
}

/// Gives the file once it is made. With a time, it waits that long for it.
pub type PendingExport = Box<dyn Fn(Option<Duration>) -> Option<Exported>>;

pub fn start_export(platform: &Platform, job: impl Job<Answer = Exported>) -> PendingExport {
    let mut worker = platform.worker();
    worker.start(job);
    Box::new(move |wait| match wait {
        Some(time) => worker.take_within(time),
        None => worker.take(),
    })
}

/// Starts jobs of one type of [`PictureJob`], without having that type in its own.
#[derive(Clone, Copy, Debug)]
pub struct PictureRenderer(fn(&Platform, Level, usize) -> PendingExport);

impl PictureRenderer {
    pub fn of<J: PictureJob>() -> Self {
        Self(|platform, level, case| start_export(platform, J::of(level, case)))
    }

    pub fn start(self, platform: &Platform, level: Level, case: usize) -> PendingExport {
        self.0(platform, level, case)
    }
}

impl PartialEq for PictureRenderer {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::fn_addr_eq(self.0, other.0)
    }
}
