//! Opening, saving and closing. Whatever would replace unsaved work comes through here, and is asked about first.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use egui::{Context, ViewportCommand};

use super::dialogs::Dialog;
use crate::edit::Session;
use crate::gpu::{Gpu, Need};
use crate::level::Level;
use crate::store::{Home, LevelFile, Orphan, Recovery, SaveError, write_atomically};
use crate::ui::portrait;
use crate::ui::signs::Sign;

/// What is to take the open level's place.
pub enum Replacement {
    Quit,
    TitleScreen,
    File(PathBuf),
    /// A level with no file of its own: blank, built in, generated or pasted.
    Copy(Box<Level>),
    Recovered(Box<Orphan>),
}

/// What a file is to be written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Level,
    Picture { case: usize },
}

impl Purpose {
    pub const fn ending(self) -> &'static str {
        match self {
            Self::Level => "toml",
            Self::Picture { .. } => "png",
        }
    }
}

pub struct Files {
    pub home: Home,
    pub dialog: Option<Dialog>,
    pub orphans: Vec<Orphan>,
    /// What went wrong, shown over any dialog until it is dismissed.
    pub errors: Vec<String>,
    /// A replacement that waits: for the designer's answer, or for the save that they asked for.
    pub waiting: Option<Replacement>,
    /// Whether the designer has agreed to lose what is unsaved.
    pub may_discard: bool,
    file: Option<LevelFile>,
    recovery: Recovery,
    export: Option<JoinHandle<Result<PathBuf, String>>>,
    news: Option<(Sign, String)>,
    is_quitting: bool,
    pub has_left: bool,
}

impl Files {
    pub fn new(home: Home, file: Option<LevelFile>) -> Self {
        let (orphans, faults) = Orphan::find(&home.drafts_folder());
        let mut files = Self {
            dialog: (!orphans.is_empty()).then_some(Dialog::Recover),
            recovery: Recovery::new(home.drafts_folder(), None),
            news: faults.into_iter().next().map(|fault| (Sign::Warning, fault)),
            errors: Vec::new(),
            waiting: None,
            may_discard: false,
            file: None,
            export: None,
            is_quitting: false,
            has_left: false,
            home,
            orphans,
        };
        files.set_file(file);
        files
    }

    pub fn name(&self) -> String {
        self.file
            .as_ref()
            .and_then(|file| file.path.file_name())
            .map_or("new level".into(), |name| name.to_string_lossy().into_owned())
    }

    fn set_file(&mut self, file: Option<LevelFile>) {
        if let Some(Err(error)) =
            file.as_ref().filter(|file| !file.text.is_empty()).map(|file| self.home.note_recent(&file.path))
        {
            self.news.get_or_insert((Sign::Warning, format!("The list of recent files was not updated: {error}.")));
        }
        self.file = file;
    }

    /// Whether the open level was read from `path`.
    pub fn is_own(&self, path: &Path) -> bool {
        self.file.as_ref().is_some_and(|file| std::path::absolute(path).is_ok_and(|path| path == file.path))
    }

    pub fn replace(&mut self, replacement: Replacement) {
        (self.waiting, self.dialog, self.may_discard) = (Some(replacement), None, false);
    }

    /// A file that cannot be opened is reported at once, before any question about the open level.
    pub fn open(&mut self, path: PathBuf) {
        match crate::store::load_level(&path) {
            Ok(_) => self.replace(Replacement::File(path)),
            Err(error) => self.errors.push(format!("The level was not opened. {error}.")),
        }
    }

    pub fn open_code(&mut self, code: &str) {
        match Level::from_share_code(code) {
            Ok(level) => self.replace(Replacement::Copy(Box::new(level))),
            Err(error) => self.errors.push(format!("The level was not opened. {error}.")),
        }
    }

    pub fn may_close(&mut self, session: &Session) -> bool {
        self.replace(Replacement::Quit);
        let may_close = self.is_quitting || !session.is_unsaved();
        self.is_quitting = may_close;
        self.keep_up(session);
        may_close
    }

    pub fn save(&mut self, session: &mut Session) {
        match self.file.as_ref().map(|file| file.path.clone()) {
            Some(path) => self.write(session, Purpose::Level, path, false),
            None => self.ask_for_name(Purpose::Level),
        }
    }

    /// The name that it suggests is never made from the level's own text.
    pub fn ask_for_name(&mut self, purpose: Purpose) {
        let numbered = (1..).map(|number| format!("level-{number}.{}", purpose.ending()));
        let unused =
            || numbered.into_iter().find(|name| !self.home.levels_folder().join(name).exists()).unwrap_or_default();
        let name = self
            .file
            .as_ref()
            .map_or_else(unused, |file| file.path.with_extension(purpose.ending()).display().to_string());
        self.dialog = Some(Dialog::Name { purpose, name, browsing: None });
    }

