//! The menus and questions over a level: on pause, before the first hint, and at dusk.

use egui::{Ui, vec2};

use crate::games::flow::{Destination, Mode, OpenLevel, Series};
use crate::games::play::Race;
use crate::views::ui::controls::menu::{card, confirm, items};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::screens::play::help;

#[derive(Clone)]
pub enum Choice {
    Resume,
    StartAgain,
    StepThroughRounds,
    NewClimb,
    Share,
    Solutions,
    Keep,
    Edit,
    Settings,
    Go(Destination),
}

/// Shows a button for each choice, and returns the one that was pressed. The first is the main one.
fn choose(ui: &mut Ui, choices: &[(&str, Choice)], columns: usize) -> Option<Choice> {
    let pressed = |(number, row): (usize, &[(&str, Choice)])| {
        let names: Vec<&str> = row.iter().map(|&(name, _)| name).collect();
        items(ui, &names, if number == 0 { Some(0) } else { None }).map(|place| row[place].1.clone())
    };
    choices.chunks(columns).enumerate().filter_map(pressed).reduce(|first, _| first)
}

fn to_the_map(mode: &Mode) -> Option<(&'static str, Choice)> {
    let Mode::Series(series, _) = mode else { return None };
    Some((if *series == Series::Campaign { "Map of the chapter" } else { "Map of the pack" }, Choice::Go(series.map())))
}

fn choices_on_pause(open: &OpenLevel) -> Vec<(&'static str, Choice)> {
    let mut choices = vec![("Resume", Choice::Resume), ("Start again", Choice::StartAgain)];
    match &open.mode {
        Mode::Series(..) => choices.extend(to_the_map(&open.mode)),
        Mode::Endless(_) => choices.push(("New climb", Choice::NewClimb)),
        Mode::Daily(_) => choices.push(("Past days", Choice::Go(Destination::Archive))),
        Mode::Own(_) => choices.extend([("Keep this level", Choice::Keep), ("Edit a copy", Choice::Edit)]),
    }
    if open.race.is_none() {
        choices.push(("Your solutions", Choice::Solutions));
    }
    // On a won board the reward has taken the place of the status line's button.
    if open.play.is_won() && open.play.has_rounds() {
        choices.push(("Watch the rounds", Choice::StepThroughRounds));
    }
    choices.extend([
        ("Share this level", Choice::Share),
        ("Field guide", Choice::Go(Destination::Guide)),
        ("Settings", Choice::Settings),
        ("Title screen", Choice::Go(Destination::Title)),
    ]);
    choices
}

pub fn pause(ui: &Ui, open: &OpenLevel) -> Option<Choice> {
    let choices = choices_on_pause(open);
    let posture = Posture::of(ui.ctx());
    let mut choice = None;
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
    if is_closed { choice.or(Some(Choice::Resume)) } else { choice }
}

/// Says what a hint costs, and gives the answer once there is one.
pub fn confirm_the_hint(ui: &Ui, is_a_race: bool) -> Option<bool> {
    let mut cost =
        "A level's third star is for a win with no hint. You can win it again later for that star.".to_owned();
    if is_a_race {
        cost += &format!(" In a race, hints also take {} off the score.", Race::HINT_PENALTY);
    }
    confirm(ui, "A hint costs a star", &cost, "Show the hint")
}

/// Asks before a choice that cannot be undone. Once there is an answer, it returns that choice or [`Choice::Resume`].
pub fn confirm_the_choice(ui: &Ui, choice: &Choice) -> Option<Choice> {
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
    let map = to_the_map(mode)?;
    let mut choice = None;
    let is_closed = card(ui, "The sun has set", 320.0, |ui| {
        ui.label("The daylight ran out before the word was read.");
        choice = choose(ui, &[("Try again", Choice::StartAgain), map.clone()], 1);
    });
    if is_closed { choice.or(Some(map.1)) } else { choice }
}
