//! Teaching in context: a prompt beside the thing that it concerns, and why a target stays dark.

use egui::{Context, Rect, Ui, Vec2};

use super::header::{self, Control};
use super::places::Places;
use crate::games::play::{Lesson, Prompt};
use crate::rules::board::{Board, Cell};
use crate::rules::optics::Kind;
use crate::rules::trace::{Complaint, Reading};
use crate::views::ui::board::bubble::Bubbles;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, by_hand_or_finger};
use crate::views::ui::style::theme::TEXT;

const READING_SECONDS: f32 = 8.0;
/// The least width in which a prompt can be set, in points.
const NARROWEST_PROMPT: f32 = 136.0;

/// Counts how long a prompt has been on show.
#[derive(Default)]
pub struct ReadingTime {
    lesson: Option<Lesson>,
    seconds: f32,
}

impl ReadingTime {
    /// Counts this frame, and says whether there has been time to read the prompt of `lesson`.
    pub fn has_passed(&mut self, ui: &Ui, lesson: Lesson) -> bool {
        if self.lesson != Some(lesson) {
            *self = Self { lesson: Some(lesson), seconds: 0.0 };
        }
        self.seconds += ui.input(|input| if input.focused { input.stable_dt.min(0.25) } else { 0.0 });
        self.seconds > READING_SECONDS
    }
}

/// The goal of a level, to be shown beside a target of this kind.
pub fn goal(board: &Board, target: Kind) -> &'static str {
    if !board.steps.is_empty() {
        "Your goal: give the numbers that the table asks for, step after step."
    } else if target == Kind::Glyph {
        "Your goal: light every glyph in its colour, and a word appears."
    } else {
        "Your goal: light every target in its colour."
    }
}

/// What a prompt says to a player with a mouse and keys.
fn words(context: &Context, lesson: Lesson) -> String {
    let key = |action: Action| action.key_name(context);
    match lesson {
        Lesson::Place => format!(
            "Drag a tool into the beam. Or press {}, then the arrows and {}.",
            key(Action::Tool(0)),
            key(Action::Confirm)
        ),
        Lesson::Turn => format!(
            "Turn it with the wheel, the gold knob, or {} and {}.",
            key(Action::TurnAnticlockwise),
            key(Action::TurnClockwise)
        ),
        Lesson::Move => "To move it, drag it or press the arrows.".into(),
        Lesson::PutBack => format!("To put it back, right-click it or press {}.", key(Action::Delete)),
        Lesson::Rows => {
            format!(
                "One machine must pass every case. Click one, or press {}, to see its light.",
                key(Action::NextCase)
            )
        }
        Lesson::Hint => format!("Stuck? Ask for a hint here, or press {}.", key(Action::Hint)),
        Lesson::Colours | Lesson::MovePortal => words_for_touch(lesson).into(),
    }
}

const fn words_for_touch(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::Place => "Drag a tool into the beam.",
        Lesson::Turn => "Turn it with a tap, or drag the gold knob round.",
        Lesson::Colours => {
            "The small signs spell a colour: a triangle is red, a square green, a ring blue. White has all three."
        }
        Lesson::Move => "To move it, drag it. Two fingers pan and zoom.",
        Lesson::PutBack => "To put it back, drag it off the table.",
        Lesson::MovePortal => "Each portal moves on its own. Take this one anywhere.",
        Lesson::Rows => "One machine must pass every case. Tap one to see its light.",
        Lesson::Hint => "Stuck? Ask for a hint here.",
    }
}

pub fn show_prompt(ui: &Ui, bubbles: &mut Bubbles, prompt: Prompt, places: &Places, placement: &Placement) {
    let Prompt { lesson, at } = prompt;
    let with_a_mouse = words(ui.ctx(), lesson);
    let text = by_hand_or_finger(ui.ctx(), with_a_mouse.as_str(), words_for_touch(lesson));
    // An upright briefcase lies between the status line and the buttons, so there is little choice of place.
    if let (Lesson::Place, Posture::Upright, Some(tray)) = (lesson, Posture::of(ui.ctx()), places.tray) {
        return match room_beside(tray.rect, places) {
            Some(width) => bubbles.show_at(ui, tray.rect, Vec2::RIGHT, width, text),
            None => bubbles.show_at(ui, tray.rect, Vec2::UP, places.status.width(), text),
        };
    }
    // A prompt about a piece keeps clear of the ring on which its knob turns.
    let clearance = by_hand_or_finger(ui.ctx(), 0.25 * placement.cell(), 0.8 * FINGER);
    let (subject, side) = match lesson {
        Lesson::Place => (places.tray.map(|tray| tray.rect), Vec2::DOWN),
        Lesson::Rows => (places.table, Vec2::DOWN),
        Lesson::Hint => (header::button_of(places.buttons, Control::Hint), Vec2::DOWN),
        Lesson::Colours => (at.map(|at| placement.square(at)), Vec2::UP),
        _ => (at.map(|at| placement.square(at).expand(clearance)), Vec2::UP),
    };
    if let Some(subject) = subject {
        bubbles.show(ui, subject, side, text, TEXT);
    }
}

/// The width that is free beside an upright briefcase, if a prompt fits there.
fn room_beside(tray: Rect, places: &Places) -> Option<f32> {
    Some(places.status.right() - tray.right()).filter(|&width| width >= NARROWEST_PROMPT)
}

/// Whether the prompt can point at its subject only from the place of the status line.
pub fn covers_the_status_line(ui: &Ui, lesson: Lesson, places: &Places) -> bool {
    let is_upright = Posture::of(ui.ctx()) == Posture::Upright;
    lesson == Lesson::Place && is_upright && places.tray.is_some_and(|tray| room_beside(tray.rect, places).is_none())
}

/// The first target that gets light and is not satisfied with it, and what is wrong.
pub fn wrongly_lit_target(reading: &Reading) -> Option<(Cell, Complaint)> {
    let mut reached = reading.elements().filter(|(_, glow)| !glow.arrivals.is_empty());
    reached.find_map(|(element, glow)| Some((element.at, Complaint::of(element, glow, reading.case)?)))
}
