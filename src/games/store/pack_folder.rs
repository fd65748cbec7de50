//! Packs as folders: reading one without leaving it, and writing one without overwriting anything.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::engine_folder::engine_levels_at;
use super::level_file::read_text;
use super::transaction::all_or_none;
use crate::platform::Storage;
use crate::rules::level::{
    LevelError, MAX_FILE_BYTES, Manifest, PACK_FILE, Pack, PackFile, Parcel, Spellings, is_a_manifest, text_of,
};
use crate::rules::text::name_of;

/// A folder, or its `pack.toml`, is a pack. What a file is depends on what it holds.
pub fn load_parcel(storage: &dyn Storage, path: &Path) -> Result<Parcel, LevelError> {
    match pack_folder_at(storage, path) {
        Some(folder) => load_pack(storage, &folder).map(|pack| Parcel::Pack(pack.into())),
        None => Parcel::parse(&read_text(storage, path)?, &path.display().to_string()).or_else(|fault| {
            // A level in an Engine's folder can be read only with the chips of those before it.
            let level = engine_levels_at(storage, path).and_then(|mut found| found.levels.pop());
            level.map(|(level, _)| Parcel::Level(level)).ok_or(fault)
        }),
    }
}

fn pack_folder_at(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    if is_a_manifest(path) && storage.exists(path).unwrap_or(false) {
        storage.absolute(path).parent().map(Path::to_owned)
    } else if storage.is_folder(path) {
        Some(path.to_owned())
    } else {
        None
    }
}

pub fn load_pack(storage: &dyn Storage, folder: &Path) -> Result<Pack, LevelError> {
    let place = folder.display().to_string();
    let listing = storage.list(folder).map_err(|error| unreadable(&place, &error))?;
    let present = listing.iter().map(|path| name_of(path)).collect();
    let mut listings = BTreeMap::new();
    let read = |listed: &str| {
        let name = spelling_in(storage, folder, listed, &mut listings).map_err(|why| unreadable(listed, &why))?;
        Ok(PackFile { bytes: read_within(storage, folder, &name)?, name })
    };
    let pack = Pack::gather(manifest_text(storage, folder)?, &place, present, read)?;
    Ok(Pack { folder: Some(storage.absolute(folder)), ..pack })
}

/// The path `listed` as the files and subfolders of `folder` spell it. `listings` keeps the folders that it has listed.
fn spelling_in(
    storage: &dyn Storage,
    folder: &Path,
    listed: &str,
    listings: &mut BTreeMap<PathBuf, Spellings>,
) -> Result<String, String> {
    if storage.exists(&folder.join(listed)).unwrap_or(false) {
        return Ok(listed.into());
    }
    let (mut place, mut parts) = (folder.to_owned(), Vec::new());
    for part in listed.split('/') {
        // A link may lead out of the pack, and what lies there is not even listed.
        if !storage.lies_within(&place, folder).unwrap_or(false) {
            return Ok(listed.into());
        }
        let names = || storage.list(&place).unwrap_or_default().into_iter().map(|path| name_of(&path));
        let spelled = listings.entry(place.clone()).or_insert_with(|| Spellings::of(names())).find(part)?;
        place.push(spelled);
        parts.push(spelled.to_owned());
    }
    Ok(parts.join("/"))
}

/// The path of the folder's `pack.toml`, in whatever capitals it has there.
pub fn manifest_in(storage: &dyn Storage, folder: &Path) -> Option<PathBuf> {
    storage.list(folder).ok()?.into_iter().filter(|path| is_a_manifest(path)).max()
}

/// A folder without a manifest is named after itself.
pub fn manifest_text(storage: &dyn Storage, folder: &Path) -> Result<String, LevelError> {
    let Some(path) = manifest_in(storage, folder) else {
        return Ok(Manifest::text_with_title(&name_of(&storage.absolute(folder))));
    };
    let text = read_within(storage, folder, &name_of(&path)).and_then(|bytes| text_of(bytes, PACK_FILE));
    text.map_err(|error| LevelError { file: path.display().to_string(), ..error })
}

fn read_within(storage: &dyn Storage, folder: &Path, name: &str) -> Result<Vec<u8>, LevelError> {
    let path = folder.join(name);
    if !storage.lies_within(&path, folder).map_err(|error| unreadable(name, &error))? {
        return Err(unreadable(name, &"it leads out of the pack's folder, or is no ordinary file"));
    }
    storage.read(&path, MAX_FILE_BYTES + 1).map_err(|error| unreadable(name, &error))
}

fn unreadable(file: &str, why: &dyn std::fmt::Display) -> LevelError {
    LevelError { file: file.into(), line: None, cause: format!("cannot be read: {why}") }
}

pub fn unpack(storage: &dyn Storage, pack: &Pack, folder: &Path) -> io::Result<()> {
    write_anew(storage, folder, &pack.files().chain([(PACK_FILE, &*pack.manifest_text)]).collect::<Vec<_>>())
}

/// Writes every text under its name in `folder`. If one fails, it takes back every file and folder that it has made.
fn write_anew(storage: &dyn Storage, folder: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    let naming = |name: &str, error: io::Error| io::Error::new(error.kind(), format!("{name}: {error}"));
    for (name, _) in files {
        must_be_free(storage, folder, &folder.join(name)).map_err(|error| naming(name, error))?;
    }
    all_or_none(storage, |transaction| {
        for &(name, text) in files {
            let path = folder.join(name);
            // It is asked again, since two names that differ may be one file where capitals do not count.
            must_be_free(storage, folder, &path).map_err(|error| naming(name, error))?;
            transaction.replace(&path, &None, &Some(text.into()), None).map_err(|error| naming(name, error))?;
        }
        Ok(())
    })
}

/// Fails if something is at `path` already, or if a link on the way to it leads out of `folder`.
fn must_be_free(storage: &dyn Storage, folder: &Path, path: &Path) -> io::Result<()> {
    let mut inside = path.ancestors().take_while(|part| *part != folder);
    match inside.find(|part| !matches!(storage.exists(part), Ok(false))) {
        Some(there) if there == path && storage.exists(path)? => {
            Err(io::Error::other("it is there already, and is not overwritten"))
        }
        Some(there) if !storage.lies_within(there, folder)? => Err(io::Error::other("it leads out of the folder")),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Memory;
    use crate::rules::level::sample_pack;

    #[test]
    fn an_unpacking_that_runs_out_of_room_leaves_no_file_and_no_folder() {
        let pack = sample_pack();
        let size = pack.manifest_text.len() + pack.files().map(|(_, text)| text.len()).sum::<usize>();
        for room in [0, size / 2, size - 1] {
            let machine = Memory::default();
            machine.put("/mine/notes.txt", "kept");
            let before = machine.contents();
            machine.leave_room_for(room);
            assert!(unpack(&machine, &pack, "/mine/new/pack".as_ref()).is_err());
            assert_eq!(machine.contents(), before);
        }
    }
}
