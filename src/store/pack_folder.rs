//! Packs as folders: reading one without leaving it, and writing one without overwriting anything.

use std::io;
use std::path::{Path, PathBuf};

use super::level_file::read_text;
use crate::level::{LevelError, MAX_FILE_BYTES, Manifest, PACK_FILE, Pack, Parcel, is_a_manifest, text_of};
use crate::platform::Storage;
use crate::text::name_of;

/// A folder, or its `pack.toml`, is a pack. What a file is depends on what it holds.
pub fn load_parcel(storage: &dyn Storage, path: &Path) -> Result<Parcel, LevelError> {
    match pack_folder_at(storage, path) {
        Some(folder) => load_pack(storage, &folder).map(|pack| Parcel::Pack(pack.into())),
        None => Parcel::parse(&read_text(storage, path)?, &path.display().to_string()),
    }
}

fn pack_folder_at(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    match is_a_manifest(path) {
        true => storage.absolute(path).parent().map(Path::to_owned),
        false => storage.is_folder(path).then(|| path.to_owned()),
    }
}

pub fn load_pack(storage: &dyn Storage, folder: &Path) -> Result<Pack, LevelError> {
    let place = folder.display().to_string();
    let listing = storage.list(folder).map_err(|error| unreadable(&place, &error))?;
    let present = listing.iter().map(|path| name_of(path)).collect();
    let pack =
        Pack::gather(manifest_text(storage, folder)?, &place, present, |name| read_within(storage, folder, name))?;
    Ok(Pack { folder: Some(storage.absolute(folder)), ..pack })
}

/// As the folder spells it, if it has one.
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

/// Writes every text under its name in `folder`, or none.
pub(super) fn write_anew(storage: &dyn Storage, folder: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    let must_be_free = |path: &Path| {
        let mut inside = path.ancestors().take_while(|part| *part != folder);
        match inside.find(|part| !matches!(storage.exists(part), Ok(false))) {
            Some(there) if there == path && storage.exists(path)? => {
                Err(io::Error::other("it is there already, and is not overwritten"))
            }
            Some(there) if !storage.lies_within(there, folder)? => Err(io::Error::other("it leads out of the folder")),
            _ => Ok(()),
        }
    };
    let named = |path: &Path, done: io::Result<()>| {
        done.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))
    };
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.join(name)).collect();
    paths.iter().try_for_each(|path| named(path, must_be_free(path)))?;
    for (written, (path, (_, text))) in paths.iter().zip(files).enumerate() {
        // Two names that differ may be one file where capitals do not count.
        let write = must_be_free(path)
            .and_then(|()| storage.make_folder(path.parent().unwrap_or(folder)))
            .and_then(|()| storage.write(path, text.as_bytes()));
        named(path, write).inspect_err(|_| paths[..written].iter().for_each(|path| drop(storage.remove(path))))?;
    }
    Ok(())
}
