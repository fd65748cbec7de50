//! The parts that panels are made of: glass, buttons, names for screen readers, and text that is made to fit.

use std::collections::BTreeSet;
use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Color32, FontId, Galley, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, accesskit,
};

use crate::games::play::Star;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::right_to_left;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, EDGE, FAINT, GLASS, GOLD, INK, RAISED, ROUNDING, TEXT, WELL};

/// Laying out more than this of a level's text would only cost time: no panel could show it.
const MOST_CHARS_SHOWN: usize = 600;

/// Paints the dark, rounded backing of a panel, with its shadow.
pub fn glass(painter: &Painter, rect: Rect, edge: Color32) {
    let shadow = egui::Shadow { offset: [0, 3], blur: 14, spread: 0, color: Color32::from_black_alpha(70) };
    painter.add(shadow.as_shape(rect, ROUNDING));
    painter.rect(rect, ROUNDING, GLASS, Stroke::new(1.0, edge), StrokeKind::Inside);
}

/// A pane of glass that keeps the pointer from the board under it.
pub fn panel(ui: &Ui, rect: Rect, name: &str) -> Response {
    glass(ui.painter(), rect, EDGE);
    region(ui, rect, name, Role::Pane, Sense::CLICK | Sense::DRAG)
}

/// A place that answers to the pointer, and to `name` for screen readers and tests.
pub fn region(ui: &Ui, rect: Rect, name: &str, role: Role, sense: Sense) -> Response {
    let response = ui.interact(rect, ui.make_persistent_id((name, role as u8)), sense);
    response.widget_info(|| WidgetInfo::labeled(role, true, name));
    response
}

/// Tells a screen reader more of a widget than its name. The words are made only while one is listening.
pub fn describe(response: &Response, words: impl FnOnce() -> String) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_description(words()));
}

/// Names a place for screen readers and tests, and lets the pointer through it.
pub fn announce(ui: &Ui, rect: Rect, name: &str) {
    ui.ctx().accesskit_node_builder(ui.make_persistent_id(name), |node| label_at(node, rect, name));
}

