//! A notice that needs no answer. It lies over any page for a while. A mouse goes through it, and a tap puts it away.

use egui::{Align2, Area, Frame, Id, Order, RichText, Ui, vec2};

use crate::rules::text::printable;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::{GOLD, TEXT};

const SECONDS: f32 = 6.0;

pub struct Toast {
    text: String,
    seconds_left: f32,
}

impl Toast {
    pub fn new(text: &str) -> Self {
        Self { text: printable(text), seconds_left: SECONDS }
    }

    /// Says whether its time is up, or it has been tapped away.
    pub fn show(&mut self, ui: &Ui, elapsed: f32) -> bool {
        let touch = Touch::of(ui.ctx());
        // A layout for fingers has its controls at the bottom.
        let (anchor, offset) = if touch.is_roomy { (Align2::CENTER_TOP, 60.0) } else { (Align2::CENTER_BOTTOM, -64.0) };
        let area =
            Area::new(Id::unique("toast")).role(egui::Role::Alert).order(Order::Tooltip).interactable(touch.is_in_use);
        let shown = area.anchor(anchor, vec2(0.0, offset)).show(ui.ctx(), |ui| {
            ui.set_max_width((ui.ctx().content_rect().width() - 40.0).clamp(40.0, 700.0));
            Frame::popup(ui.style()).stroke((1.0, GOLD)).show(ui, |ui| ui.label(RichText::new(&self.text).color(TEXT)));
        });
        self.seconds_left -= elapsed;
        self.seconds_left <= 0.0 || shown.response.clicked()
    }
}
