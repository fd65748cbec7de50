//! What the user sees and hears of the system: its clipboard, its file dialogs and its loudspeakers.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ClipboardRequest {
    Copy(String),
    /// What the clipboard holds is to arrive as input, as if the user had pasted it.
    Paste,
}

/// Only a window can reach the system's clipboard, so requests wait here until its frame ends. A copy may be refused,
/// so the user is told of one only when the window has noted its outcome.
#[derive(Clone, Default)]
pub struct Clipboard(Arc<Mutex<ClipboardState>>);

#[derive(Default)]
struct ClipboardState {
    requests: Vec<ClipboardRequest>,
    /// What to tell the user if the copy under way succeeds.
    confirmation: Option<String>,
    /// What there is to tell them now.
    remark: Option<String>,
}

impl Clipboard {
    fn state(&self) -> MutexGuard<'_, ClipboardState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Copies `text`, and tells the user only if that is refused.
    pub fn copy(&self, text: String) {
        let mut state = self.state();
        state.requests.push(ClipboardRequest::Copy(text));
        state.confirmation = None;
    }

    pub fn copy_and_confirm(&self, text: String, confirmation: &str) {
        self.copy(text);
        self.state().confirmation = Some(confirmation.to_owned());
    }

    pub fn ask_for_paste(&self) {
        self.state().requests.push(ClipboardRequest::Paste);
    }

    pub fn take_requests(&self) -> Vec<ClipboardRequest> {
        std::mem::take(&mut self.state().requests)
    }

    /// For the window to call once it knows whether the last text reached the clipboard.
    pub fn note_outcome(&self, was_copied: bool) {
        let mut state = self.state();
        let confirmation = state.confirmation.take();
        state.remark = if was_copied { confirmation } else { Some("The system refused to copy that.".into()) };
    }

    pub fn take_remark(&self) -> Option<String> {
        self.state().remark.take()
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

/// The answer of a file dialog. It hangs up without a path if the dialog was cancelled, or if the system has none.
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
