//! The state of play: the board, its history, and the help that the player's hand gets.

mod history;
mod landing;
mod play;

pub use history::{History, Undoable};
pub use landing::Landing;
pub use play::Play;
