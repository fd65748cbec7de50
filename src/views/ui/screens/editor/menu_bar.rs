//! The editor's menus.

use egui::{Button, KeyboardShortcut, RichText, Ui, Vec2};

use super::action::{Action, Entry, MENUS};
use super::form::{Form, Intent};
use crate::games::edit::Document;
use crate::platform::Platform;
use crate::rules::level::Solutions;
use crate::rules::text::printable;
use crate::views::ui::board::level_picture::Export;
use crate::views::ui::controls::menu::{card, item};
use crate::views::ui::controls::widgets::sign_button;
use crate::views::ui::input::keys::is_the_browsers;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, Touch};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{DIM, GOLD};

/// What a finger has no keys for.
const BUTTONS: [(Action, Sign, &str); 5] = [
    (Action::Undo, Sign::Undo, "Undo"),
    (Action::Redo, Sign::Redo, "Redo"),
    (Action::Delete, Sign::Bin, "Delete"),
    (Action::Fit, Sign::Fit, "Fit the board"),
    (Action::Details, Sign::Sliders, "Details and proof"),
];

pub struct Menus<'a> {
    pub is_enabled: &'a dyn Fn(&Action) -> bool,
    pub document: &'a Document<Export>,
    pub platform: &'a Platform,
}

impl Menus<'_> {
    /// `open` is the menu on a card, if fingers are in use and one is open.
    pub fn show(&self, ui: &mut Ui, form: &mut Form, open: &mut Option<usize>) {
        let is_roomy = Touch::of(ui.ctx()).is_roomy;
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            if is_roomy {
                self.buttons(ui, form, open);
            } else {
                for (title, entries) in MENUS {
                    ui.menu_button(title, |ui| self.entries(ui, form, entries));
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let name = if is_roomy || self.platform.browser.is_some() { "Play" } else { "Play (F5)" };
                let play = Button::new(RichText::new(name).color(GOLD)).min_size(ui.spacing().interact_size);
                form.intents.extend(ui.add(play).clicked().then_some(Intent::Act(Action::Play)));
                if ui.available_width() > 80.0 {
                    let unsaved = if self.document.session.is_unsaved() { " (unsaved)" } else { "" };
                    let state = format!("{}{unsaved}", printable(&self.document.name()));
                    ui.add(egui::Label::new(RichText::new(state).color(DIM)).truncate());
                }
            });
        });
        if let Some(shown) = open {
            let (asked, mut is_done) = (form.intents.len(), false);
            is_done |= card(ui, "Editor", if Posture::of(ui.ctx()) == Posture::Low { 720.0 } else { 420.0 }, |ui| {
                ui.horizontal(|ui| {
                    MENUS.iter().enumerate().for_each(|(place, menu)| drop(ui.selectable_value(shown, place, menu.0)))
                });
                let columns = if ui.available_width() > 500.0 { 3 } else { 2 };
                let entries: Vec<Entry> = self.offered(MENUS[*shown].1).collect();
                ui.spacing_mut().button_padding.x = 6.0;
                ui.columns(columns, |columns| {
                    let parts = entries.chunks(entries.len().div_ceil(columns.len()));
                    columns.iter_mut().zip(parts).for_each(|(ui, part)| self.entries(ui, form, part));
                });
                is_done = item(ui, "Close", false);
            });
            open.take_if(|_| is_done || form.intents.len() > asked);
        }
    }

    fn buttons(&self, ui: &mut Ui, form: &mut Form, open: &mut Option<usize>) {
        ui.spacing_mut().item_spacing.x = 3.0;
        let mut is_pressed = |sign, name, is_enabled| {
            let (_, rect) = ui.allocate_space(Vec2::splat(FINGER));
            sign_button(ui, rect, sign, (name, ""), is_enabled)
        };
        *open = is_pressed(Sign::Menu, "Menus", true).then_some(0).or(*open);
        for (action, sign, name) in BUTTONS {
            form.intents.extend(is_pressed(sign, name, (self.is_enabled)(&action)).then_some(Intent::Act(action)));
        }
    }

    /// The entries, as this platform has them.
    fn offered(&self, entries: &[Entry]) -> impl Iterator<Item = Entry> {
        let is_browser = self.platform.browser.is_some();
        entries.iter().cloned().filter_map(move |(name, action, keys)| match action {
            Action::Quit if is_browser => None,
            Action::Download if !is_browser => None,
            Action::CopyCode(Solutions::Kept) if is_browser => Some(("Copy a link", action, None)),
            _ => Some((name, action, keys.filter(|&(held, key)| !is_browser || !is_the_browsers(held, key)))),
        })
    }

    fn entries(&self, ui: &mut Ui, form: &mut Form, entries: &[Entry]) {
        let is_roomy = Touch::of(ui.ctx()).is_roomy;
        for (name, action, keys) in self.offered(entries) {
            let keys = keys.filter(|_| !is_roomy).map(|(held, key)| {
                KeyboardShortcut::new(held, key).format(&egui::ModifierNames::NAMES, ui.ctx().os().is_mac())
            });
            let button = keys.into_iter().fold(Button::new(name), Button::shortcut_text);
            if ui.add_enabled((self.is_enabled)(&action), button).clicked() {
                form.intents.push(Intent::Act(action.clone()));
            }
            if action == Action::Open && !is_roomy && self.platform.browser.is_none() {
                ui.menu_button("Open recent", |ui| recent_menu(ui, form, self.document));
            }
        }
    }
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
