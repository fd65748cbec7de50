//! Playing a level, without any screen. Start at [`Play`], which holds one level in play, and at [`Attempt`], which is
//! the rule for hints and stars. The rest is what a play uses, and what is saved of it and of the player.

mod achievements;
mod advice;
mod arrangement;
mod attempt;
mod directions;
mod events;
mod generated;
mod hints;
mod history;
mod landing;
mod least;
mod lesson;
mod narration;
mod quick_trace;
mod race;
mod rounds;
mod settings;
mod site_setting;
mod state;
mod statistics;
mod step_check;
#[cfg(test)]
mod tests;
mod wrong_targets;

pub use achievements::{Achievements, Reward, Star};
pub use advice::{Advice, PATIENCE as HINT_PATIENCE, advise};
pub use arrangement::{Arrangement, KeptSolutions, Placing};
pub use attempt::Attempt;
pub use directions::reads_the_same_turned;
pub use events::{PlayEvent, Win};
pub use generated::{Climb, FormerRequest, KeptLevel, LevelMaker, LevelRequest, date_number};
#[cfg(web)]
pub use hints::AdviceJob;
pub use hints::Hints;
pub use history::{History, Undoable};
pub use landing::Landing;
pub use least::{Least, LeastJob};
pub use lesson::{Lesson, Prompt};
pub use narration::{list_the_pieces, narrate};
pub use quick_trace::{cells_met, rays_of_a_small_board};
pub use race::Race;
pub use rounds::Stepping;
pub use settings::{PresentMode, Settings};
pub use site_setting::SiteSetting;
pub use state::{Command, Play};
pub use statistics::{FirstWin, LevelStatistics, Spent};
#[cfg(web)]
pub use step_check::StepsJob;
pub use step_check::{StepReport, is_quick, quick_picture_of_step};
pub use wrong_targets::{WrongTarget, wrong_targets};
