//! The levels that a list of files and folders stands for.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, anyhow};

use super::load_level;
use crate::level::{Level, PACK_FILE};

/// Each is read when its turn comes.
pub fn levels_at(paths: &[PathBuf]) -> impl Iterator<Item = Result<(Level, PathBuf)>> {
    let is_pack = |file: &Result<PathBuf>| file.as_ref().is_ok_and(|path| path.ends_with(PACK_FILE));
    let files = paths.iter().flat_map(|path| level_files(path)).filter(move |file| !is_pack(file));
    files.map(|file| file.and_then(|file| Ok((load_level(&file)?, file))))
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
    let files = |entry: PathBuf| {
        if entry.is_dir() && !entry.is_symlink() {
            return files_under(&entry);
        }
        let is_level = entry.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        is_level.then_some(Ok(entry)).into_iter().collect()
    };
    entries.into_iter().flat_map(files).collect()
}
