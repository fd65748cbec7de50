//! The card that says how to build.

use egui::Ui;

use super::words::paragraph;
use crate::views::ui::controls::menu::page;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::TEXT;

/// Says whether it is to close.
pub fn show(ui: &Ui) -> bool {
    let is_touched = Touch::of(ui.ctx()).is_in_use;
    let click = if is_touched { "tap" } else { "click" };
    let key = |action: Action| action.key_name(ui.ctx());
    let mut lines = vec![
        format!("`Place` a part: choose it in the palette, and {click} an empty cell."),
        "`Join` two parts: drag from a sun or an output to a port or a crystal. The mirrors are laid for you, and beams \
         cross freely. A gate has a port on each flank, and a chip has its ports at its back."
            .to_owned(),
        "`A whole number` is joined at once if you drag from its lowest bit to the lowest bit of another.".to_owned(),
        "`Mix` two beams at one port: draw the second with merge.".to_owned(),
        format!("`Move` a part: choose select, and drag it. Its beams follow. To erase it, {click} it and then the bin."),
        format!("`Try` the machine: {click} a sun to switch it, or a row of the table. It is judged after every change."),
        format!("`Look inside` a chip: zoom in on it, or double-{click} it."),
    ];
    if !is_touched {
        lines.push(format!(
            "`By mouse`: the right button erases, the wheel zooms or turns, and a drag with {} held pans.",
            key(Action::Pan)
        ));
        lines.push(format!(
            "`By keyboard`: the digits choose a part, and the arrows move a cursor. {} places the part, or begins a beam \
             and ends it. Twice in one cell, it switches a sun or opens a chip. Shift and an arrow move a part, {} and \
             {} turn it, and {} erases it.",
            key(Action::Confirm),
            key(Action::TurnEachAnticlockwise),
            key(Action::TurnEachClockwise),
            key(Action::Delete),
        ));
    }
    page(ui, "How to build", 520.0, "Close", |ui| lines.iter().for_each(|line| paragraph(ui, line, 14.0, TEXT)))
}
