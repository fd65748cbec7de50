//! The Bombe on screen.

mod console;
mod machine;
mod menus;
mod orbs;
mod places;
mod review;
mod signal;

use egui::{Align2, Key, Modifiers, Rect, Ui, Vec2, vec2};

use super::play::header;
use crate::games::bombe::{HUES, Rejection, fitting};
use crate::games::flow::{BombeCommand, BombeGame, Destination, GameState};
use crate::rules::board::Size;
use crate::rules::text::{capitalised, counted, grouped};
use crate::views::render::Scene;
use crate::views::ui::board::backdrop::Backdrop;
use crate::views::ui::board::status::{self, Message};
use crate::views::ui::controls::widgets::{gold_button, panel, plain_button, sign_button};
use crate::views::ui::input::keys::{DIGITS, arrows, bound_presses, free_hotkey, hotkey};
use crate::views::ui::input::touch::{Touch, at_least_a_finger, by_hand_or_finger};
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, GOLD, TEXT};
use machine::Machine;
use menus::Menu;
pub use orbs::HUE_LIGHTS;
use places::Places;

const REJECTION_SECONDS: f32 = 2.5;
const SHAKE_SECONDS: f32 = 0.9;
/// For so long after the last guess, a second Enter does not skip its result.
const RESULT_SECONDS: f32 = 0.6;

pub struct BombeScreen {
    pub game: BombeGame,
    backdrop: Backdrop,
    /// How many codes fit, and with how many clues that was counted.
    fitting: Option<(usize, usize)>,
    rejection: Option<(Rejection, f32)>,
    since_graded: f32,
    menu: Option<Menu>,
}

impl BombeScreen {
    pub fn new(game: BombeGame) -> Self {
        let backdrop = Backdrop::new(Size::new(1, 1));
        Self { game, backdrop, fitting: None, rejection: None, since_graded: 60.0, menu: None }
    }

    fn clear_for_a_new_round(&mut self) {
        (self.fitting, self.rejection, self.since_graded, self.menu) = (None, None, 60.0, None);
    }

    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> Scene {
        let is_calm = state.is_calm();
        let elapsed = ui.input(|input| input.stable_dt.min(0.1));
        self.since_graded += elapsed;
        // With reduced motion, all that a grade sets moving is already at rest.
        let animation_seconds = if is_calm { 60.0 } else { self.since_graded };
        self.rejection =
            self.rejection.map(|(why, seconds)| (why, seconds - elapsed)).filter(|(_, seconds)| *seconds > 0.0);
        let shake = self.shake(animation_seconds);
        let Places { top, table: placement, signal: horizon, console, status: bottom } =
            Places::new(ui.ctx(), ui.max_rect().translate(shake), self.game.run().round());
        if self.backdrop.size() != placement.size {
            self.backdrop = Backdrop::new(placement.size);
        }

        let machine = Machine {
            round: self.game.run().round(),
            placement,
            place: self.game.place(),
            since_graded: animation_seconds,
            console,
        };
        let (mut orbs, clicked) = machine.show(ui);
        let seconds = if is_calm { 0.0 } else { (state.motion.seconds % 3600.0) as f32 };
        orbs.extend(signal::show(ui, horizon, self.game.run().round(), seconds, animation_seconds));
        let scene = Scene { orbs, shake, ..self.sky(placement.rect, animation_seconds) };

        self.heading(ui, top, state);
        self.footing(ui, bottom, state);
        let typed = if self.game.run().round().is_over() { Vec::new() } else { keyboard_commands(ui) };
        for command in typed.into_iter().chain(clicked) {
            let outcome = self.game.perform(command, state);
            self.rejection = outcome.err().map(|why| (why, REJECTION_SECONDS));
            if command == BombeCommand::Submit && outcome.is_ok() {
                self.since_graded = 0.0;
            }
        }
        if self.game.follow_the_review() {
            await_change(ui.ctx());
        }
        self.show_menu(ui, state);
        scene
    }

    /// The share of guesses spent drives it all, and the sun falls ever faster.
    fn sky(&self, table: Rect, since_graded: f32) -> Scene {
        let round = self.game.run().round();
        let spent = round.guesses().len() as f32 / round.guesses_allowed() as f32;
        let stars = if spent < 0.4 { 0.0 } else { egui::remap(spent, 0.4..=1.0, 0.3..=1.0) };
        let glory = if round.is_won() { since_graded.min(1.0) } else { 0.0 };
        Scene { stars: Some(stars), glory, ..self.backdrop.table(table, 13.0 + 8.8 * spent.powf(1.5)) }
    }

    fn shake(&self, time: f32) -> Vec2 {
        let round = self.game.run().round();
        let strength = if round.is_over() && !round.is_won() { (1.0 - time / SHAKE_SECONDS).max(0.0) } else { 0.0 };
        11.0 * strength * strength * vec2((time * 61.0).sin(), (time * 47.0).cos())
    }

    fn heading(&mut self, ui: &Ui, band: Rect, state: &GameState) {
        let round = self.game.run().round();
        let (caption, seed) = match self.game.day() {
            // A narrow plate has the score beside this.
            Some(day) if band.width() < 640.0 => (day.strftime("%-d %b").to_string(), String::new()),
            Some(day) => (format!("Daily code, {}", day.strftime("%-d %b")), String::new()),
            None => (format!("Round {}", round.number), format!("seed {}", self.game.run().seed)),
        };
        let score = format!("Score {}", grouped(self.game.run().score().into()));
        let (plate, is_narrow) = (header::plate_in(band), band.width() < 640.0);
        header::nameplate(
            ui,
            plate,
            "The Bombe",
            &caption,
            if is_narrow {
                &score
            } else if plate.width() < header::PLATE_WIDTH {
                ""
            } else {
                &seed
            },
        );
        let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(if is_narrow { 52.0 } else { 236.0 }, 48.0), band);

