//! The wait for the level of a climb or a Daily, which may be kept, made as the first release did, or new.

use std::sync::Arc;

use super::boards::checksum_name;
use super::mode::Mode;
use super::save_names::{self, BOARDS, CLIMB_LEVEL, DAYS, LATEST_DAILY_LEVEL};
use super::state::GameState;
use crate::games::play::{Arrangement, FormerRequest, KeptLevel, LevelRequest};
use crate::platform::Worker;
use crate::rules::level::Level;

/// Where the level is to come from.
enum Origin {
    /// It was made before, and saved.
    Kept(Arc<Level>),
    /// A board may have been saved on the level that the first release made, so that level is being made again.
    Former(Worker<FormerRequest>),
    New,
}

pub struct AwaitedLevel {
    pub mode: Mode,
    request: LevelRequest,
    save_name: String,
    origin: Origin,
}

impl AwaitedLevel {
    /// Starts the wait. There is none for a mode whose level is not generated.
    pub fn of(mode: Mode, state: &GameState) -> Option<Self> {
        let request = mode.request()?;
        // The first release kept no level, and a Daily's board only by its level's checksum.
        let (save_name, kept, may_be_former) = if let Mode::Daily(day) = mode {
            let is_a_checksum = |name: &String| u32::from_str_radix(name, 16).is_ok();
            let has_kept_a_day =
                !state.saves.names_in(DAYS).is_empty() || state.saves.peek::<KeptLevel>(LATEST_DAILY_LEVEL).is_some();
            let may_be_former =
                (day < state.today() || !has_kept_a_day) && state.saves.names_in(BOARDS).iter().any(is_a_checksum);
            (save_names::daily_level(day), state.kept_daily_level(day), may_be_former)
        } else {
            let kept = state.saves.load::<KeptLevel>(CLIMB_LEVEL);
            (CLIMB_LEVEL.into(), kept.as_ref().and_then(|kept| kept.level_for(request)), kept.is_none())
        };
        let origin = match kept {
            Some(level) => Origin::Kept(level.into()),
            None if may_be_former => {
                let mut worker = state.platform.worker();
                worker.start(FormerRequest(request));
                Origin::Former(worker)
            }
            None => Origin::New,
        };
        Some(Self { mode, request, save_name, origin })
    }

    /// The level, once it is ready.
    pub fn level(&mut self, state: &mut GameState) -> Option<Arc<Level>> {
        let level = match &self.origin {
            Origin::Kept(level) => return Some(level.clone()),
            Origin::New => state.level_maker.level(self.request)?,
            Origin::Former(worker) => {
                let has_a_board = |level: &Level| state.saves.peek::<Arrangement>(&checksum_name(level)).is_some();
                let former = worker.take()?.filter(|level| self.save_name == CLIMB_LEVEL || has_a_board(level));
                self.origin = Origin::New;
                former?.into()
            }
        };
        state.saves.save(&self.save_name, KeptLevel { request: self.request, text: Some(level.to_toml()) });
        Some(level)
    }
}
