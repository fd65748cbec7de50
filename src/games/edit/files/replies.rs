//! Asks the editor's questions, and carries out the replies.

use std::sync::mpsc::TryRecvError;

use super::document::{Document, Replacement};
use super::question::{Question, Reply};
use crate::games::edit::change::edit::Edit;
use crate::platform::FileRequest;
use crate::rules::level::{Level, PACKED, campaign};

impl Document {
    pub fn ask_what_to_open(&mut self) {
        let built_in = campaign().into_iter().flatten().map(|entry| Level::clone(&entry.level)).collect();
        let own = self.home.shelf().into_iter().map(|path| (self.home.title_at(&path), path)).collect();
        self.question = Some(Question::Open { recent: self.home.recent(), own, built_in, typed: String::new() });
    }

    pub fn reply(&mut self, reply: Reply) {
        let Some(question) = self.question.take() else { return };
        let errors_before = self.errors.len();
        let stays_open = match (&question, reply) {
            (_, Reply::Cancel) => {
                self.generator.cancel();
                self.pending = None;
                self.browsing = None;
                false
            }
            (_, Reply::Browse) => {
                if self.browsing.is_none() {
                    self.browsing =
                        self.file_request(&question).map(|request| self.home.0.dialogs.choose_file(request));
                }
                true
            }
            (Question::Generate(request), _) => {
                self.generator.start(*request);
                true
            }
            (Question::Resize(margins), _) => self.session.edit(Edit::Resize(*margins), None).is_err(),
            (question, reply) => {
                self.browsing = None;
                self.carry_out(question, reply);
                // After an error a dialog with a field stays, so that what was typed can be corrected.
                let has_field =
                    matches!(question, Question::Open { .. } | Question::Name { .. } | Question::ShareCode(_));
                has_field && self.errors.len() > errors_before
            }
        };
        if stays_open {
            self.question = Some(question);
        }
    }

    fn carry_out(&mut self, question: &Question, reply: Reply) {
        match (question, reply) {
            (Question::Unsaved, Reply::Discard) => self.may_discard = true,
            (Question::Unsaved, _) => self.save(),
            (Question::Recover { .. }, reply) => self.answer_about_draft(&reply),
            (Question::Open { built_in, .. }, Reply::BuiltIn(index)) => {
                self.replace(Replacement::Copy(Box::new(built_in[index].clone())))
            }
            (Question::Open { .. }, Reply::File(path)) => self.open(path),
            (Question::Open { typed, .. }, _) => self.open(self.home.typed_path(typed)),
            // The system's dialog has asked about replacing the very path that it returns, but knows of no change on
            // disk.
            (&Question::Name { purpose, .. }, Reply::File(chosen)) => {
                let target = self.target_at(chosen.clone(), purpose);
                self.write(&target, target.path == chosen && !self.is_open_file(&chosen));
            }
            (Question::Name { purpose, name }, _) => self.write(&self.target_named(name, *purpose), false),
            (Question::Overwrite { target, .. }, Reply::OtherName) => self.ask_for_name(target.purpose),
            (Question::Overwrite { target, .. }, _) => self.write(target, true),
            (Question::ShareCode(code), _) => self.open_code(code),
            (Question::Generate(_) | Question::Resize(_) | Question::ChipName(_), _) => {}
        }
    }

    fn file_request(&self, question: &Question) -> Option<FileRequest> {
        match question {
            Question::Open { .. } => Some(FileRequest {
                sort: ("Levels and packs", &["toml", PACKED]),
                folder: self.home.levels_folder(),
                save_as: None,
            }),
            Question::Name { purpose, name } => {
                let typed = self.target_named(name, *purpose).path;
                let (folder, name) = (typed.parent()?.into(), typed.file_name()?.to_string_lossy().into());
                Some(FileRequest { sort: purpose.dialog_filter(), folder, save_as: Some(name) })
            }
            _ => None,
        }
    }

    /// Takes in a file from the system's dialog, or a level from the generator.
    pub fn take_background_replies(&mut self) {
        match self.browsing.as_ref().map(|chosen| chosen.try_recv()) {
            Some(Ok(path)) => self.reply(Reply::File(path)),
            Some(Err(TryRecvError::Disconnected)) => self.browsing = None,
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        if let Some(level) = self.generator.take().flatten() {
            self.replace(Replacement::Copy(Box::new(level)));
        }
    }
}
