//! A picture, a table or a page that is written once a job in the background is done.

use std::path::PathBuf;
use std::time::Duration;

use super::notice::Notice;
use crate::games::store::Home;
use crate::games::store::publishing::Publication;
use crate::platform::{Job, Platform};
use crate::rules::text::listed;

/// The bytes of a file, or why there are none.
pub type Exported = Result<Vec<u8>, String>;

/// Gives the file once it is made. With a time, it waits that long for it.
pub type PendingFile = Box<dyn Fn(Option<Duration>) -> Option<Exported>>;

pub fn start_export(platform: &Platform, job: impl Job<Answer = Exported>) -> PendingFile {
    let mut worker = platform.worker();
    worker.start(job);
    Box::new(move |wait| match wait {
        Some(time) => worker.take_within(time),
        None => worker.take(),
    })
}

pub struct PendingExport {
    pub file: PendingFile,
    pub path: PathBuf,
    /// The page whose preview that file is, if it is not wanted for itself.
    pub publication: Option<Publication>,
}

impl PendingExport {
    /// Writes it if it is made, and returns what to tell the designer. With a time, it waits that long for the job.
    pub fn finish(&self, home: &Home, wait: Option<Duration>) -> Option<Result<Notice, String>> {
        let made = (self.file)(wait)?;
        let write = |path: &PathBuf, bytes: &[u8]| home.storage().write(path, bytes).map_err(|error| error.to_string());
        let Some(publication) = &self.publication else {
            return Some(match made.and_then(|bytes| write(&self.path, &bytes)) {
                Ok(()) => Ok(Notice::note(format!("Exported {}.", home.shown(&self.path)))),
                Err(why) => Err(format!("{} was not exported: {why}.", home.shown(&self.path))),
            });
        };
        let fault = made.as_ref().err().cloned();
        let files = publication.files(&self.path, made.ok());
        if let Err(why) = files.iter().try_for_each(|(path, bytes)| write(path, bytes)) {
            return Some(Err(format!("The page was not published: {why}.")));
        }
        let names = listed(files.iter().rev().map(|(path, _)| home.shown(path)), "and");
        Some(Ok(match fault {
            None => Notice::note(format!("Published {names}.")),
            Some(why) => Notice::warning(format!("Published {names}, with no picture for link previews: {why}.")),
        }))
    }
}
