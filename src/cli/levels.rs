//! The levels that a list of files and folders stands for.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};

use super::load_level;
use crate::level::{Level, Parcel, is_a_manifest};
use crate::platform::{Disk, Storage as _};
use crate::store::load_parcel;
use crate::text::has_ending;

/// Each is read when its turn comes.
pub fn levels_at(paths: &[PathBuf]) -> impl Iterator<Item = Result<(Level, PathBuf)>> {
    let files = paths.iter().flat_map(|path| level_files(path));
    let files = files.flat_map(|file| match file {
        Ok(manifest) if is_a_manifest(&manifest) => faults_of(&manifest).into_iter().map(Err).collect(),
        other => vec![other],
    });
    files.map(|file| file.and_then(|file| Ok((load_level(&file)?, file))))
}

/// What is wrong with a manifest, and would not be met among the files beside it.
fn faults_of(manifest: &Path) -> Vec<anyhow::Error> {
    match load_parcel(&Disk, manifest) {
        Ok(Parcel::Pack(pack)) => {
            let unmet =
                pack.members.iter().filter(|it| it.text.is_none() && !manifest.with_file_name(&it.name).exists());
            unmet.filter_map(|it| Some(anyhow!("{}: {}", manifest.display(), it.level.as_ref().err()?))).collect()
        }
        other => other.err().into_iter().map(Into::into).collect(),
    }
}

/// The file itself, or the level files under a folder, with an error for each part of it that cannot be read.
fn level_files(path: &Path) -> Vec<Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let files = files_under(path);
    if files.is_empty() { vec![Err(anyhow!("{}: this folder holds no .toml file", path.display()))] } else { files }
}

fn files_under(folder: &Path) -> Vec<Result<PathBuf>> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = match listing.with_context(|| format!("{}: cannot be read", folder.display())) {
        Ok(entries) => entries,
        Err(error) => return vec![Err(error)],
    };
    entries.retain(|entry| entry.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    entries.sort();
    let is_a_pack = entries.iter().any(|entry| is_a_manifest(entry));
    let files = |entry: PathBuf| {
        if entry.is_dir() && !entry.is_symlink() {
            return files_under(&entry);
        }
        let is_level = has_ending(&entry, "toml");
        if is_level && is_a_pack && matches!(Disk.lies_within(&entry, folder), Ok(false)) {
            return vec![Err(anyhow!("{}: it leads out of the pack's folder, and is not read", entry.display()))];
        }
        is_level.then_some(Ok(entry)).into_iter().collect()
    };
    entries.into_iter().flat_map(files).collect()
}
