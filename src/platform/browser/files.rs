//! A page's files. Those in the user's folder are kept by the browser, under their paths. Any other lasts as long as
//! the page: one that was picked or dropped, or one that was written for the user to download.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};

use wasm_bindgen::JsValue;

use super::host;
use crate::platform::desktop::Dialogs;
use crate::platform::{ChosenFile, FileRequest, Lock, Stamp, Storage};
use crate::rules::text::name_of;

pub const HOME: &str = "/solstice";
pub const DOWNLOADS: &str = "/downloads";
/// Where the files appear that a page is published from.
pub const SITE: &str = "/site";

thread_local! {
    /// Each with the number of files that had been written before it.
    static PASSING: RefCell<BTreeMap<PathBuf, (Vec<u8>, u64)>> = RefCell::default();
    static AWAITING_A_FILE: RefCell<Option<Sender<PathBuf>>> = RefCell::default();
}

fn keep_for_now(path: &Path, bytes: Vec<u8>) {
    PASSING.with_borrow_mut(|files| {
        let number = files.values().map(|&(_, number)| number + 1).max().unwrap_or(0);
        files.insert(path.to_owned(), (bytes, number))
    });
}

/// Gives a path to a file from the user, in a folder of its own. Saving to that downloads it.
pub fn hold_file(name: &str, bytes: Vec<u8>) -> PathBuf {
    let folder = Path::new(DOWNLOADS).join(PASSING.with_borrow(BTreeMap::len).to_string());
    let path = folder.join(Path::new(name).file_name().unwrap_or("file".as_ref()));
    keep_for_now(&path, bytes);
    path
}

/// Passes on the file that the user has picked. No path means that they cancelled.
pub fn receive_chosen_file(path: Option<PathBuf>) {
    AWAITING_A_FILE.take().zip(path).into_iter().for_each(|(answer, path)| drop(answer.send(path)));
}

/// The name under which the browser keeps it, if it does.
fn key(path: &Path) -> Option<&str> {
    if path.starts_with(HOME) { path.to_str() } else { None }
}

fn fault(words: JsValue) -> io::Error {
    io::Error::other(words.as_string().unwrap_or_default())
}

struct Held(String);

impl Drop for Held {
    fn drop(&mut self) {
        host::unlock(&self.0);
    }
}

pub struct Files;

impl Storage for Files {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let found = match key(path) {
            Some(key) => host::read_stored(key).map_err(fault)?.map(String::into_bytes),
            None if path.starts_with(SITE) => host::site_file(&name_of(path)),
            None => PASSING.with_borrow(|files| files.get(path).map(|(bytes, _)| bytes.clone())),
        };
        let mut bytes = found.ok_or(ErrorKind::NotFound)?;
        bytes.truncate(most.try_into().unwrap_or(usize::MAX));
        Ok(bytes)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if let Some(key) = key(path) {
            return host::write_stored(key, str::from_utf8(bytes).map_err(io::Error::other)?).map_err(fault);
        }
        if path.starts_with(DOWNLOADS) {
            host::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
        }
        // The browser sees to it that one download does not replace another, so none needs to be known of.
        if path.parent() != Some(DOWNLOADS.as_ref()) {
            keep_for_now(path, bytes.to_vec());
        }
        Ok(())
    }

    fn exists(&self, path: &Path) -> io::Result<bool> {
        match key(path) {
            Some(key) => Ok(host::read_stored(key).map_err(fault)?.is_some()),
            None if path.starts_with(SITE) => Ok(host::site_file(&name_of(path)).is_some()),
            None => Ok(PASSING.with_borrow(|files| files.contains_key(path))),
        }
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        match PASSING.with_borrow(|files| files.get(path).map(|&(_, number)| number)) {
            Some(number) => Ok(Stamp(number.into(), 0)),
            None => self.read(path, u64::MAX).map(|bytes| Stamp(crc32fast::hash(&bytes).into(), bytes.len() as u64)),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let stored = host::stored_paths().map_err(fault)?;
        let inside = |path: &String| Some(folder.join(Path::new(path).strip_prefix(folder).ok()?.components().next()?));
        Ok(stored.iter().filter_map(inside).collect::<BTreeSet<_>>().into_iter().collect())
    }

    fn make_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn remove_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from, u64::MAX)?).and_then(|()| self.remove(from))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        PASSING.with_borrow_mut(|files| files.remove(path));
        key(path).map_or(Ok(()), |key| host::remove_stored(key).map_err(fault))
    }

    /// A page cannot wait for another. Where two do write at once, each hears of the other's write and adds its own again.
    fn lock(&self, _: &Path) -> io::Result<Lock> {
        Ok(Box::new(()))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        let name = path.to_string_lossy().into_owned();
        if host::try_lock(&name) { Ok(Box::new(Held(name))) } else { Err(ErrorKind::WouldBlock.into()) }
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        Path::new("/").join(path)
    }
}

impl Dialogs for Files {
    fn choose_file(&self, request: FileRequest) -> ChosenFile {
        let (answer, receiver) = channel();
        match request.save_as {
            Some(name) => drop(answer.send(Path::new(DOWNLOADS).join(name))),
            None => {
                AWAITING_A_FILE.set(Some(answer));
                host::pick_file();
            }
        }
        receiver
    }
}
