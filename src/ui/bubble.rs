//! A few words that point at the thing that they are about.

use egui::{Color32, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::play::header;
use super::theme::{self, GLASS, MARGIN};
use super::widgets::{fitted, glass, region};

const TAIL: f32 = 8.0;

/// Stands on the `side` of `subject`, such as [`Vec2::UP`], or opposite if the window has no room there. The pointer
/// goes through it.
pub fn show(ui: &Ui, subject: Rect, side: Vec2, text: &str, color: Color32) {
    let galley = fitted(ui.painter(), text, theme::plain(13.0), color, 250.0, 4);
    let (size, window) = (galley.size() + vec2(22.0, 14.0), ui.max_rect().shrink(MARGIN / 2.0));
    let on = |side: Vec2| {
        let tip = subject.center() + side * subject.size() / 2.0;
        (side, tip, Rect::from_center_size(tip + side * (size / 2.0 + Vec2::splat(TAIL)), size))
    };
    let below_the_buttons = window.with_min_y(window.top() + header::HEIGHT + MARGIN / 2.0);
    let (side, tip, rect) =
        if below_the_buttons.contains(on(side).2.center() + side * size / 2.0) { on(side) } else { on(-side) };
    if !window.contains(subject.center()) {
        return;
    }
    let rect = rect.translate((window.min - rect.min).max(Vec2::ZERO) + (window.max - rect.max).min(Vec2::ZERO));
    glass(ui.painter(), rect, color);
    let [left, right] = [-1.0, 1.0].map(|hand| tip + (TAIL + 1.0) * (side + 0.8 * hand * side.rot90()));
    ui.painter().add(Shape::convex_polygon(vec![left, tip, right], GLASS, Stroke::NONE));
    ui.painter().add(Shape::line(vec![left, tip, right], Stroke::new(1.0, color)));
    region(ui, rect, text, Role::Label, Sense::hover());
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
}
