//! The text of a packed file, and how one that has been cut short is known.
//!
//! A packed file that is cut between two lines is still valid TOML, and would open as a shorter pack. So its first
//! line promises a last one. Both are comments, which leaves the format as every other reader knows it. A file without
//! the first line, as earlier releases and other programs write it, needs no last one.

use super::format::PACK_FORMAT;
use super::toml_text::string;

const FIRST_LINE: &str = "# A pack of Solstice levels. Its last line marks its end.";
const LAST_LINE: &str = "# End of the pack.";

pub fn packed_text(manifest: &str, files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>) -> String {
    let mut text = format!("{FIRST_LINE}\nformat = {PACK_FORMAT}\npack = {}\n\n[files]\n", string(manifest));
    for (name, level) in files {
        text += &format!("{} = {}\n", string(name.as_ref()), string(level.as_ref()));
    }
    text + LAST_LINE + "\n"
}

/// Whether `text` begins as a packed file does: with its first line, or with the keys `format` and `pack`.
pub fn is_packed(text: &str) -> bool {
    let keys = lines(text).filter(|line| !line.starts_with('#')).filter_map(|line| line.split('=').next());
    promises_a_last_line(text) || keys.map(str::trim).take(2).eq(["format", "pack"])
}

pub fn is_cut_short(text: &str) -> bool {
    promises_a_last_line(text) && !lines(text).any(|line| line == LAST_LINE)
}

fn promises_a_last_line(text: &str) -> bool {
    lines(text).next() == Some(FIRST_LINE)
}

/// The lines that are not blank, without a byte-order mark or the spaces around them.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty())
}
