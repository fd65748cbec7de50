//! The card of controls.

use egui::{Align2, Rect, RichText, Ui};

use crate::ui::theme::{self, GOLD, MARGIN};

const CONTROLS: [(&str, &str); 11] = [
    ("Place", "Drag a tool to a cell; or 1 to 9, the arrows, then Enter"),
    ("Select", "Click it; or the arrows, then Space. Space lets go"),
    ("Move", "Drag it, or select it and press the arrows"),
    ("Turn", "Wheel, Q and E, the gold knob, or click it again"),
    ("Put back", "Right-click, Delete, or drag it off the table"),
    ("Undo, redo", "Ctrl+Z, Ctrl+Y"),
    ("Hint", "H"),
    ("Pan, zoom", "Drag the table; wheel, pinch, + and −; F fits the board"),
    ("Truth table", "Click a row, or Page Up and Page Down"),
    ("Colours", "A triangle is red, a square green, a ring blue"),
    ("Cancel, pause", "Esc"),
];

pub fn controls(ui: &mut Ui) {
    egui::Grid::new("controls").spacing([16.0, 2.0]).show(ui, |ui| {
        for (action, how) in CONTROLS {
            ui.label(RichText::new(action).font(theme::strong(13.0)).color(GOLD));
            ui.label(RichText::new(how).size(13.0));
            ui.end_row();
        }
    });
}

/// Shows the card under the right end of `header`.
pub fn show(context: &egui::Context, header: Rect) {
    let area = egui::Area::new(egui::Id::unique("help")).order(egui::Order::Foreground).pivot(Align2::RIGHT_TOP);
    area.fixed_pos(header.right_bottom() + egui::vec2(0.0, MARGIN / 2.0)).show(context, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(14).show(ui, controls);
    });
}
