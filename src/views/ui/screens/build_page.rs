//! A build level within the game: the build screen, under its chapter's sky, and the ways that lead from it.

use std::sync::Arc;

use egui::Ui;

use super::editor::{BuildScreen, Leave, Surroundings};
use crate::games::flow::{GameState, Mode, OpenBuild};
use crate::rules::trace::Reading;
use crate::views::render::{Scene, Tint};
use crate::views::ui::input::attention::Attention;

pub struct BuildPage {
    pub open: OpenBuild,
    screen: BuildScreen,
    attention: Attention,
}

impl BuildPage {
    pub fn new(open: OpenBuild) -> Self {
        Self { open, screen: BuildScreen::default(), attention: Attention::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let open = &mut self.open;
        open.count_time(self.attention.seconds(ui), state);
        let has_next = open.has_a_next_level(state);
        let around = Surroundings {
            heading: &open.caption,
            has_next,
            can_skip: has_next,
            keeps_the_chip: open.is_of_the_engine(),
            is_calm: state.is_calm(),
        };
        let (scene, leave) = self.screen.show(ui, reading, &mut open.building, &around);
        open.keep_up(state);
        match leave {
            Some(Leave::Back) => open.go_back(state),
            Some(Leave::Next) => open.go_onward(state),
            Some(Leave::Skip) => open.skip(state),
            None => {}
        }
        let sky = match &open.mode {
            Mode::Series(series, index) => state.levels(series)[*index].chapter.sky,
            _ => None,
        };
        Scene { tint: Tint::of(sky), ..scene }
    }
}
