//! A pack in the editor. Each change is made at once to what its `pack.toml` then holds, and no level's file is
//! removed.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::checks::PackChecks;
use crate::games::store::{Home, LevelFile, load_pack, manifest_in, manifest_text};
use crate::rules::level::{Entry, Level, MOST_LEVELS, Manifest, PACK_FILE, Pack, Spellings, digest, is_a_levels_name};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PackEdit {
    Set(Entry),
    /// Lists a file of the folder: where it was before it was taken out, or else last.
    Add(String),
    /// Swaps the levels at these two places in the list.
    Swap(usize, usize),
    /// Copies the file of the level at this place, and lists the copy after it.
    Duplicate(usize),
    /// Takes the level at this place out of the list. Its file stays.
    Unlist(usize),
}

pub struct OpenPack {
    pub folder: PathBuf,
    pub pack: Pack,
    pub checks: PackChecks,
    /// The levels in the folder that the pack does not list.
    pub taken_out: Vec<TakenOut>,
    /// The name of the level that the latest change took out, if that is what it did.
    just_taken_out: Option<String>,
    /// The place in the list that each level had when it was taken out here.
    former_places: HashMap<String, usize>,
    home: Home,
}

pub struct TakenOut {
    /// What the pack would call its file.
    pub name: String,
    pub title: String,
}

impl OpenPack {
    pub fn open(home: &Home, folder: PathBuf) -> io::Result<Self> {
        let mut opened = Self {
            pack: load_pack(home.storage(), &folder).map_err(io::Error::other)?,
            folder: home.storage().absolute(&folder),
            checks: PackChecks::new(&home.0),
            taken_out: Vec::new(),
            just_taken_out: None,
            former_places: HashMap::new(),
            home: home.clone(),
        };
        opened.find_taken_out();
        Ok(opened)
    }

    /// Makes an empty pack among the user's levels. It gets an id, so that progress in it survives a new title.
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
        self.find_taken_out();
        Ok(())
    }

    fn find_taken_out(&mut self) {
        let names: Vec<String> = self.candidate_files().iter().filter_map(|path| self.name_of(path)).collect();
        // The manifest may spell a name in other capitals than its file has.
        let spellings = Spellings::of(names.clone());
        let listed: HashSet<&str> =
            self.pack.members.iter().filter_map(|member| spellings.find(&member.name).ok()).collect();
        let mut taken_out = Vec::new();
        for name in names {
            let path = self.folder.join(&name);
            let is_hidden = name.split('/').any(|part| part.starts_with('.'));
            let could_be_listed = !is_hidden
                && is_a_levels_name(&name)
                && self.home.storage().lies_within(&path, &self.folder).unwrap_or(false);
            if could_be_listed && !listed.contains(name.as_str()) {
                taken_out.push(TakenOut { title: self.home.title_at(&path), name });
            }
        }
        self.taken_out = taken_out;
    }

    /// All the files of a pack among the user's own. A folder elsewhere may hold a whole disk, so of that only the top
    /// is looked at, and what was taken out here.
    fn candidate_files(&self) -> Vec<PathBuf> {
        if self.folder.starts_with(self.home.storage().absolute(&self.home.levels_folder())) {
            return self.home.files_under(&self.folder);
        }
        let mut files = self.home.storage().list(&self.folder).unwrap_or_default();
        files.extend(self.former_places.keys().map(|name| self.folder.join(name)));
        files.sort();
        files.dedup();
        files
    }

    /// The level that the latest change took out, if that is what it did.
    pub fn just_taken_out(&self) -> Option<&TakenOut> {
        self.taken_out.iter().find(|level| Some(&level.name) == self.just_taken_out.as_ref())
    }

    /// Has `level` stand for what `file` holds, until the next reload. Nothing is written.
    pub fn substitute(&mut self, file: &LevelFile, level: &Level) {
        let Some(name) = self.name_of(&file.path) else { return };
        let Pack { members, levels, file_names, .. } = &mut self.pack;
        // Each mention gets a level of its own, since the view tells a repeated puzzle from the first by that.
        let mut entries = levels.iter_mut().zip(file_names.iter()).filter(|(_, own)| **own == name);
        for member in members.iter_mut().filter(|member| member.name == name) {
            let Some((entry, _)) = entries.next() else { return };
            entry.id = level.puzzle_id();
            entry.level = Arc::new(level.clone());
            member.text = Some(level.to_toml_like(&file.text));
            member.level = Ok(entry.level.clone());
        }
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

    /// An unused path in the folder, for one more level.
    pub fn free_path(&self) -> io::Result<PathBuf> {
        if self.pack.members.len() >= MOST_LEVELS {
            return Err(io::Error::other("a pack holds at most 1,000 levels"));
        }
        Ok(self.home.unused_path(&self.folder, "level", ".toml"))
    }

    pub fn edit(&mut self, edit: PackEdit) -> io::Result<()> {
        let mut names = self.names();
        if let PackEdit::Set(entry) = edit {
            // The pack's levels each hold a copy of its look.
            let is_of_the_look = matches!(entry, Entry::Light(_) | Entry::Sky(_));
            return self.set(entry).and_then(|()| if is_of_the_look { self.reload() } else { Ok(()) });
        }
        self.reload()?;
        // Every edit but `Add` goes by places in the list that the designer saw, and would hit the wrong level in
        // another.
        if self.names() != names && !matches!(edit, PackEdit::Add(_)) {
            return Err(io::Error::other("its list has changed on disk, and is now shown anew"));
        }
        self.just_taken_out = None;
        match edit {
            PackEdit::Set(_) => {}
            PackEdit::Add(name) => {
                names = self.names().into_iter().filter(|listed| *listed != name).collect();
                let place = self.former_places.get(&name).map_or(names.len(), |&place| place.min(names.len()));
                names.insert(place, name);
            }
            PackEdit::Swap(one, other) => names.swap(one, other),
            PackEdit::Unlist(index) => {
                let name = names.remove(index);
                self.former_places.insert(name.clone(), index);
                self.just_taken_out = Some(name);
            }
            PackEdit::Duplicate(index) => {
                let (path, text) = (self.free_path()?, self.pack.members[index].text.as_deref().unwrap_or_default());
                self.home.storage().write(&path, text.as_bytes())?;
                names.insert(index + 1, self.name_of(&path).unwrap_or_default());
            }
        }
        self.set(Entry::Levels(names)).and_then(|()| self.reload())
    }

    /// Changes one entry of `pack.toml`, unless the file does not read, before or after.
    fn set(&mut self, entry: Entry) -> io::Result<()> {
        let read = |text: &str| Manifest::parse(text, PACK_FILE).map_err(io::Error::other);
        let old = manifest_text(self.home.storage(), &self.folder).map_err(io::Error::other)?;
        read(&old)?;
        let new = Manifest::text_with(&old, entry).map_err(io::Error::other)?;
        let manifest = read(&new)?;
        let path = manifest_in(self.home.storage(), &self.folder).unwrap_or_else(|| self.folder.join(PACK_FILE));
        self.home.storage().write(&path, new.as_bytes())?;
        self.pack.manifest = manifest;
        self.pack.manifest_text = new;
        Ok(())
    }
}
