//! The cards over the Bombe: its menu, the About page, and the review of a round.

use egui::{Ui, vec2};

use super::{BombeScreen, review};
use crate::games::flow::{Destination, GameState, Overlay};
use crate::views::ui::controls::menu::{card, confirm, item, items, page};

const ABOUT: [&str; 3] = [
    "The Bombe is named after the machine that Alan Turing designed to break Enigma. Its six colours are those of the \
     Pride flag, in his honour.",
    "A code is a row of those colours, and they may repeat. Each guess burns an hour, and is graded twice: the diamond \
     counts right colours in the right place, and the ring counts right colours in a wrong place among the rest.",
    "Left and Right move, Up and Down change the colour, and 1 to 6 set it. Backspace clears, and Enter submits. B \
     spends one of a round's two charges to reveal a place.",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Menu {
    Main,
    About,
    Review,
    GivingUp,
}

impl BombeScreen {
    pub(super) fn show_menu(&mut self, ui: &Ui, state: &mut GameState) {
        let Some(menu) = self.menu.filter(|_| !state.is_covered()) else { return };
        let is_closed = match menu {
            Menu::GivingUp => return self.ask_to_give_up(ui, state),
            Menu::Main => card(ui, "The Bombe", 300.0, |ui| self.main_menu(ui, state)),
            Menu::About => page(ui, "About the Bombe", 480.0, "Close", |ui| {
                for paragraph in ABOUT {
                    ui.label(paragraph);
                }
            }),
            Menu::Review => review::show(ui, self.game.remarks()),
        };
        if is_closed {
            self.menu = None;
        }
    }

    fn ask_to_give_up(&mut self, ui: &Ui, state: &mut GameState) {
        match confirm(ui, "Give up this run?", "It cannot be resumed. Your best score is kept.", "Start anew") {
            Some(true) => {
                self.game.give_up(state);
                self.clear_for_a_new_round();
            }
            Some(false) => self.menu = None,
            None => {}
        }
    }

    fn main_menu(&mut self, ui: &mut Ui, state: &mut GameState) {
        self.menu.take_if(|_| item(ui, "Resume", true));
        // The row's name stays the same, so that it keeps the focus.
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 46.0));
        let switch = if state.settings.bombe_warnings { "On" } else { "Off" };
        state.settings.bombe_warnings ^=
            crate::views::ui::controls::menu::button(ui, rect, ("Warn of contradictions", switch), false).clicked();
        let (name, other) = if self.game.run().is_daily {
            ("Your run", Destination::Bombe(None))
        } else {
            ("Daily code", Destination::DailyBombe)
        };
        match items(ui, &[name, "Past days"], None) {
            Some(0) => state.go(other),
            Some(_) => state.go(Destination::Archive),
            None => {}
        }
        if self.game.can_give_up() && item(ui, "Give up and start anew", false) {
            self.menu = Some(Menu::GivingUp);
        }
        match items(ui, &["About", "Settings"], None) {
            Some(0) => self.menu = Some(Menu::About),
            Some(_) => state.overlay = Some(Overlay::Settings),
            None => {}
        }
        if item(ui, "Title screen", false) {
            state.go(Destination::Title);
        }
    }
}
