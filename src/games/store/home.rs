//! The user's own folder: their saves, levels, chips and drafts, and the files that they opened last.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::platform::{Platform, Storage};
use crate::rules::level::{MAX_FILE_BYTES, read_record};
use crate::rules::text::{has_ending, in_reading_order, name_of};

const RECENT_FORMAT: u32 = 1;
const MOST_RECENT: usize = 10;

#[derive(Clone)]
pub struct Home(pub Platform);

#[derive(Serialize, Deserialize)]
struct Recent {
    format: u32,
    files: Vec<PathBuf>,
}

impl Home {
    pub fn storage(&self) -> &dyn Storage {
        &*self.0.storage
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.0.home.join("levels")
    }

    pub fn chips_folder(&self) -> PathBuf {
        self.0.home.join("chips")
    }

    pub fn drafts_folder(&self) -> PathBuf {
        self.0.home.join("drafts")
    }

    pub fn save_path(&self, name: &str) -> PathBuf {
        self.0.home.join("saves").join(name).with_added_extension("toml")
    }

    /// A name as the user typed or pasted it. A bare one is in their folder of levels, and `~` is their home.
    pub fn typed_path(&self, typed: &str) -> PathBuf {
        let path = Path::new(typed.trim().trim_matches('"'));
        match path.strip_prefix("~").ok().zip(self.0.user_folder.as_ref()) {
            Some((rest, user_folder)) => user_folder.join(rest),
            None => self.levels_folder().join(path),
        }
    }

    /// The latest first. Files that have since gone are left out.
    pub fn recent(&self) -> Vec<PathBuf> {
        self.read_recent().unwrap_or_default().into_iter().filter(|path| self.has(path)).collect()
    }

    /// A list that cannot be read, being damaged or newer, is left as it is.
    pub fn note_recent(&self, path: &Path) -> io::Result<()> {
        let (path, earlier) = (self.storage().absolute(path), self.read_recent()?);
        let files = std::iter::once(path.clone())
            .chain(earlier.into_iter().filter(|other| *other != path))
            .take(MOST_RECENT)
            .collect();
        let text = toml::to_string(&Recent { format: RECENT_FORMAT, files }).map_err(io::Error::other)?;
        self.storage().make_folder(&self.0.home)?;
        self.storage().write(&self.0.home.join("recent.toml"), text.as_bytes())
    }

    fn read_recent(&self) -> io::Result<Vec<PathBuf>> {
        let bytes = match self.storage().read(&self.0.home.join("recent.toml"), MAX_FILE_BYTES) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            other => other?,
        };
        let recent = read_record::<Recent>(&bytes).ok().filter(|recent| recent.format == RECENT_FORMAT);
        recent
            .map(|recent| recent.files)
            .ok_or_else(|| io::Error::other("recent.toml is damaged or from a newer Solstice"))
    }

    pub fn has(&self, path: &Path) -> bool {
        self.storage().exists(path).unwrap_or(false)
    }

    /// A browser's folders do not exist apart from their files.
    pub(super) fn is_free(&self, path: &Path) -> bool {
        !self.has(path) && !self.storage().is_folder(path)
    }

    pub(super) fn listed_in(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = self.storage().list(folder).unwrap_or_default();
        paths.sort_by(|one, other| in_reading_order(&name_of(one), &name_of(other)));
        paths
    }

    pub fn files_in(&self, folder: &Path, ending: &str) -> Vec<PathBuf> {
        let mut files = self.listed_in(folder);
        files.retain(|path| has_ending(path, ending));
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_recent_list_of_format_1_opens_and_a_newer_one_is_left_alone() {
        let machine = crate::platform::Memory::default();
        let (home, list) = (Home(machine.platform()), "/home/recent.toml");
        machine.put(list, "format = 1\nfiles = [\"/a.toml\", \"/b.toml\"]\n");
        home.note_recent(Path::new("/b.toml")).unwrap();
        assert_eq!(home.read_recent().unwrap(), [Path::new("/b.toml"), Path::new("/a.toml")]);

        machine.put(list, "format = 2\nfiles = []");
        assert!(home.note_recent(Path::new("/a.toml")).is_err());
        assert_eq!(machine.text(list), "format = 2\nfiles = []");
    }
}
