//! The system's file dialogs.

use std::pin::Pin;
use std::sync::mpsc::channel;

use crate::platform::desktop::Dialogs;
use crate::platform::{ChosenFile, FileRequest, block_on};

pub struct SystemDialogs;

impl Dialogs for SystemDialogs {
    /// It is opened on the calling thread, as macOS demands, and awaited on another.
    fn choose_file(&self, FileRequest { sort: (name, endings), folder, save_as }: FileRequest) -> ChosenFile {
        let dialog = rfd::AsyncFileDialog::new().add_filter(name, endings).set_directory(folder);
        let chosen: Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>> = match save_as {
            Some(suggestion) => Box::pin(dialog.set_file_name(suggestion).save_file()),
            None => Box::pin(dialog.pick_file()),
        };
        let (answer, receiver) = channel();
        std::thread::spawn(move || block_on(chosen).map(|file| answer.send(file.into())));
        receiver
    }
}
