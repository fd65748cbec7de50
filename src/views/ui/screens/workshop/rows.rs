//! The parts that the Workshop's lists share. A list has one thing to a row, and a row's options unfold under it.

use egui::{Align2, Frame, Id, Margin, Rect, Response, RichText, TextEdit, Ui, UiBuilder, vec2};

use crate::views::ui::controls::widgets::{fitted, sign_button};
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, GOLD, RAISED, TEXT, WELL};

/// A list shows no more rows than this, since each costs time in every frame. Its search finds the others.
pub const MOST_ROWS: usize = 64;
/// The space between the parts of a row, in points.
pub const SPACING: f32 = 4.0;

pub fn side_of_a_button(ui: &Ui) -> f32 {
    at_least_a_finger(ui, 28.0)
}

/// Takes a strip so many points wide from the right end of `room`.
pub fn take_from_right(room: &mut Rect, width: f32) -> Rect {
    let strip = room.with_min_x(room.right() - width);
    room.max.x = strip.left() - SPACING;
    strip
}

/// Starts a row with `name` at its left, and returns the room for what follows, which is `width` points wide if the list
/// is. A name that does not fit beside that gets lines of its own above it.
pub fn named_row(ui: &mut Ui, name: &str, width: f32) -> Rect {
    let name = fitted(ui.painter(), name, theme::strong(14.0), TEXT, ui.available_width(), 3);
    let is_beside = name.size().x + SPACING + width <= ui.available_width();
    if !is_beside {
        let (_, above) = ui.allocate_space(name.size());
        ui.painter().galley(above.min, name.clone(), TEXT);
    }
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), side_of_a_button(ui)));
    if is_beside {
        ui.painter().galley(Align2::LEFT_CENTER.align_size_within_rect(name.size(), row).min, name, TEXT);
    }
    row.with_min_x(row.left().max(row.right() - width))
}

/// The button at the right end of a row, which unfolds its options or folds them. Says whether it was pressed.
pub fn options_button(ui: &Ui, room: Rect, subject: &str, is_unfolded: bool) -> bool {
    let side = side_of_a_button(ui);
    let rect = Rect::from_center_size(room.center(), vec2(side, side));
    if is_unfolded {
        ui.painter().rect_filled(rect, 8, RAISED);
    }
    sign_button(ui, rect, Sign::Sliders, (&format!("Options of {subject}"), ""), true)
}

/// The options under a row.
pub fn options(ui: &mut Ui, body: impl FnOnce(&mut Ui)) {
    Frame::new().fill(WELL).corner_radius(8).inner_margin(6).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().button_padding.x = 10.0;
        ui.spacing_mut().item_spacing = vec2(SPACING, SPACING);
        body(ui);
    });
}

/// A text field that fills `rect`. `name` is what a screen reader calls it.
pub fn field(ui: &mut Ui, rect: Rect, id: Id, name: &str, edit: TextEdit) -> Response {
    let edit = edit.id(id).margin(Margin::symmetric(6, 2));
    let edit = edit.desired_width(f32::INFINITY).min_size(rect.size());
    ui.new_child(UiBuilder::new().max_rect(rect)).add(edit).accessible_name(name)
}

/// Selects all of a field's text, so that typing replaces it.
pub fn select_all(ui: &Ui, field: Id, text: &str) {
    let [start, end] = [0, text.chars().count()].map(egui::text::CCursor::new);
    let mut state = TextEdit::load_state(ui, field).unwrap_or_default();
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(start, end)));
    state.store(ui, field);
}

/// The field that narrows a list down.
pub fn search_field(ui: &mut Ui, prompt: &str, search: &mut String) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), side_of_a_button(ui)));
    let id = ui.make_persistent_id(prompt);
    field(
        ui,
        rect,
        id,
        prompt,
        TextEdit::singleline(search).align(Align2::LEFT_CENTER).hint_text(prompt).char_limit(100),
    );
}

/// Whether a name contains what has been typed into a search, in any capitals.
pub fn matches(name: &str, search: &str) -> bool {
    search.is_empty() || name.to_lowercase().contains(&search.trim().to_lowercase())
}

/// Says how many rows were left out, if any were.
pub fn note_the_rest(ui: &mut Ui, count: usize) {
    if count > MOST_ROWS {
        note(ui, &format!("And {} more, which a search will find.", count - MOST_ROWS));
    }
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).font(theme::strong(13.0)).color(GOLD));
}

pub fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).size(12.5).color(DIM)).wrap());
}
