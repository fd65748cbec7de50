//! The list of chips: those that this machine holds, those in the library, and those won in the Engine.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align2, Event, Rect, RichText, Role, Sense, TextEdit, Ui, vec2};

use super::rows;
use crate::games::workshop::ChipLibrary;
use crate::rules::board::{Chip, Label};
use crate::rules::text::quoted;
use crate::views::ui::controls::widgets::{as_shown, backing, fitted, region};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::FINGER;
use crate::views::ui::style::theme::{self, BAD, DIM, TEXT, WELL};

/// No more of the library's unreadable files are named than this.
const MOST_FAULTS_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum ChipRequest {
    /// Makes the chip the brush, so that a click on the board places it.
    Take(Arc<Chip>),
    /// Puts one of this machine's chips into the library.
    Keep(Arc<Chip>),
    /// Copies a link to the chip.
    Share(Arc<Chip>),
    /// Gives the library's chip at this path another name.
    Rename(PathBuf, String),
    Delete(PathBuf),
    UndoDeletion,
}

/// A chip in the list. It has a `path` if it is in the library.
struct ListedChip<'a> {
    chip: &'a Arc<Chip>,
    path: Option<&'a PathBuf>,
}

#[derive(Default)]
pub struct ChipList {
    search: String,
    /// The chip whose options are on show.
    unfolded: Option<Arc<Chip>>,
    /// The name in the field of those options.
    new_name: String,
    /// The number of egui's pass in which the list was last on show.
    last_pass: Option<u64>,
}

impl ChipList {
    /// Whether the list has just been opened, or the user has just come back from another window. It must be asked in
    /// each frame in which the list is on show.
    pub fn comes_into_view(&mut self, ui: &Ui) -> bool {
        let pass = ui.ctx().cumulative_pass_nr();
        let was_on_show = self.last_pass.replace(pass).is_some_and(|last| last + 1 >= pass);
        !was_on_show || ui.input(|input| input.events.contains(&Event::WindowFocused(true)))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        library: &ChipLibrary,
        [in_this_machine, won]: [&[Arc<Chip>]; 2],
        brush: Option<&Arc<Chip>>,
        deleted: Option<&str>,
    ) -> Option<ChipRequest> {
        let mut request = None;
        rows::search_field(ui, "Find a chip", &mut self.search);
        // A chip that is in both places is listed once, in the library.
        let is_kept = |chip: &Arc<Chip>| library.entries().iter().any(|kept| kept.chip == *chip);
        let is_listed = |chip: &&Arc<Chip>| !is_kept(chip) && rows::matches(&chip.name, &self.search);
        let own = in_this_machine.iter().filter(is_listed).filter(|chip| !won.contains(chip));
        let own: Vec<ListedChip> = own.map(|chip| ListedChip { chip, path: None }).collect();
        let won: Vec<ListedChip> = won.iter().filter(is_listed).map(|chip| ListedChip { chip, path: None }).collect();
        let search = self.search.clone();
        let kept: Vec<ListedChip> =
            library.search(&search).map(|kept| ListedChip { chip: &kept.chip, path: Some(&kept.path) }).collect();

        for (heading, entries) in [("Only in this machine", &own), ("Your library", &kept), ("Won in the Engine", &won)]
        {
            if !entries.is_empty() {
                rows::heading(ui, heading);
            }
            for entry in entries.iter().take(rows::MOST_ROWS) {
                let is_the_brush = brush == Some(entry.chip);
                ui.push_id((heading, entry.path, &entry.chip.name), |ui| {
                    self.row(ui, entry, is_the_brush, &mut request)
                });
            }
            rows::note_the_rest(ui, entries.len());
        }
        if own.is_empty() && kept.is_empty() && won.is_empty() {
            let how_to_make_one = "A chip is a board inside a piece. Make one of this board or of a selection, or of a \
                                   level that you have won.";
            rows::note(ui, if self.search.trim().is_empty() { how_to_make_one } else { "No chip was found." });
        }
        if let Some(name) = deleted {
            let has_a_namesake = library.entries().iter().any(|kept| *kept.chip.name == *name);
            rows::note(ui, &format!("{} was {}.", quoted(name), if has_a_namesake { "replaced" } else { "deleted" }));
            if ui.button("Bring it back").clicked() {
                request = Some(ChipRequest::UndoDeletion);
            }
        }
        for fault in library.faults().iter().take(MOST_FAULTS_SHOWN) {
            ui.add(egui::Label::new(RichText::new(as_shown(fault)).size(12.5).color(BAD)).wrap());
        }
        request
    }

