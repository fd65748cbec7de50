//! A level within the game: the play screen, and the menus over it.

use std::sync::Arc;

use egui::Ui;

use super::menus::pause::{self, Choice};
use super::menus::solutions_menu::{Outcome, SolutionsMenu};
use crate::games::flow::{Attempt, Destination, Draft, GameState, Mode, Overlay};
use crate::games::play::{PlayEvent, Race};
use crate::rules::trace::Reading;
use crate::views::render::{Scene, Tint};
use crate::views::ui::controls::menu::tell;
use crate::views::ui::screens::play::{PlayContext, PlayScreen};
use crate::views::ui::style::motion::await_change;

pub struct LevelScreen {
    pub screen: PlayScreen,
    attempt: Attempt,
    /// What was chosen, and waits to be confirmed.
    doubted: Option<Choice>,
    solutions: Option<SolutionsMenu>,
}

impl LevelScreen {
    pub fn new(attempt: Attempt, state: &GameState) -> Self {
        let screen =
            PlayScreen::new(&state.platform, attempt.level.clone(), attempt.start()).resuming(&attempt.trail());
        Self { screen, attempt, doubted: None, solutions: None }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let (has_focus, elapsed) = ui.input(|input| (input.focused, input.unstable_dt));
        if self.attempt.pass_time(elapsed, has_focus, state) || self.attempt.is_proving() {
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
        if events.contains(&PlayEvent::Solutions) {
            self.solutions = Some(SolutionsMenu::new(self.attempt.solutions(state)));
        }
        self.attempt.follow(events, (&self.screen.board(), self.screen.hints_taken()), || self.screen.trail(), state);
        match self.attempt.warning {
            _ if state.is_covered() => self.screen.let_go(),
            Some(warning) => self.attempt.warning = (!tell(ui, "A new version", 380.0, warning)).then_some(warning),
            None if self.solutions.is_some() => self.show_solutions(ui, state),
            None => self.show_menu(ui, state),
        }
        let sky = match &self.attempt.mode {
            Mode::Series(series, index) => state.levels(series)[*index].chapter.sky,
            _ => None,
        };
        Scene { hour: self.attempt.race.map_or(scene.hour, Race::hour), tint: Tint::of(sky), ..scene }
    }

    fn show_solutions(&mut self, ui: &Ui, state: &mut GameState) {
        let won = self.screen.is_won().then(|| self.screen.board());
        let Some(outcome) = self.solutions.as_mut().and_then(|menu| menu.show(ui, &self.attempt, won, state)) else {
            return;
        };
        if let Outcome::LayOut(board) = outcome {
            self.screen.lay_out(&board.placed);
        }
        (self.solutions, self.attempt.is_paused) = (None, false);
    }

    fn show_menu(&mut self, ui: &Ui, state: &mut GameState) {
        if !self.attempt.is_paused && !self.attempt.is_dusk() {
            return;
        }
        self.screen.let_go();
        let choice = match &self.doubted {
            _ if self.attempt.is_dusk() => pause::dusk(ui, &self.attempt.mode),
            Some(choice) => pause::doubt(ui, choice),
            None => pause::pause(ui, &self.attempt),
        };
        let Some(choice) = choice else { return };
        let is_sure = self.doubted.take().is_some() || self.attempt.is_dusk();
        match choice {
            Choice::Resume => self.attempt.is_paused = false,
            Choice::Share => state.share(&self.attempt.level.share_code(), "level"),
            Choice::Solutions => self.solutions = Some(SolutionsMenu::new(self.attempt.solutions(state))),
            Choice::Keep => state.keep_level(&self.attempt.level),
            Choice::Edit if is_sure || self.screen.is_won() || self.attempt.level.solution.is_none() => {
                state.go(Destination::Editor(Draft::Copy(self.attempt.level.clone())))
            }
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
            Choice::NewClimb | Choice::StartAgain | Choice::Edit => self.doubted = Some(choice),
        }
    }
}
