//! Renaming and deleting the user's levels and packs, and undoing either.
//!
//! A change is a list of steps on files. Each step knows its opposite, so undoing a change is carrying out the
//! opposites in reverse.

use std::io;
use std::path::{Path, PathBuf};

use super::names::file_stem_for;
use crate::games::store::level_file::read_text;
use crate::games::store::transaction::{Contents, Transaction, all_or_none, contents_of};
use crate::games::store::{Home, manifest_in};
use crate::rules::level::{Entry, Level, MAX_FILE_BYTES, Manifest, PACK_FILE, Pack, Parcel, is_share_code};
use crate::rules::text::quoted;

/// A browser's storage is small, and deleting must make room in it. Its deleted files therefore go to this folder,
/// which lies outside the storage and lasts as long as the page.
const DELETED_IN_A_BROWSER: &str = "/deleted";

#[derive(Clone, Debug, PartialEq, Eq)]
enum FileChange {
    Move { from: PathBuf, to: PathBuf },
    Rewrite { path: PathBuf, old: Contents, new: Contents },
}

impl FileChange {
    fn opposite(&self) -> Self {
        match self.clone() {
            Self::Move { from, to } => Self::Move { from: to, to: from },
            Self::Rewrite { path, old, new } => Self::Rewrite { path, old: new, new: old },
        }
    }

    /// It refuses to replace anything but what it expects to find.
    fn take(&self, home: &Home, transaction: &mut Transaction) -> io::Result<()> {
        match self {
            Self::Move { to, .. } if !home.is_free(to) => Err(io::Error::other("something else now has its name")),
            Self::Move { from, to } => {
                transaction.rename(from, to)?;
                // Folders that this has emptied go too. The first one that is not empty refuses, which ends it.
                let mut folders = from.ancestors().skip(1).take_while(|folder| *folder != home.levels_folder());
                let _ = folders.try_for_each(|folder| home.storage().remove_folder(folder));
                Ok(())
            }
            Self::Rewrite { path, old, .. } if contents(home, path)? != *old => {
                Err(io::Error::other("it has been changed since"))
            }
            Self::Rewrite { path, old, new } => transaction.replace(path, old, new, None),
        }
    }
}

fn contents(home: &Home, path: &Path) -> io::Result<Contents> {
    contents_of(home.storage(), path, MAX_FILE_BYTES + 1)
}

/// A renaming or a deletion that has been made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShelfChange {
    /// Where the level or pack was before. None if it has come back from being deleted.
    pub from: Option<PathBuf>,
    /// Where it is now. None if it has been deleted.
    pub to: Option<PathBuf>,
    /// What was done, as a sentence for the user.
    pub summary: String,
    steps: Vec<FileChange>,
}

impl Home {
    /// Gives a level or a pack another title. A level's file is named after it too, while a pack stays where it is.
    pub fn rename(&self, path: &Path, title: &str) -> io::Result<ShelfChange> {
        let summary = format!("Renamed {} to {}.", quoted(&self.title_at(path)), quoted(title));
        let rewrite = |path: &Path, text: String| -> io::Result<FileChange> {
            Ok(FileChange::Rewrite { path: path.to_owned(), old: contents(self, path)?, new: Some(text.into_bytes()) })
        };
        let own_text = || match read_text(self.storage(), path) {
            Ok(text) if is_share_code(&text) => {
                Err(io::Error::other("its file holds a share code; open it and keep a copy"))
            }
            other => other.map_err(io::Error::other),
        };
        let (mut to, mut steps) = (path.to_owned(), Vec::new());
        match self.open(path).map_err(io::Error::other)? {
            Parcel::Level(level) | Parcel::Solution(level) => {
                steps.push(rewrite(path, Level { title: title.into(), ..level }.to_toml_like(&own_text()?))?);
                to = self.renamed_path(path, title);
                if to != path {
                    steps.push(FileChange::Move { from: path.to_owned(), to: to.clone() });
                }
            }
            Parcel::Pack(pack) if pack.folder.is_some() => {
                let manifest = manifest_in(self.storage(), path).unwrap_or_else(|| path.join(PACK_FILE));
                steps.push(rewrite(&manifest, retitled_manifest(&pack, title)?)?);
            }
            Parcel::Pack(pack) => {
                own_text()?;
                steps.push(rewrite(path, Pack { manifest_text: retitled_manifest(&pack, title)?, ..*pack }.packed())?);
            }
        }
        self.carry_out(ShelfChange { from: Some(path.to_owned()), to: Some(to), summary, steps })
    }

