//! A folder of the user's levels as texts, whether or not they make a pack that can be read.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::Home;
use super::pack_folder::write_anew;
use crate::level::{MAX_FILE_BYTES, PACKED, is_a_levels_name};
use crate::platform::portable_name;
use crate::text::{has_ending, name_of};

/// Links could otherwise lead round for ever.
const DEEPEST: usize = 8;

/// By their paths in the folder.
pub type Texts = BTreeMap<String, String>;

impl Home {
    pub(super) fn text_at(&self, path: &Path) -> io::Result<String> {
        let text = String::from_utf8(self.storage().read(path, 4 * MAX_FILE_BYTES + 1)?);
        text.map_err(|_| io::Error::other(format!("{} is not UTF-8 text", path.display())))
    }

    /// Of its `.toml` and packed files, however deep, but for those that are hidden or lead out of it.
    pub(super) fn texts_under(&self, folder: &Path) -> io::Result<Texts> {
        let (mut texts, mut folders) = (Texts::new(), vec![(folder.to_owned(), String::new())]);
        while let Some((inner, prefix)) = folders.pop() {
            for path in self.listed_in(&inner) {
                let name = name_of(&path);
                if name.starts_with('.') || !self.storage().lies_within(&path, folder).unwrap_or(false) {
                    continue;
                }
                let name = format!("{prefix}{}", portable_name(&name));
                if self.storage().is_folder(&path) {
                    folders.extend((name.matches('/').count() < DEEPEST).then(|| (path, name + "/")));
                } else if is_worth_copying(&name) {
                    texts.insert(name, self.text_at(&path)?);
                }
            }
        }
        Ok(texts)
    }

    /// Writes them among the user's levels, as `name` if that is free, unless they are there. Returns how many levels
    /// were new.
    pub(super) fn keep_texts(&self, name: &str, texts: &Texts) -> io::Result<usize> {
        let (storage, name) = (self.storage(), portable_name(name));
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut folders = [name.clone()].into_iter().chain(numbered).map(|name| self.levels_folder().join(name));
        let folder = folders.find(|it| self.is_free(it) || self.texts_under(it).is_ok_and(|there| there == *texts));
        let Some(folder) = folder.filter(|folder| self.is_free(folder)) else { return Ok(0) };
        write_anew(storage, &folder, &texts.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>())?;
        Ok(texts.keys().filter(|name| is_a_levels_name(name)).count())
    }
}

pub fn is_worth_copying(name: &str) -> bool {
    has_ending(name, "toml") || has_ending(name, PACKED)
}
