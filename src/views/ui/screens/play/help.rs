//! The card of controls.

use egui::{Align2, Rect, RichText, Ui};

use crate::views::ui::input::keys::as_on_this_keyboard;
use crate::views::ui::input::touch::by_hand_or_finger;
use crate::views::ui::style::theme::{self, GOLD};

const CONTROLS: [(&str, &str); 11] = [
    ("Place", "Drag a tool to a cell; or 1 to 9, the arrows, then Enter"),
    ("Select", "Click it; or the arrows, then Space. Space lets go"),
    ("Move", "Drag it, or select it and press the arrows"),
    ("Turn", "Wheel, Q and E, the gold knob, or click it again"),
    ("Put back", "Right-click, Delete, or drag it off the table"),
    ("Undo, redo", "Ctrl+Z, Ctrl+Y"),
    ("Hint", "H"),
    ("Pan, zoom", "Drag, or two fingers; wheel, pinch, + and −; F fits the board"),
    ("Truth table", "Click a case, or Page Up and Page Down"),
    ("Colours", "A triangle is red, a square green, a ring blue"),
    ("Cancel, pause", "Esc"),
];

const GESTURES: [(&str, &str); 7] = [
    ("Place", "Drag a tool to a cell, or tap it and then the cell"),
    ("Move", "Drag it"),
    ("Turn", "Tap it, or drag the gold knob round"),
    ("Put back", "Drag it off the table"),
    ("Pan, zoom", "With two fingers"),
    ("Explain", "Hold a finger on a piece or a button"),
    ("Colours", "A triangle is red, a square green, a ring blue"),
];

pub fn controls(ui: &mut Ui) {
    let width = ui.available_width() - 100.0;
    egui::Grid::new("controls").spacing([16.0, 2.0]).min_row_height(22.0).max_col_width(width).show(ui, |ui| {
        for &(action, how) in by_hand_or_finger(ui.ctx(), &CONTROLS[..], &GESTURES) {
            ui.label(RichText::new(action).font(theme::strong(13.0)).color(GOLD));
            ui.label(RichText::new(as_on_this_keyboard(ui.ctx(), how)).size(13.0));
            ui.end_row();
        }
    });
}

/// Shows the card in the top right corner of `room`.
pub fn show(context: &egui::Context, room: Rect) {
    let area = egui::Area::new(egui::Id::unique("help")).order(egui::Order::Foreground).pivot(Align2::RIGHT_TOP);
    area.fixed_pos(room.right_top()).show(context, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(14).show(ui, controls);
    });
}
