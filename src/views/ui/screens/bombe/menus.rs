//! The cards over the Bombe: its menu, the About page, the review of a round, and the question before giving up.

use egui::{Context, Ui, vec2};

use super::request::{Menu, Request};
use super::review;
use crate::games::bombe::HUES;
use crate::games::flow::{BombeCommand, BombeGame, Destination};
use crate::views::ui::controls::menu::{button, card, confirm, item, items, page};
use crate::views::ui::input::actions::{Action, Arrow};

const NAME: &str = "The Bombe is named after the machine that Alan Turing designed to break Enigma. Its six colours are \
                    those of the Pride flag, in his honour.";
const RULES: &str = "A code is a row of those colours, and they may repeat. Each guess burns an hour, and is graded \
                     twice: the diamond counts right colours in the right place, and the ring counts right colours in a \
                     wrong place among the rest.";

/// Shows the open menu. `has_warnings` says whether the player has asked to be warned of contradictions.
pub fn show(ui: &Ui, menu: Menu, game: &BombeGame, has_warnings: bool, requests: &mut Vec<Request>) {
    let is_closed = match menu {
        Menu::Main => card(ui, "The Bombe", 300.0, |ui| main_menu(ui, game, has_warnings, requests)),
        Menu::About => page(ui, "About the Bombe", 480.0, "Close", |ui| {
            ui.label(NAME);
            ui.label(RULES);
            ui.label(describe_keys(ui.ctx()));
        }),
        Menu::Review => review::show(ui, game.remarks()),
        Menu::GivingUp => {
            let answer =
                confirm(ui, "Give up this run?", "It cannot be resumed. Your best score is kept.", "Start anew");
            if answer == Some(true) {
                requests.push(Request::Perform(BombeCommand::GiveUp));
            }
            answer.is_some()
        }
    };
    if is_closed {
        requests.push(Request::CloseMenu);
    }
}

fn describe_keys(context: &Context) -> String {
    let [left, right, up, down] = Arrow::ALL.map(|arrow| Action::Steer(arrow).key_name(context));
    let [first, last, clear, submit, assist] =
        [Action::Hue(0), Action::Hue(HUES - 1), Action::Clear, Action::Submit, Action::Assist]
            .map(|action| action.key_name(context));
    format!(
        "{left} and {right} move, {up} and {down} change the colour, and {first} to {last} set it. {clear} clears, and \
         {submit} submits. {assist} spends one of a round's two charges to reveal a place."
    )
}

fn main_menu(ui: &mut Ui, game: &BombeGame, has_warnings: bool, requests: &mut Vec<Request>) {
    if item(ui, "Resume", true) {
        requests.push(Request::CloseMenu);
    }
    // The switch is the button's second line and not part of its name, so that it keeps the focus when it is pressed.
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 46.0));
    if button(ui, rect, ("Warn of contradictions", if has_warnings { "On" } else { "Off" }), false).clicked() {
        requests.push(Request::Perform(BombeCommand::ToggleWarnings));
    }
    let (other_name, other_game) = if game.run().is_daily {
        ("Your run", Destination::Bombe(None))
    } else {
        ("Daily code", Destination::DailyBombe)
    };
    match items(ui, &[other_name, "Past days"], None) {
        Some(0) => requests.push(Request::Go(other_game)),
        Some(_) => requests.push(Request::Go(Destination::Archive)),
        None => {}
    }
    if game.can_give_up() && item(ui, "Give up and start anew", false) {
        requests.push(Request::OpenMenu(Menu::GivingUp));
    }
    match items(ui, &["About", "Settings"], None) {
        Some(0) => requests.push(Request::OpenMenu(Menu::About)),
        Some(_) => requests.push(Request::OpenSettings),
        None => {}
    }
    if item(ui, "Title screen", false) {
        requests.push(Request::Go(Destination::Title));
    }
}
