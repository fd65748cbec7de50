//! Naming and saving the open level, and exporting it, its truth table or its pack.

use std::io;
use std::path::{Path, PathBuf, is_separator};

use super::document::Document;
use super::export::PendingExport;
use super::notice::Notice;
use super::question::{FilePurpose, Question, SaveTarget};
use crate::games::store::publishing::preview_beside;
use crate::games::store::shelf::{file_stem_for, is_untitled, listed_title};
use crate::games::store::{LevelFile, SaveError};
use crate::rules::level::{Level, is_a_levels_name};
use crate::rules::text::{has_ending, name_of, quoted};

impl Document {
    /// Saves the level to its file, or asks for a name if it has none.
    pub fn save(&mut self) {
        match &self.file {
            Some(file) => self.write(&SaveTarget::at(FilePurpose::Level, file.path.clone()), false),
            None => self.ask_for_name(FilePurpose::Level),
        }
    }

    /// Hands the level to the user of a browser as a file. Its own file stays what it was.
    pub fn download(&mut self) {
        let Some(browser) = &self.home.0.browser else { return };
        let name = format!("{}.toml", file_stem_for(&self.title()));
        let path = browser.downloads.join(&name);
        match LevelFile::save(self.home.storage(), self.session.level(), &path, self.file.as_ref(), true) {
            Ok(_) => self.notice = Some(Notice::note(format!("{name} is in your downloads."))),
            Err(error) => self.errors.push(format!("The level was not downloaded: {error}.")),
        }
    }

    /// What the open level is listed as.
    pub fn title(&self) -> String {
        match &self.file {
            Some(file) => listed_title(self.session.level(), &file.path),
            None => self.session.level().title.clone(),
        }
    }

    pub fn ask_for_name(&mut self, purpose: FilePurpose) {
        let name = match purpose {
            FilePurpose::Level => self.suggested_level_name(),
            _ => self.suggested_export_name(purpose),
        };
        self.question = Some(Question::Name { purpose, name });
    }

    /// The level's title, or its path if it lives anywhere but among the user's own levels.
    fn suggested_level_name(&self) -> String {
        let own_folder = self.home.storage().absolute(&self.home.levels_folder());
        match &self.file {
            Some(file) if !self.is_in_a_browser() && file.path.parent() != Some(&own_folder) => {
                file.path.display().to_string()
            }
            None if is_untitled(self.session.level()) => {
                let mut names = (1..).map(|number| format!("Level {number}"));
                names.find(|name| !self.home.has(&self.home.path_for_title(name))).unwrap_or_default()
            }
            _ => self.title(),
        }
    }

    fn suggested_export_name(&self, purpose: FilePurpose) -> String {
        let pack = if purpose.is_of_the_pack() { self.pack.as_ref() } else { None };
        if self.is_in_a_browser() {
            let title = pack.map_or_else(|| self.title(), |open| open.pack.manifest.title.clone());
            return format!("{}.{}", file_stem_for(&title), purpose.ending());
        }
        match (pack, &self.file) {
            // Among the user's levels it would be listed beside its own folder.
            (Some(open), _) => {
                let name = name_of(&open.folder.with_added_extension(purpose.ending()));
                self.home.0.user_folder.clone().unwrap_or_default().join(name).display().to_string()
            }
            (None, Some(file)) => file.path.with_extension(purpose.ending()).display().to_string(),
            (None, None) => {
                name_of(&self.home.unused_path(&self.home.levels_folder(), "level", &format!(".{}", purpose.ending())))
            }
        }
    }

    /// What a typed name stands for. A level's name is its title, and its file is named after that. On a desktop a
    /// path may be typed instead.
    pub fn target_named(&self, typed: &str, purpose: FilePurpose) -> SaveTarget {
        let typed = typed.trim();
        // A title that is only being confirmed may be a stranger's, and must not be able to choose a folder.
        let is_a_path = !self.is_in_a_browser()
            && typed != self.session.level().title.trim()
            && (typed.contains(is_separator) || has_ending(typed.trim_matches('"'), "toml"));
        match (purpose, &self.home.0.browser) {
            (FilePurpose::Level, _) if !is_a_path => {
                // Another level may have the same title, and must not be taken for this one.
                let path = match self.stored_path() {
                    Some(own) if typed == self.title() && own.parent() == Some(&self.home.levels_folder()) => {
                        own.to_owned()
                    }
                    _ => self.home.path_for_title(typed),
                };
                SaveTarget { purpose, path, title: Some(typed.into()) }
            }
            // A browser keeps no pictures or packed files.
            (_, Some(browser)) => self.target_at(browser.downloads.join(typed.replace('/', "-")), purpose),
            (_, None) => self.target_at(self.home.typed_path(typed), purpose),
        }
    }

