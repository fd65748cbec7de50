//! Levels, packs and solutions from outside the campaign: opening, listing, keeping and passing them on.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::destination::{Destination, EditorSource};
use super::series::Series;
use super::state::GameState;
use crate::games::play::{Achievements, Star};
use crate::games::store::Home;
use crate::games::store::shelf::listed_title;
use crate::rules::level::{Level, LevelError, Pack, Parcel};
use crate::rules::text::{counted, name_of};

/// A line of the list of the player's own levels. The name of a level's file may be its word, so it is shown only
/// for want of a title.
pub struct Shelved {
    pub title: String,
    pub detail: String,
    /// The stars of a single level. A pack's are counted in its `detail`.
    pub stars: Option<BTreeSet<Star>>,
}

impl GameState {
    pub(super) fn home(&self) -> Home {
        Home(self.platform.clone())
    }

    /// The files and folders of the player's own levels, with the packs first.
    pub fn own_levels(&self) -> Vec<PathBuf> {
        let (home, mut paths) = (self.home(), self.home().shelf());
        paths.sort_by_cached_key(|path| !home.is_a_pack(path));
        paths
    }

    pub fn shelved(&self, path: &Path) -> Shelved {
        let by = |author: &Option<String>| author.as_ref().map(|author| format!("by {author}"));
        match self.home().open(path) {
            Ok(Parcel::Level(level) | Parcel::Solution(level)) => Shelved {
                stars: Some(self.achievements().stars_of(&level.puzzle_id())),
                detail: by(&level.author).unwrap_or_default(),
                title: listed_title(&level, path),
            },
            Ok(Parcel::Pack(pack)) => {
                let (stars, all_stars) = self.star_tally(&pack.levels);
                let facts = [counted(pack.levels.len(), "level"), format!("{stars} of {all_stars} stars")];
                let detail = facts.into_iter().chain(by(&pack.manifest.author)).collect::<Vec<_>>().join("  ·  ");
                Shelved { title: pack.manifest.title, detail, stars: None }
            }
            Err(error) => Shelved { title: name_of(path), detail: error.cause, stars: None },
        }
    }

    /// `message` as it is fit to be shown on this platform.
    pub fn without_internal_paths(&self, message: &str) -> String {
        self.home().without_internal_paths(message)
    }

    /// The address at which the editor opens with `draft`.
    pub fn address_of_the_editor(&self, draft: EditorSource) -> String {
        self.address_of(&Destination::Editor(draft)).unwrap_or_default()
    }

    pub fn play_file(&mut self, path: &Path) {
        self.play(self.home().open(path), Some(self.platform.storage.absolute(path)));
    }

    pub fn play_code(&mut self, code: &str) {
        self.play(Parcel::from_share_code(code), None);
    }

    fn play(&mut self, read: Result<Parcel, LevelError>, file: Option<PathBuf>) {
        match read.map_err(|error| error.to_string()).and_then(|parcel| Destination::of(parcel, file)) {
            Ok(destination) => self.go(destination),
            Err(error) => self.notices.push(format!("The level was not opened: {error}.")),
        }
    }

    /// Records the present file of each puzzle that has been played, so that a later change to that file is noticed.
    pub(super) fn note_where_puzzles_stand(&mut self, series: &Series) {
        let played: BTreeSet<&String> = self.achievements().puzzles.values().flatten().collect();
        let levels = self.levels(series).iter().enumerate().filter(|(_, entry)| played.contains(&entry.id));
        let puzzles = levels.filter_map(|(index, entry)| Some((series.place_of(index)?, [entry.id.clone()].into())));
        self.achieve(Achievements { puzzles: puzzles.collect(), ..Achievements::default() });
    }

    /// Where to play a level that has come with someone's solution.
    pub fn place_to_play(&self, level: &Level) -> Destination {
        match self.campaign_index_of(level) {
            Some(index) => Destination::Level(index),
            // The other player's count of tools must not become the measure for the second star.
            None => Destination::Own(level.without_solution().into()),
        }
    }

    pub fn keep_level(&mut self, level: &Level) {
        self.tell_of_keeping(self.home().keep_level(level), "level");
    }

    pub fn keep_pack(&mut self, pack: &Pack) {
        self.tell_of_keeping(self.home().keep_pack(pack), "pack");
    }

    fn tell_of_keeping(&mut self, kept: std::io::Result<PathBuf>, what: &str) {
        match kept {
            Ok(_) => self.remark = Some(format!("This {what} is now among Your levels.")),
            Err(error) => self.notices.push(format!("The {what} was not kept: {error}.")),
        }
    }
}
