//! The open level and its file. Whatever would replace unsaved work comes through here, and is asked about first.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::export::PendingExport;
use super::notice::Notice;
use super::question::Question;
use super::tabulation::Tabulation;
use crate::games::edit::change::session::{EditSession, blank_level};
use crate::games::edit::pack::open_pack::OpenPack;
use crate::games::play::LevelRequest;
use crate::games::store::{AbandonedDraft, Home, LevelFile, Recovery};
use crate::games::workshop::ChipLibrary;
use crate::platform::{ChosenFile, Platform, Stamp, Worker};
use crate::rules::level::{Level, LevelError, Pack, Parcel};

/// How long leaving waits for a picture or a table that is being made.
const TIME_TO_FINISH_EXPORTS: Duration = Duration::from_secs(120);

/// Where the designer goes on leaving the editor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// Another page of the game. The title's address is empty.
    Address(String),
    /// To the map of the pack in this folder.
    PlayThePack(PathBuf),
}

/// What is to take the open level's place.
pub enum Replacement {
    /// No level: the designer leaves the editor.
    Exit(Exit),
    File(PathBuf),
    /// A level with no file of its own: blank, built in, generated or pasted.
    Copy(Box<Level>),
    Recovered(Box<AbandonedDraft>),
}

pub struct Document {
    pub session: EditSession,
    pub question: Option<Question>,
    /// What went wrong, oldest first. Each is shown over any question until it is dismissed.
    pub errors: Vec<String>,
    pub pack: Option<OpenPack>,
    pub shows_the_pack: bool,
    /// The truth table, while it is on show.
    pub table: Option<Tabulation>,
    /// Where the next page that is published will be hosted, as it was typed. It may be empty.
    pub page_address: String,
    pub(super) home: Home,
    /// The abandoned draft that the question is about.
    pub(super) offered_draft: Option<AbandonedDraft>,
    /// The files of the abandoned drafts that the designer has left for later.
    pub(super) postponed_drafts: Vec<PathBuf>,
    /// A replacement that waits for the designer's answer, or for the save that they asked for.
    pub(super) pending: Option<Replacement>,
    /// Whether the designer has agreed to lose what is unsaved.
    pub(super) may_discard: bool,
    /// Where the answer of the system's file dialog arrives, while that is open.
    pub(super) browsing: Option<ChosenFile>,
    pub(super) generator: Worker<LevelRequest>,
    pub(super) exports: Vec<PendingExport>,
    /// The level's file, with the text that it had when it was last read or written here.
    pub(super) file: Option<LevelFile>,
    /// The file's stamp at the last check. `None` means that the file could not be seen.
    pub(super) stamp: Option<Stamp>,
    /// The time on the platform's clock at which the file is checked again.
    pub(super) next_file_check: Duration,
    recovery: Recovery,
    /// What `keep_up` is to return next.
    pub(super) notice: Option<Notice>,
    exit: Option<Exit>,
}

impl Document {
    /// A `path` where there is no file yet is where the first save goes.
    pub fn new(platform: &Platform, path: Option<&Path>) -> Result<Self, LevelError> {
        let storage = &*platform.storage;
        let (level, file) = match path {
            Some(path) if matches!(storage.exists(path), Ok(false)) => {
                (blank_level(), Some(LevelFile { path: storage.absolute(path), text: String::new() }))
            }
            Some(path) => LevelFile::open(storage, path)?,
            None => (blank_level(), None),
        };
        let mut document = Self::without_a_file(platform, EditSession::new(level, true));
        document.set_file(file);
        document.start_offering_drafts();
        Ok(document)
    }

    pub fn without_a_file(platform: &Platform, session: EditSession) -> Self {
        let home = Home(platform.clone());
        Self {
            session,
            question: None,
            errors: Vec::new(),
            pack: None,
            shows_the_pack: false,
            table: None,
            page_address: String::new(),
            pending: None,
            may_discard: false,
            browsing: None,
            generator: platform.worker(),
            exports: Vec::new(),
            file: None,
            stamp: None,
            next_file_check: Duration::ZERO,
            recovery: Recovery::new(&home, None),
            notice: None,
            exit: None,
            home,
            offered_draft: None,
            postponed_drafts: Vec::new(),
        }
    }

    /// The name of the level's file, or in a browser, where files count for little, its title.
    pub fn name(&self) -> String {
        if self.is_in_a_browser() {
            return self.title().chars().take(80).collect();
        }
        let name = self.file.as_ref().and_then(|file| file.path.file_name());
        let unnamed = if self.session.level().panel.is_some() { "new machine" } else { "new level" };
        name.map_or(unnamed.into(), |name| name.to_string_lossy().into_owned())
    }

    pub fn is_in_a_browser(&self) -> bool {
        self.home.0.browser.is_some()
    }

    /// `message` as it is fit to be shown on this platform.
    pub fn without_internal_paths(&self, message: &str) -> String {
        self.home.without_internal_paths(message)
    }

    pub fn chip_library(&self) -> ChipLibrary {
        ChipLibrary::open(&self.home)
    }

    pub fn recent_files(&self) -> Vec<PathBuf> {
        self.home.recent()
    }

    /// Where the designer is going, once no unsaved work stands in the way.
    pub fn exit(&self) -> Option<&Exit> {
        self.exit.as_ref()
    }

