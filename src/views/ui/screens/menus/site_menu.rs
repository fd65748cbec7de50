//! The card on which a desktop is told where the game is hosted, so that it copies links.

use egui::{TextEdit, Ui};

use crate::games::flow::GameState;
use crate::rules::text::capitalised;
use crate::views::ui::controls::menu::{card, items};
use crate::views::ui::input::actions::Action;
use crate::views::ui::style::theme::BAD;

const PURPOSE: &str = "If the game is hosted somewhere, give that site's address. Sharing a level then copies a link \
                       that anyone can play. With no address it copies a share code.";

pub struct SiteMenu {
    typed: String,
    fault: Option<String>,
}

impl SiteMenu {
    pub fn new(state: &GameState) -> Self {
        Self { typed: state.site().unwrap_or_default(), fault: None }
    }

    /// Says whether it is to close.
    pub fn show(&mut self, ui: &Ui, state: &mut GameState) -> bool {
        let mut pressed = None;
        let is_escaped = card(ui, "Site for links", 440.0, |ui| {
            ui.label(PURPOSE);
            let field = TextEdit::singleline(&mut self.typed).hint_text("https://example.org/solstice/");
            let field = field.margin(egui::Margin::symmetric(8, 14)).desired_width(f32::INFINITY);
            let field = ui.add(field).accessible_name("The site's address");
            let is_entered = field.lost_focus() && Action::ConfirmText.peek(ui) > 0;
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            if let Some(fault) = &self.fault {
                ui.colored_label(BAD, format!("{}.", capitalised(fault)));
            }
            pressed = items(ui, &["Use it", "Cancel"], Some(0)).or(is_entered.then_some(0));
        });
        if pressed != Some(0) {
            return is_escaped || pressed.is_some();
        }
        self.fault = state.set_the_site(&self.typed).err();
        if self.fault.is_none() {
            let what = state.site().map_or("share codes".into(), |site| format!("links to {site}"));
            state.remark = Some(format!("Sharing now copies {what}"));
        }
        self.fault.is_none()
    }
}
