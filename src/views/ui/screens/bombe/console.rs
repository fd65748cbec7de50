//! What a guess is made with: the six colours, and the buttons.

use egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::machine::Machine;
use super::orbs::{HUE_NAMES, numbered};
use crate::games::bombe::HUES;
use crate::games::flow::BombeCommand;
use crate::views::render::Orb;
use crate::views::ui::controls::widgets::{gold_button, plain_button, region};
use crate::views::ui::input::touch::{FINGER, by_hand_or_finger};
use crate::views::ui::style::theme::{EDGE, GAP};

pub const ROW: f32 = FINGER + 4.0;
/// Of a console that stands apart from the table.
pub const SIZE: Vec2 = vec2(330.0, 3.0 * ROW + 2.0 * GAP);

impl Machine<'_> {
    pub(super) fn console_on_the_table(&self, ui: &Ui, orbs: &mut Vec<Orb>) -> Vec<BombeCommand> {
        let (size, cell) = (self.placement.size, self.placement.cell());
        let row = usize::from(size.height) - 1;
        let band =
            self.square(0, row).union(self.square(usize::from(size.width) - 1, row)).translate(vec2(0.0, 0.02 * cell));
        ui.painter().hline(band.x_range(), band.top(), Stroke::new(1.0, EDGE));
        let colours = colours(ui, Rect::from_min_size(band.min + vec2(0.3, 0.12) * cell, vec2(5.0, 0.76) * cell), orbs);
        let buttons =
            band.with_min_x((band.right() - 420.0).max(self.square(6, row).left())).shrink2(vec2(0.1, 0.16) * cell);
        [colours, self.buttons(ui, buttons)].concat()
    }

    /// The row in hand is shown again here, large enough for a finger.
    pub(super) fn console_apart(&self, ui: &Ui, room: Rect, orbs: &mut Vec<Orb>) -> Vec<BombeCommand> {
        if self.round.is_over() {
            return Vec::new();
        }
        let row =
            |number: f32| Rect::from_min_size(room.min + vec2(0.0, number * (ROW + GAP)), vec2(room.width(), ROW));
        let mut commands = Vec::new();
        for (place, &hue) in self.round.row().iter().enumerate() {
            let from_the_middle = (place as f32 - (self.round.places() - 1) as f32 / 2.0) * (ROW + GAP);
            let square = Rect::from_center_size(row(0.0).center() + vec2(from_the_middle, 0.0), Vec2::splat(ROW));
            orbs.push(numbered(ui.painter(), square.center(), 0.36 * ROW, hue, 1.3));
            commands.extend(self.socket(ui, square, place));
        }
        [commands, colours(ui, row(1.0).shrink(1.5), orbs), self.buttons(ui, row(2.0))].concat()
    }

    fn buttons(&self, ui: &Ui, band: Rect) -> Vec<BombeCommand> {
        if self.round.is_over() {
            return Vec::new();
        }
        let part = |from, to| {
            Rect::from_x_y_ranges(egui::lerp(band.x_range(), from)..=egui::lerp(band.x_range(), to), band.y_range())
        };
        let assist = format!("{}: {}", by_hand_or_finger(ui.ctx(), "Assist (B)", "Assist"), self.round.charges());
        let pressed = [
            plain_button(ui, part(0.0, 0.22), "Clear").then_some(BombeCommand::Clear),
            plain_button(ui, part(0.24, 0.66), &assist).then_some(BombeCommand::Assist),
            gold_button(ui, part(0.68, 1.0), "Submit").then_some(BombeCommand::Submit),
        ];
        pressed.into_iter().flatten().collect()
    }
}

/// Off the grid and in a tray, they cannot be taken for one more guess.
fn colours(ui: &Ui, tray: Rect, orbs: &mut Vec<Orb>) -> Vec<BombeCommand> {
    ui.painter().rect_stroke(tray, tray.height() / 2.0, Stroke::new(1.5, EDGE), StrokeKind::Outside);
    let size = tray.size() / vec2(HUES.into(), 1.0);
    let colour = |hue: u8| {
        let square = Rect::from_min_size(tray.min + vec2(size.x * f32::from(hue), 0.0), size);
        let response = region(ui, square, HUE_NAMES[usize::from(hue)], Role::Button, Sense::CLICK);
        let glow = if response.hovered() { 2.5 } else { 0.8 };
        orbs.push(numbered(ui.painter(), square.center(), 0.37 * size.y, Some(hue), glow));
        response.clicked().then_some(BombeCommand::Set(hue))
    };
    (0..HUES).filter_map(colour).collect()
}