    fn row(&mut self, ui: &mut Ui, entry: &ListedChip, is_the_brush: bool, request: &mut Option<ChipRequest>) {
        let chip = entry.chip;
        let name = as_shown(&chip.name);
        let (_, mut room) = ui.allocate_space(vec2(ui.available_width(), FINGER));
        let end = rows::take_from_right(&mut room, rows::side_of_a_button(ui));
        if chip_button(ui, room, chip, is_the_brush) {
            *request = Some(ChipRequest::Take(chip.clone()));
        }
        let is_unfolded = self.unfolded.as_ref() == Some(chip);
        if rows::options_button(ui, end, &format!("chip {name}"), is_unfolded) {
            self.unfolded = if is_unfolded { None } else { Some(chip.clone()) };
            self.new_name = chip.name.to_string();
        }
        if is_unfolded {
            rows::options(ui, |ui| self.options(ui, entry, request));
        }
    }

    fn options(&mut self, ui: &mut Ui, entry: &ListedChip, request: &mut Option<ChipRequest>) {
        let chip = entry.chip;
        let mut is_entered = false;
        if entry.path.is_some() {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), rows::side_of_a_button(ui)));
            let id = ui.make_persistent_id("name");
            let field = rows::field(
                ui,
                rect,
                id,
                "Name of the chip",
                TextEdit::singleline(&mut self.new_name).align(Align2::LEFT_CENTER),
            );
            is_entered = field.lost_focus() && Action::ConfirmText.peek(ui) > 0;
        }
        ui.horizontal_wrapped(|ui| {
            if let Some(path) = entry.path {
                let new_name = self.new_name.trim();
                let is_new = !new_name.is_empty() && new_name != &*chip.name;
                if ui.add_enabled(is_new, egui::Button::new("Rename")).clicked() || (is_entered && is_new) {
                    *request = Some(ChipRequest::Rename(path.clone(), new_name.into()));
                }
            } else if ui.button("Keep in the library").clicked() {
                *request = Some(ChipRequest::Keep(chip.clone()));
            }
            if ui.button("Share").clicked() {
                *request = Some(ChipRequest::Share(chip.clone()));
            }
            if let Some(path) = entry.path
                && ui.button("Delete it").clicked()
            {
                *request = Some(ChipRequest::Delete(path.clone()));
            }
        });
    }
}

/// A chip's name over its pins. Says whether it was pressed.
fn chip_button(ui: &Ui, rect: Rect, chip: &Chip, is_the_brush: bool) -> bool {
    let response = region(ui, rect, &format!("Place {}", as_shown(&chip.name)), Role::Button, Sense::click());
    backing(ui, &response, WELL, is_the_brush);
    let inside = rect.shrink2(vec2(10.0, 5.0));
    let name = fitted(ui.painter(), &chip.name, theme::strong(14.0), TEXT, inside.width(), 1);
    let [inputs, outputs] = [&chip.inputs, &chip.outputs].map(|pins| each_once(pins.iter().map(|pin| &pin.name)));
    let pins = format!("{inputs} → {outputs}");
    let pins = fitted(ui.painter(), pins.trim(), theme::plain(12.0), DIM, inside.width(), 1);
    ui.painter().galley(inside.left_top(), name, TEXT);
    ui.painter().galley(inside.left_bottom() - vec2(0.0, pins.size().y), pins, DIM);
    response.clicked()
}

/// The names of pins, each once, as in "a, b, carry". A number of several bits has a pin for each.
fn each_once<'a>(pin_names: impl Iterator<Item = &'a Label>) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in pin_names.take(rows::MOST_ROWS) {
        if !names.contains(&&**name) {
            names.push(name);
        }
    }
    names.join(", ")
}
