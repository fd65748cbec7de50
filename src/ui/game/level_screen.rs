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
    /// What was chosen, and waits to be confirmed.
    doubted: Option<Choice>,
}

impl LevelScreen {
    pub fn new(attempt: Attempt, state: &GameState) -> Self {
        let screen = PlayScreen::new(&state.platform, attempt.level.clone(), attempt.start());
        Self { screen, attempt, doubted: None }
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
            progress: Some(state.achievements()),
            is_calm: state.is_calm(),
            is_a_trial: false,
            may_turn_the_board: state.settings.turns_the_board,
        };
        let (scene, events) = self.screen.show(ui, reading, &around);
        self.attempt.follow(events, (&self.screen.board(), self.screen.hints_taken()), state);
        self.show_menu(ui, state);
        Scene { hour: self.attempt.race.map_or(scene.hour, Race::hour), ..scene }
    }

    fn show_menu(&mut self, ui: &Ui, state: &mut GameState) {
        if !self.attempt.is_paused && !self.attempt.is_dusk() {
            return;
        }
        self.screen.let_go();
        let choice = match &self.doubted {
            _ if state.is_covered() => None,
            _ if self.attempt.is_dusk() => pause::dusk(ui),
            Some(choice) => pause::doubt(ui, choice),
            None => pause::pause(ui, self.attempt.mode),
        };
        let Some(choice) = choice else { return };
        let is_sure = self.doubted.take().is_some() || self.attempt.is_dusk();
        match choice {
            Choice::Resume => self.attempt.is_paused = false,
            Choice::Share => state.share(&self.attempt.level),
            Choice::Settings => state.overlay = Some(Overlay::Settings),
            Choice::Go(destination) => state.go(destination),
            Choice::NewClimb if is_sure => {
                state.start_a_climb();
                state.go(Destination::Endless);
            }
            Choice::StartAgain if !self.attempt.is_starting_again_final() => {
                self.attempt.start_again();
                self.screen.put_every_tool_back();
            }
            Choice::StartAgain if is_sure || self.screen.play.board().placed.is_empty() => {
                self.screen = PlayScreen::new(&state.platform, self.attempt.level.clone(), self.attempt.start_again());
            }
            Choice::NewClimb | Choice::StartAgain => self.doubted = Some(choice),
        }
    }
}
