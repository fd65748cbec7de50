//! The Bombe on screen.
//!
//! Each frame draws the game through shared references and gathers [`Request`]s, which are carried out at its end. The
//! screen's own state is only which menu is open and how far its animations have got.

mod bars;
mod console;
mod machine;
mod menus;
mod orbs;
mod places;
mod request;
mod review;
mod signal;

use egui::{Rect, Ui, Vec2, vec2};

use crate::games::bombe::Rejection;
use crate::games::flow::{BombeCommand, BombeGame, GameState, Overlay};
use crate::rules::board::Size;
use crate::views::render::Scene;
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::input::actions::{Action, Arrow, Scope};
use crate::views::ui::style::motion::await_change;
use machine::Machine;
pub use orbs::HUE_LIGHTS;
use places::Places;
use request::{Menu, Request};

const REJECTION_SECONDS: f32 = 2.5;
const SHAKE_SECONDS: f32 = 0.9;
/// For this long after the last guess, a second Enter does not skip its result.
const RESULT_SECONDS: f32 = 0.6;
/// Every animation has come to rest this long after it began.
const LONG_AGO_SECONDS: f32 = 60.0;

pub struct BombeScreen {
    pub game: BombeGame,
    backdrop: Backdrop,
    /// Why the last command was rejected, if it was.
    rejection: Option<Rejection>,
    seconds_since_command: f32,
    seconds_since_grade: f32,
    menu: Option<Menu>,
}

impl BombeScreen {
    pub fn new(game: BombeGame) -> Self {
        Self {
            game,
            backdrop: Backdrop::new(Size::new(1, 1)),
            rejection: None,
            seconds_since_command: LONG_AGO_SECONDS,
            seconds_since_grade: LONG_AGO_SECONDS,
            menu: None,
        }
    }

    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> Scene {
        let elapsed = ui.input(|input| input.stable_dt.min(0.1));
        self.seconds_since_grade += elapsed;
        self.seconds_since_command += elapsed;
        if self.seconds_since_command > REJECTION_SECONDS {
            self.rejection = None;
        }
        // With reduced motion, all that a grade sets moving is already at rest.
        let since_graded = if state.is_calm() { LONG_AGO_SECONDS } else { self.seconds_since_grade };
        let shake = self.shake(since_graded);
        let places = Places::new(ui.ctx(), ui.max_rect().translate(shake), self.game.run().round());
        if self.backdrop.size() != places.table.size {
            self.backdrop = Backdrop::new(places.table.size);
        }

        let mut requests = self.read_keys(ui);
        let scene = self.draw(ui, &places, since_graded, state, &mut requests);
        for request in requests {
            self.carry_out(request, state);
        }
        if self.game.follow_the_review() {
            await_change(ui.ctx());
        }
        Scene { shake, ..scene }
    }

    /// The keys are read in the order of their presses, since a quick typist gets several into one frame.
    fn read_keys(&self, ui: &Ui) -> Vec<Request> {
        let scope = if self.game.run().round().is_over() { Scope::BombeResult } else { Scope::Bombe };
        scope.take(ui, |action| {
            let command = match action {
                Action::Cancel => return Some(Request::OpenMenu(Menu::Main)),
                Action::Review => return Some(Request::OpenMenu(Menu::Review)),
                Action::GoOn if self.seconds_since_grade > RESULT_SECONDS => BombeCommand::GoOn,
                Action::Hue(hue) => BombeCommand::Set(hue),
                Action::Steer(Arrow::Left) => BombeCommand::Step(-1),
                Action::Steer(Arrow::Right) => BombeCommand::Step(1),
                Action::Steer(Arrow::Up) => BombeCommand::Cycle(1),
                Action::Steer(Arrow::Down) => BombeCommand::Cycle(-1),
                Action::Clear => BombeCommand::Clear,
                Action::Assist => BombeCommand::Assist,
                Action::Submit => BombeCommand::Submit,
                _ => return None,
            };
            Some(Request::Perform(command))
        })
    }

    fn draw(
        &self,
        ui: &Ui,
        places: &Places,
        since_graded: f32,
        state: &GameState,
        requests: &mut Vec<Request>,
    ) -> Scene {
        let round = self.game.run().round();
        let machine =
            Machine { round, placement: places.table, place: self.game.place(), since_graded, console: places.console };
        let mut orbs = Vec::new();
        let mut commands = Vec::new();
        machine.show(ui, &mut orbs, &mut commands);
        console::show(ui, &machine, &mut orbs, &mut commands);
        requests.extend(commands.into_iter().map(Request::Perform));
        let seconds = if state.is_calm() { 0.0 } else { (state.motion.seconds % 3600.0) as f32 };
        orbs.extend(signal::show(ui, places.signal, round, seconds, since_graded));

        let has_warnings = state.settings.bombe_warnings;
        bars::top(ui, places.top, &self.game, state.achievements().best_bombe_score, requests);
        if round.is_over() {
            bars::result(ui, places.status, &self.game, requests);
        } else {
            bars::status(ui, places.status, round, self.rejection, has_warnings, requests);
        }
        if let Some(menu) = self.menu
            && !state.is_covered()
        {
            menus::show(ui, menu, &self.game, has_warnings, requests);
        }
        Scene { orbs, ..self.sky(places.table.rect, since_graded) }
    }

    fn carry_out(&mut self, request: Request, state: &mut GameState) {
        match request {
            Request::Perform(command) => {
                self.rejection = self.game.perform(command, state).err();
                self.seconds_since_command = 0.0;
                if command == BombeCommand::Submit && self.rejection.is_none() {
                    self.seconds_since_grade = 0.0;
                }
            }
            Request::OpenMenu(menu) => self.menu = Some(menu),
            Request::CloseMenu => self.menu = None,
            Request::OpenSettings => state.overlay = Some(Overlay::Settings),
            Request::Go(destination) => state.go(destination),
        }
    }

    /// The hour and the stars follow the share of the guesses that is spent, and the sun falls ever faster.
    fn sky(&self, table: Rect, since_graded: f32) -> Scene {
        let round = self.game.run().round();
        let spent = round.guesses().len() as f32 / round.guesses_allowed() as f32;
        let stars = if spent < 0.4 { 0.0 } else { egui::remap(spent, 0.4..=1.0, 0.3..=1.0) };
        let celebration = if round.is_won() { since_graded.min(1.0) } else { 0.0 };
        Scene { stars: Some(stars), celebration, ..self.backdrop.table(table, 13.0 + 8.8 * spent.powf(1.5)) }
    }

    /// How far the table is thrown from its place, in points, so many seconds after a round is lost.
    fn shake(&self, time: f32) -> Vec2 {
        let round = self.game.run().round();
        let strength = if round.is_over() && !round.is_won() { (1.0 - time / SHAKE_SECONDS).max(0.0) } else { 0.0 };
        11.0 * strength * strength * vec2((time * 61.0).sin(), (time * 47.0).cos())
    }
}
