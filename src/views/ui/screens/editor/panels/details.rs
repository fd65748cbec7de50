//! The details: the tabs and the proof, and where they lie in a window of any shape.

use egui::{Frame, Panel, ScrollArea, Ui, vec2};

use super::{inspector, proof, settings, truth_table};
use crate::games::edit::Editing;
use crate::rules::trace::Reading;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::screens::editor::form::{Form, panel_frame};

/// From this size on, an upright window has room for the proof beside the tabs, and for both beside the board.
const TABLET: egui::Vec2 = vec2(700.0, 900.0);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Pieces,
    Level,
    Cases,
    /// The proof is a tab only where there is no room for a panel of its own.
    Proof,
}

#[derive(Default)]
pub struct Details {
    tab: Tab,
    /// The details are open in a large window and closed in a small one, unless the designer has switched that.
    is_switched: bool,
}

impl Details {
    pub fn toggle(&mut self) {
        self.is_switched = !self.is_switched;
    }

    /// `reading` gives each row of the truth table its verdict.
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form, editing: &Editing, reading: Option<&Reading>) {
        let (posture, window, is_typing) =
            (Posture::of(ui.ctx()), ui.ctx().content_rect().size(), ui.ctx().text_edit_focused());
        let is_open_by_default = posture == Posture::Wide || (posture == Posture::Upright && window.x >= TABLET.x);
        if is_open_by_default == self.is_switched && !is_typing {
            return;
        }
        let is_roomy = Touch::of(ui.ctx()).is_roomy;
        let (panel, proof_panel) = match posture {
            Posture::Upright => {
                // A keyboard on the screen leaves little room, and the field that is being typed in matters most then.
                let share = if is_typing && window.y < TABLET.y { 0.75 } else { 0.44 };
                let beside = Panel::right("proof beside").exact_size(0.42 * window.x);
                let proof_panel = if window.x >= TABLET.x { Some(beside) } else { None };
                (Panel::bottom("details below").exact_size((share * ui.available_height()).min(400.0)), proof_panel)
            }
            _ => {
                let height = (ui.available_height() * 0.42).clamp(170.0, 400.0);
                let proof_panel =
                    if posture == Posture::Wide { Some(Panel::bottom("proof").exact_size(height)) } else { None };
                (Panel::right("details").exact_size(if is_roomy { 350.0 } else { 304.0 }), proof_panel)
            }
        };
        panel.frame(panel_frame()).resizable(false).show(ui, |ui| {
            let has_proof_tab = proof_panel.is_none();
            if let Some(proof_panel) = proof_panel {
                let margin = if posture == Posture::Upright { vec2(10.0, 0.0) } else { vec2(0.0, 6.0) };
                proof_panel.frame(Frame::new().inner_margin(margin)).resizable(false).show(ui, |ui| {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| Tab::Proof.show(ui, form, editing, reading));
                });
                if self.tab == Tab::Proof {
                    self.tab = Tab::Pieces;
                }
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 10.0;
                let tabs = [(Tab::Pieces, "Pieces"), (Tab::Level, "Level"), (Tab::Cases, "Truth table")];
                for (tab, name) in tabs {
                    ui.selectable_value(&mut self.tab, tab, name);
                }
                if has_proof_tab {
                    ui.selectable_value(&mut self.tab, Tab::Proof, "Proof");
                }
            });
            ui.separator();
            // A wide truth table scrolls sideways. In an area of its own it would keep a finger from scrolling down.
            let scroll = ScrollArea::new([self.tab == Tab::Cases, true]).id_salt(self.tab as u8).auto_shrink(false);
            scroll.show(ui, |ui| self.tab.show(ui, form, editing, reading));
        });
    }
}

impl Tab {
    fn show(self, ui: &mut Ui, form: &mut Form, editing: &Editing, reading: Option<&Reading>) {
        match self {
            Self::Pieces => inspector::show(ui, form, editing.session()),
            Self::Level => settings::show(ui, form, editing.level()),
            Self::Cases => truth_table::show(ui, form, editing.level(), reading, editing.case()),
            Self::Proof => proof::show(ui, form, editing),
        }
    }
}
