//! Lists the files of the campaign and the Engine, so that adding a level or a chapter needs no change of code, and says
//! which edge the game has: `cfg(desktop)` or `cfg(web)`. The library alone has neither. On Windows it also gives the
//! program its icon and its manifest.

use std::io::Result;
use std::path::{Path, PathBuf};

/// Without the hidden ones, such as the `._a.toml` that a Mac leaves beside `a.toml`.
fn sorted_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    entries.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    entries.sort();
    Ok(entries)
}

#[cfg(feature = "game")]
fn embed_windows_resources(out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=release");
    // An icon file may hold a PNG. This is its header for one picture of 256×256 in 32 bits, and where that begins.
    let (header, start) = ([0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0], 22u32);
    let (picture, icon) = (std::fs::read("release/solstice.png")?, out.join("solstice.ico"));
    std::fs::write(
        &icon,
        [&header[..], &(picture.len() as u32).to_le_bytes(), &start.to_le_bytes(), &picture].concat(),
    )?;
    let mut resources = winresource::WindowsResource::new();
    resources.set("ProductName", "Solstice").set("FileDescription", "Solstice");
    resources.set_icon(&icon.to_string_lossy()).set_manifest(include_str!("release/solstice.manifest")).compile()
}

/// Writes the folder, name and text of each file in the chapters under `top`, as a Rust expression.
fn list_chapters(top: &str, out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed={top}");
    let mut list = String::new();
    let chapters = sorted_entries(&std::path::absolute(top)?)?.into_iter().filter(|entry| entry.is_dir());
    for folder in chapters {
        for file in sorted_entries(&folder)?
            .iter()
            .filter(|file| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml")))
        {
            let [chapter, name] = [&folder, file].map(|path| path.file_name().unwrap_or_default());
            list += &format!("({chapter:?}, {name:?}, include_str!({file:?})),\n");
        }
    }
    std::fs::write(out.join(format!("{top}.rs")), format!("&[{list}]"))
}

fn main() -> Result<()> {
    println!("cargo::rustc-check-cfg=cfg(desktop, web)");
    if std::env::var_os("CARGO_FEATURE_GAME").is_some() {
        let is_web = std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
        println!("cargo::rustc-cfg={}", if is_web { "web" } else { "desktop" });
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    #[cfg(feature = "game")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_windows_resources(&out)?;
    }
    list_chapters("levels", &out)?;
    list_chapters("engine", &out)
}
