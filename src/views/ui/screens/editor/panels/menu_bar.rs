//! The bar at the top of the editor. Under a mouse it has the menus. For a finger it has a few buttons, one of which
//! opens the same menus on a card.

use egui::{Align, Button, Label, Layout, Panel, RichText, Ui, Vec2, vec2};

use super::menus::{self, MenuEntry, TITLES};
use crate::games::edit::{Command, Editing, FileCommand};
use crate::rules::text::printable;
use crate::views::ui::controls::menu::{card, item};
use crate::views::ui::controls::widgets::sign_button;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, Touch};
use crate::views::ui::screens::editor::form::{Form, panel_frame};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{DIM, GOLD};

#[derive(Default)]
pub struct MenuBar {
    /// The index of the menu that is open on the card.
    on_the_card: Option<usize>,
    /// Whether there is a site to link to, once that has been looked up.
    pub copies_links: Option<bool>,
}

impl MenuBar {
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form, editing: &Editing) {
        let margin = vec2(if Posture::of(ui.ctx()) == Posture::Wide { 10.0 } else { 4.0 }, 4.0);
        Panel::top("menus").frame(panel_frame().inner_margin(margin)).show(ui, |ui| {
            egui::MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 8.0;
                if Touch::of(ui.ctx()).is_roomy {
                    self.buttons(ui, form, editing);
                } else {
                    for (index, title) in TITLES.into_iter().enumerate() {
                        let entries = || menus::entries(index, editing, self.copies_links == Some(true));
                        ui.menu_button(title, |ui| show_entries(ui, form, editing, &entries()));
                    }
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| play_button_and_name(ui, form, editing));
            });
            self.show_card(ui, form, editing);
        });
    }

    /// The buttons for what a finger has no keys for.
    fn buttons(&mut self, ui: &mut Ui, form: &mut Form, editing: &Editing) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut is_pressed = |sign, name, is_enabled| {
            let (_, rect) = ui.allocate_space(Vec2::splat(FINGER));
            sign_button(ui, rect, sign, (name, ""), is_enabled)
        };
        if is_pressed(Sign::Menu, "Menus", true) {
            self.on_the_card = Some(0);
        }
        for (sign, entry) in [
            (Sign::Undo, MenuEntry::with_key("Undo", Action::Undo)),
            (Sign::Redo, MenuEntry::with_key("Redo", Action::Redo)),
            (Sign::Bin, MenuEntry::with_key("Delete", Action::Delete)),
            (Sign::Fit, MenuEntry::with_key("Fit the board", Action::Fit)),
            (Sign::Sliders, MenuEntry::without_key("Details and proof", Intent::ToggleDetails)),
        ] {
            if let Some(entry) = entry
                && is_pressed(sign, entry.name, entry.is_enabled(editing))
            {
                form.ask(entry.intent);
            }
        }
    }

    fn show_card(&mut self, ui: &Ui, form: &mut Form, editing: &Editing) {
        let Some(shown) = &mut self.on_the_card else { return };
        let width = if Posture::of(ui.ctx()) == Posture::Low { 720.0 } else { 420.0 };
        let mut is_done = false;
        let is_dismissed = card(ui, "Editor", width, |ui| {
            ui.horizontal(|ui| {
                for (index, title) in TITLES.into_iter().enumerate() {
                    ui.selectable_value(shown, index, title);
                }
            });
            let count = if ui.available_width() > 500.0 { 3 } else { 2 };
            let entries = menus::entries(*shown, editing, self.copies_links == Some(true));
            ui.spacing_mut().button_padding.x = 6.0;
            ui.columns(count, |columns| {
                for (ui, part) in columns.iter_mut().zip(entries.chunks(entries.len().div_ceil(count))) {
                    is_done |= show_entries(ui, form, editing, part);
                }
            });
            is_done |= item(ui, "Close", false);
        });
        if is_done || is_dismissed {
            self.on_the_card = None;
        }
    }
}

fn play_button_and_name(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    let is_bare = Touch::of(ui.ctx()).is_roomy || editing.document().is_in_a_browser();
    let name = if is_bare { "Play".into() } else { Action::ToggleTrial.label(ui.ctx(), "Play") };
    if editing.allows(&Command::StartTrial)
        && ui.add(Button::new(RichText::new(name).color(GOLD)).min_size(ui.spacing().interact_size)).clicked()
    {
        form.ask(Command::StartTrial);
    }
    if ui.available_width() > 130.0 {
        let unsaved = if editing.session().is_unsaved() { " (unsaved)" } else { "" };
        let state = format!("{}{unsaved}", printable(&editing.document().name()));
        ui.add(Label::new(RichText::new(state).color(DIM)).truncate());
    }
}

/// Says whether one of the entries was chosen.
fn show_entries(ui: &mut Ui, form: &mut Form, editing: &Editing, entries: &[MenuEntry]) -> bool {
    let is_for_a_mouse = !Touch::of(ui.ctx()).is_roomy;
    let mut is_chosen = false;
    for entry in entries {
        let mut button = Button::new(entry.name);
        let key = entry.action.map(|action| action.key_name(ui.ctx())).unwrap_or_default();
        if is_for_a_mouse && !key.is_empty() {
            button = button.shortcut_text(key);
        }
        if ui.add_enabled(entry.is_enabled(editing), button).clicked() {
            form.ask(entry.intent.clone());
            is_chosen = true;
        }
        if entry.action == Some(Action::Open) && is_for_a_mouse && !editing.document().is_in_a_browser() {
            ui.menu_button("Open recent", |ui| recent_files(ui, form, editing));
        }
    }
    is_chosen
}

fn recent_files(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    let recent = editing.document().recent_files();
    if recent.is_empty() {
        ui.weak("Nothing yet");
    }
    for path in recent {
        if ui.button(printable(&path.display().to_string())).clicked() {
            form.ask(FileCommand::Open(path));
        }
    }
}
