//! Reads all of the user's data for an export, changing nothing, and notes whatever cannot be read.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::Home;
use super::portable::{Texts, with_portable_names};
use super::save_file::usual_path_of;
use crate::rules::level::PACKED;
use crate::rules::text::{has_ending, name_of};

pub const MOST_BYTES: u64 = 64 << 20;
/// The folders whose files are exported, each with an ending that counts there. Folders within `levels` are too.
pub const FOLDERS: [(&str, &str); 10] = [
    ("saves", "toml"),
    ("saves/machines", "toml"),
    ("saves/boards", "toml"),
    ("saves/days", "toml"),
    ("saves/replaced", "toml"),
    ("saves/statistics", "toml"),
    ("levels", "toml"),
    ("levels", PACKED),
    ("chips", "toml"),
    ("drafts", "draft"),
];
/// Links could otherwise lead round for ever.
const DEEPEST: usize = 8;

pub fn is_part_of_a_pack(name: &str) -> bool {
    has_ending(name, "toml") || has_ending(name, PACKED)
}

pub struct Gathered<'a> {
    home: &'a Home,
    /// The files' texts, by their paths in the user's folder. The paths are valid on every system.
    pub texts: Texts,
    /// What is missing from them, each as `name (cause)`.
    pub lacks: Vec<String>,
    bytes_left: u64,
}

impl<'a> Gathered<'a> {
    pub fn from(home: &'a Home) -> Self {
        let mut gathered = Self { home, texts: Texts::new(), lacks: Vec::new(), bytes_left: MOST_BYTES };
        for (folder, ending) in FOLDERS {
            for path in gathered.list(&home.0.home.join(folder)) {
                if has_ending(&path, ending) && !home.storage().is_folder(&path) {
                    gathered.take_loose_file(folder, &path);
                } else if let Some(usual) = usual_path_of(&path)
                    && folder.starts_with("saves")
                    && !home.has(&usual)
                    && let Err(error) = gathered.take_file(format!("{folder}/{}", name_of(&usual)), &path, &path)
                {
                    gathered.lack(&path, error);
                }
            }
        }
        for path in gathered.list(&home.levels_folder()) {
            if !name_of(&path).starts_with('.') && gathered.is_folder(&path) {
                gathered.take_folder(&format!("levels/{}", name_of(&path)), &path, &path);
            }
        }
        gathered.texts = with_portable_names(gathered.texts);
        gathered
    }

    fn lack(&mut self, path: &Path, why: impl Display) {
        let lack = format!("{} ({why})", self.home.shown(path));
        if !self.lacks.contains(&lack) {
            self.lacks.push(lack);
        }
    }

    /// A folder that does not exist holds nothing.
    fn list(&mut self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.home.storage().list(folder).unwrap_or_else(|error| {
            if error.kind() != io::ErrorKind::NotFound {
                self.lack(folder, error);
            }
            Vec::new()
        });
        paths.sort();
        paths
    }

    /// What cannot even be looked at may be a folder of levels, and so is lacking.
    fn is_folder(&mut self, path: &Path) -> bool {
        if let Err(error) = self.home.storage().exists(path) {
            self.lack(path, error);
        }
        self.home.storage().is_folder(path)
    }

    /// A hidden file may be a level that the user named so. If it is no text, it is another program's, as are the `._`
    /// files in which a Mac keeps attributes.
    fn take_loose_file(&mut self, folder: &str, path: &Path) {
        let name = name_of(path);
        if name.starts_with("._") && !self.home.is_a_misnamed_level(path) {
            return;
        }
        if let Err(error) = self.take_file(format!("{folder}/{name}"), path, path) {
            let is_no_text = matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::InvalidData);
            if !(name.starts_with('.') && is_no_text) {
                self.lack(path, error);
            }
        }
    }

    /// Takes the folder at `path`, which lies within `pack`, under the name `key`. Nothing hidden is part of a pack.
    fn take_folder(&mut self, key: &str, path: &Path, pack: &Path) {
        if key.matches('/').count() > DEEPEST + 1 {
            return self.lack(path, "it lies too many folders deep");
        }
        for inner in self.list(path) {
            let name = name_of(&inner);
            if name.starts_with('.') {
                continue;
            }
            let key = format!("{key}/{name}");
            let taken = if self.is_folder(&inner) {
                self.must_lie_within(&inner, pack).map(|()| self.take_folder(&key, &inner, pack))
            } else if is_part_of_a_pack(&name) {
                self.take_file(key, &inner, pack)
            } else {
                Ok(())
            };
            if let Err(error) = taken {
                self.lack(&inner, error);
            }
        }
    }

    /// A link in a stranger's pack must not bring a private file into the export, nor a pipe make it wait for ever.
    fn must_lie_within(&self, path: &Path, bounds: &Path) -> io::Result<()> {
        if self.home.storage().lies_within(path, bounds)? {
            Ok(())
        } else {
            Err(io::Error::other("it leads out of its folder, or is no ordinary file"))
        }
    }

    fn take_file(&mut self, key: String, path: &Path, bounds: &Path) -> io::Result<()> {
        self.must_lie_within(path, bounds)?;
        let bytes = self.home.storage().read(path, self.bytes_left + 1)?;
        let Some(bytes_left) = self.bytes_left.checked_sub(bytes.len() as u64) else {
            return Err(io::Error::other("with it the export would be past the limit of 64 MiB"));
        };
        let text =
            String::from_utf8(bytes).map_err(|_| io::Error::new(io::ErrorKind::InvalidData, "it is not UTF-8 text"))?;
        if self.texts.contains_key(&key) {
            return Err(io::Error::other("its name is not Unicode, and cannot be told from another's"));
        }
        self.bytes_left = bytes_left;
        self.texts.insert(key, text);
        Ok(())
    }
}
