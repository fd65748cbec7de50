//! Lists the campaign's files, so that adding a level or a chapter needs no change of code, and says
//! which edge the game has: `cfg(desktop)` or `cfg(web)`. The library alone has neither.

use std::io::Result;
use std::path::{Path, PathBuf};

fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.sort();
    Ok(entries)
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rustc-check-cfg=cfg(desktop, web)");
    if std::env::var_os("CARGO_FEATURE_GAME").is_some() {
        let is_web = std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
        println!("cargo::rustc-cfg={}", if is_web { "web" } else { "desktop" });
    }
    let mut list = String::new();
    let chapters = sorted_entries(&std::path::absolute("levels")?)?.into_iter().filter(|entry| entry.is_dir());
    for folder in chapters {
        for file in sorted_entries(&folder)?.iter().filter(|file| file.extension().is_some_and(|end| end == "toml")) {
            let [chapter, name] = [&folder, file].map(|path| path.file_name().unwrap_or_default());
            list += &format!("({chapter:?}, {name:?}, include_str!({file:?})),\n");
        }
    }
    std::fs::write(Path::new(&std::env::var_os("OUT_DIR").unwrap_or_default()).join("levels.rs"), format!("&[{list}]"))
}