    /// A typed name as a path: a bare one is in the user's folder of levels.
    pub fn path_for(&self, name: &Path, purpose: Purpose) -> PathBuf {
        let mut path = self.home.levels_folder().join(name);
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(purpose.ending())) {
            path.add_extension(purpose.ending());
        }
        path
    }

    pub fn write(&mut self, session: &mut Session, purpose: Purpose, path: PathBuf, may_replace: bool) {
        self.dialog = None;
        let own_folder = self.home.levels_folder();
        let prepared = if path.parent() == Some(&own_folder) { std::fs::create_dir_all(own_folder) } else { Ok(()) };
        let written = prepared.map_err(SaveError::from).and_then(|()| match purpose {
            Purpose::Picture { .. } if path.exists() && !may_replace => Err(SaveError::Differs),
            Purpose::Picture { case } => {
                let (level, path) = (session.level().clone(), path.clone());
                self.export = Some(std::thread::spawn(move || export(&level, case, &path).map(|()| path)));
                Ok(None)
            }
            Purpose::Level => LevelFile::save(session.level(), &path, self.file.as_ref(), may_replace).map(Some),
        });
        match written {
            Ok(None) => self.news = Some((Sign::Note, "Drawing the picture…".into())),
            Ok(file) => {
                session.mark_saved();
                self.news = Some((Sign::Note, format!("Saved {}.", path.display())));
                self.set_file(file);
            }
            Err(SaveError::Differs) => {
                let is_own = self.is_own(&path);
                self.dialog = Some(Dialog::Overwrite { purpose, path, is_own });
            }
            Err(error) => {
                self.waiting = None;
                self.errors.push(format!("{} was not saved: {error}. Your work is still open here.", path.display()));
            }
        }
    }

    /// Shows any dialog, and returns the session that is to replace the open one, once nothing stands in its way.
    pub fn show(&mut self, context: &Context, session: &mut Session) -> Option<Session> {
        if let Some(path) = context.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.open(path);
        }
        if self.waiting.is_some() && self.dialog.is_none() && session.is_unsaved() && !self.may_discard {
            self.dialog = Some(Dialog::Unsaved);
        }
        self.show_dialogs(context, session);
        let is_free = self.dialog.is_none() && (self.may_discard || !session.is_unsaved());
        let (level, file, is_saved) = match self.waiting.take_if(|_| is_free)? {
            Replacement::Quit => {
                self.is_quitting = true;
                context.send_viewport_cmd(ViewportCommand::Close);
                return None;
            }
            Replacement::TitleScreen => {
                (self.is_quitting, self.has_left) = (true, true);
                return None;
            }
            // It is read anew, since the save that the designer just made may have been to this very file.
            Replacement::File(path) => {
                let opened = LevelFile::open(&path)
                    .map_err(|error| self.errors.push(format!("The level was not opened. {error}.")));
                opened.map(|(level, file)| (level, Some(file), true)).ok()?
            }
            Replacement::Copy(level) => (*level, None, true),
            Replacement::Recovered(orphan) => {
                let (level, file) = orphan.draft.clone();
                drop(self.recovery.keep(None, None));
                self.recovery = Recovery::new(self.home.drafts_folder(), Some(*orphan));
                (level, file, false)
            }
        };
        self.set_file(file);
        Some(Session::new(level, is_saved))
    }

    /// Keeps the recovery copy current, and returns anything that there is to tell.
    pub fn keep_up(&mut self, session: &Session) -> Option<(Sign, String)> {
        let unsaved = Some(session.level()).filter(|_| session.is_unsaved() && !self.is_quitting);
        if let Err(error) = self.recovery.keep(unsaved, self.file.as_ref()) {
            self.news = Some((Sign::Warning, format!("No recovery copy could be kept: {error}. Save often.")));
        }
        match self
            .export
            .take_if(|export| export.is_finished() || self.is_quitting)
            .and_then(|export| export.join().ok())
        {
            Some(Ok(path)) => self.news = Some((Sign::Note, format!("Exported {}.", path.display()))),
            Some(Err(error)) => self.errors.push(format!("The picture was not exported: {error}.")),
            None => {}
        }
        self.news.take()
    }

    pub fn is_busy(&self) -> bool {
        self.export.is_some()
    }
}

/// The board as the editor shows it, solution and all. It has a device of its own, so that the window is not held up.
fn export(level: &Level, case: usize, path: &Path) -> Result<(), String> {
    let board = level.solved_board().unwrap_or_else(|| level.board.clone());
    let drawn = Gpu::headless_for(Need::Drawing).and_then(|gpu| portrait(&gpu, level, &board, case, [1920, 1080]));
    let png = drawn.map_err(|error| error.to_string())?.to_png().map_err(|error| error.to_string())?;
    write_atomically(path, &png).map_err(|error| error.to_string())
}
