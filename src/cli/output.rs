//! Where results go: to a file, or to standard output, whose reader may leave early, as `head` does.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context as _, Result};

use super::notice;
use crate::platform::{Disk, Storage as _};
use crate::store::replace_and_keep;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes `bytes` to the file, or without one to `out`.
pub fn deliver(bytes: &[u8], file: Option<&Path>, out: &mut impl Write) -> Result<()> {
    match file.filter(|path| !is_standard_output(path)) {
        Some(path) => save(path, bytes).with_context(|| format!("cannot write {}", path.display())),
        None => Ok(out.write_all(bytes)?),
    }
}

/// Anything but a picture may be someone's work, even a level too broken to be read, and is kept.
fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = if path.is_file() { Disk.read(path, u64::MAX)? } else { Vec::new() };
    if old.is_empty() || old == bytes || old.starts_with(PNG_SIGNATURE) {
        return Disk.write(path, bytes);
    }
    let kept = replace_and_keep(&Disk, path, (&old, bytes))?;
    notice(format!("{} held something else, which is kept as {}", path.display(), kept.display()));
    Ok(())
}

/// Drops what nobody reads any more, so that the command still ends with its own status.
pub struct Output<W>(pub W);

fn unless_unread<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) })
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(self.0.flush(), ())
    }
}
