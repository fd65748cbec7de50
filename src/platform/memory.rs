//! The platform of the tests: all in memory, with a clock that they step, jobs that they run, and storage that they
//! can make fail.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::background::{Background, Task};
use super::desktop::{Dialogs, Frames, SoundOutput, SoundSource};
use super::{ChosenFile, Clock, FileRequest, Lock, Platform, Stamp, Storage};

#[derive(Default)]
struct State {
    files: BTreeMap<PathBuf, Vec<u8>>,
    folders: BTreeSet<PathBuf>,
    locked: BTreeSet<PathBuf>,
    read_fault: Option<ErrorKind>,
    write_fault: Option<ErrorKind>,
    /// The most bytes that all files may hold together.
    capacity: Option<usize>,
    dialog: Option<(FileRequest, Sender<PathBuf>)>,
    sound: Option<(Frames, Receiver<bool>)>,
}

/// Its clones, and every [`Platform`] made of one, are the same machine.
#[derive(Clone, Default)]
pub struct Memory {
    state: Arc<Mutex<State>>,
    now: Arc<AtomicU64>,
    jobs: Arc<Mutex<Vec<Task>>>,
}

impl Memory {
    pub const SAMPLE_RATE: u32 = 48_000;

    /// A platform on this machine, whose home is `/home`.
    pub fn platform(&self) -> Platform {
        Platform {
            home: "/home".into(),
            user_folder: Some("/user".into()),
            site_folders: vec!["/site".into()],
            storage: Arc::new(self.clone()),
            clock: Clock::Stepped { now: self.now.clone(), tick: 0 },
            clipboard: Default::default(),
            dialogs: Arc::new(self.clone()),
            sound: Arc::new(self.clone()),
            browser: None,
            background: Background::Held(self.jobs.clone()),
        }
    }

    /// The same machine, as a page at `https://example.org/play/` has it.
    pub fn platform_in_a_browser(&self) -> Platform {
        self.make_folder("/downloads".as_ref()).unwrap();
        let browser =
            super::services::Browser { site: Some("https://example.org/play/".into()), downloads: "/downloads".into() };
        Platform { browser: Some(browser), ..self.platform() }
    }

    /// A platform whose jobs run on real threads, for a test of what shows meanwhile.
    pub fn platform_with_threads(&self) -> Platform {
        Platform { background: Background::Threads, ..self.platform() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub fn step_clock(&self, time: Duration) {
        self.now.fetch_add(time.as_micros() as u64, Ordering::Relaxed);
    }

    /// Turns the clock back, as a flight to the west does to the date.
    pub fn turn_clock_back(&self, time: Duration) {
        self.now.fetch_sub(time.as_micros() as u64, Ordering::Relaxed);
    }

    pub fn run_jobs(&self) {
        std::mem::take(&mut *self.jobs.lock().unwrap()).into_iter().for_each(|job| job());
    }

    pub fn fail_reads(&self, fault: Option<ErrorKind>) {
        self.state().read_fault = fault;
    }

    pub fn fail_writes(&self, fault: Option<ErrorKind>) {
        self.state().write_fault = fault;
    }

    /// From now on the files can grow by only so many bytes in all.
    pub fn leave_room_for(&self, bytes: usize) {
        let mut state = self.state();
        state.capacity = Some(state.files.values().map(Vec::len).sum::<usize>() + bytes);
    }

    /// Every file and folder, to compare with those of another moment. Locks are left out.
    pub fn contents(&self) -> (BTreeMap<PathBuf, Vec<u8>>, BTreeSet<PathBuf>) {
        let state = self.state();
        let mut files = state.files.clone();
        files.retain(|path, _| !path.ends_with(".lock"));
        (files, state.folders.clone())
    }

    /// Writes a file as another program would, even while the game's own writes are made to fail.
    pub fn put(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let (mut state, path) = (self.state(), path.as_ref());
        state.folders.extend(path.ancestors().skip(1).map(Path::to_owned));
        state.files.insert(path.to_owned(), bytes.as_ref().to_vec());
    }

    pub fn bytes(&self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.state().files.get(path.as_ref()).cloned()
    }

    #[track_caller]
    pub fn text(&self, path: impl AsRef<Path>) -> String {
        String::from_utf8(self.bytes(path).unwrap()).unwrap()
    }

    /// Chooses `path` in the dialog that is open, and returns what that asked for.
    pub fn choose(&self, path: &str) -> FileRequest {
        let (request, answer) = self.state().dialog.take().unwrap();
        answer.send(path.into()).unwrap();
        request
    }

    pub fn hear(&self, frames: usize) -> Vec<[f32; 2]> {
        self.state().sound.as_mut().unwrap().0.by_ref().take(frames).collect()
    }

    /// What the sound device has been told since the last call.
    pub fn audibility(&self) -> Vec<bool> {
        self.state().sound.as_ref().unwrap().1.try_iter().collect()
    }

    /// The state, if `path` may be changed.
    fn writing(&self, path: &Path) -> io::Result<MutexGuard<'_, State>> {
        let state = self.state();
        let has_folder = path.parent().is_some_and(|folder| state.folders.contains(folder));
        match state.write_fault {
            Some(fault) => Err(fault.into()),
            None if !has_folder => Err(ErrorKind::NotFound.into()),
            None => Ok(state),
        }
    }
}

struct Held(Memory, PathBuf);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.state().locked.remove(&self.1);
    }
}

