//! A level within the game: the play screen, and the menus over it.

use std::sync::Arc;

use egui::Ui;

use super::menus::daily_result::DailyResult;
use super::menus::pause::{self, Choice};
use super::menus::solutions_menu::{SolutionsChoice, SolutionsMenu};
use crate::games::flow::{Destination, EditorSource, GameState, Interruption, Mode, OpenLevel, Overlay};
use crate::games::play::{Command, Race};
use crate::rules::trace::Reading;
use crate::views::render::{Scene, Tint};
use crate::views::ui::controls::menu::tell;
use crate::views::ui::input::attention::Attention;
use crate::views::ui::screens::play::{PlayContext, PlayScreen, Request};
use crate::views::ui::style::motion::await_change;

pub struct LevelScreen {
    pub open: OpenLevel,
    pub screen: PlayScreen,
    /// What was chosen on pause, and waits to be confirmed.
    unconfirmed: Option<Choice>,
    solutions: Option<SolutionsMenu>,
    result: Option<DailyResult>,
    attention: Attention,
}

impl LevelScreen {
    pub fn new(open: OpenLevel) -> Self {
        Self {
            screen: PlayScreen::new(&open.play),
            open,
            unconfirmed: None,
            solutions: None,
            result: None,
            attention: Attention::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let (has_focus, elapsed) = ui.input(|input| (input.focused, input.unstable_dt));
        self.open.count_time(self.attention.seconds(ui), state);
        if self.open.pass_time(elapsed, has_focus, state) || self.open.is_proving() {
            await_change(ui.ctx());
        }
        let context = PlayContext {
            caption: Some(&self.open.caption),
            race: self.open.race,
            reward: self.open.reward.as_ref(),
            progress: Some(state.achievements()),
            is_calm: state.is_calm(),
            is_a_trial: false,
            may_turn_the_board: state.settings.turns_the_board,
        };
        let (scene, requests) = self.screen.show(ui, &mut self.open.play, reading, &context);
        for request in requests {
            self.grant(request, state);
        }
        if state.is_covered() {
            self.screen.let_go();
        } else {
            self.show_what_interrupts(ui, state);
        }
        self.open.keep_up(state);

        let sky = match &self.open.mode {
            Mode::Series(series, index) => state.levels(series)[*index].chapter.sky,
            _ => None,
        };
        Scene { hour: self.open.race.map_or(scene.hour, Race::hour), tint: Tint::of(sky), ..scene }
    }

    fn grant(&mut self, request: Request, state: &mut GameState) {
        match request {
            Request::Menu => drop(self.open.interruption.get_or_insert(Interruption::Pause)),
            Request::Hint => self.open.ask_for_a_hint(state),
            Request::Onward => self.open.go_onward(state),
            Request::Solutions => {
                self.open.interruption = Some(Interruption::Pause);
                self.solutions = Some(SolutionsMenu::new(self.open.solutions(state)));
            }
            Request::MakeChip => state.keep_as_a_chip(&self.open.level().title, self.open.play.board()),
            Request::Patterns => state.settings.beam_patterns ^= true,
            Request::PromptRead(lesson) => state.note_a_prompt_read(lesson),
        }
    }

    fn show_what_interrupts(&mut self, ui: &Ui, state: &mut GameState) {
        if self.open.is_dusk() {
            self.screen.let_go();
            if let Some(choice) = pause::dusk(ui, &self.open.mode) {
                self.carry_out(choice, state);
            }
            return;
        }
        let Some(interruption) = self.open.interruption else { return };
        self.screen.let_go();
        match interruption {
            Interruption::Warning(warning) => {
                if tell(ui, "A new version", 380.0, warning) {
                    self.open.interruption = None;
                }
            }
            Interruption::HintQuestion => {
                if let Some(is_wanted) = pause::confirm_the_hint(ui, self.open.race.is_some()) {
                    self.open.answer_the_hint_question(is_wanted);
                }
            }
            Interruption::DailyResult(day) => {
                if self.result.get_or_insert_with(|| DailyResult::new(day, state)).show(ui, state) {
                    self.result = None;
                    self.open.interruption = None;
                }
            }
            Interruption::Pause if self.solutions.is_some() => self.show_solutions(ui, state),
            Interruption::Pause => self.show_the_pause_menu(ui, state),
        }
    }

    fn show_solutions(&mut self, ui: &Ui, state: &mut GameState) {
        let Some(choice) = self.solutions.as_mut().and_then(|menu| menu.show(ui, &self.open, state)) else { return };
        if let SolutionsChoice::LayOut(solution) = choice {
            self.open.lay_out(&solution, state);
        }
        self.solutions = None;
        self.open.interruption = None;
    }

    fn show_the_pause_menu(&mut self, ui: &Ui, state: &mut GameState) {
        if let Some(unconfirmed) = &self.unconfirmed {
            if let Some(choice) = pause::confirm_the_choice(ui, unconfirmed) {
                self.unconfirmed = None;
                self.carry_out(choice, state);
            }
        } else if let Some(choice) = pause::pause(ui, &self.open) {
            if self.needs_confirming(&choice) {
                self.unconfirmed = Some(choice);
            } else {
                self.carry_out(choice, state);
            }
        }
    }

    /// Whether a choice would lose or spoil something for good.
    fn needs_confirming(&self, choice: &Choice) -> bool {
        let play = &self.open.play;
        match choice {
            Choice::NewClimb => true,
            Choice::StartAgain => self.open.race.is_some() && !play.board().placed.is_empty(),
            Choice::Edit => !play.is_won() && play.level().solution.is_some(),
            _ => false,
        }
    }

    fn carry_out(&mut self, choice: Choice, state: &mut GameState) {
        match choice {
            Choice::Resume => self.open.interruption = None,
            Choice::StartAgain => self.open.start_again(state),
            Choice::StepThroughRounds => {
                self.open.interruption = None;
                self.open.play.apply(Command::StepRound(1));
            }
            Choice::NewClimb => {
                state.start_a_climb();
                state.go(Destination::Endless);
            }
            Choice::Share => state.share(&self.open.level().share_code(), "level"),
            Choice::Solutions => self.solutions = Some(SolutionsMenu::new(self.open.solutions(state))),
            Choice::Keep => state.keep_level(self.open.level()),
            Choice::Edit => state.go(Destination::Editor(EditorSource::Copy(self.open.level().clone()))),
            Choice::Settings => state.overlay = Some(Overlay::Settings),
            Choice::Go(destination) => state.go(destination),
        }
    }
}
