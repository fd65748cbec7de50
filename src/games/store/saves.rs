//! Progress, settings and games under way: read when needed, and written as they change, off the frame's thread.
//!
//! Several windows or tabs may share the files. Each remembers which version of a save it builds on. If a write finds
//! another version in the file, the two are reconciled, and one that must give way is kept as [`Replaced`].

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Home;
use super::replaced::{Cause, Replaced};
use super::save_file::{SaveFile, Saved, parse, path_beside, reconcile, text_of};
use crate::platform::{Lock, Platform, WriteQueue};
use crate::rules::level::digest;

/// What has come of the reads and writes since it was last asked for.
#[derive(Default)]
pub struct News {
    /// Sentences for the player. None is given twice.
    pub troubles: Vec<String>,
    /// Whether a write found that another copy had saved meanwhile.
    pub has_met_another_copy: bool,
    /// Whether a version had to give way in that meeting, and was kept.
    pub has_replaced: bool,
}

/// What the frame's thread and the writer both need to know.
#[derive(Default)]
struct Ledger {
    /// By a save's name, the text that this copy saved last, for as long as that has not reached storage.
    unwritten: HashMap<String, String>,
    /// By a save's name, the digest of the version that this copy builds on: the one that it loaded or saved last.
    bases: HashMap<String, String>,
    news: News,
    told: HashSet<String>,
}

#[derive(Clone)]
struct Files {
    home: Home,
    ledger: Arc<Mutex<Ledger>>,
}

pub struct Saves {
    files: Files,
    writes: WriteQueue,
}

impl Saves {
    /// Dropping it waits for the last write.
    pub fn new(platform: &Platform) -> Self {
        Self { files: Files { home: Home(platform.clone()), ledger: Arc::default() }, writes: platform.write_queue() }
    }

    /// Reads a save in order to go on from it. The next write of that name may then simply replace this version.
    pub fn load<T: Saved>(&self, name: &str) -> Option<T> {
        let (value, basis) = self.files.read(name)?;
        if let Some(basis) = basis {
            self.files.ledger().bases.insert(name.into(), basis);
        }
        Some(value)
    }

    /// Reads a save only to look at it. A page that has loaded an older version is still known to be behind.
    pub fn peek<T: Saved>(&self, name: &str) -> Option<T> {
        self.files.read(name).map(|(value, _)| value)
    }

    /// Whether storage holds another version than the one that this copy builds on.
    pub fn has_changed(&self, name: &str) -> bool {
        if self.files.ledger().unwritten.contains_key(name) {
            return false;
        }
        let stored = self.files.open(name).ok().and_then(|file| file.bytes);
        stored.is_some_and(|bytes| !self.files.builds_on(name, &bytes))
    }

    /// The names of the saves in `folder` that have reached storage, without the folder.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let home = &self.files.home;
        let files = home.files_in(&home.save_path(folder).with_extension(""), "toml");
        files.iter().filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned())).collect()
    }

    /// For a save that reads well and is of no use all the same. `why` follows the file's name in a sentence.
    pub fn set_aside(&mut self, name: &str, why: &str) {
        self.finish_writing();
        self.files.ledger().unwritten.remove(name);
        let moved = self.files.open_locked(name).and_then(|(file, _lock)| file.set_aside(why));
        self.files.tell(moved.unwrap_or_else(|error| format!("{name}.toml {why}, and could not be moved: {error}.")));
    }

    /// What is in storage is read first, so a file that cannot be read is never overwritten.
    pub fn save<T: Saved>(&mut self, name: &str, value: T) {
        let text = match text_of(&value) {
            Ok(text) => text,
            Err(error) => return self.files.tell_of_a_failed_write(&error),
        };
        self.files.ledger().unwritten.insert(name.into(), text.clone());
        let (files, own_name) = (self.files.clone(), name.to_owned());
        self.writes.push(name, move || {
            if let Err(error) = files.write(&own_name, value, &text) {
                files.tell_of_a_failed_write(&error);
            }
        });
    }

    /// Waits until all that has been saved is in storage, or has failed to get there.
    pub fn finish_writing(&mut self) {
        self.writes = self.files.home.0.write_queue();
    }

    /// The name and text of each save that has not reached storage.
    pub fn unwritten(&self) -> HashMap<String, String> {
        self.files.ledger().unwritten.clone()
    }

    pub fn take_news(&mut self) -> News {
        std::mem::take(&mut self.files.ledger().news)
    }
}

impl Files {
    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn tell(&self, trouble: String) {
        let mut ledger = self.ledger();
        if ledger.told.insert(trouble.clone()) {
            ledger.news.troubles.push(trouble);
        }
    }

    /// It names no file, so that a full disk is told of once.
    fn tell_of_a_failed_write(&self, error: &io::Error) {
        let platform = &self.home.0;
        let place =
            if platform.browser.is_some() { "this browser".into() } else { platform.home.display().to_string() };
        self.tell(format!("Your game could not be saved in {place}: {error}."));
    }

