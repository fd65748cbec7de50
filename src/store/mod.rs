//! What is kept in storage, and in which form: saves, level files and recovery copies.

mod bundle;
mod home;
mod kept;
mod level_file;
mod recovery;
mod save_file;
mod saves;

pub use bundle::Bundle;
pub use home::Home;
pub use kept::replace_and_keep;
pub use level_file::{LevelFile, SaveError, load_level};
pub use recovery::{AbandonedDraft, Recovery};
pub use save_file::Saved;
pub use saves::Saves;
