//! Teaching in context: a prompt beside the thing that it concerns, and why a target stays dark.

use egui::{Rect, Ui, Vec2};

use crate::board::Cell;
use crate::game::Lesson;
use crate::text::capitalised;
use crate::trace::{Complaint, Reading};
use crate::ui::bubble::Bubbles;
use crate::ui::camera::Placement;
use crate::ui::theme::TEXT;

const READING_SECONDS: f32 = 8.0;

/// Where the things that a prompt may concern are.
pub struct PromptAnchors<'a> {
    pub board: &'a Placement,
    pub briefcase: Option<Rect>,
    pub truth_table: Option<Rect>,
    pub hint_button: Option<Rect>,
}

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

pub fn prompt(ui: &Ui, bubbles: &mut Bubbles, (lesson, at): (Lesson, Option<Cell>), places: &PromptAnchors) {
    // Clear of the ring on which the knob turns.
    let piece = at.map(|at| places.board.square(at).expand(0.25 * places.board.cell()));
    let (subject, side, text) = match lesson {
        Lesson::Place => {
            (places.briefcase, Vec2::DOWN, "Drag a tool into the beam. Or press 1, then the arrows and Enter.")
        }
        Lesson::Turn => (piece, Vec2::UP, "Turn it with the wheel, the gold knob, or Q and E."),
        Lesson::Colours => (
            piece,
            Vec2::UP,
            "The small signs spell a colour: a triangle is red, a square green, a ring blue. White has all three.",
        ),
        Lesson::Move => (piece, Vec2::UP, "To move it, drag it or press the arrows."),
        Lesson::PutBack => (piece, Vec2::UP, "To put it back, right-click it or press Delete."),
        Lesson::MovePortal => (piece, Vec2::UP, "Each portal moves on its own. Take this one anywhere."),
        Lesson::Rows => (
            places.truth_table,
            Vec2::DOWN,
            "One machine must pass every row. Click a row, or press Page Down, to see its light.",
        ),
        Lesson::Hint => (places.hint_button, Vec2::DOWN, "Stuck? Ask for a hint here, or press H."),
    };
    subject.into_iter().for_each(|subject| bubbles.show(ui, subject, side, text, TEXT));
}

/// The first target that light reaches in vain, and what is wrong.
pub fn dark_target(reading: &Reading) -> Option<(Cell, String)> {
    let mut reached = reading.layout.elements.iter().zip(&reading.glows).filter(|(_, glow)| !glow.arrivals.is_empty());
    reached.find_map(|(element, &glow)| {
        Some((element.at, capitalised(&Complaint::of(element, glow, reading.case)?.to_string())))
    })
}
