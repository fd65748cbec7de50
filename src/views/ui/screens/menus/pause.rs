//! The menus over a level: on pause, and at dusk.

use egui::{Ui, vec2};

use crate::games::flow::{Attempt, Destination, Mode, Series};
use crate::views::ui::controls::menu::{card, confirm, items};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::screens::play::help;

#[derive(Clone)]
pub enum Choice {
    Resume,
    StartAgain,
    NewClimb,
    Share,
    Solutions,
    Keep,
    Edit,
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

fn to_the_map(mode: &Mode) -> Option<(&'static str, Choice)> {
    let Mode::Series(series, _) = mode else { return None };
    Some((if *series == Series::Campaign { "Map of the year" } else { "Map of the pack" }, Choice::Go(series.map())))
}

pub fn pause(ui: &Ui, attempt: &Attempt) -> Option<Choice> {
    let of_the_mode = match &attempt.mode {
        Mode::Series(..) => Vec::from_iter(to_the_map(&attempt.mode)),
        Mode::Endless(_) => vec![("New climb", Choice::NewClimb)],
        Mode::Daily(_) => vec![("Past days", Choice::Go(Destination::Archive))],
        Mode::Own(_) => vec![("Keep this level", Choice::Keep), ("Edit a copy", Choice::Edit)],
    };
    let solutions = attempt.race.is_none().then_some(("Your solutions", Choice::Solutions));
    let choices = [("Resume", Choice::Resume), ("Start again", Choice::StartAgain)]
        .into_iter()
        .chain(of_the_mode)
        .chain(solutions)
        .chain([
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
        Choice::Edit => confirm(ui, "See the answer?", "The editor shows this level's solution.", "Edit it"),
        _ => confirm(
            ui,
            "Start this level again?",
            "The board is cleared for good. Your stars are kept.",
            "Clear the board",
        ),
    };
    answer.map(|is_sure| if is_sure { choice.clone() } else { Choice::Resume })
}

pub fn dusk(ui: &Ui, mode: &Mode) -> Option<Choice> {
    let (mut choice, map) = (None, to_the_map(mode)?);
    let is_closed = card(ui, "The sun has set", 320.0, |ui| {
        ui.label("The daylight ran out before the word was read.");
        choice = choose(ui, &[("Try again", Choice::StartAgain), map.clone()], 1);
    });
    choice.or(is_closed.then_some(map.1))
}
