//! Windows refuses to replace, move or remove a file while another program, such as a virus scanner, has it open.

use std::io;
use std::time::Duration;

/// About a second in all.
const PAUSES_MS: [u64; 7] = [10, 20, 40, 80, 150, 300, 500];

/// Access denied, a sharing violation, and a lock violation.
fn may_be_held(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33))
}

/// Tries `action` again for a moment, while its file may only be held.
pub fn retry_while_held<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_MS {
        match action() {
            Err(error) if may_be_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            done => return done,
        }
    }
    action()
}

#[cfg(test)]
#[cfg(windows)]
mod tests {
    use std::os::windows::fs::OpenOptionsExt as _;
    use std::path::Path;

    use super::*;
    use crate::platform::{Disk, Storage as _};

    /// As a scanner does: others may read the file, and no more.
    fn hold(path: &Path) -> std::fs::File {
        std::fs::File::options().read(true).share_mode(1).open(path).unwrap()
    }

    #[test]
    fn a_file_that_is_held_for_a_moment_is_still_replaced_moved_and_removed() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a", "b"].map(|name| folder.path().join(name));
        let hold_briefly = |path| {
            let held = hold(path);
            std::thread::spawn(move || (std::thread::sleep(Duration::from_millis(100)), drop(held)));
        };
        std::fs::write(&first, "old").unwrap();
        hold_briefly(&first);
        Disk.write(&first, b"new").unwrap();
        hold_briefly(&first);
        Disk.rename(&first, &second).unwrap();
        assert_eq!(std::fs::read(&second).unwrap(), b"new");
        hold_briefly(&second);
        Disk.remove(&second).unwrap();
        assert!(Disk.list(folder.path()).unwrap().is_empty());
    }

    #[test]
    fn a_file_that_stays_held_is_left_whole_with_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        std::fs::write(&path, "old").unwrap();
        let _held = hold(&path);
        assert!(may_be_held(&Disk.write(&path, b"new").unwrap_err()));
        assert_eq!((std::fs::read(&path).unwrap(), Disk.list(folder.path()).unwrap()), (b"old".into(), vec![path]));
    }
}
