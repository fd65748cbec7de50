//! Editing a level: the edits, the session that undoes them, its file, and the proof that runs beside it.

mod arrange;
mod beams;
mod change;
mod checks;
mod clipboard;
mod document;
#[cfg(test)]
mod document_tests;
mod drafts;
mod ghosts;
mod mend;
mod pack_draft;
#[cfg(test)]
mod pack_tests;
mod packing;
mod parts;
mod proof;
#[cfg(test)]
mod proof_tests;
mod proposal;
mod question;
mod record;
mod replies;
mod report;
mod saving;
mod session;
mod shelf;
#[cfg(test)]
mod tests;
mod truth;
mod watch;
mod word;

pub use arrange::{Margins, Transform, cells_between};
pub use beams::Beams;
pub use change::{Attribute, Edit, Setting};
#[cfg(web)]
pub use checks::CheckJob;
pub use checks::Checks;
pub use clipboard::{Clip, clip_text};
pub use document::{Document, Exit, News, PictureJob, Replacement};
pub use ghosts::Ghosts;
pub use pack_draft::{PackDraft, PackEdit};
pub use parts::{EditRefusal, items};
pub use proof::LiveProof;
#[cfg(web)]
pub use proof::ProofJob;
pub use proposal::LiveRepair;
#[cfg(web)]
pub use proposal::RepairJob;
pub use question::{Purpose, Question, Reply};
pub use report::ProofReport;
pub use session::{EditSession, blank_level};
pub use shelf::Shelf;
pub use truth::cases_as_traced;
pub use word::word_cells;

pub use crate::games::store::shelf::ShelfChange;
