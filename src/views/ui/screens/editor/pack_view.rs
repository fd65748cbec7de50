//! The pack that is being put together: its words, its levels with their proofs, and ways to send it.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Align, Button, Color32, Context, Label, Layout, Rect, RichText, Role, Sense, TextEdit, Ui, vec2};

use super::form::{aside, field_margin, heading, keep_cursor_within, row};
use super::shelf_actions::{ShelfActions, is_a_repeated_click, undo_line};
use crate::games::edit::{Checks, Document, PackDraft, PackEdit, Purpose, Shelf};
use crate::games::flow::share;
use crate::platform::Platform;
use crate::reasoning::rate::Band;
use crate::reasoning::solve::Flaw;
use crate::rules::level::{Entry, Level, Pack, Solutions, share_code_of};
use crate::rules::text::{capitalised, counted, name_of, quoted};
use crate::views::ui::board::level_picture::Export;
use crate::views::ui::board::thumbnail::Thumbnail;
use crate::views::ui::controls::menu::sheet;
use crate::views::ui::controls::widgets::{announce, as_shown, backing, fitted, region};
use crate::views::ui::style::motion::await_change;
use crate::views::ui::style::theme::{self, BAD, DIM, GOOD, TEXT, WELL};

const ROW_HEIGHT: f32 = 48.0;

#[derive(Default)]
pub struct PackView {
    selected: Option<usize>,
    /// The level whose buttons were last scrolled into view.
    revealed: Option<usize>,
    leaves_solutions_out: bool,
    /// Those to choose from, while none is open.
    own_packs: Option<Vec<(String, PathBuf)>>,
    actions: ShelfActions,
}

enum Request {
    Edit(PackEdit),
    Open(PathBuf),
    OpenLevel(PathBuf),
    New,
    Another,
    AddTheOpenLevel,
    Send,
    CopyCode,
    Close,
}

impl PackView {
    pub fn show(&mut self, context: &Context, document: &mut Document<Export>, platform: &Platform) {
        if !document.shows_the_pack || document.question.is_some() || !document.errors.is_empty() {
            self.actions.close_form();
            self.own_packs = None;
            return;
        }
        let (mut requests, can_add) = (Vec::new(), !document.is_in_the_pack());
        let shelf = document.shelf();
        let is_escaped = sheet(context, RichText::new("Pack").heading(), 560.0, |ui| match &mut document.pack {
            Some(draft) => self.body(ui, draft, (&shelf, can_add), &mut requests),
            None => self.choose(ui, document, &mut requests),
        });
        if let Some(change) = self.actions.take_change() {
            document.follow_shelf_change(&change);
            (self.own_packs, self.selected) = (None, None);
        }
        if is_escaped && !self.actions.close_form() {
            requests.push(Request::Close);
        }
        let solutions = if self.leaves_solutions_out { Solutions::LeftOut } else { Solutions::Kept };
        for request in requests {
            match request {
                Request::Edit(edit) => document.edit_the_pack(edit),
                Request::Open(path) => document.open(path),
                Request::OpenLevel(path) => {
                    document.shows_the_pack = false;
                    document.open(path);
                }
                Request::New => document.start_a_pack(),
                Request::Another => (document.pack, self.own_packs, self.selected) = (None, None, None),
                Request::AddTheOpenLevel => document.add_to_the_pack(),
                Request::Send | Request::CopyCode => match (document.packed(solutions), request) {
                    (Err(why), _) => document.errors.push(format!("The pack cannot be sent: {why}.")),
                    (Ok(_), Request::Send) => document.ask_for_name(Purpose::Pack(solutions)),
                    (Ok(text), _) => share(platform, &share_code_of(text.as_bytes()), "pack"),
                },
                Request::Close => document.shows_the_pack = false,
            }
        }
    }

