//! The card of controls.

use egui::{Align2, Context, Rect, RichText, Ui};

use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::by_hand_or_finger;
use crate::views::ui::style::theme::{self, GOLD};

const GOAL: &str = "Light every glyph and crystal in its colour";
const COLOURS: &str = "A triangle is red, a square green, a ring blue";

const GESTURES: [(&str, &str); 8] = [
    ("Goal", GOAL),
    ("Place", "Drag a tool to a cell, or tap it and then the cell"),
    ("Move", "Drag it"),
    ("Turn", "Tap it, or drag the gold knob round"),
    ("Put back", "Drag it off the table"),
    ("Pan, zoom", "With two fingers"),
    ("Explain", "Hold a finger on a piece or a button"),
    ("Colours", COLOURS),
];

fn mouse_and_keys(context: &Context) -> Vec<(&'static str, String)> {
    use Action::*;
    let key = |action: Action| action.key_name(context);
    let both = |one, other| format!("{} and {}", key(one), key(other));
    let digits = format!("{} to {}", key(Tool(0)), key(Tool(8)));
    vec![
        ("Goal", GOAL.into()),
        ("Place", format!("Drag a tool to a cell; or {digits}, the arrows, then {}", key(Confirm))),
        ("Select", format!("Click it; or the arrows, then {0}. {0} lets go", key(Confirm))),
        ("Move", "Drag it, or select it and press the arrows".into()),
        ("Turn", format!("Wheel, {}, the gold knob, or click it again", both(TurnAnticlockwise, TurnClockwise))),
        ("Put back", format!("Right-click, {}, or drag it off the table", key(Delete))),
        ("Undo, redo", format!("{}, {}", key(Undo), key(Redo))),
        ("Hint", key(Hint)),
        (
            "Pan, zoom",
            format!("Drag, or two fingers; wheel, pinch, {}; {} fits the board", both(ZoomIn, ZoomOut), key(Fit)),
        ),
        ("Truth table", format!("Click a case, or {}", both(PreviousCase, NextCase))),
        ("Gates", format!("{} step through the rounds", both(NextRound, PreviousRound))),
        ("Colours", COLOURS.into()),
        ("Cancel, pause", key(Cancel)),
    ]
}

pub fn controls(ui: &mut Ui) {
    let gestures = GESTURES.map(|(what, how)| (what, how.to_owned())).to_vec();
    let rows = by_hand_or_finger(ui.ctx(), mouse_and_keys(ui.ctx()), gestures);
    let width = ui.available_width() - 100.0;
    egui::Grid::new("controls").spacing([16.0, 2.0]).min_row_height(22.0).max_col_width(width).show(ui, |ui| {
        for (what, how) in rows {
            ui.label(RichText::new(what).font(theme::strong(13.0)).color(GOLD));
            ui.label(RichText::new(how).size(13.0));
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
