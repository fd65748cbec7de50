//! A level within the game: the play screen, and the menus over it.

use std::sync::Arc;

use egui::Ui;

use super::pause::{self, Choice};
use crate::flow::{Attempt, Destination, GameState, Overlay};
use crate::game::Race;
use crate::render::Scene;
use crate::trace::Reading;
use crate::ui::motion::await_change;
use crate::ui::play::{PlayContext, PlayScreen};

pub struct LevelScreen {
    pub screen: PlayScreen,
    attempt: Attempt,
    doubts_climb: bool,
}

impl LevelScreen {
    pub fn new(attempt: Attempt, state: &GameState) -> Self {
        let screen = PlayScreen::new(&state.platform, attempt.level.clone(), attempt.start());
        Self { screen, attempt, doubts_climb: false }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let (has_focus, elapsed) = ui.input(|input| (input.focused, input.unstable_dt));
        if self.attempt.pass_time(elapsed, has_focus, state) {
            await_change(ui.ctx());
        }
        let around = PlayContext {
            caption: Some(&self.attempt.caption),
            race: self.attempt.race,
            reward: self.attempt.reward.as_ref(),
            lessons: Some(&state.achievements().lessons),
            is_calm: state.settings.reduced_motion,
        };
        let (scene, events) = self.screen.show(ui, reading, &around);
        self.attempt.follow(events, (self.screen.play.board(), self.screen.hints_taken()), state);
        self.show_menu(ui, state);
        Scene { hour: self.attempt.race.map_or(scene.hour, Race::hour), ..scene }
    }

    fn show_menu(&mut self, ui: &Ui, state: &mut GameState) {
        if !self.attempt.is_paused && !self.attempt.is_dusk() {
            return;
        }
        self.screen.let_go();
        let choice = match self.attempt.is_dusk() {
            _ if state.is_covered() => None,
            true => pause::dusk(ui),
            false if self.doubts_climb => pause::doubt_climb(ui),
            false => pause::pause(ui, self.attempt.mode),
        };
        match choice {
            None => {}
            Some(Choice::Resume) => (self.attempt.is_paused, self.doubts_climb) = (false, false),
            Some(Choice::DoubtClimb) => self.doubts_climb = true,
            Some(Choice::Settings) => state.overlay = Some(Overlay::Settings),
            Some(Choice::Go(destination)) => state.go(destination),
            Some(Choice::NewClimb) => {
                state.start_a_climb();
                state.go(Destination::Endless);
            }
            Some(Choice::StartAgain) => {
                self.screen = PlayScreen::new(&state.platform, self.attempt.level.clone(), self.attempt.start_again());
            }
        }
    }
}