    fn body(
        &mut self,
        ui: &mut Ui,
        draft: &mut PackDraft,
        (shelf, can_add): (&Shelf, bool),
        requests: &mut Vec<Request>,
    ) {
        let manifest = &draft.pack.manifest;
        for (label, value, entry) in [
            ("Title", Some(&manifest.title), Entry::Title as fn(_) -> _),
            ("Author", manifest.author.as_ref(), Entry::Author),
            ("Story", manifest.story.as_ref(), Entry::Story),
        ] {
            let mut text = value.cloned().unwrap_or_default();
            let field = if label == "Story" {
                TextEdit::multiline(&mut text).desired_rows(1)
            } else {
                TextEdit::singleline(&mut text)
            };
            let field = field.margin(field_margin(ui)).desired_width(f32::INFINITY);
            let response = row(ui, label, |ui| ui.add(field)).accessible_name(format!("{label} of the pack"));
            keep_cursor_within(ui, response.id, &text);
            requests.extend(response.changed().then(|| Request::Edit(PackEdit::Set(entry(text)))));
        }

        draft.checks.keep_up();
        heading(ui, &tally(draft));
        let list = egui::ScrollArea::vertical().id_salt("levels");
        list.max_height((ui.ctx().content_rect().height() - 380.0).max(2.5 * ROW_HEIGHT)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            (0..draft.pack.members.len()).for_each(|index| self.level(ui, draft, index, requests));
            self.taken_out(ui, draft, shelf, requests);
        });
        if let Some(level) = draft.just_taken_out() {
            if undo_line(ui, &format!("Took out {}.", quoted(&level.title))) {
                requests.push(Request::Edit(PackEdit::Add(level.name.clone())));
            }
        } else {
            self.actions.show_undo(ui, shelf, Some(&draft.folder));
        }
        ui.horizontal_wrapped(|ui| {
            let add = ui.add_enabled(can_add, Button::new("Add the open level"));
            requests
                .extend(add.on_disabled_hover_text("It is in the pack.").clicked().then_some(Request::AddTheOpenLevel));
            if ui.button("Check all").clicked() {
                draft.pack.levels.iter().for_each(|entry| draft.checks.ask(&entry.level));
            }
            if let left @ 1.. = draft.checks.left() {
                await_change(ui.ctx());
                ui.button(format!("Stop ({left} to go)")).clicked().then(|| draft.checks.stop());
            }
        });

