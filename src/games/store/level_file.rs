//! The file that a level was opened from, and saving to it without losing anyone's work.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::platform::Storage;
use crate::rules::level::{Level, LevelError, MAX_FILE_BYTES, is_share_code, is_within_the_limits, text_of};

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
    #[error("the level would be past the limit of 16 MiB, or of the entries in a file")]
    TooLarge,
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub fn load_level(storage: &dyn Storage, path: &Path) -> Result<Level, LevelError> {
    LevelFile::open(storage, path).map(|(level, _)| level)
}

pub(super) fn read_text(storage: &dyn Storage, path: &Path) -> Result<String, LevelError> {
    let file = path.display().to_string();
    let unreadable = |cause| LevelError { file: file.clone(), line: None, cause: format!("cannot be read: {cause}") };
    text_of(storage.read(path, MAX_FILE_BYTES + 1).map_err(unreadable)?, &file)
}

impl LevelFile {
    /// A file that holds a share code gives its level as a copy, so that saving does not replace the message.
    pub fn open(storage: &dyn Storage, path: &Path) -> Result<(Level, Option<Self>), LevelError> {
        let text = read_text(storage, path)?;
        let level = Level::parse_or_unshare(&text, &path.display().to_string())?;
        let file = if is_share_code(&text) { None } else { Some(Self { path: storage.absolute(path), text }) };
        Ok((level, file))
    }

    /// Saves `level` at `path`, in the style of the file that it came from, if any.
    pub fn save(
        storage: &dyn Storage,
        level: &Level,
        path: &Path,
        origin: Option<&Self>,
        may_replace: bool,
    ) -> Result<Self, SaveError> {
        let path = storage.absolute(path);
        if storage.exists(&path)? {
            let on_disk = read_text(storage, &path).map_err(SaveError::Unreadable)?;
            if !on_disk.is_empty() && !origin.is_some_and(|origin| origin.path == path && origin.text == on_disk) {
                Level::parse(&on_disk, &path.display().to_string()).map_err(SaveError::Unreadable)?;
                if !may_replace {
                    return Err(SaveError::Differs);
                }
            }
        }
        let text = origin.map_or_else(|| level.to_toml(), |origin| level.to_toml_like(&origin.text));
        if !is_within_the_limits(&text) {
            return Err(SaveError::TooLarge);
        }
        storage.write(&path, text.as_bytes())?;
        Ok(Self { path, text })
    }
}