    fn builds_on(&self, name: &str, bytes: &[u8]) -> bool {
        self.ledger().bases.get(name) == Some(&digest(bytes.iter().copied()))
    }

    fn open(&self, name: &str) -> io::Result<SaveFile<'_>> {
        SaveFile::open(self.home.storage(), &self.home.save_path(name), |trouble| self.tell(trouble))
    }

    fn open_locked(&self, name: &str) -> io::Result<(SaveFile<'_>, Lock)> {
        let lock = SaveFile::lock(self.home.storage(), &self.home.save_path(name))?;
        Ok((self.open(name)?, lock))
    }

    /// The newest version that this copy knows of, with the digest of its file if it came from storage.
    fn read<T: Saved>(&self, name: &str) -> Option<(T, Option<String>)> {
        if let Some(text) = self.ledger().unwritten.get(name) {
            return Some((parse(text.as_bytes()).ok()?, None));
        }
        let path = self.home.save_path(name);
        if !self.home.has(&path) && !self.home.has(&path_beside(&path)) {
            return None;
        }
        let read = || -> io::Result<_> {
            let file = self.open(name)?;
            if let Ok(value) = file.parse() {
                return Ok(value.zip(file.bytes));
            }
            // It is read again under the lock, lest a good file that has just taken its place be set aside.
            let (file, _lock) = self.open_locked(name)?;
            Ok(file.parse_or_set_aside(|trouble| self.tell(trouble))?.zip(file.bytes))
        };
        match read() {
            Ok(found) => found.map(|(value, bytes)| (value, Some(digest(bytes)))),
            Err(error) => {
                self.tell(format!("{} could not be read: {error}.", self.home.shown(&path)));
                None
            }
        }
    }

    /// `text` is that of `value`.
    fn write<T: Saved>(&self, name: &str, value: T, text: &str) -> io::Result<()> {
        let (storage, (file, _lock)) = (self.home.storage(), self.open_locked(name)?);
        let stored: Option<T> = file.parse_or_set_aside(|trouble| self.tell(trouble))?;
        let is_behind = file.bytes.as_ref().is_some_and(|bytes| !self.builds_on(name, bytes));
        match stored {
            Some(stored) if is_behind || T::ONLY_GROWS => {
                let (winner, loser) = reconcile(value, stored);
                if let Some(loser) = &loser {
                    let replaced = Replaced::new(&self.home, name, loser, Cause::Window)?;
                    let place = self.home.save_path(&replaced.name());
                    storage.make_folder(place.parent().unwrap_or(&place))?;
                    storage.write_copy(&place, text_of(&replaced)?.as_bytes(), &file.path)?;
                }
                storage.write(&file.path, text_of(&winner)?.as_bytes())?;
                let news = &mut self.ledger().news;
                news.has_met_another_copy |= is_behind;
                news.has_replaced |= loser.is_some();
            }
            _ => storage.write(&file.path, text.as_bytes())?,
        }
        // The page still shows its own version. If another won, the file now counts as changed, and is taken up.
        let mut ledger = self.ledger();
        ledger.bases.insert(name.into(), digest(text.bytes()));
        if ledger.unwritten.get(name).is_some_and(|newest| newest == text) {
            ledger.unwritten.remove(name);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::games::bombe::BombeRun;
    use crate::games::play::{Achievements, Arrangement, Climb, Lesson, PresentMode, Settings, Star};
    use crate::platform::Memory;

    fn won(level: &str) -> Achievements {
        Achievements { stars: [(level.to_owned(), [Star::Won].into())].into(), ..Achievements::default() }
    }

    #[test]
    fn two_copies_saving_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Saves::new(&Platform::native(folder.path().into()));
        std::thread::scope(|scope| {
            for copy in 0..2 {
                scope.spawn(move || (0..20).for_each(|level| open().save("progress", won(&format!("{copy}-{level}")))));
            }
        });
        assert_eq!(open().load::<Achievements>("progress").unwrap().stars.len(), 40);
    }

    #[test]
    fn a_copy_that_is_behind_undoes_no_run_and_finds_the_other_copys_climb() {
        let platform = Memory::default().platform();
        let open = || Saves::new(&platform);
        let mut ahead = BombeRun::new(7);
        ahead.round_mut().assist().unwrap();
        [&ahead, &BombeRun::new(7)].into_iter().for_each(|run| open().save("run", run.clone()));
        assert_eq!(open().load("run"), Some(ahead));

        let (mut first, further) = (open(), Climb { seed: 2, levels_won: 4 });
        first.save("endless", Climb { seed: 1, levels_won: 0 });
        open().save("endless", further);
        assert_eq!(first.load("endless"), Some(further));
    }

    #[test]
    fn a_damaged_save_is_kept_aside_even_if_it_appears_while_the_game_runs() {
        let (machine, path) = (Memory::default(), Path::new("/home/saves/progress.toml"));
        let useless: [(&[u8], &str); 3] = [
            (b"", "no format number"),
            (b"format = 1\nbest_climb = -3", "progress.toml is damaged at line 2. It is kept"),
            (b"\xff", "damaged"),
        ];
        for (number, (bytes, words)) in useless.into_iter().enumerate() {
            let mut saves = Saves::new(&machine.platform());
            machine.put(path, bytes);
            assert!(saves.load::<Achievements>("progress").is_none() && saves.take_news().troubles[0].contains(words));
            machine.put(path, bytes);
            saves.save("progress", won("a"));
            drop(saves);
            for kept in [2 * number + 1, 2 * number + 2] {
                assert_eq!(machine.bytes(path.with_added_extension(format!("kept-{kept}"))).unwrap(), bytes);
            }
            assert_eq!(Saves::new(&machine.platform()).load("progress"), Some(won("a")));
        }
    }

    #[test]
    fn a_newer_releases_save_stays_where_that_release_looks_for_it() {
        let (machine, path, newer) = (Memory::default(), "/home/saves/progress.toml", "format = 2\nstars = 'all'");
        machine.put(path, newer);
        let mut saves = Saves::new(&machine.platform());
        assert!(saves.load::<Achievements>("progress").is_none() && saves.take_news().troubles[0].contains("newer"));
        saves.save("progress", won("a"));
        let mut saves = Saves::new(&machine.platform());
        assert_eq!((saves.load("progress"), machine.text(path)), (Some(won("a")), newer.into()));
        assert!(saves.take_news().troubles.is_empty(), "it is told of only once");
    }

    #[test]
    fn saves_are_read_from_a_folder_that_cannot_be_written_to() {
        let machine = Memory::default();
        machine.put("/home/saves/progress.toml", text_of(&won("a")).unwrap());
        machine.fail_writes(Some(io::ErrorKind::ReadOnlyFilesystem));
        assert_eq!(Saves::new(&machine.platform()).load("progress"), Some(won("a")));
    }

    #[test]
    fn when_storage_fails_nothing_is_overwritten_the_player_is_told_once_and_play_goes_on() {
        for fail in [Memory::fail_writes, Memory::fail_reads] {
            let machine = Memory::default();
            let mut saves = Saves::new(&machine.platform());
            saves.save("progress", won("a"));
            let before = machine.text("/home/saves/progress.toml");
            fail(&machine, Some(io::ErrorKind::StorageFull));
            ["b", "c"].into_iter().for_each(|level| saves.save("progress", won(level)));
            assert_eq!(saves.take_news().troubles, ["Your game could not be saved in /home: no storage space."]);
            assert_eq!((saves.load("progress"), machine.text("/home/saves/progress.toml")), (Some(won("c")), before));
            fail(&machine, None);
            saves.save("progress", won("c"));
            assert_eq!(saves.load::<Achievements>("progress").unwrap().stars.len(), 2);
        }
    }

    #[test]
    fn saves_of_format_1_open_whole_also_with_a_byte_order_mark_and_crlf() {
        for dress in [|text: String| text, |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
            let machine = Memory::default();
            for name in ["progress", "settings", "board", "endless", "bombe"] {
                let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/saves/{name}-1.toml"));
                machine.put(format!("/home/saves/{name}.toml"), dress(std::fs::read_to_string(sample).unwrap()));
            }
            let saves = Saves::new(&machine.platform());
            let achievements: Achievements = saves.load("progress").unwrap();
            assert_eq!(
                (achievements.stars_of("first-light"), achievements.race_scores["first-light"]),
                (Star::ALL.into(), 455)
            );
            assert!(achievements.lessons.len() == 7 && achievements.lessons.contains(&Lesson::PutBack));
            assert_eq!((achievements.best_climb, achievements.best_bombe_score), (12, 1310));
            let settings = Settings {
                full_screen: true,
                present_mode: PresentMode::Mailbox,
                frame_cap: 144,
                render_scale: 0,
                ui_scale: 125,
                bloom: 50,
                reduced_motion: true,
                beam_patterns: true,
                effects_volume: 30,
                ambience_volume: 10,
                muted: true,
                race_the_sun: true,
                bombe_warnings: true,
                turns_the_board: true,
            };
            assert_eq!(saves.load("settings"), Some(settings));
            let (level, board): (_, Arrangement) = (&crate::rules::level::samples()[3], saves.load("board").unwrap());
            assert_eq!((board.onto(&level.board).ok(), board.hints), (level.solved_board(), 2));
            assert_eq!(saves.load("endless"), Some(Climb { seed: 621, levels_won: 3 }));
            let run: BombeRun = saves.load("bombe").unwrap();
            assert_eq!((run.score(), run.round().guesses().len(), run.round().charges()), (285, 1, 1));
            assert_eq!(run.round().secret().to_string(), "22144");
        }
    }
}