    /// What a path stands for that was typed, or chosen in the system's dialog.
    pub(super) fn target_at(&self, path: PathBuf, purpose: FilePurpose) -> SaveTarget {
        let mut target = SaveTarget::at(purpose, purpose.with_its_ending(path));
        if purpose == FilePurpose::Level {
            let stem = target.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            // A hidden file, or a `pack.toml`, would never be listed as a level.
            if !is_a_levels_name(&name_of(&target.path)) && !self.is_open_file(&target.path) {
                target.path.set_file_name(format!("{}.toml", file_stem_for(&stem)));
            }
            if is_untitled(self.session.level()) {
                target.title = Some(stem);
            }
        }
        target
    }

    /// Writes `target`. If a file is in the way and `may_replace` is false, it asks the designer instead.
    pub(super) fn write(&mut self, target: &SaveTarget, may_replace: bool) {
        match self.try_to_write(target, may_replace) {
            Ok(said) => self.notice = Some(Notice::note(said)),
            Err(SaveError::Differs) => {
                let in_the_way = self.files_in_the_way_of(target).into_iter().next().unwrap_or(target.path.clone());
                let (name, is_own) = (self.home.shown(&in_the_way), self.is_open_file(&target.path));
                self.question = Some(Question::Overwrite { target: target.clone(), name, is_own });
            }
            Err(error) => {
                self.pending = None;
                let name = match target.purpose {
                    FilePurpose::Level if self.is_in_a_browser() => {
                        quoted(target.title.as_ref().unwrap_or(&self.title()))
                    }
                    _ => self.home.shown(&target.path),
                };
                self.errors.push(format!("{name} was not saved: {error}. Your work is still open here."));
            }
        }
    }

    /// The files that writing `target` would replace. A page that has an address comes with a picture.
    fn files_in_the_way_of(&self, target: &SaveTarget) -> Vec<PathBuf> {
        let mut paths = vec![target.path.clone()];
        if matches!(target.purpose, FilePurpose::Page { .. }) && !self.page_address.trim().is_empty() {
            paths.push(preview_beside(&target.path));
        }
        paths.retain(|path| self.home.has(path));
        paths
    }

    /// Returns what to tell the designer.
    fn try_to_write(&mut self, target: &SaveTarget, may_replace: bool) -> Result<String, SaveError> {
        let (home, path) = (self.home.clone(), &target.path);
        if let Some(folder) = path.parent() {
            home.storage().make_folder(folder)?;
        }
        match target.purpose {
            FilePurpose::Level => {
                self.save_the_level(path, target.title.as_deref(), may_replace)?;
                Ok(format!("Saved {}.", home.shown(path)))
            }
            _ if !may_replace && !self.files_in_the_way_of(target).is_empty() => Err(SaveError::Differs),
            FilePurpose::Pack(solutions) => {
                home.storage().write(path, self.packed(solutions).map_err(io::Error::other)?.as_bytes())?;
                self.shows_the_pack = false;
                Ok(format!("Exported {}.", home.shown(path)))
            }
            FilePurpose::Table => {
                let table = self.table.take().ok_or_else(|| io::Error::other("the table has been closed"))?;
                self.exports.push(PendingExport {
                    file: table.start_saving(&home.0),
                    path: path.clone(),
                    publication: None,
                });
                Ok("Working out the table…".into())
            }
            FilePurpose::Page { scope, solutions, renderer } => {
                self.start_a_page(path, (scope, solutions), renderer).map_err(io::Error::other)?;
                self.shows_the_pack = false;
                Ok("Publishing…".into())
            }
            FilePurpose::Picture { kind, case, renderer } => {
                self.start_a_picture(path, (kind, case), renderer).map_err(io::Error::other)?;
                self.shows_the_pack = false;
                Ok("Drawing the picture…".into())
            }
        }
    }

    /// The open level takes its new title only once the file has it.
    fn save_the_level(&mut self, path: &Path, title: Option<&str>, may_replace: bool) -> Result<(), SaveError> {
        let open = self.session.level();
        let level = Level { title: title.unwrap_or(&open.title).into(), ..open.clone() };
        let file = LevelFile::save(self.home.storage(), &level, path, self.file.as_ref(), may_replace)?;
        self.session.retitle(&level.title);
        self.session.mark_saved();
        self.set_file(Some(file));
        Ok(())
    }
}
