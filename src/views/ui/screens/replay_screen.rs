//! Someone's solution, behind a warning and then a tool at a time. Nothing here is scored or saved.

use std::sync::Arc;

use egui::Ui;

use crate::games::flow::{Destination, GameState};
use crate::games::play::{PlayEvent, Trail};
use crate::rules::board::tools_used;
use crate::rules::level::Level;
use crate::rules::text::{counted, quoted};
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::controls::menu::{card, item};
use crate::views::ui::screens::play::{PlayContext, PlayScreen};
use crate::views::ui::style::motion::await_change;

const SECONDS_A_TOOL: f32 = 1.1;

pub struct ReplayScreen {
    pub screen: PlayScreen,
    level: Arc<Level>,
    is_asking: bool,
    /// The wait for the next tool, until the viewer takes over.
    countdown: Option<f32>,
}

impl ReplayScreen {
    pub fn new(level: Arc<Level>, state: &GameState) -> Self {
        Self { screen: from_the_start(&level, state), level, is_asking: true, countdown: None }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        self.countdown.take_if(|_| self.is_asking || !self.screen.play.history.can_redo());
        if let Some(countdown) = &mut self.countdown {
            *countdown -= ui.input(|input| input.unstable_dt);
            if *countdown <= 0.0 {
                *countdown = SECONDS_A_TOOL;
                self.screen.redo();
            }
            await_change(ui.ctx());
        }
        let placed = self.screen.board().placed;
        let caption = format!(
            "A replay: {} of {}",
            tools_used(&placed),
            counted(tools_used(self.level.solution.iter().flatten()), "tool")
        );
        let may_turn_the_board = state.settings.turns_the_board;
        let around = PlayContext {
            caption: Some(&caption),
            is_calm: state.is_calm(),
            may_turn_the_board,
            ..PlayContext::default()
        };
        let (scene, events) = self.screen.show(ui, reading, &around);
        self.countdown.take_if(|_| self.screen.board().placed != placed);
        for event in events {
            match event {
                PlayEvent::Heard(cue) => state.cues.push(cue),
                PlayEvent::Menu => self.is_asking = true,
                PlayEvent::Patterns => state.settings.beam_patterns ^= true,
                _ => {}
            }
        }
        if self.is_asking && !state.is_covered() {
            self.screen.let_go();
            self.ask(ui, state);
        }
        scene
    }

    fn ask(&mut self, ui: &Ui, state: &mut GameState) {
        let is_escaped = card(ui, "This is someone's solution", 380.0, |ui| {
            ui.label(format!("Watching it spoils {}, and earns no star.", quoted(&self.level.title)));
            if item(ui, "Play the level myself", true) {
                state.go(state.place_to_play(&self.level));
            }
            if item(ui, "Watch it", false) {
                state.remark = Some("Undo and redo step through it, and Pause leads on.".into());
                (self.screen, self.is_asking, self.countdown) =
                    (from_the_start(&self.level, state), false, Some(SECONDS_A_TOOL));
            }
            if item(ui, "Title screen", false) {
                state.go(Destination::Title);
            }
        });
        // Esc must not be a way past the warning.
        self.is_asking &= !(is_escaped && self.screen.play.history.can_undo());
    }
}

/// Undo and redo step through the solution.
fn from_the_start(level: &Arc<Level>, state: &GameState) -> PlayScreen {
    let trail = Trail::toward(level.solution.as_deref().unwrap_or_default());
    PlayScreen::new(&state.platform, level.clone(), (level.board.clone(), 0)).resuming(&trail)
}
