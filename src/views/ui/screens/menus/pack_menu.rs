//! The card over a pack's map: its story, the levels that could not be read, and what can be done with it.

use std::sync::Arc;

use egui::Ui;

use crate::games::flow::{Destination, EditorSource, GameState};
use crate::rules::level::{Pack, Solutions, share_code_of};
use crate::rules::text::counted;
use crate::views::ui::controls::menu::{card, item, items};
use crate::views::ui::controls::widgets::as_shown;
use crate::views::ui::style::theme::{BAD, DIM};

const MOST_FAULTS_SHOWN: usize = 5;

/// Says whether it is to close.
pub fn show(ui: &Ui, pack: &Arc<Pack>, state: &mut GameState) -> bool {
    let manifest = &pack.manifest;
    let mut is_done = false;
    let is_escaped = card(ui, &as_shown(&manifest.title), 440.0, |ui| {
        if let Some(author) = &manifest.author {
            ui.colored_label(DIM, format!("by {}", as_shown(author)));
        }
        if let Some(story) = &manifest.story {
            ui.label(as_shown(story));
        }
        let fault_count = pack.faults().count();
        if fault_count > 0 {
            ui.label(format!("{} could not be read:", counted(fault_count, "level")));
        }
        for fault in pack.faults().take(MOST_FAULTS_SHOWN) {
            ui.colored_label(BAD, as_shown(&fault.to_string()));
        }
        is_done = item(ui, "To the levels", true);
        match items(ui, &["Keep it", "Edit it", "Share it"], None) {
            Some(0) => state.keep_pack(pack),
            Some(1) => state.go(Destination::Editor(EditorSource::Pack(pack.clone()))),
            Some(_) => match pack.to_send(Solutions::Kept) {
                Ok(text) => state.share(&share_code_of(text.as_bytes()), "pack"),
                Err(why) => state.notices.push(format!("The pack cannot be shared: {why}.")),
            },
            None => {}
        }
        if item(ui, "Title screen", false) {
            state.go(Destination::Title);
        }
    });
    is_done || is_escaped
}
