//! Editing a level. [`Editing`] holds all that the editor knows, and changes only by a [`Command`].
//!
//! The Workshop is this same editor, on a level that has a panel. It then also holds the running machine.
//!
//! Each folder uses only those above it in this list.
//!
//! - `change`: an [`Edit`] as a pure function of a level, and the session that can undo it.
//! - `proof`: the proof and the repair that run in the background.
//! - `pack`: the pack that is being put together.
//! - `files`: the level's file, its recovery copy, and the questions that keep work from being lost.
//! - `editing`: the one value that joins these, its commands, and the board that it puts on show.
//! - `building`: a build level in play, which is such an editor with a judge beside it.

mod building;
mod change;
mod editing;
mod files;
mod pack;
mod proof;

pub use building::{BuildCommand, Building, Standing, WrongOutput};
pub use change::arrange::{Margins, Transform, cells_between};
pub use change::edit::{Attribute, Edit, Setting};
pub use change::parts::{EditRefusal, piece_covering, pieces_of};
pub use change::session::{EditSession, blank_level, blank_machine};
pub use change::truth_table::MOST_SUNS_TO_COMBINE;
pub use change::word::word_cells;
pub use editing::beams::BeamOrigins;
pub use editing::brush::{BeamKeys, BeamTool, LandingCache};
pub use editing::command::{Command, FileCommand, LibraryCommand, PackCommand, WorkshopCommand};
pub use editing::preview::{Preview, PreviewCache};
pub use editing::state::Editing;
pub use files::document::{Document, Exit};
pub use files::notice::{Notice, Tone};
pub use files::picture::{Cover, PictureJob, PictureKind, PictureOrder, PictureRenderer, Subject};
pub use files::question::{Field, FilePurpose, Question, Reply, Scope};
pub use files::shelf::Shelf;
pub use files::tabulation::{TableCommand, TablePage, Tabulation};
#[cfg(web)]
pub use files::tabulation::{TableFileJob, TablePageJob};
#[cfg(web)]
pub use pack::checks::CheckJob;
pub use pack::checks::PackChecks;
pub use pack::open_pack::{OpenPack, PackEdit};
pub use proof::ghosts::Ghosts;
#[cfg(web)]
pub use proof::job::ProofJob;
pub use proof::live::LiveProof;
#[cfg(web)]
pub use proof::repair::RepairJob;
pub use proof::repair::{LiveRepair, RepairWish};
pub use proof::report::ProofReport;

pub use crate::games::store::shelf::ShelfChange;
