//! Reads lines from a stream that may never end one, without holding more than a limit in memory.

use std::io::{self, BufRead, Read as _};

/// The longest line of the tracers' protocol, in either direction. It holds the largest level, with its escapes.
pub const MAX_LINE_BYTES: u64 = 64 << 20;
pub const LINE_LIMIT: &str = "the limit of 64 MiB";

pub enum Line {
    /// The line's bytes, without a byte-order mark or the space around them.
    Whole(Vec<u8>),
    /// The line is past the limit. The rest of it has not been read.
    TooLong,
}

/// The next line, or `None` at the end of the stream. The last line needs no line break.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    if bytes.len() as u64 > MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        return Ok(Some(Line::TooLong));
    }
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    Ok(Some(Line::Whole(text.trim_ascii().to_vec())))
}
