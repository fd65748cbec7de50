//! What the user sees and hears of the system: its clipboard, its file dialogs and its loudspeakers.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClipboardRequest {
    Copy(String),
    /// What the clipboard holds is to arrive as input, as if the user had pasted it.
    Paste,
}

/// Only a window can reach the system's, so requests wait here until the end of its frame.
#[derive(Clone, Default)]
pub struct Clipboard(Arc<Mutex<Vec<ClipboardRequest>>>);

impl Clipboard {
    pub fn copy(&self, text: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(ClipboardRequest::Copy(text));
    }

    pub fn ask_for_paste(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(ClipboardRequest::Paste);
    }

    pub fn take_requests(&self) -> Vec<ClipboardRequest> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRequest {
    /// What such files are called, and how their names end.
    pub sort: (&'static str, &'static [&'static str]),
    pub folder: PathBuf,
    /// The name to suggest, if the file is to be written.
    pub save_as: Option<String>,
}

/// It hangs up without a path if the dialog was cancelled, or if the system has none.
pub type ChosenFile = Receiver<PathBuf>;

pub trait Dialogs: Send + Sync {
    fn choose_file(&self, request: FileRequest) -> ChosenFile;
}

/// Left and right samples, without end.
pub type Frames = Box<dyn Iterator<Item = [f32; 2]> + Send>;

/// Makes the frames for a device of some rate. It is asked again for each device that takes another's place.
pub type SoundSource = Box<dyn Fn(u32) -> Frames + Send>;

pub trait SoundOutput: Send + Sync {
    /// Plays what `source` makes for the device's rate, for as long as the result is kept. That is to be told whether
    /// there is anything to hear. Without a device it waits for one.
    fn open(&self, source: SoundSource) -> Sender<bool>;
}
