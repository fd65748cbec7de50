//! The test play: the level as a player gets it, with a button that leads back to the editor.

use std::sync::Arc;

use egui::{Rect, Ui, vec2};

use super::build::{BuildScreen, Surroundings};
use crate::games::edit::{Building, Command, Editing};
use crate::games::flow::GameState;
use crate::games::play::{Command as PlayCommand, PlayEvent};
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::controls::widgets::gold_button;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::screens::play::{PlayContext, PlayScreen, Request};
use crate::views::ui::style::theme::MARGIN;

#[derive(Default)]
pub struct TestPlay {
    screen: Option<PlayScreen>,
    /// A build level is tried on a copy, with a screen of its own.
    build: Option<Box<(Building, BuildScreen)>>,
}

impl TestPlay {
    /// Shows the test play, if one is under way.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        reading: Option<&Arc<Reading>>,
        editing: &mut Editing,
        state: &mut GameState,
    ) -> Option<Scene> {
        if editing.is_trying_the_task() {
            return Some(self.show_the_build_level(ui, reading, editing, state));
        }
        self.build = None;
        let Some(play) = editing.trial() else {
            self.screen = None;
            return None;
        };
        let screen = self.screen.get_or_insert_with(|| PlayScreen::new(play));
        let around = PlayContext { caption: Some("Trying it out"), is_a_trial: true, ..PlayContext::default() };
        let (scene, requests) = screen.show(ui, play, reading, &around);
        let mut is_over = false;
        for request in requests {
            match request {
                Request::Menu => is_over = true,
                Request::Patterns => state.settings.beam_patterns ^= true,
                Request::Hint => {
                    play.apply(PlayCommand::AskForHint);
                }
                Request::Onward | Request::Solutions | Request::MakeChip | Request::PromptRead(_) => {}
            }
        }
        state.cues.extend(play.take_events().into_iter().filter_map(PlayEvent::cue));

        // A layout for fingers has its way back among the play screen's own buttons.
        if !Touch::of(ui.ctx()).is_roomy {
            let corner = ui.max_rect().left_bottom() + vec2(MARGIN, -MARGIN - 38.0);
            let key = if state.platform.browser.is_some() { Action::Cancel } else { Action::ToggleTrial };
            is_over |= gold_button(ui, Rect::from_min_size(corner, vec2(96.0, 32.0)), &key.label(ui.ctx(), "Edit"));
        }
        if is_over || Action::ToggleTrial.pressed(ui) {
            editing.apply(Command::EndTrial);
        }
        Some(scene)
    }

    fn show_the_build_level(
        &mut self,
        ui: &mut Ui,
        reading: Option<&Arc<Reading>>,
        editing: &mut Editing,
        state: &mut GameState,
    ) -> Scene {
        let (building, screen) = &mut **self.build.get_or_insert_with(|| {
            let level = editing.level();
            Box::new((Building::new(level.clone(), level.clone(), None, None, &state.platform), BuildScreen::default()))
        });
        let is_over = Action::ToggleTrial.pressed(ui);
        let around = Surroundings { heading: "Trying it out", is_calm: state.is_calm(), ..Surroundings::default() };
        let (scene, leave) = screen.show(ui, reading, building, &around);
        state.cues.extend(building.take_cues());
        if is_over || leave.is_some() {
            editing.apply(Command::EndTrial);
        }
        scene
    }
}
