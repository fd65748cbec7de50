//! The card over a pack's map: its story, what it opens after, the levels that could not be read, and what can be done
//! with it.

use std::sync::Arc;

use egui::Ui;

use crate::games::flow::{Destination, EditorSource, GameState, PackLock};
use crate::rules::level::{Pack, Solutions, share_code_of};
use crate::rules::text::{counted, quoted};
use crate::views::ui::controls::menu::{card, item, items};
use crate::views::ui::controls::widgets::as_shown;
use crate::views::ui::style::theme::{BAD, DIM, GOLD};

const MOST_FAULTS_SHOWN: usize = 5;

/// Says whether it is to close.
pub fn show(ui: &Ui, pack: &Arc<Pack>, lock: Option<&PackLock>, state: &mut GameState) -> bool {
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
        let has_a_way_in = show_the_way_in(ui, pack, lock, state);
        is_done = item(ui, "To the levels", !has_a_way_in);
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

/// Shows the pack's lock with the way through it, or else the button of its prelude. Says whether it has shown a main
/// button.
fn show_the_way_in(ui: &mut Ui, pack: &Arc<Pack>, lock: Option<&PackLock>, state: &mut GameState) -> bool {
    let Some(PackLock { name, way }) = lock else {
        let Some(prelude) = &pack.manifest.prelude else { return false };
        let is_new = state.star_tally(&pack.levels).0 == 0;
        // The author's words may be those of another button, which must not share an id.
        if ui.push_id("prelude", |ui| item(ui, &prelude.way_in(), is_new)).inner {
            state.go(Destination::PackPrelude(pack.clone()));
        }
        return is_new;
    };
    let missing = if way.is_none() { " That cannot be reached from here." } else { "" };
    ui.colored_label(
        GOLD,
        format!("It opens once you have won the last level of {}.{missing}", quoted(&as_shown(name))),
    );
    match way {
        Some(way) if item(ui, "Go there", true) => state.go(way.clone()),
        None if item(ui, "Play it anyway", true) => state.waive_the_lock(pack),
        _ => {}
    }
    true
}
