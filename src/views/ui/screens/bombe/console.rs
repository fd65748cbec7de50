//! The console: the six colours and the buttons with which a guess is made.
//!
//! It lies along the table's last row. Where the table is too small for fingers it stands apart, and repeats the row
//! that is being filled at a size that can be touched.

use egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::machine::Machine;
use super::orbs::{HUE_NAMES, numbered};
use crate::games::bombe::{HUES, Round};
use crate::games::flow::BombeCommand;
use crate::views::render::Orb;
use crate::views::ui::controls::widgets::{gold_button, paint_focus_ring, plain_button, region, value_button};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::FINGER;
use crate::views::ui::style::theme::{EDGE, GAP};

/// The height of one of the three rows of a console that stands apart, in points.
pub const ROW: f32 = FINGER + 4.0;
/// The size of a console that stands apart, in points.
pub const SIZE: Vec2 = vec2(330.0, 3.0 * ROW + 2.0 * GAP);

pub fn show(ui: &Ui, machine: &Machine, orbs: &mut Vec<Orb>, commands: &mut Vec<BombeCommand>) {
    match machine.console {
        None => on_the_table(ui, machine, orbs, commands),
        Some(room) if !machine.round.is_over() => apart(ui, machine, room, orbs, commands),
        Some(_) => {}
    }
}

fn on_the_table(ui: &Ui, machine: &Machine, orbs: &mut Vec<Orb>, commands: &mut Vec<BombeCommand>) {
    let cell = machine.placement.cell();
    let last_row = usize::from(machine.placement.size.height) - 1;
    let last_column = usize::from(machine.placement.size.width) - 1;
    let band =
        machine.square(0, last_row).union(machine.square(last_column, last_row)).translate(vec2(0.0, 0.02 * cell));
    ui.painter().hline(band.x_range(), band.top(), Stroke::new(1.0, EDGE));
    let tray = Rect::from_min_size(band.min + vec2(0.3, 0.12) * cell, vec2(5.0, 0.76) * cell);
    colours(ui, tray, machine.round, orbs, commands);
    if !machine.round.is_over() {
        let left = (band.right() - 420.0).max(machine.square(6, last_row).left());
        buttons(ui, band.with_min_x(left).shrink2(vec2(0.1, 0.16) * cell), machine.round, commands);
    }
}

fn apart(ui: &Ui, machine: &Machine, room: Rect, orbs: &mut Vec<Orb>, commands: &mut Vec<BombeCommand>) {
    let round = machine.round;
    let row = |number: f32| Rect::from_min_size(room.min + vec2(0.0, number * (ROW + GAP)), vec2(room.width(), ROW));
    for (place, &hue) in round.row().iter().enumerate() {
        let from_the_middle = (place as f32 - (round.places() - 1) as f32 / 2.0) * (ROW + GAP);
        let square = Rect::from_center_size(row(0.0).center() + vec2(from_the_middle, 0.0), Vec2::splat(ROW));
        orbs.push(numbered(ui.painter(), square.center(), 0.36 * ROW, hue, 1.3));
        machine.socket(ui, square, place, commands);
    }
    colours(ui, row(1.0).shrink(1.5), round, orbs, commands);
    buttons(ui, row(2.0), round, commands);
}

fn buttons(ui: &Ui, band: Rect, round: &Round, commands: &mut Vec<BombeCommand>) {
    let part = |from, to| {
        Rect::from_x_y_ranges(egui::lerp(band.x_range(), from)..=egui::lerp(band.x_range(), to), band.y_range())
    };
    if plain_button(ui, part(0.0, 0.22), "Clear") {
        commands.push(BombeCommand::Clear);
    }
    if value_button(ui, part(0.24, 0.66), &Action::Assist.label(ui.ctx(), "Assist"), round.charges()) {
        commands.push(BombeCommand::Assist);
    }
    if gold_button(ui, part(0.68, 1.0), "Submit") {
        commands.push(BombeCommand::Submit);
    }
}

/// The colours lie in a tray and off the table's grid, so that they cannot be taken for one more guess.
fn colours(ui: &Ui, tray: Rect, round: &Round, orbs: &mut Vec<Orb>, commands: &mut Vec<BombeCommand>) {
    ui.painter().rect_stroke(tray, tray.height() / 2.0, Stroke::new(1.5, EDGE), StrokeKind::Outside);
    let size = tray.size() / vec2(HUES.into(), 1.0);
    let sense = if round.is_over() { Sense::hover() } else { Sense::click() };
    for hue in 0..HUES {
        let square = Rect::from_min_size(tray.min + vec2(size.x * f32::from(hue), 0.0), size);
        let response = region(ui, square, HUE_NAMES[usize::from(hue)], Role::Button, sense);
        paint_focus_ring(ui, &response, 8);
        let glow = if response.hovered() { 2.5 } else { 0.8 };
        orbs.push(numbered(ui.painter(), square.center(), 0.37 * size.y, Some(hue), glow));
        if response.clicked() {
            commands.push(BombeCommand::Set(hue));
        }
    }
}
