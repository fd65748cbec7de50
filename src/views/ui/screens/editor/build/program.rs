//! The player's program. A wide window has it left of the board, so that the task and the verdict stay in view.

use egui::{Panel, RichText, Ui};

use crate::games::edit::Building;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::screens::editor::form::{Form, panel_frame};
use crate::views::ui::screens::editor::panels::machine_tabs;
use crate::views::ui::screens::workshop::Panels;
use crate::views::ui::style::theme::{self, GOLD};

const WIDTH: f32 = 330.0;
/// A narrower window would have too little left for the board, and gives the program a tab beside the task.
const LEAST_WINDOW_WIDTH: f32 = 1000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    OwnPanel,
    Tab,
}

/// Where the program is shown, if the player has one.
pub fn place(ui: &Ui, building: &Building) -> Option<Place> {
    building.editing().console()?.programs().first()?;
    let is_wide = Posture::of(ui.ctx()) == Posture::Wide && ui.ctx().content_rect().width() >= LEAST_WINDOW_WIDTH;
    Some(if is_wide && is_all_there_is_to_do(building) { Place::OwnPanel } else { Place::Tab })
}

/// Whether the board is locked, which leaves no use for a palette.
pub fn is_all_there_is_to_do(building: &Building) -> bool {
    building.editing().session().is_only_for_programs()
}

pub fn show_panel(ui: &mut Ui, form: &mut Form, building: &Building, panels: &mut Panels) {
    Panel::left("program").exact_size(WIDTH).frame(panel_frame()).resizable(false).show(ui, |ui| {
        ui.label(RichText::new("Program").font(theme::strong(14.0)).color(GOLD));
        machine_tabs::program(ui, form, building.editing(), panels);
    });
}
