//! The two files of the built site that a page is published from.

use std::path::{Path, PathBuf};

use crate::platform::Storage;

const PROGRAM: &str = "solstice.wasm.xz";
/// How an xz file starts and ends.
const XZ_MARKS: [&[u8]; 2] = [b"\xfd7zXZ\0", b"YZ"];
const TEMPLATE: &str = "page.template";
/// Either file is far smaller.
const MOST_BYTES: u64 = 64 << 20;
/// The places in the template for what link previews show, and for the work and the program.
pub(super) const SLOTS: [&str; 2] = ["{{about}}", "{{data}}"];

pub struct Site {
    /// A page with the game's script in it. It has each of the [`SLOTS`] once.
    pub(super) template: String,
    /// The game as compressed WebAssembly.
    pub(super) program: Vec<u8>,
}

impl Site {
    /// Reads the site in the first of `folders` that has one. The error is a sentence for the user.
    pub fn find(storage: &dyn Storage, folders: &[PathBuf]) -> Result<Self, String> {
        let has_a_site = |folder: &&PathBuf| {
            ["index.html", PROGRAM].iter().any(|name| storage.exists(&folder.join(name)).unwrap_or(false))
        };
        match folders.iter().find(has_a_site) {
            Some(folder) => Self::read(storage, folder).map_err(|why| format!("{}: {why}", folder.display())),
            None => Err(format!(
                "the built site is not in {}. It is the folder `site` of a release's archive; from the source, \
                 web/build makes it",
                folders.first().map_or(Path::new("its place"), PathBuf::as_path).display()
            )),
        }
    }

    /// `folder` is the site's, or that of one release in it.
    fn read(storage: &dyn Storage, folder: &Path) -> Result<Self, String> {
        let index = storage.read(&folder.join("index.html"), MOST_BYTES).unwrap_or_default();
        let release = folder.join(release_named_in(&String::from_utf8_lossy(&index)).unwrap_or_default());
        let unfit = |why: &dyn std::fmt::Display| format!("this is no whole site of this release of Solstice: {why}");
        let read = |name: &str| {
            storage.read(&release.join(name), MOST_BYTES).map_err(|error| unfit(&format!("{name}: {error}")))
        };
        let (template, program) = (String::from_utf8(read(TEMPLATE)?).unwrap_or_default(), read(PROGRAM)?);
        if SLOTS.iter().any(|slot| template.matches(slot).count() != 1) || !template.trim_end().ends_with("</html>") {
            return Err(unfit(&format!("{TEMPLATE} is damaged")));
        }
        // A file that was cut short is found out here, and not by a player.
        if !program.starts_with(XZ_MARKS[0]) || !program.ends_with(XZ_MARKS[1]) {
            return Err(unfit(&format!("{PROGRAM} is damaged")));
        }
        Ok(Self { template, program })
    }
}

/// A site that has been uploaded over another has the folders of both releases. Its page names the one in use.
fn release_named_in(index: &str) -> Option<String> {
    let (_, rest) = index.split_once("src=\"release-")?;
    Some(format!("release-{}", rest.split(|c: char| !c.is_ascii_hexdigit()).next()?))
}
