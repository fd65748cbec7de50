//! Chooses the one sentence that stands under the editor's board.

use egui::Context;

use crate::games::edit::{BeamOrigins, BeamTool, EditRefusal, Editing, Notice, Tone, piece_covering};
use crate::games::workshop::BeamInfo;
use crate::rules::board::{Cell, Piece};
use crate::rules::optics::Kind;
use crate::rules::text::{capitalised, listed, printable, quoted};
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
    /// of the circuit, the `verdict` of a build level, and what the brush does.
    pub fn message(
        &mut self,
        context: &Context,
        editing: &Editing,
        traced: &TracedBoard,
        refusal: Option<&EditRefusal>,
        pointer: Option<&BoardInput>,
        verdict: Option<Message>,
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
        if let Some(run) = editing.run() {
            let pointed = pointer.and_then(|input| about_a_part(editing, input.hovered?));
            return match (editing.pointed_beam(), run.trouble()) {
                (Some(beam), _) => Message { sign: None, text: about_a_beam(editing, beam) },
                (None, Some(trouble)) => Message { sign: Some(Sign::Warning), text: trouble.to_string() },
                // A finger leaves the pointer on the last thing that it touched, which must not hide the verdict.
                (None, None) => match verdict.filter(|_| pointed.is_none() || Touch::of(context).is_in_use) {
                    Some(verdict) => verdict,
                    None => {
                        Message { sign: None, text: pointed.unwrap_or_else(|| usage_in_the_workshop(context, editing)) }
                    }
                },
            };
        }
        // The picture of a step has one case, and says nothing of what that step asks of a target.
        let has_steps = !editing.level().board.steps.is_empty();
        if !has_steps
            && let Some(text) = pointer.and_then(|input| self.about_the_pointed(input, traced, editing.case()))
        {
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

/// It is said while a beam that is being drawn has nowhere to end.
pub fn about_a_loose_beam() -> Message {
    Message { sign: None, text: "End the beam on a port or a crystal. To move a part, choose select.".into() }
}

/// For example: "Cyan light, which is 6, from the sun "a" at [0, 2]."
fn about_a_beam(editing: &Editing, beam: &BeamInfo) -> String {
    let sources = beam.sources.iter().filter_map(|&cell| {
        let (piece, _) = piece_covering(editing.shown(), cell)?;
        Some(match pin_at(piece, cell, true) {
            Some(output) => format!("the output {output} of the {piece}"),
            None => format!("the {piece}"),
        })
    });
    let color = beam.ray.color;
    let beam = if color.is_dark() { "a dark beam".into() } else { format!("{color} light") };
    printable(&capitalised(&format!("{beam}, which is {}, from {}.", color.bits(), listed(sources, "and"))))
}

/// The name of the output, or else of the input, that a chip has in `cell`.
fn pin_at(piece: &Piece, cell: Cell, is_an_output: bool) -> Option<String> {
    let chip = piece.chip.as_ref()?;
    let pins = if is_an_output { &chip.outputs } else { &chip.inputs };
    let pin = pins.get(piece.cells().position(|own| own == cell)?)?;
    let is_one_of_several = pins.iter().filter(|other| other.name == pin.name).count() > 1;
    Some(if is_one_of_several { format!("{}, bit {},", quoted(&pin.name), pin.place) } else { quoted(&pin.name) })
}

fn about_a_part(editing: &Editing, cell: Cell) -> Option<String> {
    let (piece, _) = piece_covering(editing.shown(), cell)?;
    let is_split = editing.shown().board.fixed.iter().any(|other| other.name == piece.name && other.place > 0);
    let bits = if is_split { format!(", from bit {}", piece.place) } else { String::new() };
    let text = match (&piece.chip, &piece.name) {
        (Some(chip), _) => {
            let [takes, gives] =
                [false, true].map(|side| pin_at(piece, cell, side).unwrap_or_else(|| "nothing".into()));
            format!(
                "Here {} takes {takes} and gives {}. A double click opens it.",
                quoted(&chip.name),
                gives.trim_end_matches(',')
            )
        }
        (None, Some(name)) if piece.kind == Kind::Sun && editing.path().is_empty() => {
            format!("The input {}{bits}. A click flips it.", quoted(name))
        }
        (None, Some(name)) => {
            let side = if piece.kind == Kind::Sun { "input" } else { "output" };
            format!("The {side} {}{bits}.", quoted(name))
        }
        (None, None) => piece.kind.facts().guide.into(),
    };
    Some(printable(&text))
}

fn usage_in_the_workshop(context: &Context, editing: &Editing) -> String {
    let click = if Touch::of(context).is_in_use { "Tap" } else { "Click" };
    let is_a_player = editing.session().is_for_a_player();
    match (editing.brush().kind, editing.brush().beam_tool) {
        _ if editing.has_floating() => format!("{click} to put the pieces down."),
        _ if is_a_player && !editing.path().is_empty() => {
            "This is the light inside the chip. Zoom out, or use the bar above, to go back.".into()
        }
        _ if editing.session().is_only_for_programs() => "Zoom in on a chip to see the light inside it.".into(),
        (None, Some(BeamTool::Draw)) if is_a_player && editing.level().solution.as_ref().is_none_or(Vec::is_empty) => {
            format!("Choose a part, and {} the board to place it. Then drag from a sun to it.", click.to_lowercase())
        }
        (Some(kind), _) if is_a_player && !Touch::of(context).is_in_use => {
            let [one_way, other_way] =
                [Action::TurnEachAnticlockwise, Action::TurnEachClockwise].map(|action| action.key_name(context));
            format!("Click to place the {kind}, or Shift-click for several. {one_way} and {other_way} turn it.")
        }
        (Some(kind), _) if kind.is_terrain() => format!("Drag to paint {kind}s."),
        (Some(kind), _) => format!("{click} to place the {kind}. Drag from an output to a port to draw a beam."),
        (None, Some(BeamTool::Draw)) if is_a_player && editing.shown().board.fixed.iter().all(|it| it.place == 0) => {
            "Drag from a sun or an output to a port or a crystal, to draw a beam.".into()
        }
        (None, Some(BeamTool::Draw)) => {
            "Drag from an output to a port. From the lowest bit of a number, that joins all its bits.".into()
        }
        (None, Some(BeamTool::Merge)) => "Drag from an output to a port, to add its light to what is there.".into(),
        (None, Some(BeamTool::Erase)) => format!("{click} a port or a crystal to take its beam away."),
        (None, None) if editing.shown().board.fixed.is_empty() => {
            "Place a sun as an input and a crystal as an output, with gates between them.".into()
        }
        (None, None) if !editing.path().is_empty() => {
            "The named suns and crystals here are the chip's pins. An edit changes every use of the chip.".into()
        }
        (None, None) => format!("{click} a sun to flip it. Drag a part to move it, and its beams follow."),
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
