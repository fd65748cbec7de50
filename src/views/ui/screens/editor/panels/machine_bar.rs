//! The Workshop's bar under the menus: the buttons that run the machine, and the way back out of the chips that are
//! open.

use egui::{Button, Panel, RichText, ScrollArea, Ui, vec2};

use crate::games::edit::{Editing, WorkshopCommand};
use crate::rules::text::printable;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::screens::editor::form::{Form, aside, panel_frame};
use crate::views::ui::screens::workshop::transport;
use crate::views::ui::style::theme::GOLD;

/// The most characters of a chip's name that its button shows.
const MOST_CHARS_OF_A_NAME: usize = 20;

pub fn show(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    let Some((run, panel)) = editing.run().zip(editing.level().panel.as_ref()) else { return };
    Panel::top("transport")
        .frame(frame(ui))
        .show(ui, |ui| form.ask_for_each(|commands| transport(ui, run, panel, commands)));
    show_open_chips(ui, form, editing);
}

fn frame(ui: &Ui) -> egui::Frame {
    panel_frame().inner_margin(vec2(if Posture::of(ui.ctx()) == Posture::Wide { 10.0 } else { 4.0 }, 3.0))
}

pub fn show_open_chips(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    if !editing.path().is_empty() {
        Panel::top("open chips").frame(frame(ui)).show(ui, |ui| {
            ScrollArea::horizontal()
                .stick_to_right(true)
                .show(ui, |ui| ui.horizontal(|ui| open_chips(ui, form, editing)));
        });
    }
}

/// A button for the machine and for each chip on the way to the board on show. Each leads back to its own board.
fn open_chips(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    let chips = editing.entered_chips();
    let names = chips.iter().map(|chip| printable(&chip.name.chars().take(MOST_CHARS_OF_A_NAME).collect::<String>()));
    for (depth, name) in std::iter::once("Machine".to_owned()).chain(names).enumerate() {
        if depth == chips.len() {
            ui.label(RichText::new(name).color(GOLD));
            continue;
        }
        let button = ui.add(Button::new(&name).min_size(ui.spacing().interact_size));
        if button.accessible_name(format!("Back to {name}")).clicked() {
            form.ask(WorkshopCommand::LeaveTo(depth));
        }
        ui.label("›");
    }
    if Posture::of(ui.ctx()) == Posture::Wide && !editing.session().is_for_a_player() {
        aside(ui, "An edit here changes every use of this chip.");
    }
}
