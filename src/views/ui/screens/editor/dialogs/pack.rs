//! The pack that is being put together: its words, its levels with their proofs, and ways to send it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, Button, Color32, Context, Label, Layout, Rect, RichText, Role, Sense, Ui, vec2};

use super::pack_look::LookPage;
use super::pack_opening::{self, OpeningPage};
use super::shelf_actions::{ShelfActions, is_a_repeated_click, undo_line};
use crate::games::edit::{
    Document, Exit, FileCommand, OpenPack, PackChecks, PackCommand, PackEdit, PictureKind, Scope, Shelf,
};
use crate::games::flow::GameState;
use crate::reasoning::rate::Band;
use crate::reasoning::solve::{Flaw, is_searched};
use crate::rules::level::{Entry, Level, Pack, Solutions};
use crate::rules::text::{capitalised, counted, name_of, quoted};
use crate::views::ui::board::thumbnail::Thumbnail;
use crate::views::ui::controls::menu::sheet;
use crate::views::ui::controls::widgets::{announce, as_shown, backing, fitted, region, with_tooltip};
use crate::views::ui::screens::editor::form::{aside, heading};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::theme::{self, BAD, DIM, GOOD, TEXT, WELL};

const ROW_HEIGHT: f32 = 48.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Levels,
    Look,
    Opening,
}

#[derive(Default)]
pub struct PackDialog {
    tab: Tab,
    look: LookPage,
    opening: OpeningPage,
    /// The index of the level whose buttons are shown.
    selected: Option<usize>,
    /// The level whose buttons were last scrolled into view.
    revealed: Option<usize>,
    leaves_solutions_out: bool,
    /// The title and the folder of each pack to choose from, while none is open.
    own_packs: Option<Vec<(String, PathBuf)>>,
    actions: ShelfActions,
}

impl PackDialog {
    /// Shows the pack if it is asked for, and no question or error is in the way. Returns what the designer has done.
    pub fn show(&mut self, context: &Context, document: &Document, state: &GameState) -> Vec<Intent> {
        let mut intents = Vec::new();
        if !document.shows_the_pack || document.question.is_some() || !document.errors.is_empty() {
            self.actions.close_form();
            self.own_packs = None;
            self.opening = OpeningPage::default();
            return intents;
        }
        let is_escaped = sheet(context, RichText::new("Pack").heading(), 560.0, |ui| match &document.pack {
            Some(open) => {
                self.tabs(ui, open, &mut intents);
                match self.tab {
                    Tab::Levels => return self.body(ui, open, document, &mut intents),
                    Tab::Look => self.look.show(ui, &open.pack.manifest, &state.campaign, &mut intents),
                    Tab::Opening => self.opening.show(ui, &open.pack, state, &mut intents),
                }
                if ui.button("Close").clicked() {
                    intents.push(PackCommand::Hide.into());
                }
            }
            None => self.choose(ui, document, &mut intents),
        });
        if let Some(change) = self.actions.take_change() {
            intents.push(FileCommand::FollowShelfChange(change).into());
            self.forget_the_lists();
        }
        if is_escaped && !self.actions.close_form() {
            intents.push(PackCommand::Hide.into());
        }
        intents
    }

    fn forget_the_lists(&mut self) {
        self.own_packs = None;
        self.selected = None;
        self.opening = OpeningPage::default();
    }

    fn tabs(&mut self, ui: &mut Ui, open: &OpenPack, intents: &mut Vec<Intent>) {
        ui.horizontal_wrapped(|ui| {
            for (tab, name) in [(Tab::Levels, "Levels"), (Tab::Look, "Sky and light"), (Tab::Opening, "Opening")] {
                if ui.add(Button::new(name).selected(self.tab == tab)).clicked() {
                    self.tab = tab;
                }
            }
            let play = ui.add_enabled(!open.pack.levels.is_empty(), Button::new("Play the pack"));
            if play.on_disabled_hover_text("It has no level yet.").clicked() {
                intents.push(FileCommand::Leave(Exit::PlayThePack(open.folder.clone())).into());
            }
        });
    }

