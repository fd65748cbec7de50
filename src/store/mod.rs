//! Files on disk.

mod atomic;
mod home;
mod level_file;
mod recovery;
mod save_file;
mod saves;

pub use atomic::write_atomically;
pub use home::Home;
pub use level_file::{LevelFile, SaveError, load_level};
pub use recovery::{Orphan, Recovery};
pub use saves::Saves;
