//! The editor's menus.

use egui::{Button, KeyboardShortcut, RichText, Ui};

use super::action::{Action, MENUS};
use super::form::{Form, Intent};
use crate::edit::Document;
use crate::text::printable;
use crate::ui::level_picture::Export;
use crate::ui::theme::{DIM, GOLD};

pub fn show(ui: &mut Ui, form: &mut Form, is_enabled: impl Fn(&Action) -> bool, document: &Document<Export>) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        for (title, entries) in MENUS {
            ui.menu_button(title, |ui| {
                for (name, action, keys) in entries {
                    let keys = keys.map(|(held, key)| ui.ctx().format_shortcut(&KeyboardShortcut::new(held, key)));
                    if ui
                        .add_enabled(is_enabled(action), Button::new(*name).shortcut_text(keys.unwrap_or_default()))
                        .clicked()
                    {
                        form.intents.push(Intent::Act(action.clone()));
                    }
                    if *action == Action::Open {
                        ui.menu_button("Open recent", |ui| recent_menu(ui, form, document));
                    }
                }
            });
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button(RichText::new("Play (F5)").color(GOLD)).clicked() {
                form.intents.push(Intent::Act(Action::Play));
            }
            let state = format!(
                "{}{}",
                printable(&document.name()),
                if document.session.is_unsaved() { " (unsaved)" } else { "" }
            );
            ui.add(egui::Label::new(RichText::new(state).color(DIM)).truncate());
        });
    });
}

fn recent_menu(ui: &mut Ui, form: &mut Form, document: &Document<Export>) {
    let recent = document.recent_files();
    if recent.is_empty() {
        ui.weak("Nothing yet");
    }
    for path in recent {
        if ui.button(printable(&path.display().to_string())).clicked() {
            form.intents.push(Intent::Open(path));
        }
    }
}
