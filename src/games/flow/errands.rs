//! What the game does with a file of the user's choosing: plays it, saves their statistics in it, or exports or
//! imports all their data.

use std::io;
use std::path::Path;
use std::sync::mpsc::TryRecvError;

use super::backup;
use super::destination::FilePurpose;
use super::state::GameState;
use crate::platform::FileRequest;
use crate::rules::level::PACKED;
use crate::rules::text::name_of;

impl GameState {
    pub fn choose_a_file(&mut self, errand: FilePurpose) {
        let data_folder = || self.platform.user_folder.clone().unwrap_or_default();
        let (sort, folder) = match errand {
            FilePurpose::Play => (("Levels and packs", &["toml", PACKED][..]), self.home().levels_folder()),
            FilePurpose::ExportData | FilePurpose::ImportData => (("Solstice data", &["solstice"][..]), data_folder()),
            FilePurpose::ExportStatistics => (("Tables", &["csv"][..]), data_folder()),
        };
        let save_as = match errand {
            FilePurpose::ExportData => Some(format!("{}.solstice", self.today())),
            FilePurpose::ExportStatistics => Some(format!("solstice-{}.csv", self.today())),
            FilePurpose::Play | FilePurpose::ImportData => None,
        };
        self.errand = Some((errand, self.platform.dialogs.choose_file(FileRequest { sort, folder, save_as })));
    }

    /// Carries out the errand once its file is chosen. Says whether it is still waiting.
    pub fn use_the_chosen_file(&mut self) -> bool {
        let Some((errand, chosen)) = self.errand.take() else { return false };
        let path = match chosen.try_recv() {
            Ok(path) => path,
            Err(TryRecvError::Empty) => {
                self.errand = Some((errand, chosen));
                return true;
            }
            Err(TryRecvError::Disconnected) => return false,
        };
        match errand {
            FilePurpose::Play => self.play_file(&path),
            FilePurpose::ImportData => match self.import_data(&path) {
                Ok(report) => self.import_report = Some(report),
                Err(error) => self.notices.push(format!("The file was not imported: {error}.")),
            },
            FilePurpose::ExportStatistics => {
                match self.statistics_as_csv().and_then(|table| self.platform.storage.write(&path, &table)) {
                    Ok(()) => self.remark = Some(format!("Your times and moves are in {}.", name_of(&path))),
                    Err(error) => self.notices.push(format!("Your statistics were not saved: {error}.")),
                }
            }
            FilePurpose::ExportData => {
                match self.exported_data().and_then(|text| self.platform.storage.write(&path, text.as_bytes())) {
                    Ok(()) => {
                        self.remark = Some(format!("Your progress, settings and levels are in {}.", name_of(&path)))
                    }
                    Err(error) => self.notices.push(format!("Your data was not exported: {error}.")),
                }
            }
        }
        false
    }

    /// All the player's data as one text. It includes what the running game could not save, so that exporting is a way
    /// out where storage has failed.
    pub fn exported_data(&mut self) -> io::Result<String> {
        self.finish_saving();
        backup::export(&self.platform, self.saves.unwritten())
    }

    /// Returns what to tell the player.
    pub fn import_data(&mut self, path: &Path) -> io::Result<String> {
        self.finish_saving();
        let report = backup::import(&self.platform, path)?;
        self.take_up_own_changes();
        Ok(report)
    }
}
