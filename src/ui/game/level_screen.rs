//! A level within the game: the play screen, and the menus over it.

use std::sync::Arc;

use egui::Ui;

use super::pause::{self, Choice};
use crate::flow::{Attempt, Destination, Overlay, Shell};
use crate::game::Race;
use crate::render::Scene;
use crate::trace::Reading;
use crate::ui::motion::await_change;
use crate::ui::play::{PlayScreen, Surroundings};

pub struct LevelScreen {
    pub screen: PlayScreen,
    attempt: Attempt,
    doubts_climb: bool,
}

impl LevelScreen {
    pub fn new(attempt: Attempt, shell: &Shell) -> Self {
        let screen = PlayScreen::new(&shell.platform, attempt.level.clone(), attempt.start());
        Self { screen, attempt, doubts_climb: false }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, shell: &mut Shell) -> Scene {
        let (has_focus, elapsed) = ui.input(|input| (input.focused, input.unstable_dt));
        if self.attempt.pass_time(elapsed, has_focus, shell) {
            await_change(ui.ctx());
        }
        let around = Surroundings {
            caption: Some(&self.attempt.caption),
            race: self.attempt.race,
            reward: self.attempt.reward.as_ref(),
            lessons: Some(&shell.progress().lessons),
            is_calm: shell.settings.reduced_motion,
        };
        let (scene, happenings) = self.screen.show(ui, reading, &around);
        self.attempt.follow(happenings, (self.screen.play.board(), self.screen.hints_taken()), shell);
        self.show_menu(ui, shell);
        Scene { hour: self.attempt.race.map_or(scene.hour, Race::hour), ..scene }
    }

    fn show_menu(&mut self, ui: &Ui, shell: &mut Shell) {
        if !self.attempt.is_paused && !self.attempt.is_dusk() {
            return;
        }
        self.screen.let_go();
        let choice = match self.attempt.is_dusk() {
            _ if shell.is_covered() => None,
            true => pause::dusk(ui),
            false if self.doubts_climb => pause::doubt_climb(ui),
            false => pause::pause(ui, self.attempt.mode),
        };
        match choice {
            None => {}
            Some(Choice::Resume) => (self.attempt.is_paused, self.doubts_climb) = (false, false),
            Some(Choice::DoubtClimb) => self.doubts_climb = true,
            Some(Choice::Settings) => shell.overlay = Some(Overlay::Settings),
            Some(Choice::Go(destination)) => shell.go(destination),
            Some(Choice::NewClimb) => {
                shell.start_a_climb();
                shell.go(Destination::Endless);
            }
            Some(Choice::StartAgain) => {
                self.screen = PlayScreen::new(&shell.platform, self.attempt.level.clone(), self.attempt.start_again());
            }
        }
    }
}