fn label_at(node: &mut accesskit::Node, rect: Rect, words: &str) {
    let [x0, y0, x1, y1] = [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
    node.set_role(Role::Label);
    node.set_value(words);
    node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
}

/// Has a screen reader say `words` whenever they change.
pub fn speak(ui: &Ui, topic: &str, rect: Rect, words: impl FnOnce() -> String) {
    ui.ctx().accesskit_node_builder(ui.make_persistent_id(("spoken", topic)), |node| {
        label_at(node, rect, &words());
        node.set_live(accesskit::Live::Polite);
    });
}

/// Paints a button's backing, which is lighter under the pointer or the keyboard's focus.
pub fn backing(ui: &Ui, response: &Response, resting: Color32, chosen: bool) {
    let fill = if response.hovered() || chosen { RAISED } else { resting };
    let edge =
        if chosen || (response.has_focus() && !Touch::of(ui.ctx()).is_in_use) { GOLD } else { Color32::TRANSPARENT };
    ui.painter().rect(response.rect, 8, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
}

/// A button that shows only a sign. Its tooltip gives its name, and its `keys` unless those are empty.
pub fn sign_button(ui: &Ui, rect: Rect, sign: Sign, (name, keys): (&str, &str), enabled: bool) -> bool {
    let response = region(ui, rect, name, Role::Button, if enabled { Sense::click() } else { Sense::hover() });
    if enabled {
        backing(ui, &response, Color32::TRANSPARENT, false);
    }
    sign.paint(ui.painter(), rect.center(), 8.0, if enabled { TEXT } else { FAINT });
    let tooltip =
        if keys.is_empty() || Touch::of(ui.ctx()).is_in_use { name.to_owned() } else { format!("{name}  ({keys})") };
    with_tooltip(response, tooltip).clicked()
}

/// Gives a widget a tooltip, unless a dialog lies over it. egui would keep an open tooltip on show above the dialog.
pub fn with_tooltip(response: Response, text: impl Into<egui::WidgetText>) -> Response {
    let is_in_reach = response.ctx.memory(|memory| memory.allows_interaction(response.layer_id));
    if is_in_reach { response.on_hover_text(text) } else { response }
}

/// The button for what the player will most likely do next.
pub fn gold_button(ui: &Ui, rect: Rect, name: &str) -> bool {
    let response = region(ui, rect, name, Role::Button, Sense::click());
    let fill = if response.hovered() || response.has_focus() { GOLD.lerp_to_gamma(Color32::WHITE, 0.35) } else { GOLD };
    ui.painter().rect_filled(rect, 8, fill);
    paint_focus_ring(ui, &response, 8);
    let galley = squeezed(ui.painter(), name, theme::strong(14.0), INK, rect.width());
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, INK);
    response.clicked()
}

pub fn plain_button(ui: &Ui, rect: Rect, name: &str) -> bool {
    paint_plain_button(ui, &region(ui, rect, name, Role::Button, Sense::click()), name)
}

/// A plain button that reads "name: value". Its id comes from the name alone, so it keeps the focus when pressing it
/// changes the value.
pub fn value_button(ui: &Ui, rect: Rect, name: &str, value: impl std::fmt::Display) -> bool {
    let text = format!("{name}: {value}");
    let response = ui.interact(rect, ui.make_persistent_id(name), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
    paint_plain_button(ui, &response, &text)
}

fn paint_plain_button(ui: &Ui, response: &Response, text: &str) -> bool {
    backing(ui, response, WELL, false);
    ui.painter().text(response.rect.center(), egui::Align2::CENTER_CENTER, text, theme::strong(13.0), TEXT);
    response.clicked()
}

/// Rings a widget that has the keyboard's focus. `rounding` is the radius of the widget's own corners, in points.
pub fn paint_focus_ring(ui: &Ui, response: &Response, rounding: u8) {
    if response.has_focus() && !Touch::of(ui.ctx()).is_in_use {
        ui.painter().rect_stroke(response.rect.expand(2.0), rounding + 2, Stroke::new(1.5, GOLD), StrokeKind::Outside);
    }
}

/// The three stars in a row about `centre`, filled if they are among `earned`.
pub fn star_row(painter: &Painter, centre: Pos2, radius: f32, earned: &BTreeSet<Star>) {
    for (star, place) in Star::ALL.iter().zip([-2.4, 0.0, 2.4]) {
        let (sign, color) = if earned.contains(star) { (Sign::Star, GOLD) } else { (Sign::NoStar, FAINT) };
        sign.paint(painter, centre + egui::vec2(place * radius, 0.0), radius, color);
    }
}

/// As much of a level's text as a panel could show, on one line.
pub fn as_shown(text: &str) -> String {
    text.chars().take(MOST_CHARS_SHOWN).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// Text that ends in "…" where it would pass `width` and `rows`.
pub fn fitted(painter: &Painter, text: &str, font: FontId, color: Color32, width: f32, rows: usize) -> Arc<Galley> {
    let shown = as_shown(text);
    let fits = |row: &str| painter.layout_no_wrap(row.into(), font.clone(), color).size().x <= width;
    let reordered = right_to_left::rows(&shown, fits).map(|rows| rows.join("\n"));
    let mut job = LayoutJob::simple(reordered.unwrap_or(shown), font, color, width);
    job.wrap = TextWrapping { max_width: width, max_rows: rows, break_anywhere: rows == 1, ..Default::default() };
    painter.layout_job(job)
}

/// One line of text, set up to a fifth smaller if it would pass `width`. Only then is it cut short.
pub fn squeezed(painter: &Painter, text: &str, font: FontId, color: Color32, width: f32) -> Arc<Galley> {
    let at_scale =
        |scale: f32| fitted(painter, text, FontId::new(font.size * scale, font.family.clone()), color, width, 1);
    [1.0, 0.9].into_iter().map(at_scale).find(|galley| !galley.elided).unwrap_or_else(|| at_scale(0.8))
}
