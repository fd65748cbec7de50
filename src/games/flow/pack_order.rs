//! What comes before a pack: the chapter or pack that it opens after, and its prelude.
//!
//! Packs arrive one by one and in any order, so the one that a pack names may be nowhere to be had. The progress
//! therefore notes the last level of each pack that is finished, and a lock that the game knows no way through can be
//! waived.

use std::path::Path;
use std::sync::Arc;

use super::destination::Destination;
use super::state::GameState;
use crate::games::play::Achievements;
use crate::rules::level::{ChapterLevel, Pack, Parcel, digest};

/// What must be won before a pack opens.
pub struct PackLock {
    /// Its title, or only its id if the game does not have it.
    pub name: String,
    /// Where it is played, if the game has it and it can be reached.
    pub way: Option<Destination>,
}

/// The place in the player's progress under which a pack's last puzzle is noted.
fn end_of(id: &str) -> String {
    format!("{}/last", digest(id.bytes()))
}

impl GameState {
    fn last_level_of_the_chapter(&self, id: &str) -> Option<(usize, &ChapterLevel)> {
        self.campaign.iter().enumerate().rfind(|(_, entry)| entry.chapter.id.as_deref() == Some(id))
    }

    fn has_begun(&self, pack: &Pack) -> bool {
        pack.levels.iter().any(|entry| self.achievements().has_won(&entry.id))
    }

    /// The id that a pack still waits for. One in which a level has been won stays open.
    pub fn awaited_by<'a>(&self, pack: &'a Pack) -> Option<&'a str> {
        let id = pack.manifest.opens_after.as_deref().filter(|&id| id != pack.id() && !id.is_empty())?;
        let progress = self.achievements();
        let is_open = progress.puzzles.contains_key(&end_of(id))
            || self.last_level_of_the_chapter(id).is_some_and(|(_, last)| progress.has_won(&last.id))
            || self.waived_packs.contains(pack.id())
            || self.has_begun(pack);
        if is_open { None } else { Some(id) }
    }

    /// This reads the player's own packs, and so is not for every frame.
    pub fn lock_on_the_pack(&self, pack: &Pack) -> Option<PackLock> {
        let id = self.awaited_by(pack)?;
        if let Some((index, last)) = self.last_level_of_the_chapter(id) {
            let way = if self.lock_on(last).is_none() { Destination::Level(index) } else { Destination::Map };
            return Some(PackLock { name: last.chapter.title.clone(), way: Some(way) });
        }
        let own: Vec<Arc<Pack>> = self.own_packs().collect();
        let with_the_id = |id: &str| own.iter().find(|pack| pack.id() == id);
        let Some(earlier) = with_the_id(id) else { return Some(PackLock { name: id.into(), way: None }) };
        // Packs that wait for each other in a circle would lock the player out of them all.
        let chain = std::iter::successors(Some(id), |id| self.awaited_by(with_the_id(id)?));
        let is_a_circle = chain.take(own.len() + 1).any(|awaited| awaited == pack.id());
        let way = if is_a_circle { None } else { Some(Destination::Pack(earlier.clone())) };
        Some(PackLock { name: earlier.manifest.title.clone(), way })
    }

    /// The packs among the player's own levels that can be played. Each is read as it is reached.
    fn own_packs(&self) -> impl Iterator<Item = Arc<Pack>> {
        let home = self.home();
        home.shelf().into_iter().filter_map(move |path| match home.is_a_pack(&path).then(|| home.open(&path)) {
            Some(Ok(Parcel::Pack(pack))) if !pack.levels.is_empty() => Some(pack.into()),
            _ => None,
        })
    }

    /// The id and the title of each of the player's other packs and of each chapter, which `pack` could open after.
    pub fn choices_to_open_after(&self, pack: &Pack) -> Vec<(String, String)> {
        let packs = self.own_packs().filter(|other| other.id() != pack.id());
        let chapters = self.campaign.iter().filter(|entry| entry.number == 1).map(|entry| &entry.chapter);
        packs
            .map(|other| (other.id().into(), other.manifest.title.clone()))
            .chain(chapters.filter_map(|chapter| Some((chapter.id.clone()?, chapter.title.clone()))))
            .collect()
    }

    /// The button after a pack's last level and where it leads, if that has opened one of the player's own packs.
    pub(super) fn way_to_the_sequel_of(&self, pack: &Pack) -> Option<(String, Destination)> {
        let follows = |other: &Pack| other.manifest.opens_after.as_deref() == Some(pack.id());
        let sequel = self.own_packs().find(|other| follows(other) && !self.has_begun(other))?;
        Some(match &sequel.manifest.prelude {
            Some(prelude) => (prelude.way_in(), Destination::PackPrelude(sequel.clone())),
            None => ("Next pack".into(), Destination::Pack(sequel.clone())),
        })
    }

    /// Opens a pack until the game is closed. Once a level of it is won, that is for good.
    pub fn waive_the_lock(&mut self, pack: &Pack) {
        self.waived_packs.insert(pack.id().into());
    }

    pub(super) fn note_if_finished(&mut self, pack: &Pack) {
        let Some(last) = pack.levels.last().filter(|last| self.achievements().has_won(&last.id)) else { return };
        let puzzles = [(end_of(pack.id()), [last.id.clone()].into())].into();
        self.achieve(Achievements { puzzles, ..Achievements::default() });
    }

    /// A last level may have been won with no note of it: in another pack, or in an earlier release.
    pub(super) fn arrive_at_the_pack(&mut self, pack: &Pack) {
        self.note_if_finished(pack);
        if let Some(earlier) = self.awaited_by(pack).and_then(|id| self.own_packs().find(|own| own.id() == id)) {
            self.note_if_finished(&earlier);
        }
    }

    /// The way to a pack's first level leads through its prelude, once, while none of its levels is won.
    pub(super) fn by_way_of_a_prelude(&mut self, destination: Destination) -> Destination {
        match &destination {
            Destination::PackPrelude(pack) => drop(self.introduced_packs.insert(pack.id().into())),
            Destination::PackLevel(pack, 0)
                if pack.manifest.prelude.is_some()
                    && self.awaited_by(pack).is_none()
                    && !self.has_begun(pack)
                    && self.introduced_packs.insert(pack.id().into()) =>
            {
                return Destination::PackPrelude(pack.clone());
            }
            _ => {}
        }
        destination
    }

    /// Plays the pack in a folder for its designer, who gets its prelude anew and is not held up by its lock.
    pub(super) fn try_out_the_pack(&mut self, folder: &Path) {
        self.play_file(folder);
        if let Some(Destination::Pack(pack)) = &self.destination {
            let pack = Arc::clone(pack);
            self.introduced_packs.remove(pack.id());
            self.waive_the_lock(&pack);
        }
    }
}
