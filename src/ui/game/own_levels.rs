//! Levels from outside the campaign: the player's own files, dropped files and share codes.

use std::path::PathBuf;

use egui::{Event, ScrollArea, Ui, vec2};

use crate::flow::{FileErrand, GameState, Overlay};
use crate::level::is_share_code;
use crate::ui::menu::{button, card, item, items};
use crate::ui::touch::at_least_a_finger;

pub struct OwnLevels {
    files: Vec<PathBuf>,
}

impl OwnLevels {
    pub fn new(state: &GameState) -> Self {
        Self { files: state.own_levels() }
    }

    /// Says whether it is to close.
    pub fn show(&self, ui: &Ui, state: &mut GameState) -> bool {
        let mut is_done = false;
        let is_closed = card(ui, "Your levels", 400.0, |ui| {
            if self.files.is_empty() {
                ui.label(
                    "Levels that you save in the editor appear here. You can also drop a level file on the window.",
                );
            }
            ScrollArea::vertical().max_height((ui.ctx().content_rect().height() - 230.0).clamp(60.0, 230.0)).show(
                ui,
                |ui| {
                    for path in &self.files {
                        let (id, rect) =
                            ui.allocate_space(vec2(ui.available_width(), at_least_a_finger(ui.ctx(), 30.0) + 8.0));
                        let name = path.file_stem().unwrap_or_default().to_string_lossy();
                        let row = ui.new_child(egui::UiBuilder::new().id_salt(id));
                        let response = button(&row, rect.shrink(4.0), (&name, ""), false);
                        if response.has_focus() && !ui.clip_rect().contains_rect(response.rect) {
                            response.scroll_to_me(None);
                        }
                        if response.clicked() {
                            state.play_file(path);
                        }
                    }
                },
            );
            match items(ui, &["Paste a code or link", "Open a file…"], Some(0)) {
                Some(0) => state.platform.clipboard.ask_for_paste(),
                Some(_) => state.choose_a_file(FileErrand::Play),
                None => {}
            }
            is_done = item(ui, "Close", false);
        });
        is_done || is_closed
    }
}

pub fn take_pasted_or_dropped(ui: &Ui, state: &mut GameState) {
    // Elsewhere, pasting something that is no share code is a slip not worth a message.
    let is_expected = state.overlay == Some(Overlay::OwnLevels);
    let pasted = |event: &Event| match event {
        Event::Paste(text) if is_expected || is_share_code(text) => Some(text.clone()),
        _ => None,
    };
    if let Some(code) = ui.input(|input| input.events.iter().find_map(pasted)) {
        state.play_code(&code);
    }
    if let Some(path) = ui.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        state.play_file(&path);
    }
}
