//! The wait for the level of a climb or a Daily, which may be kept, made as the first release did, or new.

use std::sync::Arc;

use super::boards::checksum_name;
use super::mode::Mode;
use super::state::{CLIMB_LEVEL, GameState};
use crate::game::{Arrangement, FormerRequest, KeptLevel, LevelRequest};
use crate::level::Level;
use crate::platform::Worker;

const DAILY_LEVEL: &str = "daily-level";

enum Origin {
    Kept(Arc<Level>),
    Former(Worker<FormerRequest>),
    New,
}

pub struct AwaitedLevel {
    pub mode: Mode,
    request: LevelRequest,
    save_name: &'static str,
    origin: Origin,
}

impl AwaitedLevel {
    /// None for a mode that has a level of its own.
    pub fn of(mode: Mode, state: &GameState) -> Option<Self> {
        let (request, is_a_climb) = (mode.request()?, matches!(mode, Mode::Endless(_)));
        let save_name = if is_a_climb { CLIMB_LEVEL } else { DAILY_LEVEL };
        let is_a_checksum = |name: &String| u32::from_str_radix(name, 16).is_ok();
        let origin = match state.saves.load::<KeptLevel>(save_name) {
            Some(kept) => {
                let text = kept.text.filter(|_| kept.request == request);
                text.and_then(|text| Level::parse(&text, save_name).ok())
                    .map_or(Origin::New, |it| Origin::Kept(it.into()))
            }
            // The first release kept no level, and a Daily's board only by its level's checksum.
            None if is_a_climb || state.saves.names_in("boards").iter().any(is_a_checksum) => {
                let mut worker = state.platform.worker();
                worker.start(FormerRequest(request));
                Origin::Former(worker)
            }
            None => Origin::New,
        };
        Some(Self { mode, request, save_name, origin })
    }

    /// Once it is there.
    pub fn level(&mut self, state: &mut GameState) -> Option<Arc<Level>> {
        let level = match &self.origin {
            Origin::Kept(level) => return Some(level.clone()),
            Origin::New => state.level_maker.level(self.request)?,
            Origin::Former(worker) => {
                let has_a_board = |level: &Level| state.saves.load::<Arrangement>(&checksum_name(level)).is_some();
                let former = worker.take()?.filter(|level| self.save_name == CLIMB_LEVEL || has_a_board(level));
                self.origin = Origin::New;
                former?.into()
            }
        };
        state.saves.save(self.save_name, KeptLevel { request: self.request, text: Some(level.to_toml()) });
        Some(level)
    }
}
