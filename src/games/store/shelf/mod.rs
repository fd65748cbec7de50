//! The levels and packs in the user's folder, and adding to them.

mod changes;
mod names;

use std::io;
use std::path::{Component, Path, PathBuf};

use super::pack_folder::{load_parcel, unpack};
use super::{Home, load_level};
use crate::rules::level::{Level, LevelError, PACKED, Pack, Parcel, is_a_levels_name, is_a_manifest};
use crate::rules::text::{has_ending, name_of};
pub use changes::ShelfChange;
pub use names::{UNTITLED, file_stem_for, is_untitled, listed_title};

/// Links could otherwise lead round for ever.
const DEEPEST_FOLDER: usize = 8;

impl Home {
    /// The folders, packed files and level files in the user's folder of levels. A folder that holds only packs stands
    /// for those.
    pub fn shelf(&self) -> Vec<PathBuf> {
        let opened_up = |path: PathBuf| {
            let holds_only_packs = self.storage().is_folder(&path) && self.files_in(&path, "toml").is_empty();
            if holds_only_packs { self.playable_in(&path) } else { vec![path] }
        };
        self.playable_in(&self.levels_folder()).into_iter().flat_map(opened_up).collect()
    }

    fn playable_in(&self, folder: &Path) -> Vec<PathBuf> {
        let is_playable = |path: &PathBuf| {
            let name = name_of(path);
            is_a_levels_name(&name)
                || (!name.starts_with('.') && self.is_a_pack(path))
                || self.is_a_misnamed_level(path)
        };
        self.listed_in(folder).into_iter().filter(is_playable).collect()
    }

    /// Whether a file holds a level although its name is hidden or a manifest's. Earlier releases saved such files.
    pub fn is_a_misnamed_level(&self, path: &Path) -> bool {
        has_ending(path, "toml") && !is_a_levels_name(&name_of(path)) && load_level(self.storage(), path).is_ok()
    }

    /// The files in a folder and in the folders within it, or `path` itself if that is no folder.
    pub fn files_under(&self, path: &Path) -> Vec<PathBuf> {
        let (mut files, mut waiting) = (Vec::new(), vec![(path.to_owned(), 0)]);
        while let Some((path, depth)) = waiting.pop() {
            if !self.storage().is_folder(&path) {
                files.push(path);
            } else if depth <= DEEPEST_FOLDER {
                waiting.extend(self.listed_in(&path).into_iter().rev().map(|inner| (inner, depth + 1)));
            }
        }
        files
    }

    /// The level or pack with this path in the user's folder of levels. The name may be a stranger's, from a link.
    pub fn saved_as(&self, name: &str) -> Option<PathBuf> {
        let is_plain = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let path = self.levels_folder().join(name);
        if is_plain && !name.is_empty() && !self.is_free(&path) { Some(path) } else { None }
    }

    /// Whether `path` is a folder, or is named as a packed file is. No file is read.
    pub fn is_a_pack(&self, path: &Path) -> bool {
        has_ending(path, PACKED) || self.storage().is_folder(path)
    }

    pub fn open(&self, path: &Path) -> Result<Parcel, LevelError> {
        if is_a_manifest(path) && self.is_a_misnamed_level(path) {
            return load_level(self.storage(), path).map(Parcel::Level);
        }
        load_parcel(self.storage(), path)
    }

    /// The first free one of `STEM-1ENDING`, `STEM-2ENDING` and so on in `folder`. No text of a level's goes into it.
    pub fn unused_path(&self, folder: &Path, stem: &str, ending: &str) -> PathBuf {
        let mut numbered = (1..).map(|number| folder.join(format!("{stem}-{number}{ending}")));
        numbered.find(|path| self.is_free(path)).unwrap_or_default()
    }

    /// Puts a level on the shelf, unless it is there. Returns its file.
    pub fn keep_level(&self, level: &Level) -> io::Result<PathBuf> {
        let is_it = |path: &PathBuf| {
            !self.is_a_pack(path) && matches!(self.open(path), Ok(Parcel::Level(kept)) if kept == *level)
        };
        if let Some(path) = self.shelf().into_iter().find(is_it) {
            return Ok(path);
        }
        let path = self.unused_path(&self.levels_folder(), "level", ".toml");
        self.storage().make_folder(&self.levels_folder())?;
        self.storage().write(&path, level.to_toml().as_bytes()).map(|()| path)
    }

    /// Keeps a copy of a pack among the user's own, and returns its folder.
    pub fn keep_pack(&self, pack: &Pack) -> io::Result<PathBuf> {
        let is_it = |path: &PathBuf| {
            self.storage().is_folder(path) && matches!(self.open(path), Ok(Parcel::Pack(kept)) if *kept == *pack)
        };
        if let Some(folder) = self.shelf().into_iter().find(is_it) {
            return Ok(folder);
        }
        let folder = self.unused_path(&self.levels_folder(), "pack", "");
        unpack(self.storage(), pack, &folder).map(|()| folder)
    }

    /// Where a pack can be edited: in its own folder, or else in one on the shelf.
    pub fn folder_for(&self, pack: &Pack) -> io::Result<PathBuf> {
        pack.folder.clone().map_or_else(|| self.keep_pack(pack), Ok)
    }
}
