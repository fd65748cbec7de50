//! The open level and its file. Whatever would replace unsaved work comes through here, and is asked about first.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::pack_draft::PackDraft;
use super::parts::items;
use super::question::{Purpose, Question};
use super::session::{EditSession, blank_level};
use crate::game::LevelRequest;
use crate::level::{Level, LevelError, Pack, Parcel, Solutions};
use crate::platform::{ChosenFile, Job, Platform, Stamp, Worker};
use crate::store::{AbandonedDraft, Home, LevelFile, Recovery, SaveError};
use crate::text::name_of;

/// How long leaving waits for a picture that is being drawn.
const LAST_EXPORT: Duration = Duration::from_secs(120);

/// Draws one case of a level, as a PNG file.
pub trait PictureJob: Job<Answer = Result<Vec<u8>, String>> {
    fn of(level: Level, case: usize) -> Self;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    TitleScreen,
}

/// What is to take the open level's place.
pub enum Replacement {
    Nothing(Exit),
    File(PathBuf),
    /// A level with no file of its own: blank, built in, generated or pasted.
    Copy(Box<Level>),
    Recovered(Box<AbandonedDraft>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Note(String),
    Warning(String),
}

pub struct Document<P: PictureJob> {
    pub session: EditSession,
    pub question: Option<Question>,
    /// What went wrong, shown over any question until it is dismissed.
    pub errors: Vec<String>,
    pub pack: Option<PackDraft>,
    pub shows_the_pack: bool,
    pub(super) home: Home,
    pub(super) abandoned: Vec<AbandonedDraft>,
    /// A replacement that waits: for the designer's answer, or for the save that they asked for.
    pub(super) waiting: Option<Replacement>,
    /// Whether the designer has agreed to lose what is unsaved.
    pub(super) may_discard: bool,
    pub(super) browsing: Option<ChosenFile>,
    pub(super) generator: Worker<LevelRequest>,
    exports: Vec<(Worker<P>, PathBuf)>,
    pub(super) file: Option<LevelFile>,
    /// The file as it was when it was last looked at. None if it could not be seen.
    pub(super) stamp: Option<Stamp>,
    pub(super) next_look: Duration,
    recovery: Recovery,
    pub(super) news: Option<News>,
    exit: Option<Exit>,
}

impl<P: PictureJob> Document<P> {
    /// A `path` where there is no file yet is where the first save goes.
    pub fn new(platform: &Platform, path: Option<&Path>) -> Result<Self, LevelError> {
        let (home, storage) = (Home(platform.clone()), &*platform.storage);
        let (level, file) = match path {
            Some(path) if matches!(storage.exists(path), Ok(false)) => {
                (blank_level(), Some(LevelFile { path: storage.absolute(path), text: String::new() }))
            }
            Some(path) => LevelFile::open(storage, path)?,
            None => (blank_level(), None),
        };
        let (abandoned, faults) = AbandonedDraft::find(&home);
        let mut document = Self {
            session: EditSession::new(level, true),
            question: None,
            errors: Vec::new(),
            pack: None,
            shows_the_pack: false,
            waiting: None,
            may_discard: false,
            browsing: None,
            generator: platform.worker(),
            exports: Vec::new(),
            file: None,
            stamp: None,
            next_look: Duration::ZERO,
            recovery: Recovery::new(&home, None),
            news: (!faults.is_empty()).then(|| News::Warning(faults.join(" "))),
            exit: None,
            home,
            abandoned,
        };
        document.set_file(file);
        document.offer_a_draft();
        Ok(document)
    }

    pub fn name(&self) -> String {
        let name = self.file.as_ref().and_then(|file| file.path.file_name());
        name.map_or("new level".into(), |name| name.to_string_lossy().into_owned())
    }

    pub fn is_in_a_browser(&self) -> bool {
        self.home.0.browser.is_some()
    }

    /// Hands the level to the user of a browser as a file. Its own file stays what it was.
    pub fn download(&mut self) {
        let Some(browser) = &self.home.0.browser else { return };
        let name = self.file.as_ref().and_then(|file| file.path.file_name()).unwrap_or("level.toml".as_ref());
        match LevelFile::save(
            self.home.storage(),
            self.session.level(),
            &browser.downloads.join(name),
            self.file.as_ref(),
            true,
        ) {
            Ok(_) => self.news = Some(News::Note(format!("{} is in your downloads.", name.display()))),
            Err(error) => self.errors.push(format!("The level was not downloaded: {error}.")),
        }
    }

