//! Where the editor's panels lie, in a window of any shape.

use egui::{Frame, Panel, ScrollArea, Ui, vec2};

use super::form::Form;
use super::{cases, inspector, palette, proof_panel, settings};
use crate::games::edit::{EditSession, Ghosts, LiveProof, LiveRepair};
use crate::rules::trace::Reading;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::style::theme::GLASS;

/// From this size on, an upright window has room for the proof beside the tabs, and for both beside the board.
const TABLET: egui::Vec2 = vec2(700.0, 900.0);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Pieces,
    Level,
    Cases,
    /// Where it has no place of its own.
    Proof,
}

/// What the panels show.
pub struct Subject<'a> {
    pub session: &'a EditSession,
    pub proof: &'a LiveProof,
    pub repair: &'a LiveRepair,
    pub ghosts: Option<&'a Ghosts>,
    pub reading: Option<&'a Reading>,
    pub case: &'a mut usize,
}

#[derive(Default)]
pub struct Details {
    tab: Tab,
    /// Whether the designer has opened them, or closed them, against what the window would have.
    pub is_switched: bool,
}

pub fn frame() -> Frame {
    Frame::new().fill(GLASS.to_opaque()).inner_margin(10)
}

pub fn show_palette(ui: &mut Ui, form: &mut Form, brush: &super::canvas::Brush) {
    let frame = frame().inner_margin(6);
    if Posture::of(ui.ctx()) == Posture::Upright {
        Panel::bottom("palette strip").frame(frame).resizable(false).exact_size(palette::HEIGHT).show(ui, |ui| {
            ScrollArea::horizontal().show(ui, |ui| ui.horizontal(|ui| palette::show(ui, form, brush, usize::MAX)));
        });
    } else {
        Panel::left("palette").frame(frame).resizable(false).exact_size(palette::WIDTH).show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| palette::show(ui, form, brush, 2));
        });
    }
}

impl Details {
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form, mut subject: Subject) {
        let (posture, window, is_typing) =
            (Posture::of(ui.ctx()), ui.ctx().content_rect().size(), ui.ctx().text_edit_focused());
        let is_open_as_a_rule = posture == Posture::Wide || (posture == Posture::Upright && window.x >= TABLET.x);
        if is_open_as_a_rule == self.is_switched && !is_typing {
            return;
        }
        let is_roomy = Touch::of(ui.ctx()).is_roomy;
        let (panel, proof) = match posture {
            Posture::Upright => {
                // A keyboard leaves little, and the field matters most then.
                let share = if is_typing && window.y < TABLET.y { 0.75 } else { 0.44 };
                let proof = (window.x >= TABLET.x).then(|| Panel::right("proof beside").exact_size(0.42 * window.x));
                (Panel::bottom("details below").exact_size((share * ui.available_height()).min(400.0)), proof)
            }
            _ => {
                let height = (ui.available_height() * 0.42).clamp(170.0, 400.0);
                let proof = (posture == Posture::Wide).then(|| Panel::bottom("proof").exact_size(height));
                (Panel::right("details").exact_size(if is_roomy { 350.0 } else { 304.0 }), proof)
            }
        };
        panel.frame(frame()).resizable(false).show(ui, |ui| {
            let has_proof_tab = proof.is_none();
            if let Some(proof) = proof {
                let margin = if posture == Posture::Upright { vec2(10.0, 0.0) } else { vec2(0.0, 6.0) };
                proof.frame(Frame::new().inner_margin(margin)).resizable(false).show(ui, |ui| {
                    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| Tab::Proof.show(ui, form, &mut subject));
                });
                self.tab = if self.tab == Tab::Proof { Tab::Pieces } else { self.tab };
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().button_padding.x = 10.0;
                let tabs = [(Tab::Pieces, "Pieces"), (Tab::Level, "Level"), (Tab::Cases, "Truth table")];
                for (tab, name) in tabs.into_iter().chain(has_proof_tab.then_some((Tab::Proof, "Proof"))) {
                    ui.selectable_value(&mut self.tab, tab, name);
                }
            });
            ui.separator();
            // A wide truth table scrolls sideways. In an area of its own it would keep a finger from scrolling down.
            let scroll = ScrollArea::new([self.tab == Tab::Cases, true]).id_salt(self.tab as u8).auto_shrink(false);
            scroll.show(ui, |ui| self.tab.show(ui, form, &mut subject));
        });
    }
}

impl Tab {
    fn show(self, ui: &mut Ui, form: &mut Form, subject: &mut Subject) {
        let level = subject.session.level();
        match self {
            Self::Pieces => inspector::show(ui, form, subject.session),
            Self::Level => settings::show(ui, form, level),
            Self::Cases => cases::show(ui, form, level, subject.reading, subject.case),
            Self::Proof => proof_panel::show(ui, form, level, (subject.proof, subject.repair), subject.ghosts),
        }
    }
}
