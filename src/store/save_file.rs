//! One saved file: its format number, and what happens to one that cannot be used.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::kept::place_to_keep;
use crate::level::{MAX_FILE_BYTES, Unreadable, read_record};
use crate::platform::{Lock, Storage};

const FORMAT: i64 = 1;

pub trait Saved: Serialize + DeserializeOwned + Clone + Send + 'static {
    /// Takes in what another running copy has saved meanwhile.
    fn absorb(&mut self, _on_disk: Self) {}
}

/// A save that no other running copy touches for as long as this lasts.
pub struct SaveFile<'a> {
    storage: &'a dyn Storage,
    path: &'a Path,
    _lock: Lock,
}

impl<'a> SaveFile<'a> {
    pub fn lock(storage: &'a dyn Storage, path: &'a Path) -> io::Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("."));
        storage.make_folder(folder)?;
        Ok(Self { storage, path, _lock: storage.lock(&folder.join(".lock"))? })
    }

    /// None if there is no file, or if there was a useless one, which is set aside and told of.
    pub fn read<T: Saved>(&self, tell: impl FnOnce(String)) -> io::Result<Option<T>> {
        let bytes = match self.storage.read(self.path, MAX_FILE_BYTES + 1) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read?,
        };
        parse(&bytes).map(Some).or_else(|why| self.set_aside(&why).map(tell).map(|()| None))
    }

    /// Renames the file, and returns what to tell the player.
    pub fn set_aside(&self, why: &str) -> io::Result<String> {
        let kept = place_to_keep(self.storage, self.path);
        self.storage.rename(self.path, &kept)?;
        let name = self.path.file_name().unwrap_or_default().display();
        Ok(format!("{name} {why}. It is kept as {}.", kept.display()))
    }

    pub fn write<T: Saved>(&self, value: &T) -> io::Result<()> {
        self.storage.write(self.path, text_of(value)?.as_bytes())
    }
}

pub fn text_of<T: Saved>(value: &T) -> io::Result<String> {
    toml::to_string(value).map(|body| format!("format = {FORMAT}\n{body}")).map_err(io::Error::other)
}

/// The error completes a sentence that begins with the file's name.
pub fn parse<T: Saved>(bytes: &[u8]) -> Result<T, String> {
    #[derive(serde::Deserialize)]
    struct Heading {
        format: Option<i64>,
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("is larger than the limit of 16 MiB".into());
    }
    let in_words = |fault| match fault {
        Unreadable::TooLarge => "holds far more than any save can".into(),
        Unreadable::Damaged(Some(line)) => format!("is damaged at line {line}"),
        Unreadable::Damaged(None) => "is damaged: it is not as the game wrote it".to_owned(),
    };
    match read_record::<Heading>(bytes).map_err(in_words)?.format {
        Some(FORMAT) => read_record(bytes).map_err(in_words),
        Some(format) if format > FORMAT => Err(format!("was saved by a newer Solstice, in format {format}")),
        _ => Err("is damaged: it has no format number".into()),
    }
}
