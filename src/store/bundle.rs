//! All of one user's data as one file, to take from one computer or browser to another.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::folder_copy::{Texts, is_worth_copying};
use super::recovery::without_origin;
use super::save_file::{Saved, parse, text_of};
use super::{Home, replace_and_keep};
use crate::level::{PACKED, Unreadable, read_record};
use crate::platform::{Storage, portable_name};
use crate::text::{name_of, quoted};

const FORMAT: i64 = 1;
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 20_000;
const TOO_LARGE: &str = "it is past the limit of 64 MiB or 20,000 files";
/// The folders that it holds, and the ending of their files.
const FOLDERS: [(&str, &str); 5] =
    [("saves", "toml"), ("saves/boards", "toml"), ("levels", "toml"), ("levels", PACKED), ("drafts", "draft")];

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    format: i64,
    /// The text of each, by its path in the user's folder.
    files: BTreeMap<String, String>,
}

/// In a name, these would lead elsewhere on some system.
fn is_forbidden(c: char) -> bool {
    c.is_control() || matches!(c, '\\' | ':')
}

/// The folder's name and the path in it, if a path from a stranger stays in a folder of levels on any system.
fn in_a_folder_of_levels(path: &str) -> Option<(&str, &str)> {
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && portable_name(part) == part;
    path.strip_prefix("levels/").filter(|rest| rest.split('/').all(is_plain) && is_worth_copying(rest))?.split_once('/')
}

/// Whether it names a file there or in one of [`FOLDERS`].
fn is_allowed(path: &str) -> bool {
    in_a_folder_of_levels(path).is_some()
        || path.rsplit_once('/').is_some_and(|(folder, name)| {
            let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
            !name.contains(is_forbidden)
                && FOLDERS.iter().any(|known| known.0 == folder && known.1.eq_ignore_ascii_case(ending))
        })
}

impl Bundle {
    pub fn of(home: &Home) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for (folder, ending) in FOLDERS {
            for path in home.files_in(&home.0.home.join(folder), ending) {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy().replace(is_forbidden, "-");
                let mut names = (0..).map(|dashes| format!("{folder}/{stem}{}.{ending}", "-".repeat(dashes)));
                files.insert(names.find(|name| !files.contains_key(name)).unwrap_or_default(), home.text_at(&path)?);
            }
        }
        for folder in home.listed_in(&home.levels_folder()).iter().filter(|path| home.storage().is_folder(path)) {
            let name = portable_name(&name_of(folder));
            if !name.starts_with('.') {
                files.extend(
                    home.texts_under(folder)?.into_iter().map(|(file, text)| (format!("levels/{name}/{file}"), text)),
                );
            }
        }
        Ok(Self { format: FORMAT, files })
    }

    pub fn put_save<T: Saved>(&mut self, name: &str, value: &T) -> io::Result<()> {
        text_of(value).map(|text| drop(self.files.insert(format!("saves/{name}.toml"), text)))
    }

    pub fn to_text(&self) -> io::Result<String> {
        let text = toml::to_string(self).map_err(io::Error::other)?;
        let fits = text.len() as u64 <= MOST_BYTES && self.files.len() <= MOST_FILES;
        if fits { Ok(text) } else { Err(io::Error::other(TOO_LARGE)) }
    }

    pub fn read(storage: &dyn Storage, path: &Path) -> io::Result<Self> {
        #[derive(Deserialize)]
        struct Heading {
            format: i64,
        }
        let bytes = storage.read(path, MOST_BYTES + 1)?;
        let in_words = |fault| match fault {
            Unreadable::TooLarge => io::Error::other(TOO_LARGE),
            Unreadable::Damaged(_) => io::Error::other("it is damaged, or is not a file of exported data"),
        };
        if bytes.len() as u64 > MOST_BYTES {
            return Err(in_words(Unreadable::TooLarge));
        } else if read_record::<Heading>(&bytes).map_err(in_words)?.format > FORMAT {
            return Err(io::Error::other("it is from a newer Solstice; update this one"));
        }
        let bundle: Self = read_record(&bytes).map_err(in_words)?;
        match bundle.files.keys().find(|path| !is_allowed(path)) {
            Some(path) => Err(io::Error::other(format!("it holds {}, which is no file of the game's", quoted(path)))),
            None if bundle.files.len() > MOST_FILES => Err(in_words(Unreadable::TooLarge)),
            None => Ok(bundle),
        }
    }

    pub fn take_save<T: Saved>(&mut self, name: &str) -> io::Result<Option<T>> {
        let text = self.files.remove(&format!("saves/{name}.toml"));
        text.map(|text| parse(text.as_bytes()).map_err(|why| io::Error::other(format!("its {name} {why}")))).transpose()
    }

    /// Those whose names have this ending.
    pub fn save_names(&self, ending: &str) -> Vec<String> {
        let names = self.files.keys().filter_map(|path| path.strip_prefix("saves/")?.strip_suffix(".toml"));
        names.filter(|name| name.ends_with(ending)).map(str::to_owned).collect()
    }

    /// A save replaces the user's, which is kept beside it. A level, a draft or a folder of levels whose name is taken
    /// gets another. Returns how many levels were new.
    pub fn unpack(self, home: &Home) -> io::Result<usize> {
        let (storage, mut new_levels, mut folders) = (home.storage(), 0, BTreeMap::<String, Texts>::new());
        for (name, text) in self.files {
            if let Some((folder, file)) = in_a_folder_of_levels(&name) {
                folders.entry(folder.into()).or_default().insert(file.into(), text);
                continue;
            }
            let text = name.starts_with("drafts/").then(|| without_origin(&text)).flatten().unwrap_or(text);
            let (folder, file) = name.rsplit_once('/').unwrap_or_default();
            let folder = home.0.home.join(folder);
            let path = folder.join(portable_name(file));
            storage.make_folder(&folder)?;
            for place in (1..).map(|number| numbered(&path, number)) {
                match storage.exists(&place)?.then(|| storage.read(&place, MOST_BYTES)).transpose()? {
                    Some(old) if old == text.as_bytes() => {}
                    Some(old) if name.starts_with("saves/") => {
                        drop(replace_and_keep(storage, &place, (&old, text.as_bytes()))?)
                    }
                    Some(_) => continue,
                    None => {
                        storage.write(&place, text.as_bytes())?;
                        new_levels += usize::from(name.starts_with("levels/"));
                    }
                }
                break;
            }
        }
        folders.iter().try_fold(new_levels, |count, (name, texts)| Ok(count + home.keep_texts(name, texts)?))
    }
}

/// `a.toml`, `a-2.toml` and so on.
fn numbered(path: &Path, number: usize) -> PathBuf {
    let [stem, ending] = [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().display());
    if number == 1 { path.to_owned() } else { path.with_file_name(format!("{stem}-{number}.{ending}")) }
}
