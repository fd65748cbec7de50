//! Chooses the one sentence that stands under the editor's board.

use egui::Context;

use crate::games::edit::{BeamOrigins, EditRefusal, Editing, Notice, Tone};
use crate::rules::text::capitalised;
use crate::views::ui::board::board_view::BoardInput;
use crate::views::ui::board::status::{self, Message};
use crate::views::ui::board::traced_board::TracedBoard;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::signs::Sign;

#[derive(Default)]
pub struct StatusLine {
    /// The beams of the board that was last pointed at, kept so that they are not traced in each frame.
    origins: Option<BeamOrigins>,
}

impl StatusLine {
    /// The first of these that there is: why the pending edit is refused, a notice, what `pointer` points at, the state
    /// of the circuit, and what the brush does.
    pub fn message(
        &mut self,
        context: &Context,
        editing: &Editing,
        traced: &TracedBoard,
        refusal: Option<&EditRefusal>,
        pointer: Option<&BoardInput>,
    ) -> Message {
        if let Some(refusal) = refusal {
            return Message { sign: Some(Sign::Cross), text: refusal.sentence() };
        }
        if let Some((_, Notice { tone, text })) = editing.notice() {
            let sign = match tone {
                Tone::Note => Sign::Note,
                Tone::Warning => Sign::Warning,
                Tone::Refusal => Sign::Cross,
            };
            return Message { sign: Some(sign), text: text.clone() };
        }
        if let Some(text) = pointer.and_then(|input| self.about_the_pointed(input, traced, editing.case())) {
            return Message { sign: None, text };
        }
        if let Some(reading) = traced.latest() {
            if let Some(round) = editing.stepping().sentence(reading.outcome()) {
                let [next, previous, cancel] =
                    [Action::NextRound, Action::PreviousRound, Action::Cancel].map(|action| action.key_name(context));
                return Message { sign: None, text: format!("{round} {next} and {previous} step; {cancel} ends.") };
            }
            if let Some(text) = status::trouble(reading) {
                return Message { sign: Some(Sign::Warning), text };
            }
        }
        let text =
            if Touch::of(context).is_in_use { usage_by_finger(editing) } else { usage_by_mouse(context, editing) };
        Message { sign: None, text }
    }

    /// Describes the piece under the pointer, or else the beam.
    fn about_the_pointed(&mut self, input: &BoardInput, traced: &TracedBoard, case: usize) -> Option<String> {
        if let Some(text) = status::about(traced, input.hovered?) {
            return Some(text);
        }
        let layout = traced.layout();
        self.origins.take_if(|origins| origins.layout.revision != layout.revision || origins.case != case);
        let origins = self.origins.get_or_insert_with(|| BeamOrigins::new(layout, case));
        let ray = origins.near(input.placement.to_board(input.pointer?).into())?;
        Some(capitalised(&origins.describe(ray)))
    }
}

const ABOUT_GHOSTS: &str = "The see-through pieces are the solver's, and the small ones the stored solution.";

fn usage_by_finger(editing: &Editing) -> String {
    match editing.brush().kind {
        _ if editing.has_floating() => "Tap to put the pieces down.".into(),
        _ if editing.ghosts().is_some() => ABOUT_GHOSTS.into(),
        Some(kind) if kind.is_terrain() => format!("Drag to paint {kind}s."),
        Some(kind) => format!("Tap to place the {kind}. Tap a piece to select it."),
        None => "Choose a piece, or tap or drag to select. Two fingers pan and zoom.".into(),
    }
}

fn usage_by_mouse(context: &Context, editing: &Editing) -> String {
    let [cancel, pan] = [Action::Cancel, Action::Pan].map(|action| action.key_name(context));
    match editing.brush().kind {
        _ if editing.has_floating() => format!("Click to put the pieces down. {cancel} cancels."),
        _ if editing.ghosts().is_some() => format!("{ABOUT_GHOSTS} {cancel} ends."),
        Some(kind) if kind.is_terrain() => format!("Drag to paint {kind}s. The right button erases."),
        Some(kind) if kind.has_angle() => {
            format!("Click to place the {kind}. The wheel turns it, and the right button erases.")
        }
        Some(kind) => format!("Click to place the {kind}. The right button erases."),
        None => format!("Choose a piece at the left, or click and drag to select. {pan} and a drag pans."),
    }
}
