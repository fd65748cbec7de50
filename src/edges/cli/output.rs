//! Where results go: to a file, or to standard output, whose reader may leave early, as `head` does.

use std::fmt::Display;
use std::io::{self, IsTerminal as _, Write};
use std::path::Path;

use anyhow::{Context as _, Result, ensure};

use crate::games::store::publishing::is_a_published_page;
use crate::games::store::replace_and_keep;
use crate::platform::{Disk, Storage as _};
use crate::rules::level::printable_toml;
use crate::rules::text::{escaped_lines, printable};

const PICTURE_SIGNATURES: [&[u8]; 2] = [b"\x89PNG", b"GIF89a"];

/// Says something on standard error, with anything that could steer a terminal escaped.
pub fn notice(message: impl Display) {
    // If even that is closed, the exit status is all that is left to say it with.
    let _ = writeln!(io::stderr(), "solstice: {}", printable(&message.to_string()));
}

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses to write `what` over the work that it is made from, or in the place of a folder.
pub fn require_another_file(what: &str, output: &Path, work: &Path) -> Result<()> {
    ensure!(!output.is_dir(), "{} is a folder; give {what} a file's name", output.display());
    let is_the_work = output.canonicalize().is_ok_and(|path| Some(path) == work.canonicalize().ok());
    ensure!(!is_the_work, "{} is the level itself; give {what} another name", output.display());
    Ok(())
}

/// Writes `bytes`, which are text or a picture, to the file, or without one to `out`.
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

/// Replaces the file. What it held is kept beside it unless that is a picture or a published page, since even a level
/// that is too broken to be read may be someone's work.
fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = if path.is_file() { Disk.read(path, u64::MAX)? } else { Vec::new() };
    let is_a_picture = PICTURE_SIGNATURES.iter().any(|signature| old.starts_with(signature));
    if old.is_empty() || old == bytes || is_a_picture || is_a_published_page(&old) {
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
pub struct Output<W> {
    stream: W,
    is_closed: bool,
}

impl<W> Output<W> {
    pub const fn new(stream: W) -> Self {
        Self { stream, is_closed: false }
    }

    /// Whether the reader has left. A command whose output has no end of its own stops then.
    pub const fn is_closed(&self) -> bool {
        self.is_closed
    }

    fn note_if_closed(&mut self, result: io::Result<()>) -> io::Result<()> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.is_closed = true;
                Ok(())
            }
            other => other,
        }
    }
}

impl<W: Write> Write for Output<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_plain = bytes.iter().all(|byte| matches!(byte, b' '..=b'~' | b'\n'));
        // Text comes in whole characters, so long as no buffer stands before this. Anything else is a picture.
        let written = match str::from_utf8(bytes) {
            Ok(text) if !is_plain => self.stream.write_all(escaped_lines(text).as_bytes()),
            _ => self.stream.write_all(bytes),
        };
        self.note_if_closed(written).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = self.stream.flush();
        self.note_if_closed(flushed)
    }
}
