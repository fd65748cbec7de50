//! Packs as folders: reading one without leaving it, and writing one without overwriting anything.

use std::io;
use std::path::{Path, PathBuf};

use super::level_file::read_text;
use crate::level::{LevelError, MAX_FILE_BYTES, Manifest, PACK_FILE, Pack, Parcel, text_of};
use crate::platform::Storage;

/// A folder, or its `pack.toml`, is a pack. What a file is depends on what it holds.
pub fn load_parcel(storage: &dyn Storage, path: &Path) -> Result<Parcel, LevelError> {
    match pack_folder_at(storage, path) {
        Some(folder) => load_pack(storage, &folder).map(|pack| Parcel::Pack(pack.into())),
        None => Parcel::parse(&read_text(storage, path)?, &path.display().to_string()),
    }
}

fn pack_folder_at(storage: &dyn Storage, path: &Path) -> Option<PathBuf> {
    match path.ends_with(PACK_FILE) {
        true => storage.absolute(path).parent().map(Path::to_owned),
        false => storage.is_folder(path).then(|| path.to_owned()),
    }
}

pub fn load_pack(storage: &dyn Storage, folder: &Path) -> Result<Pack, LevelError> {
    let place = folder.display().to_string();
    let listing = storage.list(folder).map_err(|error| unreadable(&place, &error))?;
    let present = listing.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned())).collect();
    let pack =
        Pack::gather(manifest_text(storage, folder)?, &place, present, |name| read_within(storage, folder, name))?;
    Ok(Pack { folder: Some(storage.absolute(folder)), ..pack })
}

/// A folder without a manifest is named after itself.
pub fn manifest_text(storage: &dyn Storage, folder: &Path) -> Result<String, LevelError> {
    if matches!(storage.exists(&folder.join(PACK_FILE)), Ok(false)) {
        let name = storage.absolute(folder).file_name().map(|name| name.to_string_lossy().into_owned());
        return Ok(Manifest::text_with_title(name.as_deref().unwrap_or("Levels")));
    }
    let text = read_within(storage, folder, PACK_FILE).and_then(|bytes| text_of(bytes, PACK_FILE));
    text.map_err(|error| LevelError { file: folder.join(PACK_FILE).display().to_string(), ..error })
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

/// Writes all of the pack's files, or none.
pub fn unpack(storage: &dyn Storage, pack: &Pack, folder: &Path) -> io::Result<()> {
    let files =
        || pack.files().chain([(PACK_FILE, &*pack.manifest_text)]).map(|(name, text)| (folder.join(name), text));
    let must_be_free = |path: &Path| match storage.exists(path)? {
        true => Err(io::Error::other(format!("{} is there already, and is not overwritten", path.display()))),
        false => Ok(()),
    };
    files().try_for_each(|(path, _)| must_be_free(&path))?;
    for (written, (path, text)) in files().enumerate() {
        // Two names that differ may be one file where capitals do not count.
        let write = must_be_free(&path)
            .and_then(|()| storage.make_folder(path.parent().unwrap_or(folder)))
            .and_then(|()| storage.write(&path, text.as_bytes()));
        write.inspect_err(|_| files().take(written).for_each(|(path, _)| drop(storage.remove(&path))))?;
    }
    Ok(())
}
