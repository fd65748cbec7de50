//! All of one user's data as one file, to take from one computer or browser to another.

use std::io;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Home;
use super::export::{FOLDERS, Gathered, MOST_BYTES, is_part_of_a_pack};
use super::portable::{Texts, with_portable_names};
use super::save_file::{Unusable, check_format};
use crate::platform::{Storage, portable_name};
use crate::rules::level::{Unreadable, read_record, toml_string};
use crate::rules::text::{has_ending, listed, quoted};

/// Format 2 adds the last line, which shows that the file is whole.
const FORMAT: i64 = 2;
const LAST_LINE: &str = "[end]";
const MOST_FILES: usize = 20_000;
const TOO_LARGE: &str = "it is past the limit of 64 MiB or 20,000 files";
const CUT_SHORT: &str = "it has been cut short; copy or export it again";

pub struct Bundle {
    /// The text of each file, by its path in the user's folder.
    pub(super) files: Texts,
}

#[derive(Deserialize)]
struct Stored {
    format: i64,
    files: Texts,
    end: Option<IgnoredAny>,
}

/// Whether a path from a stranger names a file of the game's, and stays in the user's folder on any system.
fn is_allowed(path: &str) -> bool {
    let Some((folder, name)) = path.rsplit_once('/') else { return false };
    if FOLDERS.iter().any(|&(known, ending)| known == folder && has_ending(name, ending)) {
        return !name.contains(|c: char| c.is_control() || matches!(c, '\\' | ':'));
    }
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && portable_name(part) == part;
    path.starts_with("levels/") && path.split('/').all(is_plain) && is_part_of_a_pack(name)
}

/// A list for a message, which names the first few and counts the rest.
pub fn listed_briefly(items: &[String]) -> String {
    const MOST_NAMED: usize = 5;
    if items.len() > MOST_NAMED + 1 {
        format!("{} and {} more", items[..MOST_NAMED].join(", "), items.len() - MOST_NAMED)
    } else {
        listed(items, "and")
    }
}

fn save_name(path: &str) -> Option<&str> {
    path.strip_prefix("saves/")?.rsplit_once('.').map(|(name, _)| name)
}

impl Bundle {
    /// Fails with the names of the files that it would lack.
    pub fn of(home: &Home) -> io::Result<Self> {
        let Gathered { texts, mut lacks, .. } = Gathered::from(home);
        for (path, text) in &texts {
            if let Some(name) = save_name(path)
                && let Err(newer @ Unusable::Newer(_)) = check_format(text.as_bytes())
            {
                lacks.push(format!("{} (it {newer})", home.shown(&home.save_path(name))));
            }
        }
        if lacks.is_empty() {
            Ok(Self { files: texts })
        } else {
            Err(io::Error::other(format!("it would lack {}", listed_briefly(&lacks))))
        }
    }

    pub fn save(&self, name: &str) -> Option<&str> {
        self.files.get(&format!("saves/{name}.toml")).map(String::as_str)
    }

    pub fn put_save(&mut self, name: &str, text: String) {
        self.files.insert(format!("saves/{name}.toml"), text);
    }

    /// The name and text of each, in the order of their paths.
    pub fn saves(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().filter_map(|(path, text)| Some((save_name(path)?, text.as_str())))
    }

    pub fn to_text(&self) -> io::Result<String> {
        let line = |(path, text): (&String, &String)| format!("{} = {}\n", toml_string(path), toml_string(text));
        let lines: String = self.files.iter().map(line).collect();
        let text = format!("format = {FORMAT}\n\n[files]\n{lines}\n{LAST_LINE}\n");
        let fits = text.len() as u64 <= MOST_BYTES && self.files.len() <= MOST_FILES;
        if fits { Ok(text) } else { Err(io::Error::other(TOO_LARGE)) }
    }

    pub fn read(storage: &dyn Storage, path: &Path) -> io::Result<Self> {
        let bytes = storage.read(path, MOST_BYTES + 1)?;
        let stored = parse(&bytes).map_err(io::Error::other)?;
        if let Some(path) = stored.files.keys().find(|path| !is_allowed(path)) {
            return Err(io::Error::other(format!("it holds {}, which is no file of the game's", quoted(path))));
        }
        Ok(Self { files: with_portable_names(stored.files) })
    }
}

fn parse(bytes: &[u8]) -> Result<Stored, &'static str> {
    #[derive(Deserialize)]
    struct Heading {
        format: i64,
    }
    if bytes.len() as u64 > MOST_BYTES {
        return Err(TOO_LARGE);
    }
    // A cut seldom leaves TOML that can be read, but the first line still says that there must be a last one.
    let first_line = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let is_cut_short = read_record::<Heading>(first_line).is_ok_and(|heading| heading.format == FORMAT)
        && !bytes.trim_ascii_end().ends_with(format!("\n{LAST_LINE}").as_bytes());
    let in_words = |fault| match fault {
        Unreadable::TooLarge => TOO_LARGE,
        Unreadable::Damaged(_) if is_cut_short => CUT_SHORT,
        Unreadable::Damaged(_) => "it is damaged, or is not a file of exported data",
    };
    if read_record::<Heading>(bytes).map_err(in_words)?.format > FORMAT {
        return Err("it is from a newer Solstice; update this one");
    }
    let stored: Stored = read_record(bytes).map_err(in_words)?;
    if stored.format == FORMAT && stored.end.is_none() {
        Err(CUT_SHORT)
    } else if stored.files.len() > MOST_FILES {
        Err(TOO_LARGE)
    } else {
        Ok(stored)
    }
}
