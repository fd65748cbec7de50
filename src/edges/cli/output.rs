//! Where results go: to a file, or to standard output, whose reader may leave early, as `head` does.

use std::io::{self, IsTerminal as _, Write};
use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use super::notice;
use crate::games::store::replace_and_keep;
use crate::platform::{Disk, Storage as _};
use crate::rules::level::printable_toml;
use crate::rules::text::escaped_lines;

const PNG_SIGNATURE: &[u8] = b"\x89PNG";

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes `bytes`, which are TOML or a picture, to the file, or without one to `out`.
pub fn deliver(bytes: &[u8], file: Option<&Path>, out: &mut impl Write) -> Result<()> {
    match file.filter(|path| !is_standard_output(path)) {
        Some(path) => save(path, bytes).with_context(|| format!("cannot write {}", path.display())),
        None => print(bytes, out),
    }
}

fn print(bytes: &[u8], out: &mut impl Write) -> Result<()> {
    if let Ok(document) = str::from_utf8(bytes) {
        return Ok(out.write_all(printable_toml(document).as_bytes())?);
    }
    ensure!(!io::stdout().is_terminal(), "a terminal cannot show a picture; name a file after -o, or redirect it");
    Ok(out.write_all(bytes)?)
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

/// Standard output, as every command writes to it.
///
/// It escapes whatever could steer a terminal, in a way that JSON and TOML read back unchanged. It also drops what
/// nobody reads any more, so that the command still ends with its own status.
pub struct Output<W>(pub W);

fn unless_unread(result: io::Result<()>) -> io::Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Text comes in whole characters, so long as no buffer stands before this. Anything else is a picture.
        let written = match str::from_utf8(bytes) {
            Ok(text) => self.0.write_all(escaped_lines(text).as_bytes()),
            Err(_) => self.0.write_all(bytes),
        };
        unless_unread(written).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(self.0.flush())
    }
}
