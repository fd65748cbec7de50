//! Menus, which the keyboard works as well as the pointer: one button always has the focus.

use egui::{
    Align2, Color32, Id, Key, Modal, Modifiers, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, vec2,
};

use super::focus::add_stop;
use super::theme::{self, DIM, EDGE, GLASS, GOLD, INK, RAISED, TEXT, WELL};
use super::widgets::{fitted, region};

/// The main button is gold, and starts with the focus. `detail` is a second line, if it is not empty.
pub fn button(ui: &Ui, rect: Rect, (name, detail): (&str, &str), is_main: bool) -> Response {
    let response = region(ui, rect, name, Role::Button, Sense::click());
    add_stop(ui, &response, is_main);
    let resting = if ui.layer_id().order == egui::Order::Foreground { WELL } else { GLASS };
    let (fill, ink, dim) = match (is_main, response.hovered()) {
        (true, hovered) => (GOLD.lerp_to_gamma(Color32::WHITE, 0.3 * f32::from(hovered)), INK, INK.gamma_multiply(0.8)),
        (false, hovered) => (if hovered || response.has_focus() { RAISED } else { resting }, TEXT, DIM),
    };
    let painter = ui.painter();
    painter.rect(rect, 10, fill, Stroke::new(1.0, if is_main { GOLD } else { EDGE }), StrokeKind::Inside);
    if response.has_focus() {
        painter.rect_stroke(rect.expand(2.0), 12, Stroke::new(1.5, GOLD), StrokeKind::Outside);
    }
    let lines = [(name, theme::strong(15.0), ink), (detail, theme::plain(12.0), dim)];
    for ((text, font, color), rise) in lines.into_iter().zip(if detail.is_empty() { [0.0; 2] } else { [8.0, -10.0] }) {
        let galley = fitted(painter, text, font, color, rect.width() - 16.0, 1);
        painter.galley(
            Align2::CENTER_CENTER.anchor_size(rect.center() - vec2(0.0, rise), galley.size()).min,
            galley,
            color,
        );
    }
    response
}

/// A button across the whole of `ui`. Says whether it was pressed.
pub fn item(ui: &mut Ui, name: &str, is_main: bool) -> bool {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 36.0));
    button(ui, rect, (name, ""), is_main).clicked()
}

/// A card over the page, which gets no input meanwhile. Says whether Esc asked to close it.
pub fn card(ui: &Ui, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(ui.style()).inner_margin(18).corner_radius(theme::ROUNDING);
    let modal =
        Modal::new(Id::unique(title)).frame(frame).backdrop_color(Color32::from_rgba_premultiplied(2, 2, 10, 130));
    let shown = modal.show(ui.ctx(), |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.label(RichText::new(title).font(theme::strong(20.0)).color(GOLD));
        body(ui);
    });
    shown.is_top_modal && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape))
}

/// A card that asks before something is thrown away. Gives the answer once there is one.
pub fn confirm(ui: &Ui, question: &str, consequence: &str, action: &str) -> Option<bool> {
    let mut answer = None;
    let is_closed = card(ui, question, 340.0, |ui| {
        ui.label(consequence);
        let (is_kept, is_done) = (item(ui, "Keep going", true), item(ui, action, false));
        answer = (is_kept || is_done).then_some(is_done);
    });
    answer.or(is_closed.then_some(false))
}
