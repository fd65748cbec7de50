//! The choices above the name of a picture or a page.

use egui::{Button, TextEdit, Ui};

use crate::games::edit::{Document, FileCommand, FilePurpose, PictureKind, Scope, Subject};
use crate::rules::level::Solutions;
use crate::views::ui::screens::editor::form::{aside, field_margin, keep_cursor_within, row};

/// Returns the change that the designer has made, if any.
pub fn show(ui: &mut Ui, purpose: FilePurpose, document: &Document) -> Option<FileCommand> {
    match purpose {
        FilePurpose::Picture { kind, case, renderer } if kind != PictureKind::Cover => {
            let kind = choose_a_kind(ui, kind, document)?;
            Some(FileCommand::ChangePurpose(FilePurpose::Picture { kind, case, renderer }))
        }
        FilePurpose::Page { scope, solutions, renderer } => {
            aside(ui, "One web page with the game in it. It plays from a disk or from any host, with no network.");
            // A build level is judged against its solution, and so keeps it.
            let level = document.session.level();
            let has_solutions = scope == Scope::Pack || (level.solution.is_some() && level.task.is_none());
            let mut is_left_out = solutions == Solutions::LeftOut;
            let is_changed = has_solutions && ui.checkbox(&mut is_left_out, "Leave out the solutions").changed();
            let solutions = if is_left_out { Solutions::LeftOut } else { Solutions::Kept };
            let address = ask_for_the_address(ui, document).map(FileCommand::SetPageAddress);
            if is_changed {
                Some(FileCommand::ChangePurpose(FilePurpose::Page { scope, solutions, renderer }))
            } else {
                address
            }
        }
        _ => None,
    }
}

fn choose_a_kind(ui: &mut Ui, chosen: PictureKind, document: &Document) -> Option<PictureKind> {
    let level = document.session.level();
    let offered = if level.opens_in_the_workshop() {
        [
            (PictureKind::Puzzle, "With its title", "The machine at its first step, beside its title and its numbers."),
            (PictureKind::Solved, "The board alone", "The machine at its first step."),
            (PictureKind::Animation, "Animation", "A small, looping GIF of the machine as it runs."),
        ]
    } else {
        [
            (PictureKind::Puzzle, "The puzzle", "The board with its title and its briefcase. It spoils nothing."),
            (PictureKind::Solved, "The solution", "The case on show, with the solution in place and the word read."),
            (PictureKind::Animation, "Animation", "A small, looping GIF of the solution being placed."),
        ]
    };
    let mut pressed = None;
    ui.horizontal_wrapped(|ui| {
        for (kind, name, _) in offered {
            let is_enabled = kind != PictureKind::Animation || Subject::can_animate(level);
            let button = ui.add_enabled(is_enabled, Button::new(name).selected(kind == chosen));
            if button.on_disabled_hover_text("The level has no solution to show.").clicked() {
                pressed = Some(kind);
            }
        }
    });
    for (.., meaning) in offered.into_iter().filter(|&(kind, ..)| kind == chosen) {
        aside(ui, meaning);
    }
    pressed
}

/// Returns the new text, if it has changed.
fn ask_for_the_address(ui: &mut Ui, document: &Document) -> Option<String> {
    let mut text = document.page_address.clone();
    let field = TextEdit::singleline(&mut text).hint_text("https://…, if you know it");
    let field = field.margin(field_margin(ui)).desired_width(f32::INFINITY);
    let response = row(ui, "Address", |ui| ui.add(field));
    keep_cursor_within(ui, response.id, &text);
    aside(ui, "Say where it will be hosted, and you also get a picture to put beside it, for link previews.");
    response.changed().then_some(text)
}