    fn body(&mut self, ui: &mut Ui, open: &OpenPack, document: &Document, intents: &mut Vec<Intent>) {
        let shelf = &document.shelf();
        let manifest = &open.pack.manifest;
        for (label, value, entry) in [
            ("Title", Some(&manifest.title), Entry::Title as fn(_) -> _),
            ("Author", manifest.author.as_ref(), Entry::Author),
            ("Story", manifest.story.as_ref(), Entry::Story),
        ] {
            let mut text = value.cloned().unwrap_or_default();
            if pack_opening::field(ui, label, "pack", &mut text, label == "Story") {
                intents.push(PackCommand::Edit(PackEdit::Set(entry(text))).into());
            }
        }

        heading(ui, &tally(open));
        let list = egui::ScrollArea::vertical().id_salt("levels");
        list.max_height((ui.ctx().content_rect().height() - 420.0).max(2.5 * ROW_HEIGHT)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            for index in 0..open.pack.members.len() {
                self.level(ui, open, index, intents);
            }
            self.taken_out(ui, open, shelf, intents);
        });
        if let Some(level) = open.just_taken_out() {
            if undo_line(ui, &format!("Took out {}.", quoted(&level.title))) {
                intents.push(PackCommand::Edit(PackEdit::Add(level.name.clone())).into());
            }
        } else {
            self.actions.show_undo(ui, shelf, Some(&open.folder));
        }
        ui.horizontal_wrapped(|ui| {
            let add = ui.add_enabled(!document.is_in_the_pack(), Button::new("Add the open level"));
            if add.on_disabled_hover_text("It is in the pack.").clicked() {
                intents.push(PackCommand::AddTheOpenLevel.into());
            }
            if ui.button("Check all").clicked() {
                intents.push(PackCommand::CheckAll.into());
            }
            if let left @ 1.. = open.checks.left() {
                await_change(ui.ctx());
                if ui.button(format!("Stop ({left} to go)")).clicked() {
                    intents.push(PackCommand::StopChecking.into());
                }
            }
        });

        let solutions = if self.leaves_solutions_out { Solutions::LeftOut } else { Solutions::Kept };
        ui.horizontal_wrapped(|ui| {
            ui.label("Send it");
            if ui.button("As one file…").clicked() {
                intents.push(PackCommand::AskToExport(solutions).into());
            }
            if ui.button("As a code or link").clicked() {
                intents.push(Intent::SharePack(solutions));
            }
            if ui.button("Publish as a page…").clicked() {
                intents.push(Intent::publish(Scope::Pack, solutions));
            }
            if ui.button("Export its cover…").clicked() {
                intents.push(Intent::picture(PictureKind::Cover));
            }
            ui.checkbox(&mut self.leaves_solutions_out, "Leave out the solutions");
        });
        aside(ui, "Changes here are saved at once. The open level is sent as it is now.");
        ui.horizontal_wrapped(|ui| {
            if ui.button("Close").clicked() {
                intents.push(PackCommand::Hide.into());
            }
            if ui.button("Another pack…").clicked() {
                intents.push(PackCommand::Close.into());
                self.forget_the_lists();
            }
            // A folder elsewhere may hold anything, and is not the game's to delete.
            let is_own = shelf.name_of(&open.folder).is_some();
            if is_own && ui.button("Delete the pack").clicked() && !is_a_repeated_click(ui) {
                self.actions.record(ui, shelf.delete(&open.folder));
            }
        });
    }

    /// The levels in the pack's folder that it does not list. In a browser there is no other way to them.
    fn taken_out(&mut self, ui: &mut Ui, open: &OpenPack, shelf: &Shelf, intents: &mut Vec<Intent>) {
        if !open.taken_out.is_empty() {
            heading(ui, "Not in the pack");
        }
        for level in &open.taken_out {
            let path = open.folder.join(&level.name);
            let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                let mut is_pressed = |name: &str| {
                    let button = ui.button(name).accessible_name(format!("{name}: {}", as_shown(&level.title)));
                    button.clicked() && !is_a_repeated_click(ui)
                };
                let is_deleted = shelf.name_of(&path).is_some() && is_pressed("Delete");
                if is_pressed("Edit") {
                    intents.extend(open_the_level(path.clone()));
                }
                if is_pressed("Put back") {
                    intents.push(PackCommand::Edit(PackEdit::Add(level.name.clone())).into());
                }
                if is_deleted {
                    self.actions.record(ui, shelf.delete(&path));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(as_shown(&level.title)).truncate())
                });
            });
        }
    }

    /// The packs to choose from, while none is open.
    fn choose(&mut self, ui: &mut Ui, document: &Document, intents: &mut Vec<Intent>) {
        let shelf = document.shelf();
        if self.actions.show_form(ui, &shelf) {
            return;
        }
        aside(ui, "A pack is a set of levels with a map of its own, which you can send as one file.");
        if let Some(folder) = document.outside_folder()
            && ui.button(format!("The open level's folder, {}", as_shown(&name_of(&folder)))).clicked()
        {
            intents.push(FileCommand::Open(folder).into());
        }
        let packs = self.own_packs.get_or_insert_with(|| document.own_packs());
        if let Some(path) = self.actions.rows(ui, packs) {
            intents.push(FileCommand::Open(path).into());
        }
        self.actions.show_undo(ui, &shelf, None);
        ui.horizontal(|ui| {
            if ui.button("New pack").clicked() {
                intents.push(PackCommand::New.into());
            }
            if ui.button("Close").clicked() {
                intents.push(PackCommand::Hide.into());
            }
        });
    }

    fn level(&mut self, ui: &mut Ui, open: &OpenPack, index: usize, intents: &mut Vec<Intent>) {
        let (member, is_selected) = (&open.pack.members[index], self.selected == Some(index));
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        if ui.is_rect_visible(rect) {
            let (title, (line, color)) = match &member.level {
                Ok(level) => {
                    (&level.title, repetition(&open.pack, level).unwrap_or_else(|| verdict(level, &open.checks)))
                }
                Err(error) => (&member.name, (error.to_string(), BAD)),
            };
            let title = format!("{}. {}", index + 1, as_shown(title));
            let response = region(ui, rect, &title, Role::Button, Sense::click());
            backing(ui, &response, WELL, is_selected);
            let (picture, words) = rect.shrink(4.0).split_left_right_at_x(rect.left() + 70.0);
            if let Ok(level) = &member.level {
                Thumbnail::unlit(level.board.clone()).paint(ui.painter(), picture);
            }
            let words = words.shrink2(vec2(6.0, 0.0));
            for (text, font, color, offset) in
                [(&title, theme::strong(14.0), TEXT, 2.0), (&line, theme::plain(12.5), color, 22.0)]
            {
                let galley = fitted(ui.painter(), text, font, color, words.width(), 1);
                ui.painter().galley(words.min + vec2(0.0, offset), galley, color);
            }
            let line_rect = Rect::from_min_max(words.left_center(), words.max);
            announce(ui, line_rect, &format!("Level {}: {line}", index + 1));
            let response = if color == BAD { with_tooltip(response, as_shown(&line)) } else { response };
            if response.clicked() {
                self.selected = if is_selected { None } else { Some(index) };
                if let Ok(level) = &member.level {
                    intents.push(PackCommand::Check(level.clone()).into());
                }
            }
        }
        if is_selected {
            let buttons = ui.horizontal_wrapped(|ui| self.level_buttons(ui, open, index, intents)).response;
            if self.revealed.replace(index) != Some(index) {
                ui.scroll_to_rect(buttons.rect.union(rect), None);
            }
        }
    }

    fn level_buttons(&mut self, ui: &mut Ui, open: &OpenPack, index: usize, intents: &mut Vec<Intent>) {
        let (member, next) = (&open.pack.members[index], index + 1);
        // Only a level that was read is known to lie in the folder.
        if ui.add_enabled(member.level.is_ok(), Button::new("Edit it")).clicked() {
            intents.extend(open_the_level(open.folder.join(&member.name)));
        }
        let earlier = index.saturating_sub(1);
        for (name, is_enabled, edit, selected_after) in [
            ("Move up", index > 0, PackEdit::Swap(earlier, index), Some(earlier)),
            ("Move down", next < open.pack.members.len(), PackEdit::Swap(index, next), Some(next)),
            ("Duplicate", member.level.is_ok(), PackEdit::Duplicate(index), Some(next)),
            ("Take out", true, PackEdit::Unlist(index), None),
        ] {
            if ui.add_enabled(is_enabled, Button::new(name)).clicked() {
                intents.push(PackCommand::Edit(edit).into());
                self.selected = selected_after;
            }
        }
    }
}

