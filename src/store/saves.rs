//! Progress, settings and games under way: read when needed, and written as they change, off the frame's thread.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use super::Home;
use super::save_file::{SaveFile, Saved};
use crate::platform::{Platform, WriteQueue};

pub struct Saves {
    home: Home,
    /// By name, what this copy saved last, and whether it has reached the disk, where another copy may add to it.
    latest: HashMap<String, (Box<dyn Any>, Arc<AtomicBool>)>,
    writes: WriteQueue,
    teller: Sender<String>,
    troubles: Receiver<String>,
    told: HashSet<String>,
}

impl Saves {
    /// Dropping it waits for the last write.
    pub fn new(platform: &Platform) -> Self {
        let (home, writes, (teller, troubles)) = (Home(platform.clone()), platform.write_queue(), channel());
        Self { home, latest: HashMap::new(), writes, teller, troubles, told: HashSet::new() }
    }

    pub fn load<T: Saved>(&self, name: &str) -> Option<T> {
        if let Some((latest, _)) = self.latest.get(name).filter(|(_, is_written)| !is_written.load(Ordering::Acquire)) {
            return latest.downcast_ref().cloned();
        }
        self.with_file(name, |file, tell| file.read(tell))
    }

    /// Those that have reached storage.
    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let files = self.home.files_in(&self.home.save_path(folder).with_extension(""), "toml");
        files.iter().filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned())).collect()
    }

    /// For a save that reads well and is of no use all the same. `why` follows the file's name in a sentence.
    pub fn set_aside(&mut self, name: &str, why: &str) {
        self.latest.remove(name);
        self.with_file(name, |file, tell| file.set_aside(why).map(tell).map(Some));
    }

    fn with_file<T>(
        &self,
        name: &str,
        read: impl FnOnce(SaveFile, &dyn Fn(String)) -> io::Result<Option<T>>,
    ) -> Option<T> {
        let (path, tell) = (self.home.save_path(name), |trouble| drop(self.teller.send(trouble)));
        let found = self
            .home
            .has(&path)
            .then(|| SaveFile::lock(self.home.storage(), &path).and_then(|file| read(file, &tell)))?;
        found.map_err(|error| tell(format!("{} could not be read: {error}.", path.display()))).ok()?
    }

    /// What is on disk is read first, so a file that cannot be read is never overwritten.
    pub fn save<T: Saved>(&mut self, name: &str, mut value: T) {
        let is_written = Arc::<AtomicBool>::default();
        self.latest.insert(name.to_owned(), (Box::new(value.clone()), is_written.clone()));
        let (path, home, teller) = (self.home.save_path(name), self.home.clone(), self.teller.clone());
        let write = move || {
            let tell = |trouble| drop(teller.send(trouble));
            let written = SaveFile::lock(home.storage(), &path).and_then(|file| {
                file.read(tell)?.into_iter().for_each(|on_disk| value.absorb(on_disk));
                file.write(&value)
            });
            is_written.store(written.is_ok(), Ordering::Release);
            // It names no file, so that a full disk is told of once.
            if let Err(error) = written {
                let place = home
                    .0
                    .browser
                    .as_ref()
                    .map_or_else(|| home.0.home.display().to_string(), |_| "this browser".into());
                tell(format!("Your game could not be saved in {place}: {error}."));
            }
        };
        self.writes.push(name, write);
    }

    /// Waits until all that has been saved is in storage, or has failed to get there.
    pub fn finish_writing(&mut self) {
        self.writes = self.home.0.write_queue();
    }

    /// What has gone wrong and has not been told before.
    pub fn take_troubles(&mut self) -> Vec<String> {
        self.troubles.try_iter().filter(|trouble| self.told.insert(trouble.clone())).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::bombe::Run;
    use crate::game::{Achievements, Arrangement, Climb, Lesson, PresentMode, Settings, Star};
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
        let mut ahead = Run::new(7);
        ahead.round_mut().assist().unwrap();
        for (newer, stale) in [(ahead, Run::new(7)), (Run::daily(20_270_622), Run::daily(20_270_621))] {
            [&newer, &stale].into_iter().for_each(|run| open().save("run", run.clone()));
            assert_eq!(open().load("run"), Some(newer));
        }

        let (mut first, further) = (open(), Climb { seed: 2, levels_won: 4 });
        first.save("endless", Climb { seed: 1, levels_won: 0 });
        open().save("endless", further);
        assert_eq!(first.load("endless"), Some(further));
    }

    #[test]
    fn a_damaged_or_newer_save_is_kept_aside_even_if_it_appears_while_the_game_runs() {
        let (machine, path) = (Memory::default(), Path::new("/home/saves/progress.toml"));
        let useless: [(&[u8], &str); 4] = [
            (b"", "no format number"),
            (b"format = 1\nbest_climb = -3", "progress.toml is damaged at line 2. It is kept"),
            (b"\xff", "damaged"),
            (b"format = 2", "newer"),
        ];
        for (number, (bytes, words)) in useless.into_iter().enumerate() {
            let mut saves = Saves::new(&machine.platform());
            machine.put(path, bytes);
            assert!(saves.load::<Achievements>("progress").is_none() && saves.take_troubles()[0].contains(words));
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
    fn when_storage_fails_nothing_is_overwritten_the_player_is_told_once_and_play_goes_on() {
        for fail in [Memory::fail_writes, Memory::fail_reads] {
            let machine = Memory::default();
            let mut saves = Saves::new(&machine.platform());
            saves.save("progress", won("a"));
            let before = machine.text("/home/saves/progress.toml");
            fail(&machine, Some(io::ErrorKind::StorageFull));
            ["b", "c"].into_iter().for_each(|level| saves.save("progress", won(level)));
            assert_eq!(saves.take_troubles(), ["Your game could not be saved in /home: no storage space."]);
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
            let (level, board): (_, Arrangement) = (&crate::level::samples()[3], saves.load("board").unwrap());
            assert_eq!((board.onto(&level.board).ok(), board.hints), (level.solved_board(), 2));
            assert_eq!(saves.load("endless"), Some(Climb { seed: 621, levels_won: 3 }));
            let run: Run = saves.load("bombe").unwrap();
            assert_eq!((run.score(), run.round().guesses().len(), run.round().charges()), (285, 1, 1));
            assert_eq!(run.round().secret().to_string(), "22144");
        }
    }
}
