//! Someone's solution, behind a warning and then a tool at a time. Nothing here is scored or saved.

use std::sync::Arc;

use egui::Ui;

use crate::games::flow::{Destination, GameState};
use crate::games::play::{Command, Play, PlayEvent};
use crate::rules::board::tools_used;
use crate::rules::level::Level;
use crate::rules::text::{counted, quoted};
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::controls::menu::{card, item};
use crate::views::ui::screens::play::{PlayContext, PlayScreen, Request};
use crate::views::ui::style::motion::await_change;

const SECONDS_A_TOOL: f32 = 1.1;

pub struct ReplayScreen {
    /// Undo and redo step through the solution.
    pub play: Play,
    pub screen: PlayScreen,
    shows_the_warning: bool,
    /// The seconds until the next tool is placed. None while the replay is not running by itself.
    countdown: Option<f32>,
}

impl ReplayScreen {
    pub fn new(level: Arc<Level>, state: &GameState) -> Self {
        let play = Play::replaying(&state.platform, level);
        Self { screen: PlayScreen::new(&play), play, shows_the_warning: true, countdown: None }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        self.run_on(ui);
        let placed = self.play.board().placed.clone();
        let all_tools = counted(tools_used(self.play.level().solution.iter().flatten()), "tool");
        let caption = format!("A replay: {} of {all_tools}", tools_used(&placed));
        let context = PlayContext {
            caption: Some(&caption),
            is_calm: state.is_calm(),
            may_turn_the_board: state.settings.turns_the_board,
            ..PlayContext::default()
        };
        let (scene, requests) = self.screen.show(ui, &mut self.play, reading, &context);
        if self.play.board().placed != placed {
            // The viewer has taken over.
            self.countdown = None;
        }
        for request in requests {
            match request {
                Request::Menu => self.shows_the_warning = true,
                Request::Hint => drop(self.play.apply(Command::AskForHint)),
                Request::Patterns => state.settings.beam_patterns ^= true,
                Request::Onward | Request::Solutions | Request::MakeChip | Request::PromptRead(_) => {}
            }
        }
        state.cues.extend(self.play.take_events().into_iter().filter_map(PlayEvent::cue));
        if self.shows_the_warning && !state.is_covered() {
            self.screen.let_go();
            self.show_the_warning(ui, state);
        }
        scene
    }

    /// Places the next tool when its time has come.
    fn run_on(&mut self, ui: &Ui) {
        if self.shows_the_warning || !self.play.can_redo() {
            self.countdown = None;
        }
        let Some(countdown) = &mut self.countdown else { return };
        *countdown -= ui.input(|input| input.unstable_dt);
        if *countdown <= 0.0 {
            *countdown = SECONDS_A_TOOL;
            self.play.apply(Command::Redo);
        }
        await_change(ui.ctx());
    }

    fn show_the_warning(&mut self, ui: &Ui, state: &mut GameState) {
        let level = self.play.level().clone();
        let is_escaped = card(ui, "This is someone's solution", 380.0, |ui| {
            ui.label(format!("Watching it spoils {}, and earns no star.", quoted(&level.title)));
            if item(ui, "Play the level myself", true) {
                state.go(state.place_to_play(&level));
            }
            if item(ui, "Watch it", false) {
                state.remark = Some("Undo and redo step through it, and Pause leads on.".into());
                let anew = Self::new(level.clone(), state);
                *self = Self { shows_the_warning: false, countdown: Some(SECONDS_A_TOOL), ..anew };
            }
            if item(ui, "Title screen", false) {
                state.go(Destination::Title);
            }
        });
        // Esc goes back to a replay that has begun, but must not be a way past the warning.
        if is_escaped && self.play.can_undo() {
            self.shows_the_warning = false;
        }
    }
}
