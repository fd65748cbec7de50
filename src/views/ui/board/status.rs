//! The line under the board, which says the one thing that matters most just now.

use egui::{Align2, Context, FontId, Id, Rect, Role, Sense, Ui, vec2};

use super::traced_board::TracedBoard;
use crate::rules::board::Cell;
use crate::rules::text::{counted, printable};
use crate::rules::trace::{Complaint, Reading, Status};
use crate::views::ui::controls::menu::page;
use crate::views::ui::controls::widgets::{as_shown, fitted, glass, plain_button, region};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::right_to_left;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, EDGE, GOLD, TEXT};

/// A band this high has its buttons under its words.
pub const TWO_ROWS: f32 = 112.0;
/// The width of the *More* button, in points.
const MORE_WIDTH: f32 = 50.0;
/// The card that *More* opens shows no more characters than this, which keeps it quick to lay out.
const MOST_CHARS_READ: usize = 20_000;

pub fn height(context: &Context) -> f32 {
    match Posture::of(context) {
        Posture::Upright => 58.0,
        Posture::Low => 48.0,
        Posture::Wide => at_least_a_finger(context, 32.0) + 12.0,
    }
}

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
            let gates = counted(reading.elements().filter(|(_, glow)| glow.flickers).count(), "marked gate");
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
        let (element, glow) = reading.element_at(at)?;
        Complaint::of(element, glow, reading.case)
    });
    match complaint {
        Some(complaint) => Some(format!("This {kind} {complaint}.")),
        None if traced.board().placed_at(at).is_none() => Some(kind.facts().guide.to_owned()),
        None => None,
    }
}

pub fn show(ui: &Ui, band: Rect, message: Option<Message>) {
    if let Some(message) = message {
        show_with_room(ui, band, message, 0.0);
    }
}

/// Leaves `width` free beside the message or under it, and returns that room.
pub fn show_with_room(ui: &Ui, band: Rect, message: Message, width: f32) -> Rect {
    show_with_more(ui, band, message, width, None)
}

/// The same, with a *More* button that leads to `more`. Without that, the button is there only for a message that is
/// cut short, and leads to the whole of it.
pub fn show_with_more(
    ui: &Ui,
    band: Rect,
    Message { sign, text }: Message,
    width: f32,
    more: Option<WholeText>,
) -> Rect {
    let (color, font) = match sign {
        Some(Sign::Sun) => (GOLD, theme::strong(15.0)),
        Some(Sign::Lamp) => (GOLD, theme::plain(14.0)),
        Some(Sign::Note | Sign::Moon) | None => (TEXT, theme::plain(14.0)),
        Some(_) => (BAD, theme::strong(14.0)),
    };
    let (left, line) = (if sign.is_some() { 40.0 } else { 14.0 }, height(ui.ctx()));
    let is_stacked = width > 0.0 && band.height() >= TWO_ROWS;
    let font = FontId { size: font.size - if Posture::of(ui.ctx()) == Posture::Wide { 0.0 } else { 1.0 }, ..font };

    // The words are set without room for *More* first, since only then is it known whether they are cut short.
    let lay_out = |right: f32| {
        let (width, rows) = ((band.width() - left - right).clamp(0.0, 960.0), ((line - 8.0) / 16.0) as usize);
        (fitted(ui.painter(), &text, font.clone(), color, width, rows), right)
    };
    let buttons_beside = if is_stacked || width == 0.0 { 0.0 } else { width + 2.0 };
    let whole = lay_out(buttons_beside + 14.0);
    let has_more = whole.0.elided || more.is_some();
    let (galley, right) = if has_more { lay_out(buttons_beside + MORE_WIDTH + 12.0) } else { whole };

    // The pane is as wide as its contents, and stands on the bottom of the band.
    let size = if is_stacked {
        band.size().min(vec2(480.0, band.height()))
    } else {
        vec2(left + galley.size().x + right, line)
    };
    let rect = Align2::CENTER_BOTTOM.align_size_within_rect(size.max(vec2(left + galley.size().x + right, 0.0)), band);
    let (words, button_height) = (rect.with_max_y(rect.top() + line), at_least_a_finger(ui.ctx(), 32.0));
    glass(ui.painter(), rect, if color == TEXT { EDGE } else { color });
    let status = region(ui, rect, &as_shown(&text), Role::Status, Sense::hover());
    ui.ctx().accesskit_node_builder(status.id, |node| node.set_live(egui::accesskit::Live::Polite));
    if let Some(sign) = sign {
        sign.paint(ui.painter(), words.left_center() + vec2(22.0, 0.0), 9.0, color);
    }
    ui.painter().galley(words.left_center() + vec2(left, -galley.size().y / 2.0), galley, color);

    // The buttons stand at the right end: first the caller's, and *More* to their left.
    let at_the_end = |width: f32, inset: f32| {
        Rect::from_center_size(words.right_center() - vec2(inset + width / 2.0, 0.0), vec2(width, button_height))
    };
    if has_more && plain_button(ui, at_the_end(MORE_WIDTH, buttons_beside + 6.0), "More") {
        let mut whole = more.unwrap_or(WholeText { title: "In full", text });
        whole.text = whole.text.chars().take(MOST_CHARS_READ).collect();
        ui.data_mut(|data| data.insert_temp(Id::NULL, whole));
    }
    if is_stacked {
        Align2::CENTER_BOTTOM.align_size_within_rect(vec2(width.max(280.0), button_height), rect.shrink(8.0))
    } else {
        at_the_end(width, 6.0)
    }
}

/// What *More* leads to.
#[derive(Clone)]
pub struct WholeText {
    pub title: &'static str,
    pub text: String,
}

/// Shows the text that has been asked for on a card, until that is closed.
pub fn show_whole_text(ui: &Ui) {
    let Some(WholeText { title, text }) = ui.data(|data| data.get_temp(Id::NULL)) else { return };
    let is_read = page(ui, title, 560.0, "Close", |ui| {
        let width = ui.available_width() - 12.0;
        let fits = |row: &str| ui.painter().layout_no_wrap(row.into(), theme::plain(14.0), TEXT).size().x <= width;
        let set = |line: String| right_to_left::rows(&line, fits).map_or(line, |rows| rows.join("\n"));
        let lines = text.lines().map(printable).map(set).collect::<Vec<_>>().join("\n");
        ui.label(lines);
    });
    if is_read {
        ui.data_mut(|data| data.remove::<WholeText>(Id::NULL));
    }
}
