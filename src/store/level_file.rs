//! The file that a level was opened from, and saving to it without losing anyone's work.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::write_atomically;
use crate::level::{Level, LevelError, MAX_FILE_BYTES, text_of};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LevelFile {
    pub path: PathBuf,
    /// What it held when it was last read or written here. Empty if it did not exist.
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// It holds a level that is not the one that was opened. Saving again with `may_replace` goes ahead.
    #[error("the file has changed on disk")]
    Differs,
    #[error("what the file holds now cannot be read as a level, so it is not overwritten ({0})")]
    Unreadable(LevelError),
    #[error("the level would be larger than the limit of 16 MiB")]
    TooLarge,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub fn load_level(path: &Path) -> Result<Level, LevelError> {
    LevelFile::open(path).map(|(level, _)| level)
}

fn read_text(path: &Path) -> Result<String, LevelError> {
    use std::io::Read as _;
    let (file, mut bytes) = (path.display().to_string(), Vec::new());
    let read = std::fs::File::open(path).and_then(|opened| opened.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|cause| LevelError { file: file.clone(), line: None, cause: format!("cannot be read: {cause}") })?;
    text_of(bytes, &file)
}

impl LevelFile {
    pub fn open(path: &Path) -> Result<(Level, Self), LevelError> {
        let text = read_text(path)?;
        let level = Level::parse(&text, &path.display().to_string())?;
        Ok((level, Self { path: std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), text }))
    }

    /// Saves `level` at `path`, in the style of the file that it came from, if any.
    pub fn save(level: &Level, path: &Path, origin: Option<&Self>, may_replace: bool) -> Result<Self, SaveError> {
        let path = std::path::absolute(path)?;
        if path.try_exists()? {
            let on_disk = read_text(&path).map_err(SaveError::Unreadable)?;
            if !on_disk.is_empty() && !origin.is_some_and(|origin| origin.path == path && origin.text == on_disk) {
                Level::parse(&on_disk, &path.display().to_string()).map_err(SaveError::Unreadable)?;
                may_replace.then_some(()).ok_or(SaveError::Differs)?;
            }
        }
        let text = origin.map_or_else(|| level.to_toml(), |origin| level.to_toml_like(&origin.text));
        if text.len() as u64 > MAX_FILE_BYTES {
            return Err(SaveError::TooLarge);
        }
        write_atomically(&path, text.as_bytes())?;
        Ok(Self { path, text })
    }
}
