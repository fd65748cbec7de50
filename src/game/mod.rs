//! The state of play: the board and its history, hints and lessons, the modes, and what the player has achieved.

mod arrangement;
mod forge;
mod hint;
mod history;
mod landing;
mod lesson;
mod play;
mod progress;
mod race;
mod settings;

pub use arrangement::Arrangement;
pub use forge::{Climb, Forge, Order, date_number};
pub use hint::{Advice, advise, hint_effort};
pub use history::{History, Undoable};
pub use landing::Landing;
pub use lesson::Lesson;
pub use play::Play;
pub use progress::{Progress, Star};
pub use race::Race;
pub use settings::{PresentMode, Settings};