    /// The file that a level at `path` should have under a new title.
    fn renamed_path(&self, path: &Path, title: &str) -> PathBuf {
        // Where capitals do not count, a name that differs only in them would seem to be taken.
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        if stem.to_lowercase() == file_stem_for(title).to_lowercase() {
            return path.to_owned();
        }
        let mut candidates = Self::paths_for_title(path.parent().unwrap_or(path), title);
        candidates.find(|candidate| candidate == path || self.is_free(candidate)).unwrap_or_default()
    }

    /// Moves a level or a pack, with all that its folder holds, to where deleted things are kept.
    pub fn delete(&self, path: &Path) -> io::Result<ShelfChange> {
        let summary = format!("Deleted {}.", quoted(&self.title_at(path)));
        // A browser's folders do not exist apart from their files, so there each file is moved.
        let (deleted, moved) = match self.0.browser {
            Some(_) => (DELETED_IN_A_BROWSER.into(), self.files_under(path)),
            None => (self.0.home.join("deleted"), vec![path.to_owned()]),
        };
        let parent = path.parent().unwrap_or(path);
        let moves_to = |number: usize| -> Vec<FileChange> {
            let place = |file: &Path| deleted.join(number.to_string()).join(file.strip_prefix(parent).unwrap_or(file));
            moved.iter().map(|file| FileChange::Move { from: file.clone(), to: place(file) }).collect()
        };
        let is_clear = |step: &FileChange| matches!(step, FileChange::Move { to, .. } if self.is_free(to));
        let steps = (1..).map(moves_to).find(|steps| steps.iter().all(is_clear)).unwrap_or_default();
        self.carry_out(ShelfChange { from: Some(path.to_owned()), to: None, summary, steps })
    }

    /// Takes a change back, and returns that as a change of its own. Nothing that was saved since is overwritten.
    pub fn undo(&self, change: &ShelfChange) -> io::Result<ShelfChange> {
        let mut steps: Vec<FileChange> = change.steps.iter().rev().map(FileChange::opposite).collect();
        let mut to = change.from.clone();
        // What was deleted comes back beside anything that has taken its name, and is never mixed with it.
        if let (Some(taken), None) = (&change.from, &change.to)
            && !self.is_free(taken)
        {
            let stem = taken.file_stem().unwrap_or_default().to_string_lossy();
            let ending = taken.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
            let free = self.unused_path(taken.parent().unwrap_or(taken), &stem, &ending);
            for step in &mut steps {
                if let FileChange::Move { to, .. } = step {
                    *to = free.iter().chain(to.iter().skip(taken.iter().count())).collect();
                }
            }
            to = Some(free);
        }
        self.carry_out(ShelfChange { from: change.to.clone(), to, summary: String::new(), steps })
    }

    /// Takes every step of `change`, or none.
    fn carry_out(&self, change: ShelfChange) -> io::Result<ShelfChange> {
        all_or_none(self.storage(), |transaction| {
            change.steps.iter().try_for_each(|step| step.take(self, transaction))
        })?;
        Ok(change)
    }
}