fn open_the_level(path: PathBuf) -> [Intent; 2] {
    [PackCommand::Hide.into(), FileCommand::Open(path).into()]
}

/// The warning for a level that is the same puzzle as an earlier one of the pack. The two would share their stars.
fn repetition(pack: &Pack, level: &Arc<Level>) -> Option<(String, Color32)> {
    let own = pack.levels.iter().find(|entry| Arc::ptr_eq(&entry.level, level))?;
    let first = pack.levels.iter().find(|entry| entry.id == own.id).filter(|first| first.number != own.number)?;
    Some((format!("The same puzzle as {}, further up.", quoted(&first.level.title)), BAD))
}

fn verdict(level: &Level, checks: &PackChecks) -> (String, Color32) {
    if level.task.is_some() || !is_searched(&level.board) {
        return ("Not searched: it is a machine.".into(), DIM);
    }
    let Some(check) = checks.of(level) else {
        return (if checks.is_waiting(level) { "Checking…" } else { "Not checked" }.into(), DIM);
    };
    let rating = check
        .difficulty
        .map(|difficulty| format!("Difficulty: probably {}. ", Band::of(difficulty)))
        .unwrap_or_default();
    match &check.flaw {
        None => (format!("{rating}Fair, with {}.", counted(check.tools, "tool")), GOOD),
        Some(flaw @ Flaw::Unproven { .. }) => (format!("{rating}{}.", capitalised(&flaw.to_string())), DIM),
        Some(Flaw::NoSolution) => (format!("{rating}No solution is stored."), DIM),
        Some(flaw) => (format!("{rating}Unfair: {flaw}."), BAD),
    }
}

fn tally(open: &OpenPack) -> String {
    let fair =
        open.pack.levels.iter().filter(|entry| open.checks.of(&entry.level).is_some_and(|check| check.flaw.is_none()));
    format!("{}, {} proven fair", counted(open.pack.members.len(), "level"), fair.count())
}