        self.fitting.take_if(|&mut (_, clues)| clues != round.clues().len());
        let (count, _) =
            *self.fitting.get_or_insert_with(|| (fitting(round.places(), round.clues()).len(), round.clues().len()));
        let tally = format!("{} {}", counted(count, "code"), if count == 1 { "fits" } else { "fit" });
        let pill = Rect::from_center_size(
            plate.right_center().lerp(bar.left_center(), 0.5),
            vec2((bar.left() - plate.right() - 12.0).min(200.0), 40.0),
        );
        panel(ui, pill, &tally);
        ui.painter().text(
            pill.center(),
            Align2::CENTER_CENTER,
            tally,
            theme::strong(if is_narrow { 14.0 } else { 16.0 }),
            GOLD,
        );

        let best = state.achievements().best_bombe_score;
        let score = if self.game.run().is_daily { score } else { format!("{score}, best {}", grouped(best.into())) };
        panel(ui, bar, &score);
        if !is_narrow {
            ui.painter().text(
                bar.left_center() + vec2(14.0, 0.0),
                Align2::LEFT_CENTER,
                score,
                theme::strong(13.0),
                TEXT,
            );
        }
        let button = Rect::from_center_size(
            bar.right_center() - vec2(26.0, 0.0),
            Vec2::splat(at_least_a_finger(ui.ctx(), 36.0)),
        );
        if sign_button(ui, button, Sign::Menu, ("Menu", "Esc"), true) || hotkey(ui, Modifiers::NONE, Key::Escape) {
            self.menu = Some(Menu::Main);
        }
    }

    fn footing(&mut self, ui: &Ui, band: Rect, state: &mut GameState) {
        let round = self.game.run().round();
        let signed = |sign, text| Message { sign: Some(sign), text };
        if !round.is_over() {
            let warning = round.contradiction().filter(|_| state.settings.bombe_warnings).map(|(number, implied)| {
                signed(
                    Sign::Warning,
                    format!("This row contradicts guess {number}, which would then have had {implied}."),
                )
            });
            let guide = || {
                let text = match round.guesses().len() {
                    0 => format!(
                        "Find the {} hidden colours, in order, before night. {}",
                        round.places(),
                        by_hand_or_finger(
                            ui.ctx(),
                            "1 to 6 set a colour, and Enter submits.",
                            "Tap colours to fill the row."
                        )
                    ),
                    _ => "A diamond counts right colours in the right place, a ring right colours in a wrong place."
                        .into(),
                };
                Message { sign: None, text }
            };
            let rejection =
                self.rejection.map(|(why, _)| signed(Sign::Cross, format!("{}.", capitalised(&why.to_string()))));
            let message = rejection.or(warning).unwrap_or_else(guide);
            if round.number > 1 || !round.clues().is_empty() || Touch::of(ui.ctx()).is_roomy {
                status::show(ui, band, Some(message));
            } else if plain_button(ui, status::show_with_room(ui, band, message, 110.0), "Today's code") {
                state.go(Destination::DailyBombe);
            }
            return;
        }
        let message = match round.is_won() {
            true => signed(Sign::Sun, format!("The code is broken, for {} points.", round.score())),
            false => signed(Sign::Moon, format!("Night has fallen. The code was {}.", round.secret())),
        };
        let (left, right) = status::show_with_room(ui, band, message, 260.0).split_left_right_at_fraction(0.5);
        if plain_button(ui, left.with_max_x(left.right() - 6.0), by_hand_or_finger(ui.ctx(), "Review (R)", "Review"))
            || hotkey(ui, Modifiers::NONE, Key::R)
        {
            self.menu = Some(Menu::Review);
        }
        let name = if self.game.run().is_daily {
            "Copy the result"
        } else if self.game.run().is_over() {
            "New run"
        } else {
            "Next round"
        };
        let is_entered = free_hotkey(ui, Key::Enter) && self.since_graded > RESULT_SECONDS;
        if !gold_button(ui, right, name) && !is_entered {
            return;
        }
        self.game.go_on(state);
        if !self.game.run().is_daily && !self.game.run().is_over() {
            self.clear_for_a_new_round();
        }
    }
}

/// In the order of the presses, since a quick typist gets several into one frame.
fn keyboard_commands(ui: &Ui) -> Vec<BombeCommand> {
    let digits = (0..HUES).zip(DIGITS).map(|(hue, key)| (key, BombeCommand::Set(hue)));
    let others =
        [(Key::Backspace, BombeCommand::Clear), (Key::Delete, BombeCommand::Clear), (Key::B, BombeCommand::Assist)];
    let bindings: Vec<_> = digits.chain(others).collect();
    let mut commands = bound_presses(ui, &bindings);
    let (dx, dy) = arrows(ui);
    commands.extend(std::iter::repeat_n(BombeCommand::Step(dx), dx.unsigned_abs() as usize));
    commands.extend((dy != 0).then_some(BombeCommand::Cycle(-dy)));
    commands.extend(free_hotkey(ui, Key::Enter).then_some(BombeCommand::Submit));
    commands
}
