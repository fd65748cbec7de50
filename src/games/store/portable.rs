//! Gives a set of files names that every system can hold side by side, and keeps their packs whole.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::platform::portable_name;
use crate::rules::level::{Entry, Manifest, PACK_FILE, folded, is_a_manifest};

/// The limit of most file systems, in bytes.
const LONGEST_NAME: usize = 255;

/// The texts of files, by their paths with `/` between the parts.
pub type Texts = BTreeMap<String, String>;

/// `a.toml`, `a-2.toml`, `a-3.toml` and so on, each cut to a length that a file system takes.
pub fn numbered_names(name: &str, is_a_folder: bool) -> impl Iterator<Item = String> {
    let dot = if is_a_folder { None } else { name.rfind('.') };
    let (stem, ending) = name.split_at(dot.unwrap_or(name.len()));
    (1..).map(move |number| {
        let tail = if number == 1 { ending.to_owned() } else { format!("-{number}{ending}") };
        // One byte is left for the dash that follows a folder's name where the cut leaves a dot or a space at its end.
        let room = if stem.len() + tail.len() > LONGEST_NAME { LONGEST_NAME - 1 } else { LONGEST_NAME };
        portable_name(&format!("{}{tail}", &stem[..stem.floor_char_boundary(room.saturating_sub(tail.len()))]))
    })
}

/// A file is renamed only if some system forbids its name, or takes it for another's. Each `pack.toml` follows.
pub fn with_portable_names(texts: Texts) -> Texts {
    let renames = portable_paths(&texts);
    let by_likeness = texts.keys().map(|old| (likeness(old), old.as_str())).collect();
    let mut portable = Texts::new();
    for (path, text) in &texts {
        let mended = if is_a_manifest(Path::new(path)) { mended(path, text, &renames, &by_likeness) } else { None };
        portable.insert(renames[path.as_str()].clone(), mended.unwrap_or_else(|| text.clone()));
    }
    portable
}

/// A path as its folder, with the last `/`, and its name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The new path of each file and of each folder, by its old one.
fn portable_paths(texts: &Texts) -> BTreeMap<&str, String> {
    let folders: BTreeSet<&str> =
        texts.keys().flat_map(|path| path.match_indices('/').map(|(slash, _)| &path[..slash])).collect();
    let mut paths: Vec<&str> = folders.iter().copied().chain(texts.keys().map(String::as_str)).collect();
    // A folder is named before what it holds, and a name that is fine already has the first claim to itself.
    paths.sort_by_cached_key(|&path| (path.matches('/').count(), portable_name(split(path).1) != split(path).1));

    let (mut renames, mut taken) = (BTreeMap::<&str, String>::new(), BTreeSet::new());
    for path in paths {
        let (folder, name) = split(path);
        let new_folder = folder.strip_suffix('/').map_or_else(String::new, |folder| format!("{}/", renames[folder]));
        let name = portable_name(name);
        let mut candidates = numbered_names(&name, folders.contains(path)).map(|name| format!("{new_folder}{name}"));
        renames.insert(path, candidates.find(|candidate| taken.insert(folded(candidate))).unwrap_or_default());
    }
    renames
}

/// What a path has in common with its portable form, however that is spelled.
fn likeness(path: &str) -> String {
    folded(&path.split('/').map(portable_name).collect::<Vec<_>>().join("/"))
}

/// The manifest at `path` with the new names of its levels, if any of those has changed.
fn mended(
    path: &str,
    text: &str,
    renames: &BTreeMap<&str, String>,
    by_likeness: &BTreeMap<String, &str>,
) -> Option<String> {
    let listed = Manifest::parse(text, PACK_FILE).ok()?.levels?;
    let (old_folder, new_folder) = (split(path).0, split(&renames[path]).0);
    let new_name = |name: &str| {
        let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
        let (name, old) = (parts.join("/"), format!("{old_folder}{}", parts.join("/")));
        // An export of format 1 has renamed the file already, and left the manifest as it was.
        let new = renames.get(old.as_str()).or_else(|| renames.get(by_likeness.get(&likeness(&old))?))?;
        let new_name = new.strip_prefix(new_folder)?;
        if folded(new_name) == folded(&name) { None } else { Some(new_name.to_owned()) }
    };
    let names: Vec<String> = listed.iter().map(|name| new_name(name).unwrap_or_else(|| name.clone())).collect();
    if names == listed { None } else { Manifest::text_with(text, Entry::Levels(names)).ok() }
}
