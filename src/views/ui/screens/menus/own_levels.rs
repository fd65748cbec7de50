//! Levels from outside the campaign: the player's own files and packs, dropped files and share codes.

use std::path::PathBuf;

use egui::{Event, Rect, ScrollArea, Ui, Vec2, vec2};

use crate::games::edit::Shelf;
use crate::games::flow::{FilePurpose, GameState, Overlay, Shelved};
use crate::rules::level::is_share_code;
use crate::views::ui::controls::menu::{button, card, item, items};
use crate::views::ui::controls::widgets::{as_shown, star_row};
use crate::views::ui::input::touch::FINGER;
use crate::views::ui::screens::editor::shelf_actions::{ShelfActions, is_a_repeated_click};

const ROW_HEIGHT: f32 = 54.0;

pub struct OwnLevels {
    /// Each path with its line of the list, which is read from the file only when the line is about to scroll into view.
    files: Vec<(PathBuf, Option<Shelved>)>,
    actions: ShelfActions,
}

impl OwnLevels {
    pub fn new(state: &GameState) -> Self {
        Self {
            files: state.own_levels().into_iter().map(|path| (path, None)).collect(),
            actions: ShelfActions::default(),
        }
    }

    fn rows(&mut self, ui: &mut Ui, state: &mut GameState) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (path, shelved) in &mut self.files {
            let (id, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
            if !ui.clip_rect().expand(2.0 * ROW_HEIGHT).intersects(rect) {
                continue;
            }
            let Shelved { title, detail, stars } = shelved.get_or_insert_with(|| state.shelved(path));
            let (rect, end) = rect.split_left_right_at_x(rect.right() - FINGER - 4.0);
            let row = ui.new_child(egui::UiBuilder::new().id_salt(id));
            let response = button(&row, rect.shrink(4.0), (&as_shown(title), detail), false);
            if let Some(stars) = stars.as_ref().filter(|stars| !stars.is_empty()) {
                star_row(row.painter(), rect.right_bottom() - vec2(34.0, 16.0), 5.5, stars);
            }
            if response.has_focus() && !ui.clip_rect().contains_rect(response.rect) {
                response.scroll_to_me(None);
            }
            if response.clicked() && !is_a_repeated_click(ui) {
                state.play_file(path);
            }
            self.actions.button(ui, Rect::from_center_size(end.center(), Vec2::splat(FINGER)), path, title);
        }
    }

    /// Shows the list on a card, and says whether that is to close.
    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> bool {
        let (shelf, mut is_done) = (Shelf::new(&state.platform), false);
        let is_closed = card(ui, "Your levels", 440.0, |ui| {
            if self.actions.show_form(ui, &shelf) {
                return;
            }
            if self.files.is_empty() {
                ui.label("Levels and packs that you make or keep appear here. You can also drop one on the window.");
            }
            let height = (ui.ctx().content_rect().height() - 230.0 - ShelfActions::room_for_undo(ui))
                .clamp(60.0, 6.5 * ROW_HEIGHT);
            ScrollArea::vertical().max_height(height).show(ui, |ui| self.rows(ui, state));
            self.actions.show_undo(ui, &shelf, None);
            match items(ui, &["Paste a code or link", "Open a file…"], Some(0)) {
                Some(0) => state.platform.clipboard.ask_for_paste(),
                Some(_) => state.choose_a_file(FilePurpose::Play),
                None => {}
            }
            is_done = item(ui, "Close", false);
        });
        if self.actions.take_change().is_some() {
            *self = Self::new(state);
        }
        is_done || (is_closed && !self.actions.close_form())
    }
}

/// Plays a share code that has been pasted, or a file that has been dropped on the window.
pub fn take_pasted_or_dropped(ui: &Ui, state: &mut GameState) {
    // Elsewhere, pasting something that is no share code is a slip not worth a message.
    let is_expected = state.overlay == Some(Overlay::OwnLevels);
    let is_typing = ui.ctx().text_edit_focused();
    let pasted = |event: &Event| match event {
        Event::Paste(_) if is_typing => None,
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