/// Progress is kept under a pack's id, which is its title if it has none. So the old title becomes the id.
fn retitled_manifest(pack: &Pack, title: &str) -> io::Result<String> {
    let mut text = Manifest::text_with(&pack.manifest_text, Entry::Title(title.into())).map_err(io::Error::other)?;
    if pack.manifest.id.is_none() {
        text = Manifest::text_with(&text, Entry::Id(pack.id().into())).map_err(io::Error::other)?;
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::games::store::unpack;
    use crate::platform::{Memory, Platform};
    use crate::rules::level::{SAMPLE_PACK, sample_pack, samples};

    /// Runs `test` on a real disk and in a browser, each with a level, a pack, a bare folder and a packed file.
    fn on_each_shelf(test: impl Fn(&Home)) {
        let folder = tempfile::tempdir().unwrap();
        for home in [Platform::native(folder.path().into()), Memory::default().platform_in_a_browser()].map(Home) {
            let (storage, levels) = (home.storage(), home.levels_folder());
            unpack(storage, &sample_pack(), &levels.join("pack-1")).unwrap();
            storage.make_folder(&levels.join("bare")).unwrap();
            let level = format!("# mine\n{}", samples()[0].to_toml());
            let files =
                [("a.toml", &*level), ("bare/1.toml", &level), ("pack-1/notes.txt", "hi"), ("z.solpack", SAMPLE_PACK)];
            files.into_iter().for_each(|(name, text)| storage.write(&levels.join(name), text.as_bytes()).unwrap());
            assert_eq!(titles(&home), ["First light", "bare", "First circuits", "First circuits"]);
            test(&home);
        }
    }

    fn titles(home: &Home) -> Vec<String> {
        home.shelf().iter().map(|path| home.title_at(path)).collect()
    }

    fn files(home: &Home) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
        let paths = home.listed_in(&home.levels_folder());
        paths
            .iter()
            .flat_map(|path| home.files_under(path))
            .map(|path| (path.clone(), contents(home, &path).unwrap()))
            .collect()
    }

    #[test]
    fn whatever_is_renamed_or_deleted_comes_back_byte_for_byte() {
        on_each_shelf(|home| {
            let before = files(home);
            let mut changes = Vec::new();
            for (path, title) in home.shelf().iter().zip(["pack", "B", "C", "D"]) {
                changes.push(home.rename(path, title).unwrap());
            }
            assert_eq!(titles(home), ["B", "pack", "C", "D"]);
            assert!(
                read_text(home.storage(), &home.levels_folder().join("pack level.toml")).unwrap().starts_with("# mine")
            );
            let Ok(Parcel::Pack(bare)) = home.open(&home.levels_folder().join("bare")) else { panic!("no pack") };
            assert_eq!((bare.id(), bare.levels.len()), ("bare", 1));

            changes.extend(home.shelf().iter().map(|path| home.delete(path).unwrap()));
            assert!(home.shelf().is_empty() && files(home).is_empty());
            changes.iter().rev().for_each(|change| drop(home.undo(change).unwrap()));
            assert_eq!(files(home), before);
        });
    }

    #[test]
    fn neither_renaming_nor_undoing_overwrites_other_work() {
        on_each_shelf(|home| {
            let (storage, levels, other) = (home.storage(), home.levels_folder(), samples()[1].to_toml());
            storage.write(&levels.join("New.toml"), other.as_bytes()).unwrap();
            let renamed = home.rename(&levels.join("a.toml"), "New").unwrap();
            assert_eq!(renamed.to, Some(levels.join("New-2.toml")));
            storage.write(&levels.join("New-2.toml"), other.as_bytes()).unwrap();
            let before = files(home);
            assert_eq!(home.undo(&renamed).unwrap_err().to_string(), "it has been changed since");
            assert_eq!(files(home), before);

            for name in ["New.toml", "pack-1"] {
                let path = levels.join(name);
                let (title, deleted) = (home.title_at(&path), home.delete(&path).unwrap());
                let newer = if name == "pack-1" { path.join("1.toml") } else { path.clone() };
                storage.make_folder(newer.parent().unwrap()).unwrap();
                storage.write(&newer, b"newer").unwrap();
                let back = home.undo(&deleted).unwrap().to.unwrap();
                assert_eq!((home.title_at(&back), read_text(storage, &newer).unwrap()), (title, "newer".into()));
            }
        });
    }

    #[test]
    fn a_file_that_cannot_be_read_is_not_renamed_but_can_be_deleted() {
        on_each_shelf(|home| {
            let path = home.levels_folder().join("a.toml");
            home.storage().write(&path, b"format = 99").unwrap();
            assert!(home.rename(&path, "New").unwrap_err().to_string().contains("newer than this program"));
            home.undo(&home.delete(&path).unwrap()).unwrap();
            assert_eq!(read_text(home.storage(), &path).unwrap(), "format = 99");
        });
    }
}