        ui.horizontal_wrapped(|ui| {
            ui.label("Send it");
            requests.extend(ui.button("As one file…").clicked().then_some(Request::Send));
            requests.extend(ui.button("As a code or link").clicked().then_some(Request::CopyCode));
            ui.checkbox(&mut self.leaves_solutions_out, "Leave out the solutions");
        });
        aside(ui, "Changes here are saved at once. The open level is sent as it is now.");
        ui.horizontal_wrapped(|ui| {
            requests.extend(ui.button("Close").clicked().then_some(Request::Close));
            requests.extend(ui.button("Another pack…").clicked().then_some(Request::Another));
            // A folder elsewhere may hold anything, and is not the game's to delete.
            let is_own = shelf.name_of(&draft.folder).is_some();
            if is_own && ui.button("Delete the pack").clicked() && !is_a_repeated_click(ui) {
                self.actions.record(ui, shelf.delete(&draft.folder));
            }
        });
    }

    /// The levels in the pack's folder that it does not list. In a browser there is no other way to them.
    fn taken_out(&mut self, ui: &mut Ui, draft: &PackDraft, shelf: &Shelf, requests: &mut Vec<Request>) {
        if !draft.taken_out.is_empty() {
            heading(ui, "Not in the pack");
        }
        for level in &draft.taken_out {
            let path = draft.folder.join(&level.name);
            let size = vec2(ui.available_width(), ui.spacing().interact_size.y);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                let mut is_pressed = |name: &str| {
                    let button = ui.button(name).accessible_name(format!("{name}: {}", as_shown(&level.title)));
                    button.clicked() && !is_a_repeated_click(ui)
                };
                let is_deleted = shelf.name_of(&path).is_some() && is_pressed("Delete");
                if is_pressed("Edit") {
                    requests.push(Request::OpenLevel(path.clone()));
                }
                if is_pressed("Put back") {
                    requests.push(Request::Edit(PackEdit::Add(level.name.clone())));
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
    fn choose(&mut self, ui: &mut Ui, document: &Document<Export>, requests: &mut Vec<Request>) {
        let shelf = document.shelf();
        if self.actions.show_form(ui, &shelf) {
            return;
        }
        aside(ui, "A pack is a set of levels with a map of its own, which you can send as one file.");
        if let Some(folder) = document.outside_folder()
            && ui.button(format!("The open level's folder, {}", as_shown(&name_of(&folder)))).clicked()
        {
            requests.push(Request::Open(folder));
        }
        let packs = self.own_packs.get_or_insert_with(|| document.own_packs());
        requests.extend(self.actions.rows(ui, packs).map(Request::Open));
        self.actions.show_undo(ui, &shelf, None);
        ui.horizontal(|ui| {
            requests.extend(ui.button("New pack").clicked().then_some(Request::New));
            requests.extend(ui.button("Close").clicked().then_some(Request::Close));
        });
    }

    fn level(&mut self, ui: &mut Ui, draft: &mut PackDraft, index: usize, requests: &mut Vec<Request>) {
        let (member, is_selected) = (&draft.pack.members[index], self.selected == Some(index));
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        if ui.is_rect_visible(rect) {
            let (title, (line, color)) = match &member.level {
                Ok(level) => {
                    (&level.title, repetition(&draft.pack, level).unwrap_or_else(|| verdict(level, &draft.checks)))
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
            for (text, font, color, drop) in
                [(&title, theme::strong(14.0), TEXT, 2.0), (&line, theme::plain(12.5), color, 22.0)]
            {
                let galley = fitted(ui.painter(), text, font, color, words.width(), 1);
                ui.painter().galley(words.min + vec2(0.0, drop), galley, color);
            }
            let line_rect = Rect::from_min_max(words.left_center(), words.max);
            announce(ui, line_rect, &format!("Level {}: {line}", index + 1));
            let response = if color == BAD { response.on_hover_text(as_shown(&line)) } else { response };
            if response.clicked() {
                self.selected = (!is_selected).then_some(index);
                member.level.iter().for_each(|level| draft.checks.ask(level));
            }
        }
        if is_selected {
            let buttons = ui.horizontal_wrapped(|ui| self.level_buttons(ui, draft, index, requests)).response;
            if self.revealed.replace(index) != Some(index) {
                ui.scroll_to_rect(buttons.rect.union(rect), None);
            }
        }
    }

    fn level_buttons(&mut self, ui: &mut Ui, draft: &PackDraft, index: usize, requests: &mut Vec<Request>) {
        let (member, next) = (&draft.pack.members[index], index + 1);
        // Only a level that was read is known to lie in the folder.
        if ui.add_enabled(member.level.is_ok(), Button::new("Edit it")).clicked() {
            requests.push(Request::OpenLevel(draft.folder.join(&member.name)));
        }
        let earlier = index.saturating_sub(1);
        for (name, is_enabled, edit, then) in [
            ("Move up", index > 0, PackEdit::Swap(earlier, index), Some(earlier)),
            ("Move down", next < draft.pack.members.len(), PackEdit::Swap(index, next), Some(next)),
            ("Duplicate", member.level.is_ok(), PackEdit::Duplicate(index), Some(next)),
            ("Take out", true, PackEdit::Unlist(index), None),
        ] {
            if ui.add_enabled(is_enabled, Button::new(name)).clicked() {
                requests.push(Request::Edit(edit));
                self.selected = then;
            }
        }
    }
}

/// Two such levels would share their stars.
fn repetition(pack: &Pack, level: &Arc<Level>) -> Option<(String, Color32)> {
    let own = pack.levels.iter().find(|entry| Arc::ptr_eq(&entry.level, level))?;
    let first = pack.levels.iter().find(|entry| entry.id == own.id).filter(|first| first.number != own.number)?;
    Some((format!("The same puzzle as {}, further up.", quoted(&first.level.title)), BAD))
}

fn verdict(level: &Level, checks: &Checks) -> (String, Color32) {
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

fn tally(draft: &PackDraft) -> String {
    let fair =
        draft.pack.levels.iter().filter(|it| draft.checks.of(&it.level).is_some_and(|check| check.flaw.is_none()));
    format!("{}, {} proven fair", counted(draft.pack.members.len(), "level"), fair.count())
}
