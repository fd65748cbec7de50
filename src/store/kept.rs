//! Keeping a file's old contents beside it, as `NAME.kept-1`, `NAME.kept-2` and so on.

use std::io;
use std::path::{Path, PathBuf};

use crate::platform::Storage;

pub fn place_to_keep(storage: &dyn Storage, path: &Path) -> PathBuf {
    let mut numbered = (1..).map(|number| path.with_added_extension(format!("kept-{number}")));
    numbered.find(|path| !storage.exists(path).unwrap_or(false)).unwrap_or_default()
}

/// Replaces the file at `path`, which holds `old`. Returns where that is kept.
pub fn replace_and_keep(storage: &dyn Storage, path: &Path, (old, new): (&[u8], &[u8])) -> io::Result<PathBuf> {
    let kept = place_to_keep(storage, path);
    storage.write(&kept, old)?;
    storage.write(path, new).inspect_err(|_| drop(storage.remove(&kept))).map(|()| kept)
}
