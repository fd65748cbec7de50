//! The card that offers a shared chip to the library.

use egui::Ui;

use crate::rules::board::Chip;
use crate::rules::text::{counted, quoted};
use crate::views::ui::controls::menu::{card, items};
use crate::views::ui::controls::widgets::as_shown;

/// Gives the answer once there is one: whether the player wants the chip.
pub fn show(ui: &Ui, chip: &Chip) -> Option<bool> {
    let mut answer = None;
    let is_closed = card(ui, "Someone has sent you a chip", 380.0, |ui| {
        let pins = format!("{} and {}", counted(chip.inputs.len(), "input"), counted(chip.outputs.len(), "output"));
        let name = quoted(&as_shown(&chip.name));
        ui.label(format!("{name} has {pins}. Keep it in your library, and you can place it in any machine."));
        answer = items(ui, &["Not now", "Keep it"], Some(1)).map(|index| index == 1);
    });
    if is_closed { answer.or(Some(false)) } else { answer }
}
