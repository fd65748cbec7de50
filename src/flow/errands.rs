//! What the game does with a file of the user's choosing: plays it, or exports or imports all their data.

use std::io;
use std::path::Path;
use std::sync::mpsc::TryRecvError;

use super::destination::FileErrand;
use super::state::GameState;
use crate::game::Achievements;
use crate::level::PACKED;
use crate::platform::FileRequest;
use crate::store::Bundle;
use crate::text::counted;

impl GameState {
    pub fn choose_a_file(&mut self, errand: FileErrand) {
        let data_folder = || self.platform.user_folder.clone().unwrap_or_default();
        let (sort, folder) = match errand {
            FileErrand::Play => (("Levels and packs", &["toml", PACKED][..]), self.home().levels_folder()),
            FileErrand::ExportData | FileErrand::ImportData => (("Solstice data", &["solstice"][..]), data_folder()),
        };
        let save_as = (errand == FileErrand::ExportData).then(|| format!("{}.solstice", self.today()));
        self.errand = Some((errand, self.platform.dialogs.choose_file(FileRequest { sort, folder, save_as })));
    }

    /// Carries out the errand once its file is chosen. Says whether it is still waiting.
    pub fn follow_the_errand(&mut self) -> bool {
        let Some((errand, chosen)) = self.errand.take() else { return false };
        let path = match chosen.try_recv() {
            Ok(path) => path,
            Err(why) => {
                self.errand = (why == TryRecvError::Empty).then_some((errand, chosen));
                return self.errand.is_some();
            }
        };
        let (outcome, what) = match errand {
            FileErrand::Play => {
                self.play_file(&path);
                return false;
            }
            FileErrand::ImportData => (self.import_data(&path), "The file was not imported"),
            FileErrand::ExportData => {
                let written = self.exported_data().and_then(|text| self.platform.storage.write(&path, text.as_bytes()));
                let name = path.file_name().unwrap_or_default().display();
                (
                    written.map(|()| format!("Your progress, settings and levels are in {name}.")),
                    "Your data was not exported",
                )
            }
        };
        match outcome {
            Ok(said) => self.remark = Some(said),
            Err(error) => self.notices.push(format!("{what}: {error}.")),
        }
        false
    }

    /// The progress and settings are those of the running game, which has them even where storage has failed.
    pub fn exported_data(&mut self) -> io::Result<String> {
        self.saves.finish_writing();
        let mut progress: Achievements = self.saves.load("progress").unwrap_or_default();
        progress.merge(self.achievements().clone());
        let mut bundle = Bundle::of(&self.home())?;
        bundle.put_save("progress", &progress)?;
        bundle.put_save("settings", &self.settings)?;
        bundle.to_text()
    }

    fn stars_earned(&self) -> usize {
        self.achievements().stars.values().map(|stars| stars.len()).sum()
    }

    /// Returns what to tell the player.
    pub fn import_data(&mut self, path: &Path) -> io::Result<String> {
        let mut bundle = Bundle::read(&*self.platform.storage, path)?;
        let (progress, stars_before) = (bundle.take_save("progress")?, self.stars_earned());
        self.share_progress();
        self.achieve(progress.unwrap_or_default());
        self.import_solutions(&mut bundle)?;
        self.saves.finish_writing();
        let levels = bundle.unpack(&self.home())?;
        self.load_settings();
        let stars = counted(self.stars_earned() - stars_before, "new star");
        Ok(format!("Imported, with {stars} and {}.", counted(levels, "new level")))
    }
}
