//! The tabs of the details that only the Workshop has.

use std::sync::Arc;

use egui::{Button, Ui};

use super::task_settings;
use crate::games::edit::{Command, Edit, Editing, FileCommand, LibraryCommand, Setting, WorkshopCommand};
use crate::rules::board::Chip;
use crate::rules::program::program_chip;
use crate::views::ui::screens::editor::form::{Form, aside, heading, keep_cursor_within, row};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::screens::workshop::{self, ChipRequest, Panels};

pub fn signals(ui: &mut Ui, form: &mut Form, editing: &Editing, panels: &mut Panels) {
    if let Some((run, panel)) = editing.run().zip(editing.level().panel.as_ref()) {
        form.ask_for_each(|commands| panels.signals(ui, run, panel, commands));
    }
}

/// Unlike the other tabs, this one scrolls by itself.
pub fn program(ui: &mut Ui, form: &mut Form, editing: &Editing, panels: &mut Panels) {
    if let Some((run, console)) = editing.run().zip(editing.console())
        && let Some(field) = panels.program.show(ui, run, console)
    {
        keep_cursor_within(ui, field.response.id, &field.text);
        form.revise(&field.response, || Edit::Program(field.chip.name.clone(), field.text));
    }
}

pub fn timeline(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    if let Some((run, panel)) = editing.run().zip(editing.level().panel.as_ref()) {
        form.ask_for_each(|commands| workshop::timeline(ui, run, panel, commands));
    }
}

pub fn chips(ui: &mut Ui, form: &mut Form, editing: &Editing, panels: &mut Panels) {
    let Some((library, deleted)) = editing.library() else { return };
    if panels.wants_the_library_read(ui) {
        form.ask(WorkshopCommand::ReadLibraryAgain);
        ui.ctx().request_repaint();
    }
    let name =
        if editing.selection().is_empty() { "Make a chip of the board…" } else { "Make a chip of the selection…" };
    if ui.add_enabled(editing.allows(&Command::Workshop(WorkshopCommand::AskToMakeChip)), Button::new(name)).clicked() {
        form.ask(WorkshopCommand::AskToMakeChip);
    }
    if ui.button("Place a program chip").clicked()
        && let Ok(chip) = program_chip("program".into(), "; Write the program here.\nhalt\n")
    {
        form.ask(WorkshopCommand::TakeChip(Arc::new(chip)));
    }
    let in_this_machine: Vec<Arc<Chip>> = editing.level().chips.values().cloned().collect();
    let Some(request) =
        panels.chips(ui, library, [&in_this_machine, &editing.won_chips], editing.brush().chip.as_ref(), deleted)
    else {
        return;
    };
    let in_the_library = |command| Intent::from(WorkshopCommand::Library(command));
    form.ask(match request {
        ChipRequest::Take(chip) => WorkshopCommand::TakeChip(chip).into(),
        ChipRequest::Share(chip) => Intent::ShareChip(chip),
        ChipRequest::Keep(chip) => in_the_library(LibraryCommand::Keep(chip)),
        ChipRequest::Rename(path, name) => in_the_library(LibraryCommand::Rename(path, name)),
        ChipRequest::Delete(path) => in_the_library(LibraryCommand::Delete(path)),
        ChipRequest::UndoDeletion => in_the_library(LibraryCommand::UndoDeletion),
    });
}

/// The settings of the board on show, which is the machine's or a chip's.
pub fn setup(ui: &mut Ui, form: &mut Form, editing: &Editing) {
    let (level, open_chip) = (editing.level(), editing.entered_chips().pop());
    if let Some(chip) = open_chip {
        form.text(ui, "Chip", &chip.name, 1, Edit::RenameChip);
    } else {
        form.text(ui, "Title", &level.title, 1, |text| Edit::Set(Setting::Title(text)));
        form.text(ui, "Author", level.author.as_deref().unwrap_or_default(), 1, |text| {
            Edit::Set(Setting::Author(text))
        });
        form.text(ui, "Story", level.story.as_deref().unwrap_or_default(), 2, |text| Edit::Set(Setting::Story(text)));
    }
    row(ui, "Size", |ui| {
        let size = ui.label(editing.shown().board.size.to_string());
        if ui.button("Resize…").clicked() {
            form.ask(FileCommand::AskToResize);
        }
        size
    });
    if let Some(chip) = open_chip {
        heading(ui, "Library");
        aside(ui, "This machine has its own copy of the chip. Your edits do not change the one in your library.");
        if ui.button("Put this version in the library").clicked() {
            form.ask(WorkshopCommand::Library(LibraryCommand::Replace(chip.clone())));
        }
    } else if let Some(task) = &level.task {
        task_settings::show(ui, form, level, task);
    } else {
        heading(ui, "As a level");
        aside(
            ui,
            "A level asks for a machine that does what this one does. A puzzle has a briefcase, and asks only for the steps since the last reset.",
        );
        ui.horizontal_wrapped(|ui| {
            if ui.button("Make this a level").clicked() {
                form.ask(WorkshopCommand::MakeLevel);
            }
            if ui.button("Make this a puzzle").clicked() {
                form.ask(WorkshopCommand::MakePuzzle);
            }
        });
    }
}
