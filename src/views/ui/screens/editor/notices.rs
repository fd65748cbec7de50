//! Puts a notice away once it has been on show for long enough.

use egui::Ui;

use crate::games::edit::{Command, Editing};

const NOTICE_SECONDS: f64 = 6.0;

/// The number of the latest notice, and the time in seconds at which it was first shown.
#[derive(Default)]
pub struct NoticeTimer(u64, f64);

impl NoticeTimer {
    pub fn follow(&mut self, ui: &Ui, editing: &mut Editing) {
        let Some((number, _)) = editing.notice() else { return };
        let now = ui.input(|input| input.time);
        let Self(shown, since) = *self;
        if shown != number {
            *self = Self(number, now);
        } else if now - since > NOTICE_SECONDS {
            editing.apply(Command::DismissNotice);
        }
    }
}
