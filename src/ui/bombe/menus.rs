//! The cards over the Bombe: its menu, the About page, and the review of a round.

use egui::{Grid, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::BombeScreen;
use super::orbs::paint_flat;
use crate::bombe::{Code, Remark};
use crate::flow::{Destination, GameState, Overlay};
use crate::text::grouped;
use crate::ui::menu::{card, confirm, item, items};
use crate::ui::theme::{DIM, GOOD, TEXT};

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
    Copied,
    GivingUp,
}

impl BombeScreen {
    pub(super) fn show_menu(&mut self, ui: &Ui, state: &mut GameState) {
        let Some(menu) = self.menu.filter(|_| !state.is_covered()) else { return };
        let (title, width) = match menu {
            Menu::GivingUp => return self.ask_to_give_up(ui, state),
            Menu::Main => ("The Bombe", 300.0),
            Menu::About => ("About the Bombe", 480.0),
            Menu::Review => ("The Bombe's review", 620.0),
            Menu::Copied => ("The result is on the clipboard", 340.0),
        };
        let mut is_done = false;
        let is_closed = card(ui, title, width, |ui| {
            match menu {
                Menu::Main | Menu::GivingUp => return self.main_menu(ui, state),
                Menu::About => ABOUT.into_iter().for_each(|paragraph| drop(ui.label(paragraph))),
                Menu::Copied => drop(ui.label("It holds your grades and no colours, so it gives nothing away.")),
                Menu::Review => match self.game.remarks() {
                    Some(remarks) => review_table(ui, remarks),
                    None => drop(ui.label("The drums are turning…")),
                },
            }
            is_done = item(ui, "Close", true);
        });
        self.menu.take_if(|_| is_done || is_closed);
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
            crate::ui::menu::button(ui, rect, ("Warn of contradictions", switch), false).clicked();
        let (name, other) = if self.game.run().is_daily {
            ("Your run", Destination::Bombe(None))
        } else {
            ("Daily code", Destination::DailyBombe)
        };
        if item(ui, name, false) {
            state.go(other);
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

fn review_table(ui: &mut Ui, remarks: &[Remark]) {
    ui.spacing_mut().interact_size.y = 20.0;
    let table = |ui: &mut Ui| {
        for heading in
            ["Codes", "Your guess", "Ruled out", "Left at worst", "The machine's", "Ruled out", "Left at worst"]
        {
            ui.label(RichText::new(heading).size(12.0).color(DIM));
        }
        ui.end_row();
        for Remark { fitted, player, machine } in remarks {
            ui.label(grouped(*fitted as u64));
            for showing in [player, machine] {
                code(ui, showing.guess);
                ui.label(grouped(showing.ruled_out as u64));
                let is_as_good =
                    std::ptr::eq(showing, player) && player.worst_case <= machine.worst_case && *fitted > 1;
                ui.label(RichText::new(grouped(showing.worst_case as u64)).color(if is_as_good { GOOD } else { TEXT }));
            }
            ui.end_row();
        }
    };
    egui::ScrollArea::horizontal().show(ui, |ui| Grid::new("review").spacing([18.0, 2.0]).show(ui, table));
    ui.label(
        RichText::new("Green marks a guess whose worst case was as small as the machine's.").size(12.0).color(DIM),
    );
}

fn code(ui: &mut Ui, code: Code) {
    let (rect, response) = ui.allocate_exact_size(vec2(19.0 * code.hues().count() as f32, 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, code.to_string()));
    for (place, hue) in code.hues().enumerate() {
        paint_flat(ui.painter(), rect.left_center() + vec2(9.0 + 19.0 * place as f32, 0.0), 9.0, hue);
    }
}
