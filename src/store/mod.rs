//! What is kept in storage, and in which form: saves, level files, packs and recovery copies.

mod bundle;
mod folder_copy;
mod home;
mod kept;
mod level_file;
mod pack_folder;
mod recovery;
mod save_file;
mod saves;
pub mod shelf;

pub use bundle::Bundle;
pub use home::Home;
pub use kept::replace_and_keep;
pub use level_file::{LevelFile, SaveError, load_level};
pub use pack_folder::{load_pack, load_parcel, manifest_in, manifest_text, unpack};
pub use recovery::{AbandonedDraft, Recovery};
pub use save_file::Saved;
pub use saves::Saves;
