//! Lists the campaign's level files, so that adding one needs no change of code.

use std::io::Result;
use std::path::{Path, PathBuf};

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=levels");
    let mut list = String::new();
    let chapters = sorted_entries(&std::path::absolute("levels")?)?.into_iter().filter(|entry| entry.is_dir());
    for (chapter, folder) in chapters.enumerate() {
        for file in sorted_entries(&folder)?.iter().filter(|file| file.extension().is_some_and(|end| end == "toml")) {
            list += &format!("({chapter}, {:?}, include_str!({file:?})),\n", file.file_stem().unwrap_or_default());
        }
    }
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap_or_default()).join("levels.rs"), format!("&[{list}]"))
}
