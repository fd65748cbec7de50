//! A level has one name, its title. This makes a file's name of it, and keeps a browser's own paths out of sight.

use std::path::{Path, PathBuf};

use crate::games::store::{Home, load_level};
use crate::platform::portable_name;
use crate::rules::level::{Level, Parcel, is_a_levels_name};
use crate::rules::text::{name_of, quoted};

/// The title of a level that nobody has named yet.
pub const UNTITLED: &str = "Untitled";
/// File systems allow 255 bytes, and a number and an ending may follow.
const LONGEST_STEM_BYTES: usize = 120;

pub fn is_untitled(level: &Level) -> bool {
    level.title == UNTITLED || level.title.trim().is_empty()
}

/// What a level in `file` is listed as. One without a title goes by the name that it was saved under.
pub fn listed_title(level: &Level, file: &Path) -> String {
    match file.file_stem() {
        Some(stem) if is_untitled(level) => stem.to_string_lossy().into_owned(),
        _ => level.title.clone(),
    }
}

/// The part before the ending of a file that is named after `title`. Every system allows it, it leads into no other
/// folder, and the file is neither hidden nor taken for a pack's manifest.
pub fn file_stem_for(title: &str) -> String {
    let visible = title.trim_matches(|c: char| c == '.' || c.is_whitespace());
    let stem = portable_name(visible[..visible.floor_char_boundary(LONGEST_STEM_BYTES)].trim_end());
    if stem.is_empty() {
        "level".into()
    } else if is_a_levels_name(&format!("{stem}.toml")) {
        stem
    } else {
        format!("{stem} level")
    }
}

impl Home {
    /// The files in `folder` that a level with this title could have, the best first. There is no last one.
    pub(super) fn paths_for_title(folder: &Path, title: &str) -> impl Iterator<Item = PathBuf> {
        let stem = file_stem_for(title);
        (1..).map(move |number| match number {
            1 => folder.join(format!("{stem}.toml")),
            _ => folder.join(format!("{stem}-{number}.toml")),
        })
    }

    /// Where a level with this title is saved: in a new file, or in that of the level that has the title already. Two
    /// titles that make the same file's name, such as "Why?" and "Why*", never share a file.
    pub fn path_for_title(&self, title: &str) -> PathBuf {
        let has_the_title =
            |path: &Path| load_level(self.storage(), path).is_ok_and(|level| listed_title(&level, path) == title);
        let folder = self.levels_folder();
        Self::paths_for_title(&folder, title).find(|path| self.is_free(path) || has_the_title(path)).unwrap_or_default()
    }

    /// What a level or pack is listed as. One that cannot be read goes by the name of its file.
    pub fn title_at(&self, path: &Path) -> String {
        match self.open(path) {
            Ok(Parcel::Level(level) | Parcel::Solution(level)) => listed_title(&level, path),
            Ok(Parcel::Pack(pack)) => pack.manifest.title,
            Err(_) => name_of(path),
        }
    }

    /// How a message speaks of a file: by its path, or in a browser by the title or name that the user knows it by.
    pub fn shown(&self, path: &Path) -> String {
        if self.0.browser.is_none() {
            path.display().to_string()
        } else if path.starts_with(self.levels_folder()) {
            quoted(&self.title_at(path))
        } else {
            name_of(path)
        }
    }

    /// A browser's folders are the program's own invention, so there each path in `message` is cut down to its last part.
    pub fn without_internal_paths(&self, message: &str) -> String {
        let Some(browser) = &self.0.browser else { return message.into() };
        let roots = [&self.0.home, &browser.downloads].map(|root| format!("{}/", root.display()));
        let shortened = message.split(' ').map(|word| {
            let path = word.trim_start_matches(['(', '"']);
            match path.rsplit_once('/') {
                Some((_, name)) if roots.iter().any(|root| path.starts_with(root)) => word.replacen(path, name, 1),
                _ => word.to_owned(),
            }
        });
        shortened.collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::Memory;

    #[test]
    fn any_title_makes_a_name_that_is_listed_and_stays_in_its_folder() {
        let titles = ["Dusk", "pack", "PACK", ".first try", "../../evil", "What?", "con", "...", "v1.2"];
        let stems = ["Dusk", "pack level", "PACK level", "first try", "-..-evil", "What-", "con-", "level", "v1.2"];
        assert_eq!(titles.map(file_stem_for), stems);
        assert_eq!(file_stem_for(&"日".repeat(500)), "日".repeat(40));
    }

    #[test]
    fn only_a_browsers_own_paths_are_cut_short() {
        let message = "/home/levels/pack-1/my level.toml:3: bad (/downloads/2/a.toml), see https://x.org/home/a or 1/2";
        let machine = Memory::default();
        assert_eq!(Home(machine.platform()).without_internal_paths(message), message);
        assert_eq!(
            Home(machine.platform_in_a_browser()).without_internal_paths(message),
            "my level.toml:3: bad (a.toml), see https://x.org/home/a or 1/2"
        );
    }
}
