//! An Engine as a folder, for whoever writes its levels. They name chips of earlier levels, so none can be read alone.

use std::path::{Path, PathBuf};

use super::level_file::read_text;
use crate::platform::Storage;
use crate::rules::level::{ENGINE_FILE, Engine, EngineFile, Level, LevelError, Manifest};
use crate::rules::text::{has_ending, name_of};

/// The levels of an Engine that lie at or under some path.
pub struct EngineLevels {
    /// Each with its file, in the order of play.
    pub levels: Vec<(Level, PathBuf)>,
    /// What kept the rest of them from being read.
    pub fault: Option<LevelError>,
}

/// The levels that `path` stands for, if it is an Engine's folder, one of its chapters or a file in one of those.
pub fn engine_levels_at(storage: &dyn Storage, path: &Path) -> Option<EngineLevels> {
    let wanted = storage.absolute(path);
    if !storage.exists(&wanted).ok()? {
        return None;
    }
    // A level may be called `engine.toml` too, but does not read as a manifest.
    let manifest_in = |folder: &Path| Manifest::parse(&read_text(storage, &folder.join(ENGINE_FILE)).ok()?, "").ok();
    let (root, manifest) = wanted.ancestors().take(3).find_map(|folder| Some((folder, manifest_in(folder)?)))?;
    let (engine, fault) = match files_in(storage, root) {
        Ok(files) => Engine::read(manifest, files),
        Err(fault) => return Some(EngineLevels { levels: Vec::new(), fault: Some(fault) }),
    };
    let mut levels = Vec::new();
    for (entry, file) in engine.levels.iter().zip(engine.level_files()) {
        if let Ok(rest) = root.join(file.path()).strip_prefix(&wanted) {
            levels.push((Level::clone(&entry.level), path.iter().chain(rest).collect()));
        }
    }
    let is_all_read = !storage.is_folder(&wanted) && !levels.is_empty();
    Some(EngineLevels { levels, fault: fault.filter(|_| !is_all_read).map(|fault| fault.within(root)) })
}

fn files_in(storage: &dyn Storage, root: &Path) -> Result<Vec<EngineFile>, LevelError> {
    let visible = |folder: &Path| {
        let unreadable =
            |error| LevelError::of_the_whole(&folder.to_string_lossy(), &format!("cannot be read: {error}"));
        let entries = storage.list(folder).map_err(unreadable)?;
        Ok(entries.into_iter().filter(|entry| !name_of(entry).starts_with('.')))
    };
    let mut files = Vec::new();
    for folder in visible(root)?.filter(|entry| storage.is_folder(entry)) {
        for file in visible(&folder)?.filter(|entry| has_ending(entry, "toml")) {
            files.push(EngineFile { folder: name_of(&folder), name: name_of(&file), text: read_text(storage, &file)? });
        }
    }
    Ok(files)
}