    pub fn recent_files(&self) -> Vec<PathBuf> {
        self.home.recent()
    }

    /// Where the designer is going, once no unsaved work stands in the way.
    pub fn exit(&self) -> Option<Exit> {
        self.exit
    }

    pub fn is_generating(&self) -> bool {
        self.generator.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        !self.exports.is_empty() || self.browsing.is_some() || self.is_generating() || self.recovery.is_failing()
    }

    fn set_file(&mut self, file: Option<LevelFile>) {
        let stored = file.as_ref().filter(|file| !file.text.is_empty());
        if let Some(Err(error)) = stored.map(|file| self.home.note_recent(&file.path)) {
            self.news.get_or_insert(News::Warning(format!("The list of recent files was not updated: {error}.")));
        }
        (self.file, self.stamp) = (file, None);
    }

    /// Whether the open level was read from `path`.
    pub(super) fn is_own(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| self.home.storage().absolute(path) == file.path)
    }

    pub(super) fn offer_a_draft(&mut self) {
        self.question = self.abandoned.last().map(|AbandonedDraft { draft: (level, file), .. }| Question::Recover {
            title: level.title.clone(),
            pieces: items(level).count(),
            origin: file.as_ref().map(|file| file.path.clone()),
        });
    }

    pub fn replace(&mut self, replacement: Replacement) {
        self.generator.cancel();
        (self.waiting, self.question, self.browsing, self.may_discard) = (Some(replacement), None, None, false);
    }

    /// A file that cannot be opened is reported at once, before any question about the open level.
    pub fn open(&mut self, path: PathBuf) {
        match self.home.open(&path) {
            Ok(Parcel::Pack(pack)) => self.open_pack(&pack),
            Ok(Parcel::Solution(level)) => self.open_unspoiled(&level),
            Ok(Parcel::Level(_)) => self.replace(Replacement::File(path)),
            Err(error) => self.refuse_to_open(&error),
        }
    }

    pub fn open_code(&mut self, code: &str) {
        match Parcel::from_share_code(code) {
            Ok(Parcel::Pack(pack)) => self.open_pack(&pack),
            Ok(Parcel::Solution(level)) => self.open_unspoiled(&level),
            Ok(Parcel::Level(level)) => self.replace(Replacement::Copy(Box::new(level))),
            Err(error) => self.refuse_to_open(&error),
        }
    }

    fn open_unspoiled(&mut self, level: &Level) {
        self.replace(Replacement::Copy(Box::new(level.without_solution())));
        self.news =
            Some(News::Note("This came with someone's solution, which is left out. The game can replay it.".into()));
    }

    /// One that came as a file or a code is first kept among the user's levels.
    pub fn open_pack(&mut self, pack: &Pack) {
        self.take_pack(self.home.folder_for(pack).and_then(|folder| PackDraft::open(&self.home, folder)));
    }

    pub(super) fn take_pack(&mut self, opened: std::io::Result<PackDraft>) {
        match opened {
            Ok(draft) => (self.pack, self.shows_the_pack) = (Some(draft), true),
            Err(error) => self.errors.push(format!("The pack was not opened: {error}.")),
        }
    }

    /// The open pack, as one file.
    pub fn packed(&self, solutions: Solutions) -> Result<String, String> {
        self.pack.as_ref().ok_or("no pack is open")?.pack.to_send(solutions)
    }

    fn refuse_to_open(&mut self, error: &LevelError) {
        self.errors.push(format!("The level was not opened. {error}."));
    }

    /// If not, there is now a question.
    pub fn may_close(&mut self) -> bool {
        if self.exit.is_none() {
            self.replace(Replacement::Nothing(Exit::Quit));
            self.take_replacement();
        }
        self.keep_up();
        self.exit.is_some()
    }

    pub fn save(&mut self) {
        match self.file.as_ref().map(|file| file.path.clone()) {
            Some(path) => self.write(Purpose::Level, &path, false),
            None => self.ask_for_name(Purpose::Level),
        }
    }

