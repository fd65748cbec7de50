//! Writing a file whole or not at all.

use std::io::{self, Write as _};
use std::path::Path;

/// Replaces the file at `path` whole or not at all. A file that exists but cannot be read is left alone.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (path, permissions) = match std::fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not a regular file")),
        Ok(metadata) if metadata.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // Following a link keeps the link and replaces what it points to.
        Ok(metadata) => (std::fs::File::open(path).and_then(|_| path.canonicalize())?, Some(metadata.permissions())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (std::path::absolute(path)?, None),
        Err(error) => return Err(error),
    };
    let folder = path.parent().unwrap_or(Path::new("."));
    // Created like any other file, where a temporary one would be private to its owner.
    let mut file =
        tempfile::Builder::new().prefix(".solstice").make_in(folder, |name| std::fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file().sync_all()?;
    file.persist(path).map(drop).map_err(|error| error.error)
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
}
