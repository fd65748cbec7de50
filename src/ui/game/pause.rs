//! The menus over a level: on pause, and at dusk.

use egui::{Ui, vec2};

use crate::flow::Destination;
use crate::flow::Mode;
use crate::ui::menu::{card, confirm, items};
use crate::ui::play::help;
use crate::ui::posture::Posture;

#[derive(Clone)]
pub enum Choice {
    Resume,
    StartAgain,
    NewClimb,
    Share,
    Settings,
    Go(Destination),
}

/// The first is the main one.
fn choose(ui: &mut Ui, choices: &[(&str, Choice)], columns: usize) -> Option<Choice> {
    let pressed = |(number, row): (usize, &[(&str, Choice)])| {
        let names: Vec<&str> = row.iter().map(|&(name, _)| name).collect();
        items(ui, &names, (number == 0).then_some(0)).map(|place| row[place].1.clone())
    };
    choices.chunks(columns).enumerate().filter_map(pressed).reduce(|first, _| first)
}

pub fn pause(ui: &Ui, mode: Mode) -> Option<Choice> {
    let of_the_mode = match mode {
        Mode::Campaign(_) => Some(("Map of the day", Choice::Go(Destination::Map))),
        Mode::Endless(_) => Some(("New climb", Choice::NewClimb)),
        Mode::Daily(_) | Mode::Own => None,
    };
    let choices =
        [("Resume", Choice::Resume), ("Start again", Choice::StartAgain)].into_iter().chain(of_the_mode).chain([
            ("Share this level", Choice::Share),
            ("Field guide", Choice::Go(Destination::Guide)),
            ("Settings", Choice::Settings),
            ("Title screen", Choice::Go(Destination::Title)),
        ]);
    let (choices, posture, mut choice) = (choices.collect::<Vec<_>>(), Posture::of(ui.ctx()), None);
    let is_closed = card(ui, "Paused", if posture == Posture::Upright { 440.0 } else { 690.0 }, |ui| {
        if posture == Posture::Upright {
            choice = choose(ui, &choices, 2);
            return help::controls(ui);
        }
        let (width, columns) = if posture == Posture::Low { (300.0, 2) } else { (180.0, 1) };
        ui.horizontal_top(|ui| {
            choice = ui.allocate_ui(vec2(width, 0.0), |ui| ui.vertical(|ui| choose(ui, &choices, columns)).inner).inner;
            ui.add_space(14.0);
            ui.vertical(help::controls);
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
        choice = choose(ui, &[("Try again", Choice::StartAgain), ("Map of the day", Choice::Go(Destination::Map))], 1);
    });
    choice.or(is_closed.then_some(Choice::Go(Destination::Map)))
}
