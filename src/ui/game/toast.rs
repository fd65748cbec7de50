//! A notice that needs no answer. It lies over any page for a while, and takes no input.

use egui::{Align2, Area, Frame, Id, Order, RichText, Ui, vec2};

use crate::text::printable;
use crate::ui::theme::{GOLD, TEXT};

const SECONDS: f32 = 6.0;

pub struct Toast {
    text: String,
    seconds_left: f32,
}

impl Toast {
    pub fn new(text: &str) -> Self {
        Self { text: printable(text), seconds_left: SECONDS }
    }

    /// Says whether its time is up.
    pub fn show(&mut self, ui: &Ui, elapsed: f32) -> bool {
        let area = Area::new(Id::unique("toast")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -64.0)).show(ui.ctx(), |ui| {
            ui.set_max_width((ui.ctx().content_rect().width() - 40.0).clamp(40.0, 700.0));
            Frame::popup(ui.style()).stroke((1.0, GOLD)).show(ui, |ui| ui.label(RichText::new(&self.text).color(TEXT)));
        });
        self.seconds_left -= elapsed;
        self.seconds_left <= 0.0
    }
}