impl Storage for Memory {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = self.bytes(path).ok_or(ErrorKind::NotFound)?;
        bytes.truncate(most as usize);
        self.state().read_fault.map_or(Ok(bytes), |fault| Err(fault.into()))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.exists(path)? {
            self.read(path, 0)?;
        }
        let mut state = self.writing(path)?;
        if let Some(capacity) = state.capacity {
            let others = state.files.iter().filter(|(other, _)| *other != path);
            if others.map(|(_, held)| held.len()).sum::<usize>() + bytes.len() > capacity {
                return Err(ErrorKind::StorageFull.into());
            }
        }
        state.files.insert(path.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn exists(&self, path: &Path) -> io::Result<bool> {
        let state = self.state();
        Ok(state.files.contains_key(path) || state.folders.contains(path))
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        self.read(path, u64::MAX).map(|bytes| Stamp(crc32fast::hash(&bytes).into(), bytes.len() as u64))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let state = self.state();
        let inside = state.files.keys().chain(&state.folders).filter(|path| path.parent() == Some(folder));
        if state.folders.contains(folder) { Ok(inside.cloned().collect()) } else { Err(ErrorKind::NotFound.into()) }
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        let mut state = self.state();
        if let Some(fault) = state.write_fault
            && !state.folders.contains(folder)
        {
            return Err(fault.into());
        }
        state.folders.extend(folder.ancestors().map(Path::to_owned));
        Ok(())
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        if !self.list(folder)?.is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.state().folders.remove(folder);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.writing(to)?;
        let bytes = state.files.remove(from).ok_or(ErrorKind::NotFound)?;
        state.files.insert(to.to_owned(), bytes);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        Ok(self.writing(path)?.files.remove(path).map(drop).ok_or(ErrorKind::NotFound)?)
    }

    fn lock(&self, path: &Path) -> io::Result<Lock> {
        loop {
            match self.try_lock(path) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => std::thread::yield_now(),
                other => return other,
            }
        }
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        if !self.exists(path)? {
            self.write(path, &[])?;
        }
        if !self.state().locked.insert(path.to_owned()) {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(Box::new(Held(self.clone(), path.to_owned())))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        Path::new("/").join(path)
    }
}

impl Dialogs for Memory {
    fn choose_file(&self, request: FileRequest) -> ChosenFile {
        let (answer, receiver) = channel();
        self.state().dialog = Some((request, answer));
        receiver
    }
}

impl SoundOutput for Memory {
    fn open(&self, source: SoundSource) -> Sender<bool> {
        let (audibility, changes) = channel();
        self.state().sound = Some((source(Self::SAMPLE_RATE), changes));
        audibility
    }
}
