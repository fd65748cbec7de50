//! The computer's registers and devices at a glance. Each is shown if the machine has an output of its name.

use egui::{Align2, Color32, Frame, Label, Rect, RichText, Ui, Vec2, vec2};

use crate::games::workshop::{Console, Run};
use crate::views::ui::controls::widgets::{announce, squeezed};
use crate::views::ui::style::theme::{self, DIM, GOLD, INK, RAISED, TEXT, WELL};

/// The outputs that are shown as numbers, with their names in the manual.
const REGISTERS: [(&str, &str); 5] =
    [("a", "A"), ("x", "X"), ("verdict", "verdict"), ("pc", "pc"), ("number", "number")];
/// The screen's lamps across and down, and the points from one lamp to the next.
const LAMPS: [u8; 2] = [9, 7];
const LAMP_PITCH: f32 = 11.0;
const GAP: f32 = 3.0;
const TILE_HEIGHT: f32 = 37.0;
const PAPER: Color32 = Color32::from_rgb(238, 226, 196);

pub fn show(ui: &mut Ui, run: &Run, console: &Console) {
    let registers: Vec<_> = REGISTERS.iter().filter_map(|&(output, name)| Some((name, run.output(output)?))).collect();
    let screen = run.output("screen");
    // Beside a screen the registers stand in two rows.
    let row_count = if screen.is_some() { 2 } else { usize::from(!registers.is_empty()) };
    let (_, mut room) =
        ui.allocate_space(vec2(ui.available_width(), row_count as f32 * (TILE_HEIGHT + GAP) - GAP).max(Vec2::ZERO));
    if let Some(lamps) = screen {
        room.max.x -= f32::from(LAMPS[0]) * LAMP_PITCH;
        show_screen(ui, room.right_top(), lamps);
        room.max.x -= 2.0 * GAP;
    }
    let column_count = registers.len().div_ceil(row_count.max(1));
    let pitch = vec2((room.width() + GAP) / column_count as f32, TILE_HEIGHT + GAP);
    for (index, (name, number)) in registers.into_iter().enumerate() {
        let corner = room.min + pitch * vec2((index % column_count) as f32, (index / column_count) as f32);
        show_register(ui, Rect::from_min_size(corner, pitch - Vec2::splat(GAP)), name, number);
    }
    if let Some(typed) = console.typed(run) {
        show_paper(ui, &typed);
    }
}

fn show_register(ui: &Ui, tile: Rect, name: &str, number: u64) {
    let value = match (name, number) {
        ("verdict", 0) => "none".into(),
        ("verdict", 1) => "less".into(),
        ("verdict", 2) => "equal".into(),
        ("verdict", 4) => "greater".into(),
        _ => number.to_string(),
    };
    let painter = ui.painter();
    painter.rect_filled(tile, 6, WELL);
    painter.text(tile.center_top() + vec2(0.0, 2.0), Align2::CENTER_TOP, name, theme::plain(11.0), DIM);
    let color = if name == "number" { GOLD } else { TEXT };
    let galley = squeezed(painter, &value, theme::strong(14.0), color, tile.width() - 4.0);
    painter.galley(tile.center_bottom() - galley.size() * vec2(0.5, 1.1), galley, color);
    announce(ui, tile, &format!("Register {name}: {value}"));
}

fn show_screen(ui: &Ui, corner: egui::Pos2, lamps: u64) {
    let [columns, rows] = LAMPS;
    for bit in 0..columns * rows {
        let offset = LAMP_PITCH * vec2((bit % columns).into(), (bit / columns).into());
        let lamp = Rect::from_min_size(corner + offset, Vec2::splat(LAMP_PITCH)).shrink(0.75);
        ui.painter().rect_filled(lamp, 2, if lamps >> bit & 1 == 1 { GOLD } else { RAISED });
    }
    let screen = Rect::from_min_size(corner, LAMP_PITCH * vec2(columns.into(), rows.into()));
    announce(ui, screen, &format!("Screen: {} lamps lit", lamps.count_ones()));
}

/// What the computer has typed, on a strip of paper that grows with it.
pub fn show_paper(ui: &mut Ui, typed: &str) {
    Frame::new().fill(PAPER).corner_radius(3).inner_margin(vec2(8.0, 5.0)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        let text = if typed.is_empty() {
            RichText::new("Nothing typed yet").size(13.0).color(INK.gamma_multiply(0.6))
        } else {
            RichText::new(typed).font(theme::strong(13.0)).extra_letter_spacing(1.0).color(INK)
        };
        ui.add(Label::new(text).wrap());
    });
}
