//! Levels from outside the campaign: the player's own files, dropped files and share codes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, ScrollArea, Ui, ViewportCommand, vec2};

use crate::level::{Level, is_share_code};
use crate::store::Home;
use crate::ui::menu::{button, card, item};
use crate::ui::shell::{Destination, Overlay, Shell};

pub struct Library {
    files: Vec<PathBuf>,
}

impl Library {
    pub fn new(home: &Home) -> Self {
        Self { files: home.levels() }
    }

    /// Says whether it is to close.
    pub fn show(&self, ui: &Ui, shell: &mut Shell) -> bool {
        let mut is_done = false;
        let is_closed = card(ui, "Your levels", 400.0, |ui| {
            if self.files.is_empty() {
                ui.label(
                    "Levels that you save in the editor appear here. You can also drop a level file on the window.",
                );
            }
            ScrollArea::vertical().max_height(230.0).show(ui, |ui| {
                for path in &self.files {
                    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), 38.0));
                    let name = path.file_stem().unwrap_or_default().to_string_lossy();
                    let row = ui.new_child(egui::UiBuilder::new().id_salt(id));
                    let response = button(&row, rect.shrink(4.0), (&name, ""), false);
                    if response.has_focus() && !ui.clip_rect().contains_rect(response.rect) {
                        response.scroll_to_me(None);
                    }
                    if response.clicked() {
                        open_file(path, shell);
                    }
                }
            });
            if item(ui, "Paste a share code", true) {
                ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            is_done = item(ui, "Close", false);
        });
        is_done || is_closed
    }
}

pub fn take_pasted_or_dropped(ui: &Ui, shell: &mut Shell) {
    // Elsewhere, pasting something that is no share code is a slip not worth a message.
    let is_expected = shell.overlay == Some(Overlay::Library);
    let pasted = |event: &Event| match event {
        Event::Paste(text) if is_expected || is_share_code(text) => Some(Level::from_share_code(text)),
        _ => None,
    };
    if let Some(read) = ui.input(|input| input.events.iter().find_map(pasted)) {
        open(read, shell);
    }
    if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        open_file(&path, shell);
    }
}

fn open_file(path: &Path, shell: &mut Shell) {
    open(crate::store::load_level(path), shell);
}

fn open(read: Result<Level, impl std::fmt::Display>, shell: &mut Shell) {
    match read {
        Ok(level) => shell.go(Destination::Own(Arc::new(level))),
        Err(error) => shell.notices.push(format!("The level was not opened: {error}.")),
    }
}
