//! One saved file: its format number, and what happens to one that cannot be used.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::level::MAX_FILE_BYTES;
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
        let numbered = (1..).map(|number| self.path.with_added_extension(format!("kept-{number}")));
        let kept: PathBuf =
            numbered.into_iter().find(|path| !self.storage.exists(path).unwrap_or(false)).unwrap_or_default();
        self.storage.rename(self.path, &kept)?;
        let name = self.path.file_name().unwrap_or_default().display();
        Ok(format!("{name} {why}. It is kept as {}.", kept.display()))
    }

    pub fn write<T: Saved>(&self, value: &T) -> io::Result<()> {
        let body = toml::to_string(value).map_err(io::Error::other)?;
        self.storage.write(self.path, format!("format = {FORMAT}\n{body}").as_bytes())
    }
}

/// The error completes a sentence that begins with the file's name.
fn parse<T: Saved>(bytes: &[u8]) -> Result<T, String> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err("is larger than the limit of 16 MiB".into());
    }
    let damaged = |error: toml::de::Error| format!("is damaged: {}", error.message());
    let table: toml::Table = toml::from_slice(bytes).map_err(damaged)?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(FORMAT) => table.try_into().map_err(damaged),
        Some(format) if format > FORMAT => Err(format!("was saved by a newer Solstice, in format {format}")),
        _ => Err("is damaged: it has no format number".into()),
    }
}
