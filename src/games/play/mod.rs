//! The state of play: the board and its history, hints and lessons, the modes, and what the player has achieved.

mod achievements;
mod advice;
mod arrangement;
mod directions;
mod feedback;
mod generated;
mod glimpse;
mod hints;
mod history;
mod landing;
mod least;
mod lesson;
mod narration;
mod play;
mod race;
mod rounds;
mod settings;

pub use achievements::{Achievements, Reward, Star};
pub use advice::{Advice, PATIENCE as HINT_PATIENCE, advise};
pub use arrangement::{Arrangement, KeptSolutions, Placing, Trail};
pub use directions::reads_the_same_turned;
pub use feedback::{PlayEvent, PlayFeedback};
pub use generated::{Climb, FormerRequest, KeptLevel, LevelMaker, LevelRequest, date_number};
pub use glimpse::{cells_met, rays_of_a_small_board};
#[cfg(web)]
pub use hints::AdviceJob;
pub use hints::Hints;
pub use history::{History, Undoable};
pub use landing::Landing;
pub use least::{Least, LeastJob};
pub use lesson::Lesson;
pub use narration::narrate;
pub use play::Play;
pub use race::Race;
pub use rounds::Stepping;
pub use settings::{PresentMode, Settings};
