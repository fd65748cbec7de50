//! The levels that a list of files, packs and folders stands for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::games::store::{engine_levels_at, load_parcel, manifest_in};
use crate::platform::{Disk, Storage as _};
use crate::rules::level::{Level, Pack, Parcel, is_a_manifest};
use crate::rules::text::{has_ending, name_of};

/// A level with the path by which it is known, or the reason why some level cannot be read.
type Found = Result<(Level, PathBuf)>;

/// Reads the levels one at a time and gives each to `visit`. It stops if `visit` fails.
pub fn visit_levels(paths: &[PathBuf], visit: impl FnMut(Found) -> Result<()>) -> Result<()> {
    let named = paths.iter().map(|path| Disk.absolute(path)).collect();
    let mut walk = Walk { visit, named, read_in_packs: BTreeSet::new(), visits: 0 };
    for path in paths {
        if !path.is_dir() {
            if !walk.engine(path)? {
                walk.file(path)?;
            }
            continue;
        }
        let before = walk.visits;
        walk.read_in_packs.clear();
        walk.folder(path)?;
        if walk.visits == before {
            walk.give(Err(anyhow!("{}: this folder holds no .toml file", path.display())))?;
        }
    }
    Ok(())
}

struct Walk<V> {
    visit: V,
    /// The absolute paths on the command line. `*.toml` names both a pack and its levels, and each is wanted once.
    named: BTreeSet<PathBuf>,
    /// The absolute paths of the files that their packs have given, which the search of a folder then passes over.
    read_in_packs: BTreeSet<PathBuf>,
    /// How often `visit` has been called.
    visits: usize,
}

impl<V: FnMut(Found) -> Result<()>> Walk<V> {
    fn give(&mut self, found: Found) -> Result<()> {
        self.visits += 1;
        (self.visit)(found)
    }

    /// Visits the levels at `path` if that lies in an Engine, and says whether it does. There a file of gifts and a
    /// `pack.toml` are read, and have no level to give.
    fn engine(&mut self, path: &Path) -> Result<bool> {
        let Some(found) = engine_levels_at(&Disk, path) else { return Ok(false) };
        let fault = found.fault.map(|fault| Err(fault.into()));
        found.levels.into_iter().map(Ok).chain(fault).try_for_each(|found| self.give(found))?;
        Ok(true)
    }

    /// Visits what one file holds. That is a level's file, a packed file, or a `pack.toml`.
    fn file(&mut self, path: &Path) -> Result<()> {
        match load_parcel(&Disk, path) {
            Ok(Parcel::Level(level) | Parcel::Solution(level)) => self.give(Ok((level, path.to_owned()))),
            Ok(Parcel::Pack(pack)) if is_a_manifest(path) => self.pack(&pack, path.parent().unwrap_or(path), path),
            Ok(Parcel::Pack(pack)) => self.pack(&pack, path, path),
            Err(error) => self.give(Err(error.into())),
        }
    }

    /// Visits each member in the order of play, by its path under `place`. The pack was read from `file`.
    fn pack(&mut self, pack: &Pack, place: &Path, file: &Path) -> Result<()> {
        if pack.members.is_empty() {
            return self.give(Err(anyhow!("{}: {}", file.display(), Pack::EMPTY)));
        }
        let is_named = self.named.contains(&Disk.absolute(file));
        let mut seen = BTreeSet::new();
        for member in pack.members.iter().filter(|member| seen.insert(&member.name)) {
            let path = place.join(&member.name);
            self.read_in_packs.insert(Disk.absolute(&path));
            if is_named && member.text.is_some() && self.named.contains(&Disk.absolute(&path)) {
                continue;
            }
            self.give(match &member.level {
                Ok(level) => Ok((Level::clone(level), path)),
                Err(fault) => Err(fault.within(place).into()),
            })?;
        }
        Ok(())
    }

    /// Visits the folder's pack if it has a `pack.toml`, and then every other `.toml` file under it that is not hidden.
    fn folder(&mut self, folder: &Path) -> Result<()> {
        if self.engine(folder)? {
            return Ok(());
        }
        let mut entries = match Disk.list(folder) {
            Ok(entries) => entries,
            Err(error) => return self.give(Err(anyhow!("{}: cannot be read: {error}", folder.display()))),
        };
        let manifest = manifest_in(&Disk, folder);
        if let Some(manifest) = &manifest {
            self.file(manifest)?;
        }
        entries.retain(|entry| !name_of(entry).starts_with('.') && !is_a_manifest(entry));
        entries.sort();
        for entry in entries {
            if entry.is_dir() && !entry.is_symlink() {
                self.folder(&entry)?;
            } else if !has_ending(&entry, "toml") || self.read_in_packs.contains(&Disk.absolute(&entry)) {
                continue;
            } else if manifest.is_some() && matches!(Disk.lies_within(&entry, folder), Ok(false)) {
                self.give(Err(anyhow!("{}: it leads out of the pack's folder, and is not read", entry.display())))?;
            } else {
                self.file(&entry)?;
            }
        }
        Ok(())
    }
}
