//! Keeping a file's old contents beside it, as `NAME.kept-1`, `NAME.kept-2` and so on.

use std::io;
use std::path::{Path, PathBuf};

use crate::platform::Storage;

pub fn places_to_keep(path: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(|number| path.with_added_extension(format!("kept-{number}")))
}

/// The first that is free.
pub fn place_to_keep(storage: &dyn Storage, path: &Path) -> PathBuf {
    places_to_keep(path).find(|path| !storage.exists(path).unwrap_or(false)).unwrap_or_default()
}

/// Replaces the file at `path`, which holds `old`. Returns where that is kept.
pub fn replace_and_keep(storage: &dyn Storage, path: &Path, (old, new): (&[u8], &[u8])) -> io::Result<PathBuf> {
    let kept = place_to_keep(storage, path);
    storage.write_copy(&kept, old, path)?;
    storage.write(path, new).inspect_err(|_| drop(storage.remove(&kept))).map(|()| kept)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::unix::fs::PermissionsExt as _;

    use super::*;
    use crate::platform::Disk;

    #[test]
    fn the_kept_copy_and_the_new_file_are_as_private_as_the_old_file() {
        for mode in [0o600, 0o640] {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join("secret.toml");
            std::fs::write(&path, "old").unwrap();
            std::fs::set_permissions(&path, std::fs::Permissions::from_mode(mode)).unwrap();
            let kept = replace_and_keep(&Disk, &path, (b"old", b"new")).unwrap();
            assert_eq!([kept, path].map(|file| file.metadata().unwrap().permissions().mode() & 0o777), [mode; 2]);
        }
    }

    #[test]
    fn a_copy_of_a_read_only_file_can_be_written_again() {
        let folder = tempfile::tempdir().unwrap();
        let [original, copy] = ["original", "copy"].map(|name| folder.path().join(name));
        std::fs::write(&original, "old").unwrap();
        std::fs::set_permissions(&original, std::fs::Permissions::from_mode(0o400)).unwrap();
        Disk.write_copy(&copy, b"old", &original).unwrap();
        assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
