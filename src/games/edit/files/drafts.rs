//! Offers the work that other editors left unsaved, one draft at a time.
//!
//! Only the draft that is being asked about is locked, so every other one stays free for any editor to offer.

use super::document::{Document, Replacement};
use super::notice::Notice;
use super::question::{Question, Reply};
use crate::games::edit::change::parts::pieces_of;
use crate::games::store::AbandonedDraft;
use crate::rules::text::counted;

impl Document {
    /// Offers the newest abandoned draft if there is one, and tells of any that cannot be read.
    pub(super) fn start_offering_drafts(&mut self) {
        let faults: Vec<String> = AbandonedDraft::each(&self.home).filter_map(Result::err).collect();
        if !faults.is_empty() {
            self.notice = Some(Notice::warning(faults.join(" ")));
        }
        self.postponed_drafts.clear();
        self.offer_a_draft();
    }

    /// Offers the abandoned drafts at the designer's request, and says so if there are none.
    pub fn look_for_drafts(&mut self) {
        self.start_offering_drafts();
        if self.question.is_none() {
            self.notice.get_or_insert(Notice::note("No other editor has left unsaved work."));
        }
    }

    fn offer_a_draft(&mut self) {
        let mut drafts = AbandonedDraft::each(&self.home).flatten();
        self.offered_draft = drafts.find(|draft| !self.postponed_drafts.iter().any(|path| path == draft.path()));
        if let Some(AbandonedDraft { draft: (level, file), .. }) = &self.offered_draft {
            let origin = file.as_ref().map(|file| self.home.shown(&file.path));
            self.question =
                Some(Question::Recover { title: level.title.clone(), pieces: pieces_of(level).count(), origin });
        }
    }

    pub(super) fn answer_about_draft(&mut self, reply: &Reply) {
        let Some(draft) = self.offered_draft.take() else { return };
        if *reply == Reply::Accept {
            let others = AbandonedDraft::each(&self.home).flatten().count();
            if others > 0 {
                let more = counted(others, "more draft");
                self.notice = Some(Notice::note(format!("Find unsaved work, in the File menu, offers {more}.")));
            }
            return self.replace(Replacement::Recovered(Box::new(draft)));
        }
        self.postponed_drafts.push(draft.path().to_owned());
        if *reply == Reply::Discard
            && let Err(error) = draft.discard(&self.home)
        {
            self.errors.push(format!("The copy was not removed: {error}."));
        }
        self.offer_a_draft();
    }
}
