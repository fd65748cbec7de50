//! The menus over a level: on pause, and at dusk.

use egui::{Ui, vec2};

use crate::flow::Destination;
use crate::flow::Mode;
use crate::ui::menu::{card, confirm, item};
use crate::ui::play::help;

#[derive(Clone)]
pub enum Choice {
    Resume,
    StartAgain,
    NewClimb,
    Settings,
    Go(Destination),
}

/// The first is the main one.
fn choose(ui: &mut Ui, choices: impl IntoIterator<Item = (&'static str, Choice)>) -> Option<Choice> {
    let pressed = |(index, (name, choice))| item(ui, name, index == 0).then_some(choice);
    choices.into_iter().enumerate().filter_map(pressed).reduce(|first, _| first)
}

pub fn pause(ui: &Ui, mode: Mode) -> Option<Choice> {
    let of_the_mode = match mode {
        Mode::Campaign(_) => Some(("Map of the day", Choice::Go(Destination::Map))),
        Mode::Endless(_) => Some(("New climb", Choice::NewClimb)),
        Mode::Daily(_) | Mode::Own => None,
    };
    let choices =
        [("Resume", Choice::Resume), ("Start again", Choice::StartAgain)].into_iter().chain(of_the_mode).chain([
            ("Field guide", Choice::Go(Destination::Guide)),
            ("Settings", Choice::Settings),
            ("Title screen", Choice::Go(Destination::Title)),
        ]);
    let mut choice = None;
    let is_closed = card(ui, "Paused", 670.0, |ui| {
        ui.horizontal_top(|ui| {
            choice = ui.allocate_ui(vec2(180.0, 0.0), |ui| ui.vertical(|ui| choose(ui, choices)).inner).inner;
            ui.add_space(18.0);
            help::controls(ui);
        });
    });
    choice.or(is_closed.then_some(Choice::Resume))
}

/// Asks before a choice that cannot be undone.
pub fn doubt(ui: &Ui, choice: &Choice) -> Option<Choice> {
    let answer = match choice {
        Choice::NewClimb => confirm(ui, "Start a new climb?", "This one is lost. Your best is kept.", "Start anew"),
        _ => confirm(
            ui,
            "Start this level again?",
            "The board is cleared for good. Your stars are kept.",
            "Clear the board",
        ),
    };
    answer.map(|is_sure| if is_sure { choice.clone() } else { Choice::Resume })
}

pub fn dusk(ui: &Ui) -> Option<Choice> {
    let mut choice = None;
    let is_closed = card(ui, "The sun has set", 320.0, |ui| {
        ui.label("The daylight ran out before the word was read.");
        choice = choose(ui, [("Try again", Choice::StartAgain), ("Map of the day", Choice::Go(Destination::Map))]);
    });
    choice.or(is_closed.then_some(Choice::Go(Destination::Map)))
}
