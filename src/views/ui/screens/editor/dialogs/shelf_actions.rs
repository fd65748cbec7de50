//! Renaming and deleting, for every list of the user's own levels and packs, with one line that undoes either.

use std::path::{Path, PathBuf};

use egui::{Button, Id, Label, PointerButton, Rect, RichText, Ui, Vec2};

use crate::games::edit::{Shelf, ShelfChange};
use crate::rules::text::{printable, quoted};
use crate::views::ui::controls::widgets::sign_button;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::screens::editor::form::{aside, choice, entry};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{BAD, DIM};

#[derive(Default)]
pub struct ShelfActions {
    /// The level or pack whose form is shown in place of the list.
    chosen: Option<ChosenItem>,
    error: Option<String>,
    /// What has been done that the list's owner has yet to hear of.
    made: Option<ShelfChange>,
}

struct ChosenItem {
    path: PathBuf,
    title: String,
    typed: String,
}

/// The changes that can be undone, the latest last. They are kept with the window and not with a list, so that closing
/// the list, or going from the title to the editor, does not make a deletion final.
fn with_history<T>(ui: &Ui, use_it: impl FnOnce(&mut Vec<ShelfChange>) -> T) -> T {
    ui.data_mut(|data| use_it(data.get_temp_mut_or_default(Id::NULL)))
}

/// A list changes under the pointer after a click, and the second half of a double click must not act on what is there
/// now.
pub fn is_a_repeated_click(ui: &Ui) -> bool {
    let button = PointerButton::Primary;
    ui.input(|input| input.pointer.button_double_clicked(button) || input.pointer.button_triple_clicked(button))
}

/// A line that says what was done, with a button to take it back. Says whether that or its key was pressed.
pub fn undo_line(ui: &mut Ui, done: &str) -> bool {
    let line = ui.horizontal(|ui| {
        let button = ui.add(Button::new("Undo")).accessible_name(format!("Undo: {done}"));
        ui.add(Label::new(RichText::new(done).size(12.5).color(DIM)).truncate());
        button.clicked() && !is_a_repeated_click(ui)
    });
    line.inner || Action::UndoDeletion.pressed(ui)
}

impl ShelfActions {
    /// The button in a list's row that opens the form for that row.
    pub fn button(&mut self, ui: &mut Ui, rect: Rect, path: &Path, title: &str) {
        // Two rows may have the same title.
        let row = ui.new_child(egui::UiBuilder::new().id_salt(path));
        let name = format!("Rename or delete {}", quoted(title));
        if sign_button(&row, rect, Sign::Pencil, (&name, ""), true) && !is_a_repeated_click(ui) {
            self.chosen = Some(ChosenItem { path: path.to_owned(), title: title.into(), typed: title.into() });
            self.error = None;
            ui.memory_mut(egui::Memory::stop_text_input);
        }
    }

    /// A plain row for each level or pack, with that button at its end. Returns the one that was chosen.
    pub fn rows(&mut self, ui: &mut Ui, listed: &[(String, PathBuf)]) -> Option<PathBuf> {
        let (side, mut chosen) = (at_least_a_finger(ui.ctx(), ui.spacing().interact_size.y), None);
        for (title, path) in listed {
            ui.horizontal(|ui| {
                let size = Vec2::new(ui.available_width() - side - ui.spacing().item_spacing.x, side);
                let words = (printable(&title.chars().take(200).collect::<String>()), egui::Atom::grow());
                let button = ui.add_sized(size, Button::selectable(false, words).truncate());
                if button.accessible_name(format!("Your levels: {}", printable(title))).clicked()
                    && !is_a_repeated_click(ui)
                {
                    chosen = Some(path.clone());
                }
                let (_, rect) = ui.allocate_space(Vec2::splat(side));
                self.button(ui, rect, path, title);
            });
        }
        chosen
    }

    /// Shows the form, if one is open. If so, the list is not to be shown.
    pub fn show_form(&mut self, ui: &mut Ui, shelf: &Shelf) -> bool {
        #[derive(Clone, Copy, PartialEq)]
        enum ShelfReply {
            Rename,
            Delete,
            Back,
        }
        let Some(ChosenItem { path, title, typed }) = &mut self.chosen else { return false };
        let is_entered = entry(ui, "Name", typed);
        let (delete, fate) = if shelf.is_a_pack(path) {
            ("Delete the pack", "Deleting a pack deletes its levels too. You can undo a renaming or a deletion.")
        } else {
            ("Delete the level", "You can undo a renaming or a deletion.")
        };
        aside(ui, fate);
        let clicked =
            choice(ui, [("Rename it", ShelfReply::Rename), (delete, ShelfReply::Delete), ("Back", ShelfReply::Back)]);
        let answer = if is_entered { Some(ShelfReply::Rename) } else { clicked };
        let outcome = match answer {
            _ if is_a_repeated_click(ui) => None,
            Some(ShelfReply::Rename) if typed.trim().is_empty() => None,
            Some(ShelfReply::Rename) if typed.trim() != title => Some(shelf.rename(path, typed)),
            Some(ShelfReply::Delete) => Some(shelf.delete(path)),
            Some(ShelfReply::Rename | ShelfReply::Back) => {
                self.close_form();
                None
            }
            None => None,
        };
        if let Some(outcome) = outcome {
            self.record(ui, outcome);
        }
        self.show_error(ui);
        true
    }

    /// Closes the form, and says whether it was open.
    pub fn close_form(&mut self) -> bool {
        self.error = None;
        self.chosen.take().is_some()
    }

    /// Takes in the outcome of a renaming or a deletion.
    pub fn record(&mut self, ui: &Ui, outcome: Result<ShelfChange, String>) {
        match outcome {
            Ok(change) => {
                with_history(ui, |history| history.push(change.clone()));
                self.close_form();
                self.made = Some(change);
            }
            Err(error) => self.error = Some(error),
        }
    }

    /// Offers to undo the latest change, or with a `folder` the latest to something in that.
    pub fn show_undo(&mut self, ui: &mut Ui, shelf: &Shelf, folder: Option<&Path>) {
        let is_offered = |change: &ShelfChange| {
            folder.is_none_or(|folder| {
                change.from.as_ref().is_some_and(|from| from.parent().is_some_and(|parent| parent.starts_with(folder)))
            })
        };
        let latest = with_history(ui, |history| {
            history.iter().rposition(is_offered).map(|index| (index, history[index].summary.clone()))
        });
        if let Some((index, summary)) = latest
            && undo_line(ui, &summary)
        {
            let change = with_history(ui, |history| history.remove(index));
            match shelf.undo(&change) {
                Ok(undoing) => {
                    self.made = Some(undoing);
                    self.error = None;
                }
                Err(error) => {
                    // It may work later, and must not stand in the way of the earlier ones meanwhile.
                    with_history(ui, |history| history.insert(0, change));
                    self.error = Some(error);
                }
            }
        }
        self.show_error(ui);
    }

    /// The height that a list must leave for [`Self::show_undo`].
    pub fn room_for_undo(ui: &Ui) -> f32 {
        let is_empty = with_history(ui, |history| history.is_empty());
        if is_empty { 0.0 } else { ui.spacing().interact_size.y + ui.spacing().item_spacing.y }
    }

    fn show_error(&self, ui: &mut Ui) {
        if let Some(error) = &self.error {
            ui.colored_label(BAD, printable(error));
        }
    }

    /// The change that was just made, if any. The list is then out of date.
    pub fn take_change(&mut self) -> Option<ShelfChange> {
        self.made.take()
    }
}