    /// The name that it suggests is never made from the level's own text.
    pub fn ask_for_name(&mut self, purpose: Purpose) {
        let unused =
            || name_of(&self.home.unused_path(&self.home.levels_folder(), "level", &format!(".{}", purpose.ending())));
        let own = match (purpose, &self.pack) {
            // Among the user's levels it would be listed beside its own folder.
            (Purpose::Pack(_), Some(draft)) => {
                let name = name_of(&draft.folder.with_added_extension(purpose.ending()));
                Some(self.home.shown(&self.home.0.user_folder.clone().unwrap_or_default().join(name)))
            }
            _ => self.file.as_ref().map(|file| self.home.shown(&file.path.with_extension(purpose.ending()))),
        };
        self.question = Some(Question::Name { purpose, name: own.unwrap_or_else(unused) });
    }

    pub(super) fn write(&mut self, purpose: Purpose, path: &Path, may_replace: bool) {
        let (home, level) = (self.home.clone(), self.session.level().clone());
        let (storage, level) = (home.storage(), &level);
        let prepared = path.parent().map_or(Ok(()), |folder| storage.make_folder(folder));
        let written = prepared.map_err(SaveError::from).and_then(|()| match purpose {
            Purpose::Picture { .. } | Purpose::Pack(_) if self.home.has(path) && !may_replace => {
                Err(SaveError::Differs)
            }
            Purpose::Pack(solutions) => {
                storage.write(path, self.packed(solutions).map_err(std::io::Error::other)?.as_bytes())?;
                Ok(None)
            }
            Purpose::Picture { case } => {
                let mut worker = self.home.0.worker();
                worker.start(P::of(level.clone(), case));
                self.exports.push((worker, path.to_owned()));
                Ok(None)
            }
            Purpose::Level => LevelFile::save(storage, level, path, self.file.as_ref(), may_replace).map(Some),
        });
        match written {
            Ok(None) if matches!(purpose, Purpose::Pack(_)) => {
                (self.news, self.shows_the_pack) =
                    (Some(News::Note(format!("Exported {}.", self.home.shown(path)))), false)
            }
            Ok(None) => self.news = Some(News::Note("Drawing the picture…".into())),
            Ok(file) => {
                self.session.mark_saved();
                self.news = Some(News::Note(format!("Saved {}.", self.home.shown(path))));
                self.set_file(file);
            }
            Err(SaveError::Differs) => {
                self.question = Some(Question::Overwrite { purpose, path: path.to_owned(), is_own: self.is_own(path) });
            }
            Err(error) => {
                self.waiting = None;
                self.errors.push(format!("{} was not saved: {error}. Your work is still open here.", path.display()));
            }
        }
    }

    /// Makes the replacement that waits, or asks about unsaved work. Says whether another level is now open.
    pub fn take_replacement(&mut self) -> bool {
        if self.waiting.is_some() && self.question.is_none() && self.session.is_unsaved() && !self.may_discard {
            self.question = Some(Question::Unsaved);
        }
        let (level, file, is_saved) = match self.waiting.take_if(|_| self.question.is_none()) {
            None => return false,
            Some(Replacement::Nothing(exit)) => {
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

    /// Keeps the recovery copy current, writes any picture that is drawn, and returns what there is to tell.
    pub fn keep_up(&mut self) -> Option<News> {
        let unsaved = Some(self.session.level()).filter(|_| self.session.is_unsaved() && self.exit.is_none());
        if let Err(error) = self.recovery.keep(unsaved, self.file.as_ref()) {
            self.news = Some(News::Warning(format!("No recovery copy could be kept: {error}. Save often.")));
        }
        self.exports.retain(|(worker, path)| {
            let Some(png) = (if self.exit.is_some() { worker.take_within(LAST_EXPORT) } else { worker.take() }) else {
                return true;
            };
            match png.and_then(|png| self.home.storage().write(path, &png).map_err(|error| error.to_string())) {
                Ok(()) => self.news = Some(News::Note(format!("Exported {}.", self.home.shown(path)))),
                Err(error) => self.errors.push(format!("The picture was not exported: {error}.")),
            }
            false
        });
        self.news.take()
    }
}
