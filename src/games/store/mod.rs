//! What is kept in storage, and in which form: saves, level files, packs and recovery copies.

mod bundle;
mod changes;
mod engine_folder;
mod export;
mod home;
mod import;
mod kept;
mod level_file;
mod pack_folder;
mod portable;
pub mod publishing;
mod recovery;
mod replaced;
mod save_file;
mod saves;
pub mod shelf;
mod transaction;

pub use bundle::{Bundle, listed_briefly};
pub use changes::Changes;
pub use engine_folder::engine_levels_at;
pub use home::Home;
pub use import::Arrivals;
pub use kept::replace_and_keep;
pub use level_file::{LevelFile, SaveError, load_level};
pub use pack_folder::{load_pack, load_parcel, manifest_in, manifest_text, unpack};
pub use recovery::{AbandonedDraft, Recovery};
pub use replaced::{Cause, REPLACED, Replaced};
pub use save_file::{Saved, parse as parse_save, reconcile, text_of as text_of_save};
pub use saves::Saves;