    /// Whether there are changes that neither the level's file nor a recovery copy holds, as when storage is full.
    pub fn would_lose_work(&self) -> bool {
        self.exit.is_none() && self.session.is_unsaved() && self.recovery.is_failing()
    }

    pub fn is_generating(&self) -> bool {
        self.generator.is_busy()
    }

    /// Whether something runs in the background that `keep_up` must be called for.
    pub fn is_busy(&self) -> bool {
        !self.exports.is_empty()
            || self.table.as_ref().is_some_and(Tabulation::is_busy)
            || self.browsing.is_some()
            || self.is_generating()
            || self.recovery.is_failing()
    }

    pub(super) fn set_file(&mut self, file: Option<LevelFile>) {
        let stored = file.as_ref().filter(|file| !file.text.is_empty());
        if let Some(Err(error)) = stored.map(|file| self.home.note_recent(&file.path)) {
            self.notice.get_or_insert(Notice::warning(format!("The list of recent files was not updated: {error}.")));
        }
        self.file = file;
        self.stamp = None;
    }

    /// Whether the open level was read from `path`.
    pub(super) fn is_open_file(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| self.home.storage().absolute(path) == file.path)
    }

    /// Asks for `replacement`. [`Self::take_replacement`] makes it, once no unsaved work is in the way.
    pub fn replace(&mut self, replacement: Replacement) {
        self.generator.cancel();
        self.pending = Some(replacement);
        self.question = None;
        self.browsing = None;
        self.may_discard = false;
    }

    /// A file that cannot be opened is reported at once, before any question about the open level.
    pub fn open(&mut self, path: PathBuf) {
        match self.home.open(&path) {
            Ok(Parcel::Pack(pack)) => self.open_pack(&pack),
            Ok(Parcel::Solution(level)) => self.open_without_solution(&level),
            Ok(Parcel::Level(_)) => self.replace(Replacement::File(path)),
            Err(error) => self.refuse_to_open(&error),
        }
    }

    pub fn open_code(&mut self, code: &str) {
        match Parcel::from_share_code(code) {
            Ok(Parcel::Pack(pack)) => self.open_pack(&pack),
            Ok(Parcel::Solution(level)) => self.open_without_solution(&level),
            Ok(Parcel::Level(level)) => self.replace(Replacement::Copy(Box::new(level))),
            Err(error) => self.refuse_to_open(&error),
        }
    }

    fn open_without_solution(&mut self, level: &Level) {
        self.replace(Replacement::Copy(Box::new(level.without_solution())));
        self.notice =
            Some(Notice::note("This came with someone's solution, which is left out. The game can replay it."));
    }

    /// A pack that came as a file or a code is first kept among the user's levels.
    pub fn open_pack(&mut self, pack: &Pack) {
        self.set_pack(self.home.folder_for(pack).and_then(|folder| OpenPack::open(&self.home, folder)));
    }

    fn refuse_to_open(&mut self, error: &LevelError) {
        self.errors.push(format!("The level was not opened. {error}."));
    }

    /// Makes the replacement that waits, or asks about unsaved work. Says whether another level is now open.
    pub fn take_replacement(&mut self) -> bool {
        if self.pending.is_some() && self.question.is_none() && self.session.is_unsaved() && !self.may_discard {
            self.question = Some(Question::Unsaved);
        }
        if self.question.is_some() {
            return false;
        }
        let (level, file, is_saved) = match self.pending.take() {
            None => return false,
            Some(Replacement::Exit(exit)) => {
                self.exit = Some(exit);
                return false;
            }
            // It is read anew, since the save that the designer just made may have been to this very file.
            Some(Replacement::File(path)) => match LevelFile::open(self.home.storage(), &path) {
                Ok((level, file)) => (level, file, true),
                Err(error) => {
                    self.refuse_to_open(&error);
                    return false;
                }
            },
            Some(Replacement::Copy(level)) => (*level, None, true),
            Some(Replacement::Recovered(draft)) => {
                let (level, file) = draft.draft.clone();
                drop(self.recovery.keep(None, None));
                self.recovery = Recovery::new(&self.home, Some(*draft));
                (level, file, false)
            }
        };
        self.set_file(file);
        self.session = EditSession::new(level, is_saved);
        true
    }

    /// Keeps the recovery copy current, writes any export that is ready, and returns what there is to tell.
    pub fn keep_up(&mut self) -> Option<Notice> {
        if !matches!(self.question, Some(Question::Recover { .. })) {
            // However that question ended, the draft is free again for other editors.
            self.offered_draft = None;
        }
        let unsaved = if self.session.is_unsaved() && self.exit.is_none() { Some(self.session.level()) } else { None };
        if let Err(error) = self.recovery.keep(unsaved, self.file.as_ref()) {
            self.notice = Some(Notice::warning(format!("No recovery copy could be kept: {error}. Save often.")));
        }
        self.keep_the_table_up();
        let wait = if self.exit.is_some() { Some(TIME_TO_FINISH_EXPORTS) } else { None };
        self.exports.retain(|export| {
            match export.finish(&self.home, wait) {
                None => return true,
                Some(Ok(notice)) => self.notice = Some(notice),
                Some(Err(error)) => self.errors.push(error),
            }
            false
        });
        self.notice.take()
    }
}
