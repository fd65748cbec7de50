//! The user's own folder: their saves, levels and drafts, and the files that they opened last.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::write_atomically;

const RECENT_FORMAT: u32 = 1;
const MOST_RECENT: usize = 10;

#[derive(Clone, Debug)]
pub struct Home(pub PathBuf);

#[derive(Serialize, Deserialize)]
struct Recent {
    format: u32,
    files: Vec<PathBuf>,
}

impl Home {
    /// `SOLSTICE_HOME`, or the platform's folder for the program's data.
    pub fn locate() -> Option<Self> {
        let chosen = std::env::var_os("SOLSTICE_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "Solstice")?.data_dir().to_owned())).map(Self)
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.0.join("levels")
    }

    pub fn drafts_folder(&self) -> PathBuf {
        self.0.join("drafts")
    }

    pub fn save_path(&self, name: &str) -> PathBuf {
        self.0.join("saves").join(name).with_added_extension("toml")
    }

    /// The level files in the user's folder, by name.
    pub fn levels(&self) -> Vec<PathBuf> {
        files_in(&self.levels_folder(), "toml")
    }

    /// The latest first. Files that have since gone are left out.
    pub fn recent(&self) -> Vec<PathBuf> {
        self.read_recent().unwrap_or_default().into_iter().filter(|path| path.is_file()).collect()
    }

    /// A list that cannot be read, being damaged or newer, is left as it is.
    pub fn note_recent(&self, path: &Path) -> io::Result<()> {
        let (path, earlier) = (std::path::absolute(path)?, self.read_recent()?);
        let files = std::iter::once(path.clone())
            .chain(earlier.into_iter().filter(|other| *other != path))
            .take(MOST_RECENT)
            .collect();
        let text = toml::to_string(&Recent { format: RECENT_FORMAT, files }).map_err(io::Error::other)?;
        std::fs::create_dir_all(&self.0)?;
        write_atomically(&self.0.join("recent.toml"), text.as_bytes())
    }

    fn read_recent(&self) -> io::Result<Vec<PathBuf>> {
        let text = match std::fs::read_to_string(self.0.join("recent.toml")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            other => other?,
        };
        let recent = toml::from_str::<Recent>(&text).ok().filter(|recent| recent.format == RECENT_FORMAT);
        recent
            .map(|recent| recent.files)
            .ok_or_else(|| io::Error::other("recent.toml is damaged or from a newer Solstice"))
    }
}

pub(super) fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<PathBuf> =
        paths.filter(|path| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))).collect();
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_recent_list_of_format_1_opens_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (home, list) = (Home(folder.path().into()), folder.path().join("recent.toml"));
        std::fs::write(&list, "format = 1\nfiles = [\"/a.toml\", \"/b.toml\"]\n").unwrap();
        home.note_recent(Path::new("/b.toml")).unwrap();
        assert_eq!(home.read_recent().unwrap(), [Path::new("/b.toml"), Path::new("/a.toml")]);

        std::fs::write(&list, "format = 2\nfiles = []").unwrap();
        assert!(home.note_recent(Path::new("/a.toml")).is_err());
        assert_eq!(std::fs::read_to_string(&list).unwrap(), "format = 2\nfiles = []");
    }
}
