//! Teaching in context: a prompt beside the thing that it concerns, and why a target stays dark.

use egui::{Rect, Ui, Vec2};

use crate::board::Cell;
use crate::game::Lesson;
use crate::text::capitalised;
use crate::trace::{Complaint, Reading};
use crate::ui::bubble;
use crate::ui::camera::Placement;
use crate::ui::theme::{BAD, TEXT};

/// Where the things that a prompt may concern are.
pub struct PromptAnchors<'a> {
    pub board: &'a Placement,
    pub briefcase: Option<Rect>,
    pub truth_table: Option<Rect>,
    pub hint_button: Option<Rect>,
}

pub fn prompt(ui: &Ui, (lesson, at): (Lesson, Option<Cell>), places: &PromptAnchors) {
    // Clear of the ring on which the knob turns.
    let piece = at.map(|at| places.board.square(at).expand(0.25 * places.board.cell()));
    let (subject, side, text) = match lesson {
        Lesson::Place => {
            (places.briefcase, Vec2::DOWN, "Drag a tool into the beam. Or press 1, then the arrows and Enter.")
        }
        Lesson::Turn => (piece, Vec2::UP, "Turn it with the wheel, the gold knob, or Q and E."),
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
    subject.into_iter().for_each(|subject| bubble::show(ui, subject, side, text, TEXT));
}

/// Labels the first target that light reaches in vain.
pub fn explain_dark_target(ui: &Ui, reading: &Reading, placement: &Placement) {
    let reached = reading.layout.elements.iter().zip(&reading.glows).filter(|(_, glow)| !glow.arrivals.is_empty());
    let mut complaints =
        reached.filter_map(|(element, &glow)| Some((element.at, Complaint::of(element, glow, reading.case)?)));
    if let Some((at, complaint)) = complaints.next() {
        bubble::show(ui, placement.square(at), Vec2::DOWN, &capitalised(&complaint.to_string()), BAD);
    }
}
