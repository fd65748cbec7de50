//! The line under the board, which says the one thing that matters most just now.

use egui::{Id, Rect, Role, ScrollArea, Sense, Ui, vec2};

use crate::board::Cell;
use crate::text::{counted, printable};
use crate::trace::{Complaint, Reading, Status};
use crate::ui::menu::{card, item};
use crate::ui::signs::Sign;
use crate::ui::theme::{self, BAD, EDGE, GOLD, TEXT};
use crate::ui::traced_board::TracedBoard;
use crate::ui::widgets::{fitted, glass, plain_button, region};

pub const HEIGHT: f32 = 44.0;
const MORE_WIDTH: f32 = 60.0;
const MOST_CHARS_READ: usize = 20_000;

#[derive(Clone)]
pub struct Message {
    pub sign: Option<Sign>,
    pub text: String,
}

/// Why the light of the case on show cannot be taken at face value.
pub fn trouble(reading: &Reading) -> Option<String> {
    match reading.outcome().status {
        Status::Stable => None,
        Status::Unstable => {
            let gates = counted(reading.glows.iter().filter(|glow| glow.flickers).count(), "marked gate");
            Some(format!("Unstable: the circuit never settles. Look at the {gates}."))
        }
        Status::Overloaded => {
            Some("Overloaded: this is more light than the table can carry. Take something away.".into())
        }
    }
}

/// What is wrong with the fixed piece in a cell, or else what it does.
pub fn about(traced: &TracedBoard, at: Cell) -> Option<String> {
    let kind = traced.board().piece_at(at)?.kind;
    let complaint = traced.latest().and_then(|reading| {
        let (element, &glow) =
            reading.layout.elements.iter().zip(&reading.glows).find(|(element, _)| element.at == at)?;
        Complaint::of(element, glow, reading.case)
    });
    let described = (traced.board().placed_at(at).is_none()).then(|| kind.facts().guide.to_owned());
    complaint.map(|complaint| format!("This {kind} {complaint}.")).or(described)
}

pub fn show(ui: &Ui, band: Rect, message: Option<Message>) {
    if let Some(message) = message {
        show_with_room(ui, band, message, 0.0);
    }
}

/// Leaves `width` free at the right of the message, and returns that room.
pub fn show_with_room(ui: &Ui, band: Rect, Message { sign, text }: Message, width: f32) -> Rect {
    let (color, font) = match sign {
        Some(Sign::Sun) => (GOLD, theme::strong(15.0)),
        Some(Sign::Lamp) => (GOLD, theme::plain(14.0)),
        Some(Sign::Note | Sign::Moon) | None => (TEXT, theme::plain(14.0)),
        Some(_) => (BAD, theme::strong(14.0)),
    };
    let left = if sign.is_some() { 44.0 } else { 18.0 };
    let lay_out = |right: f32| {
        (fitted(ui.painter(), &text, font.clone(), color, (band.width() - left - right).clamp(0.0, 960.0), 2), right)
    };
    let whole = lay_out(width + if width > 0.0 { 24.0 } else { 18.0 });
    let is_cut = whole.0.elided;
    let (galley, right) = if is_cut { lay_out(whole.1 + MORE_WIDTH) } else { whole };
    let rect = Rect::from_center_size(band.center(), vec2(left + galley.size().x + right, HEIGHT));
    glass(ui.painter(), rect, if color == TEXT { EDGE } else { color });
    region(ui, rect, galley.text(), Role::Status, Sense::hover());
    sign.into_iter().for_each(|sign| sign.paint(ui.painter(), rect.left_center() + vec2(24.0, 0.0), 9.0, color));
    ui.painter().galley(rect.left_center() + vec2(left, -galley.size().y / 2.0), galley, color);
    let room = rect.shrink(6.0).with_min_x(rect.right() - 6.0 - width);
    let more = room.with_max_x(room.left() - width.min(6.0)).with_min_x(room.left() - MORE_WIDTH);
    if is_cut && plain_button(ui, more, "More") {
        ui.data_mut(|data| data.insert_temp(Id::NULL, WholeText(text.chars().take(MOST_CHARS_READ).collect())));
    }
    room
}

/// A message that was too long for the line, and has been asked for.
#[derive(Clone)]
struct WholeText(String);

/// Shows such a message on a card, until that is closed.
pub fn show_whole_text(ui: &Ui) {
    let Some(WholeText(text)) = ui.data(|data| data.get_temp(Id::NULL)) else { return };
    let mut is_read = false;
    is_read |= card(ui, "In full", 560.0, |ui| {
        let lines = text.lines().map(printable).collect::<Vec<_>>().join("\n");
        ScrollArea::vertical().max_height(0.5 * ui.ctx().content_rect().height()).show(ui, |ui| ui.label(lines));
        is_read = item(ui, "Close", true);
    });
    if is_read {
        ui.data_mut(|data| data.remove::<WholeText>(Id::NULL));
    }
}
