//! The details: the tabs and the proof, and where they lie in a window of any shape.

use egui::{Frame, Panel, ScrollArea, Ui, vec2};

use super::{inspector, machine_tabs, proof, settings, step_table, truth_table};
use crate::games::edit::Editing;
use crate::rules::trace::{Reading, TableVerdict};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::Touch;
use crate::views::ui::screens::editor::form::{Form, panel_frame};
use crate::views::ui::screens::workshop::Panels;

/// From this size on, an upright window has room for the proof beside the tabs, and for both beside the board.
const TABLET: egui::Vec2 = vec2(700.0, 900.0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Pieces,
    Level,
    Cases,
    Proof,
    Program,
    Signals,
    Chips,
    Setup,
    Timeline,
}

/// The last tab of each set gets a panel of its own where there is room for one.
const EDITOR_TABS: &[Tab] = &[Tab::Pieces, Tab::Level, Tab::Cases, Tab::Proof];
const WORKSHOP_TABS: &[Tab] = &[Tab::Signals, Tab::Chips, Tab::Pieces, Tab::Setup, Tab::Timeline];
const COMPUTER_TABS: &[Tab] = &[Tab::Program, Tab::Signals, Tab::Chips, Tab::Pieces, Tab::Setup, Tab::Timeline];

/// How the board on show does against the level's table, as far as that is known.
#[derive(Clone, Copy)]
pub struct Verdicts<'a> {
    pub of_cases: Option<&'a Reading>,
    pub of_steps: Option<&'a TableVerdict>,
}

#[derive(Default)]
pub struct Details {
    /// The tab that was chosen last. If it is not on offer now, the first is shown.
    tab: Option<Tab>,
    /// The details are open in a large window and closed in a small one, unless the designer has switched that.
    is_switched: bool,
}

impl Details {
    pub fn toggle(&mut self) {
        self.is_switched = !self.is_switched;
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form, editing: &Editing, verdicts: Verdicts, panels: &mut Panels) {
        let (posture, window, is_typing) =
            (Posture::of(ui.ctx()), ui.ctx().content_rect().size(), ui.ctx().text_edit_focused());
        let is_open_by_default = posture == Posture::Wide || (posture == Posture::Upright && window.x >= TABLET.x);
        if is_open_by_default == self.is_switched && !is_typing {
            return;
        }
        let is_roomy = Touch::of(ui.ctx()).is_roomy;
        let (panel, last_tabs_panel) = match posture {
            Posture::Upright => {
                // A keyboard on the screen leaves little room, and the field that is being typed in matters most then.
                let share = if is_typing && window.y < TABLET.y { 0.75 } else { 0.44 };
                let beside = Panel::right("proof beside").exact_size(0.42 * window.x);
                let last_tabs_panel = if window.x >= TABLET.x { Some(beside) } else { None };
                (Panel::bottom("details below").exact_size((share * ui.available_height()).min(400.0)), last_tabs_panel)
            }
            _ => {
                let share = if editing.is_in_the_workshop() { 0.3 } else { 0.42 };
                let height = (ui.available_height() * share).clamp(170.0, 400.0);
                let last_tabs_panel =
                    if posture == Posture::Wide { Some(Panel::bottom("proof").exact_size(height)) } else { None };
                (Panel::right("details").exact_size(if is_roomy { 350.0 } else { 304.0 }), last_tabs_panel)
            }
        };
        let mut tabs = match editing.console() {
            Some(console) if console.programs().is_empty() => WORKSHOP_TABS,
            Some(_) => COMPUTER_TABS,
            None => EDITOR_TABS,
        };
        // A program needs all the height that there is.
        let has_a_program_on_show = tabs == COMPUTER_TABS && self.tab.is_none_or(|tab| tab == Tab::Program);
        let last_tabs_panel = last_tabs_panel.filter(|_| posture != Posture::Wide || !has_a_program_on_show);
        if last_tabs_panel.is_none() && posture == Posture::Wide {
            tabs = &tabs[..tabs.len() - 1];
        }
        panel.frame(panel_frame()).resizable(false).show(ui, |ui| {
            if let Some(last_tabs_panel) = last_tabs_panel
                && let Some((last, others)) = tabs.split_last()
            {
                let margin = if posture == Posture::Upright { vec2(10.0, 0.0) } else { vec2(0.0, 6.0) };
                last_tabs_panel.frame(Frame::new().inner_margin(margin)).resizable(false).show(ui, |ui| {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| last.show(ui, form, editing, verdicts, panels));
                });
                tabs = others;
            }
            let mut shown = self.tab.filter(|tab| tabs.contains(tab)).unwrap_or(tabs[0]);
            ui.horizontal_wrapped(|ui| {
                if tabs.len() > 4 {
                    ui.spacing_mut().item_spacing.x = 2.0;
                }
                ui.spacing_mut().button_padding.x = match tabs.len() {
                    ..=4 => 10.0,
                    _ if tabs[0] == Tab::Program => 3.0,
                    _ => 6.0,
                };
                for &tab in tabs {
                    if ui.selectable_value(&mut shown, tab, tab.name(editing)).clicked() {
                        self.tab = Some(tab);
                    }
                }
            });
            ui.separator();
            if shown == Tab::Program {
                return shown.show(ui, form, editing, verdicts, panels);
            }
            // A wide table scrolls sideways. In an area of its own it would keep a finger from scrolling down.
            let scroll = ScrollArea::new([shown == Tab::Cases, true]).id_salt(shown as u8).auto_shrink(false);
            scroll.show(ui, |ui| shown.show(ui, form, editing, verdicts, panels));
        });
    }
}

impl Tab {
    fn name(self, editing: &Editing) -> &'static str {
        match self {
            Self::Pieces => "Pieces",
            Self::Level => "Level",
            Self::Cases if editing.level().board.steps.is_empty() => "Truth table",
            Self::Cases => "Steps",
            Self::Proof => "Proof",
            Self::Program => "Program",
            Self::Signals => "Signals",
            Self::Chips => "Chips",
            Self::Setup => "Setup",
            Self::Timeline => "Timeline",
        }
    }

    fn show(self, ui: &mut Ui, form: &mut Form, editing: &Editing, verdicts: Verdicts, panels: &mut Panels) {
        match self {
            Self::Pieces => inspector::show(ui, form, editing.session()),
            Self::Level => settings::show(ui, form, editing.level()),
            Self::Cases if editing.level().board.steps.is_empty() => {
                truth_table::show(ui, form, editing.level(), verdicts.of_cases, editing.case())
            }
            Self::Cases => step_table::show(ui, form, editing, verdicts.of_steps),
            Self::Program => machine_tabs::program(ui, form, editing, panels),
            Self::Signals => machine_tabs::signals(ui, form, editing, panels),
            Self::Chips => machine_tabs::chips(ui, form, editing, panels),
            Self::Setup => machine_tabs::setup(ui, form, editing),
            Self::Timeline => machine_tabs::timeline(ui, form, editing),
            Self::Proof => proof::show(ui, form, editing),
        }
    }
}
