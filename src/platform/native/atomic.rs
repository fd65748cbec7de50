//! Writing a file whole or not at all.

use std::ffi::OsStr;
use std::fs::Metadata;
use std::io::{self, Write as _};
use std::path::Path;

use super::retry::retry_while_held;
use super::temporary;
use crate::platform::portable_name;

/// Replaces the file at `path` whole or not at all. A file that exists but cannot be read is left alone.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with_access_of(path, bytes, None)
}

/// The same, but a new file takes the permissions of `model`. A file that is replaced keeps its own.
pub fn write_with_access_of(path: &Path, bytes: &[u8], model: Option<Metadata>) -> io::Result<()> {
    // There a colon would hide the text in a stream of another file, and a device would swallow it.
    if cfg!(windows) && path.file_name().and_then(OsStr::to_str).is_some_and(|name| portable_name(name) != name) {
        return Err(io::Error::new(io::ErrorKind::InvalidFilename, "Windows forbids such a name"));
    }
    let (path, model) = match std::fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(metadata) if metadata.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // Following a link keeps the link and replaces what it points to.
        Ok(metadata) => {
            (retry_while_held(|| std::fs::File::open(path)).and_then(|_| path.canonicalize())?, Some(metadata))
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => (std::path::absolute(path)?, model),
        Err(error) => return Err(error),
    };
    let mut file = temporary::create_in(path.parent().unwrap_or(Path::new(".")), model.as_ref())?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    // The file stays open, and so locked against a sweep, until it has its real name.
    let (_open, mut written) = file.into_parts();
    retry_while_held(|| std::fs::rename(&written, &path))?;
    written.disable_cleanup(true);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        write_atomically(&path, b"one").unwrap();
        write_atomically(&path, b"two").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"two");
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_only_file_and_a_folder_are_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        std::fs::write(&path, b"old").unwrap();
        let mut permissions = std::fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write_atomically(&path, b"new").unwrap_err().to_string(), "it is read-only");
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(write_atomically(folder.path(), b"new").unwrap_err().to_string(), "it is not a regular file");
    }

    #[test]
    #[cfg(windows)]
    fn a_name_that_windows_forbids_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["CON.toml", "nul", "ab:c.toml", "level."] {
            let refusal = write_atomically(&folder.path().join(name), b"lost").unwrap_err();
            assert_eq!(refusal.to_string(), "Windows forbids such a name");
        }
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
