//! A pack in the editor. Each change is made at once to what its `pack.toml` then holds, and no level's file is removed.

use std::io;
use std::path::{Path, PathBuf};

use super::checks::Checks;
use crate::level::{Entry, MOST_LEVELS, Manifest, PACK_FILE, Pack, digest};
use crate::store::{Home, load_pack, manifest_in, manifest_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PackEdit {
    Set(Entry),
    /// Lists a file of the folder, last.
    Add(String),
    /// These go by a level's place in the list.
    Swap(usize, usize),
    Duplicate(usize),
    Unlist(usize),
}

pub struct PackDraft {
    pub folder: PathBuf,
    pub pack: Pack,
    pub checks: Checks,
    home: Home,
}

impl PackDraft {
    pub fn open(home: &Home, folder: PathBuf) -> io::Result<Self> {
        let pack = load_pack(home.storage(), &folder).map_err(io::Error::other)?;
        Ok(Self { folder: home.storage().absolute(&folder), pack, checks: Checks::new(&home.0), home: home.clone() })
    }

    /// An empty one, among the user's levels. Its id lets it be retitled.
    pub fn create(home: &Home) -> io::Result<Self> {
        let folder = home.unused_path(&home.levels_folder(), "pack", "");
        let id = digest(home.0.clock.date_and_time().timestamp().as_nanosecond().to_le_bytes());
        let text = Manifest::text_with(&Manifest::text_with_title("Untitled pack"), Entry::Id(id));
        home.storage().make_folder(&folder)?;
        home.storage().write(&folder.join(PACK_FILE), text.map_err(io::Error::other)?.as_bytes())?;
        Self::open(home, folder)
    }

    pub fn reload(&mut self) -> io::Result<()> {
        self.pack = load_pack(self.home.storage(), &self.folder).map_err(io::Error::other)?;
        Ok(())
    }

    fn names(&self) -> Vec<String> {
        self.pack.members.iter().map(|member| member.name.clone()).collect()
    }

    /// What the pack would call a file, if that is in its folder.
    pub fn name_of(&self, file: &Path) -> Option<String> {
        Some(file.strip_prefix(&self.folder).ok()?.to_str()?.replace('\\', "/"))
    }

    pub fn lists(&self, file: &Path) -> bool {
        self.name_of(file).is_some_and(|name| self.pack.members.iter().any(|member| member.name == name))
    }

    /// Where one more level can go.
    pub fn free_path(&self) -> io::Result<PathBuf> {
        match self.pack.members.len() < MOST_LEVELS {
            true => Ok(self.home.unused_path(&self.folder, "level", ".toml")),
            false => Err(io::Error::other("a pack holds at most 1,000 levels")),
        }
    }

    pub fn edit(&mut self, edit: PackEdit) -> io::Result<()> {
        let mut names = self.names();
        if let PackEdit::Set(entry) = edit {
            return self.set(entry);
        }
        self.reload()?;
        if self.names() != names && !matches!(edit, PackEdit::Add(_)) {
            return Err(io::Error::other("its list has changed on disk, and is now shown anew"));
        }
        match edit {
            PackEdit::Set(_) => {}
            PackEdit::Add(name) => {
                names = self.names().into_iter().filter(|listed| *listed != name).chain([name.clone()]).collect()
            }
            PackEdit::Swap(one, other) => names.swap(one, other),
            PackEdit::Unlist(index) => drop(names.remove(index)),
            PackEdit::Duplicate(index) => {
                let (path, text) = (self.free_path()?, self.pack.members[index].text.as_deref().unwrap_or_default());
                self.home.storage().write(&path, text.as_bytes())?;
                names.insert(index + 1, self.name_of(&path).unwrap_or_default());
            }
        }
        self.set(Entry::Levels(names)).and_then(|()| self.reload())
    }

    fn set(&mut self, entry: Entry) -> io::Result<()> {
        let read = |text: &str| Manifest::parse(text, PACK_FILE).map_err(io::Error::other);
        let old = manifest_text(self.home.storage(), &self.folder).map_err(io::Error::other)?;
        read(&old)?;
        let new = Manifest::text_with(&old, entry).map_err(io::Error::other)?;
        let manifest = read(&new)?;
        let path = manifest_in(self.home.storage(), &self.folder).unwrap_or_else(|| self.folder.join(PACK_FILE));
        self.home.storage().write(&path, new.as_bytes())?;
        (self.pack.manifest, self.pack.manifest_text) = (manifest, new);
        Ok(())
    }
}
