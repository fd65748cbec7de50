//! The card that says how to build.

use egui::Ui;

use super::program;
use super::words::paragraph;
use crate::games::edit::Building;
use crate::views::ui::controls::menu::page;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::TEXT;

/// Says whether it is to close.
pub fn show(ui: &Ui, building: &Building) -> bool {
    let lines = if program::is_all_there_is_to_do(building) { about_programs() } else { about_circuits(ui) };
    page(ui, title(building), 520.0, "Close", |ui| lines.iter().for_each(|line| paragraph(ui, line, 14.0, TEXT)))
}

pub fn title(building: &Building) -> &'static str {
    if program::is_all_there_is_to_do(building) { "How to program" } else { "How to build" }
}

fn about_programs() -> Vec<String> {
    let lines = [
        "`Write` under Program, one instruction to a line. All that a program can say is listed below its text.",
        "`It is judged` as you type. A line with a mistake turns red, and its cause is given.",
        "`Follow` it with the buttons above the board, which run it or go a step at a time. The marked line is about to \
         take effect, so its result shows in the next step.",
        "`Try` other inputs: choose a run in the task's table, or set them under Signals and start from the first step.",
        "`Look inside` the computer or the program: zoom in on its chip.",
    ];
    lines.map(String::from).into()
}

fn about_circuits(ui: &Ui) -> Vec<String> {
    let is_touched = Touch::of(ui.ctx()).is_in_use;
    let click = if is_touched { "tap" } else { "click" };
    let key = |action: Action| action.key_name(ui.ctx());
    let mut lines = vec![
        format!("`Place` a part: choose it in the palette, and {click} an empty cell."),
        "`Join` two parts: drag from a sun or an output to a port or a crystal. The mirrors are laid for you, and beams \
         cross freely. A gate has a port on each flank, and a chip has its ports at its back."
            .to_owned(),
        "`A whole number` is joined at once if you drag from its lowest bit, where its name stands, to the lowest bit of another.".to_owned(),
        "`Mix` two beams at one port: draw the second with merge.".to_owned(),
        format!("`Move` a part: choose select, and drag it. Its beams follow. To erase it, {click} it and then the bin."),
        format!("`Try` the machine: {click} a sun to switch it, or a row of the table. It is judged after every change."),
        format!("`Look inside` a chip: zoom in on it, or double-{click} it."),
    ];
    if is_touched {
        lines.push("`Two fingers` pan and zoom. To turn a part, select it and drag its knob.".into());
    } else {
        lines.push(format!(
            "`By mouse`: the right button erases, the wheel zooms, and a drag with {} held pans. A beam that is drawn \
             with Shift held merges.",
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
    lines
}
