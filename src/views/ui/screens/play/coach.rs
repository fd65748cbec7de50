//! Teaching in context: a prompt beside the thing that it concerns, and why a target stays dark.

use egui::{Rect, Ui, Vec2};

use super::header::{self, Command};
use super::places::Places;
use crate::games::play::Lesson;
use crate::rules::board::Cell;
use crate::rules::text::capitalised;
use crate::rules::trace::{Complaint, Reading};
use crate::views::ui::board::bubble::Bubbles;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, by_hand_or_finger};
use crate::views::ui::style::theme::TEXT;

const READING_SECONDS: f32 = 8.0;
const NARROWEST_PROMPT: f32 = 136.0;

/// Counts how long a prompt has been on show.
#[derive(Default)]
pub struct ReadingTime(Option<(Lesson, f32)>);

impl ReadingTime {
    /// Says whether there has been time to read the prompt of `lesson`.
    pub fn has_passed(&mut self, ui: &Ui, lesson: Lesson) -> bool {
        self.0.take_if(|(shown, _)| *shown != lesson);
        let (_, seconds) = self.0.get_or_insert((lesson, 0.0));
        *seconds += ui.input(|input| if input.focused { input.stable_dt.min(0.25) } else { 0.0 });
        *seconds > READING_SECONDS
    }
}

/// For a mouse and keys, and for a finger.
const fn words(lesson: Lesson) -> [&'static str; 2] {
    match lesson {
        Lesson::Place => {
            ["Drag a tool into the beam. Or press 1, then the arrows and Enter.", "Drag a tool into the beam."]
        }
        Lesson::Turn => {
            ["Turn it with the wheel, the gold knob, or Q and E.", "Turn it with a tap, or drag the gold knob round."]
        }
        Lesson::Colours => {
            ["The small signs spell a colour: a triangle is red, a square green, a ring blue. White has all three."; 2]
        }
        Lesson::Move => ["To move it, drag it or press the arrows.", "To move it, drag it. Two fingers pan and zoom."],
        Lesson::PutBack => {
            ["To put it back, right-click it or press Delete.", "To put it back, drag it off the table."]
        }
        Lesson::MovePortal => ["Each portal moves on its own. Take this one anywhere."; 2],
        Lesson::Rows => [
            "One machine must pass every case. Click one, or press Page Down, to see its light.",
            "One machine must pass every case. Tap one to see its light.",
        ],
        Lesson::Hint => ["Stuck? Ask for a hint here, or press H.", "Stuck? Ask for a hint here."],
    }
}

pub fn prompt(
    ui: &Ui,
    bubbles: &mut Bubbles,
    (lesson, at): (Lesson, Option<Cell>),
    places: &Places,
    placement: &Placement,
) {
    let [with_a_mouse, with_a_finger] = words(lesson);
    let text = by_hand_or_finger(ui.ctx(), with_a_mouse, with_a_finger);
    // An upright briefcase lies between the status line and the buttons, so there is little choice of place.
    if let (Lesson::Place, Posture::Upright, Some(tray)) = (lesson, Posture::of(ui.ctx()), places.tray) {
        return match room_beside(tray.rect, places) {
            Some(width) => bubbles.show_at(ui, tray.rect, Vec2::RIGHT, width, text),
            None => bubbles.show_at(ui, tray.rect, Vec2::UP, places.status.width(), text),
        };
    }
    // Clear of the ring on which the knob turns.
    let clearance = by_hand_or_finger(ui.ctx(), 0.25 * placement.cell(), 0.8 * FINGER);
    let (subject, side) = match lesson {
        Lesson::Place => (places.tray.map(|tray| tray.rect), Vec2::DOWN),
        Lesson::Rows => (places.table, Vec2::DOWN),
        Lesson::Hint => (header::button_of(places.buttons, Command::Hint), Vec2::DOWN),
        Lesson::Colours => (at.map(|at| placement.square(at)), Vec2::UP),
        _ => (at.map(|at| placement.square(at).expand(clearance)), Vec2::UP),
    };
    subject.into_iter().for_each(|subject| bubbles.show(ui, subject, side, text, TEXT));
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

/// The first target that light reaches in vain, and what is wrong.
pub fn dark_target(reading: &Reading) -> Option<(Cell, String)> {
    let mut reached = reading.layout.elements.iter().zip(&reading.glows).filter(|(_, glow)| !glow.arrivals.is_empty());
    reached.find_map(|(element, &glow)| {
        Some((element.at, capitalised(&Complaint::of(element, glow, reading.case)?.to_string())))
    })
}
