//! Editing a level: the edits, the session that undoes them, and the proof that runs beside it.

mod arrange;
mod beams;
mod change;
mod clipboard;
mod mend;
mod proof;
mod record;
mod session;
#[cfg(test)]
mod tests;
mod word;

pub use arrange::{Margins, Transform, cells_between};
pub use beams::Beams;
pub use change::{Attribute, Edit, EditRefusal, Item, Setting, items};
pub use clipboard::{clip_text, parse_clip};
pub use proof::{LiveProof, Report};
pub use session::{Session, blank_level};
pub use word::word_cells;
