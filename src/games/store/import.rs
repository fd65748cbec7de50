//! Finds a place in the user's folder for each level, pack, chip and draft of an import. Nothing there is overwritten.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::bundle::Bundle;
use super::changes::Changes;
use super::export::Gathered;
use super::portable::{Texts, numbered_names};
use super::recovery::without_origin;
use crate::rules::level::{folded, is_a_levels_name};

/// What an import adds, other than saves.
#[derive(Default)]
pub struct Arrivals {
    pub levels: usize,
    pub chips: usize,
    pub drafts: usize,
    /// The names of the levels and packs that were taken, each with the name that was given in its place.
    pub renamed: Vec<(String, String)>,
}

/// A level, a draft or a whole folder of levels. Its texts go by the rest of their paths, which for a file is empty.
type Item = BTreeMap<String, String>;

/// Groups files into items, by `levels/NAME`, `chips/NAME` or `drafts/NAME`.
fn items_of(texts: &Texts) -> BTreeMap<String, Item> {
    let mut items = BTreeMap::<String, Item>::new();
    for (path, text) in texts.iter().filter(|(path, _)| !path.starts_with("saves/")) {
        let (item, rest) = path.split_at(path.match_indices('/').nth(1).map_or(path.len(), |(slash, _)| slash));
        let cleaned = if path.starts_with("drafts/") { without_origin(text) } else { None };
        items.entry(item.into()).or_default().insert(rest.into(), cleaned.unwrap_or_else(|| text.clone()));
    }
    items
}

impl Bundle {
    /// An item that the user has already is passed over, and one whose name is taken gets another.
    pub fn add_levels_and_drafts(&self, changes: &mut Changes) -> io::Result<Arrivals> {
        let home = changes.home.clone();
        // The user's items are compared as an export would have them, since that may have changed names in them.
        let own = items_of(&Gathered::from(&home).texts);
        let (mut arrivals, mut claimed) = (Arrivals::default(), BTreeSet::new());
        for (path, item) in items_of(&self.files) {
            let (folder, name) = path.split_once('/').unwrap_or_default();
            // A chip's file has only a number for a name, so the same chip may be there under any other.
            if folder == "chips" && own.iter().any(|(place, own)| place.starts_with("chips/") && *own == item) {
                continue;
            }
            let is_a_folder = !item.contains_key("");
            for new_name in numbered_names(name, is_a_folder) {
                let place = format!("{folder}/{new_name}");
                if own.get(&place) == Some(&item) {
                    break;
                }
                if !home.is_free(&home.0.home.join(&place)) || !claimed.insert(folded(&place)) {
                    continue;
                }
                for (rest, text) in &item {
                    changes.add_file(&home.0.home.join(format!("{place}{rest}")), text)?;
                }
                if folder == "drafts" {
                    arrivals.drafts += 1;
                    break;
                }
                if folder == "chips" {
                    arrivals.chips += 1;
                    break;
                }
                let is_a_level = |rest: &&String| is_a_levels_name(rest.rsplit('/').next().unwrap_or_default());
                arrivals.levels += if is_a_folder { item.keys().filter(is_a_level).count() } else { 1 };
                if new_name != name {
                    arrivals.renamed.push((name.into(), new_name));
                }
                break;
            }
        }
        Ok(arrivals)
    }
}
