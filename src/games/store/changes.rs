//! Changes to the user's folder that are made together or not at all.
//!
//! They are first planned, which only reads, and then made in one transaction. What a change replaces is always
//! planned to be kept first, so even a kill half way loses nothing.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::Home;
use super::kept::places_to_keep;
use super::replaced::{Cause, Replaced};
use super::save_file::{SaveFile, Saved, Unusable, parse, text_of};
use super::transaction::{Contents, Transaction, all_or_none, contents_of};
use crate::rules::text::name_of;

struct FileChange {
    path: PathBuf,
    old: Contents,
    new: Contents,
    /// The file whose permissions a new one takes.
    original: Option<PathBuf>,
}

pub struct Changes {
    pub(super) home: Home,
    steps: Vec<FileChange>,
    /// Each file that the plan has looked at, as it will be once the steps so far are made.
    planned: BTreeMap<PathBuf, Contents>,
    /// Sentences for the player, about saves that could not be used.
    pub notes: Vec<String>,
}

impl Changes {
    pub fn new(home: &Home) -> Self {
        Self { home: home.clone(), steps: Vec::new(), planned: BTreeMap::new(), notes: Vec::new() }
    }

    fn stored(&self, path: &Path) -> io::Result<Contents> {
        contents_of(self.home.storage(), path, u64::MAX)
    }

    fn naming(&self, path: &Path, error: &io::Error) -> io::Error {
        io::Error::other(format!("{}: {error}", self.home.shown(path)))
    }

    fn contents(&mut self, path: &Path) -> io::Result<Contents> {
        if let Some(contents) = self.planned.get(path) {
            return Ok(contents.clone());
        }
        let contents = self.stored(path).map_err(|error| self.naming(path, &error))?;
        self.planned.insert(path.to_owned(), contents.clone());
        Ok(contents)
    }

    /// The file that the game uses for a save, which is not the usual one while a newer release has that.
    fn path_of(&self, name: &str) -> io::Result<PathBuf> {
        let usual = self.home.save_path(name);
        let file = SaveFile::open(self.home.storage(), &usual, |_| {}).map_err(|error| self.naming(&usual, &error))?;
        Ok(file.path)
    }

    /// Plans for `path` to hold `new`, and says whether that is a change.
    fn plan(&mut self, path: &Path, new: Contents, original: Option<PathBuf>) -> io::Result<bool> {
        let old = self.contents(path)?;
        if old == new {
            return Ok(false);
        }
        self.planned.insert(path.to_owned(), new.clone());
        self.steps.push(FileChange { path: path.to_owned(), old, new, original });
        Ok(true)
    }

    /// Plans a file that does not exist yet.
    pub(super) fn add_file(&mut self, path: &Path, text: &str) -> io::Result<()> {
        if self.contents(path)?.is_some() {
            return Err(self.naming(path, &io::ErrorKind::AlreadyExists.into()));
        }
        self.plan(path, Some(text.into()), None).map(drop)
    }

    /// Whether the user's own file of this save holds just that text.
    pub fn has_save(&mut self, name: &str, text: &str) -> io::Result<bool> {
        Ok(self.contents(&self.path_of(name)?)?.is_some_and(|bytes| bytes == text.as_bytes()))
    }

    /// The user's version of a save that is about to be changed. A damaged one is set aside, and counts as none.
    pub fn read_save<T: Saved>(&mut self, name: &str) -> io::Result<Option<T>> {
        let path = self.path_of(name)?;
        let Some(bytes) = self.contents(&path)? else { return Ok(None) };
        match parse(&bytes) {
            Ok(value) => Ok(Some(value)),
            Err(newer @ Unusable::Newer(_)) => Err(io::Error::other(format!("your {} {newer}", name_of(&path)))),
            Err(damage) => {
                let kept = self.keep_beside(name, bytes)?;
                self.plan(&path, None, None)?;
                self.notes.push(format!("Your {} {damage}. It is kept as {kept}.", name_of(&path)));
                Ok(None)
            }
        }
    }

    pub fn write_save<T: Saved>(&mut self, name: &str, value: &T) -> io::Result<()> {
        self.plan(&self.path_of(name)?, Some(text_of(value)?.into()), None).map(drop)
    }

    pub fn remove_save(&mut self, name: &str) -> io::Result<()> {
        self.plan(&self.path_of(name)?, None, None).map(drop)
    }

    /// Keeps a version of the save `name` for the player to get back. Says whether it was not kept already.
    pub fn keep_replaced<T: Saved>(&mut self, name: &str, version: &T, cause: Cause) -> io::Result<bool> {
        let replaced = Replaced::new(&self.home, name, version, cause)?;
        let path = self.home.save_path(&replaced.name());
        if self.contents(&path)?.is_some() {
            return Ok(false);
        }
        self.plan(&path, Some(text_of(&replaced)?.into()), self.file_of(name))
    }

    /// Keeps what cannot be used as the save `name` beside it, unless it is there. Returns the name of that file.
    pub fn keep_beside(&mut self, name: &str, bytes: Vec<u8>) -> io::Result<String> {
        let mut kept = PathBuf::new();
        for place in places_to_keep(&self.home.save_path(name)) {
            if self.contents(&place)?.is_none_or(|there| there == bytes) {
                kept = place;
                break;
            }
        }
        self.plan(&kept, Some(bytes), self.file_of(name))?;
        Ok(name_of(&kept))
    }

    /// The file of a save, if it will exist when the next step is made.
    fn file_of(&self, name: &str) -> Option<PathBuf> {
        let path = self.path_of(name).ok()?;
        if matches!(self.planned.get(&path), Some(Some(_))) { Some(path) } else { None }
    }

    /// Makes all of the changes, or none.
    pub fn apply(self) -> io::Result<()> {
        all_or_none(self.home.storage(), |transaction| {
            for step in &self.steps {
                self.make(step, transaction).map_err(|error| self.naming(&step.path, &error))?;
            }
            Ok(())
        })
    }

    fn make(&self, step: &FileChange, transaction: &mut Transaction) -> io::Result<()> {
        // Only saves are ever replaced, and a running game may be saving too.
        let _lock = if step.old.is_some() { Some(SaveFile::lock(self.home.storage(), &step.path)?) } else { None };
        if self.stored(&step.path)? != step.old {
            return Err(io::Error::other("another window has just changed it; try again"));
        }
        transaction.replace(&step.path, &step.old, &step.new, step.original.as_deref())
    }
}
