//! Finding a pack's file under another spelling of its name.
//!
//! Windows and macOS ignore letter case, and macOS may store "é" as "e" and an accent. So a `pack.toml` that works
//! there can spell a name otherwise than the folder does.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization as _;

use crate::rules::text::{listed, quoted};

/// The names of some files, grouped by what is left of them when case and normalisation are ignored.
pub struct Spellings(BTreeMap<String, Vec<String>>);

impl Spellings {
    pub fn of(names: impl IntoIterator<Item = String>) -> Self {
        let mut groups: BTreeMap<String, Vec<String>> = BTreeMap::new();
        for name in names {
            groups.entry(folded(&name)).or_default().push(name);
        }
        groups.values_mut().for_each(|group| group.sort());
        Self(groups)
    }

    /// The one file that `name` can mean, or `name` itself if there is none. The error says that it can mean several.
    pub fn find<'a>(&'a self, name: &'a str) -> Result<&'a str, String> {
        match self.0.get(&folded(name)).map(Vec::as_slice) {
            Some([only]) => Ok(only),
            Some(several) if !several.iter().any(|other| other == name) => Err(format!(
                "it could mean {}; spell it as one of them",
                listed(several.iter().map(|it| quoted(it)), "or")
            )),
            _ => Ok(name),
        }
    }
}

/// Two names may be one file on Windows or macOS if these are equal. Going by way of the capitals also unites letters
/// that have two small forms, such as "σ" and "ς".
pub fn folded(name: &str) -> String {
    name.nfd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfd().collect()
}
