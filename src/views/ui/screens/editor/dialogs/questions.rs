//! The editor's questions on screen. A dialog may fill in its question's field, and give a [`Reply`].

use std::path::{Path, PathBuf};

use egui::{Context, DragValue, RichText, ScrollArea, Slider, Ui};

use super::export_options;
use super::shelf_actions::{ShelfActions, is_a_repeated_click};
use crate::games::edit::{Document, Edit, Field, FileCommand, FilePurpose, Margins, Question, Reply, pieces_of};
use crate::reasoning::generate::TIERS;
use crate::rules::level::Level;
use crate::rules::text::{counted, name_of, printable, quoted};
use crate::views::ui::controls::menu::sheet;
use crate::views::ui::controls::widgets::with_tooltip;
use crate::views::ui::screens::editor::form::{aside, choice, entry, heading, row};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::style::theme::BAD;

const BROWSE: (&str, Reply) = ("Browse…", Reply::Browse);
const CANCEL: (&str, Reply) = ("Cancel", Reply::Cancel);
/// The system gives the same answer for Cancel as for having no dialog.
const IF_NO_DIALOG: &str = "If Browse shows nothing, this system has no file dialog: type the path instead.";

#[derive(Default)]
pub struct Questions {
    /// These are for the list in the dialog that opens a level.
    shelf_actions: ShelfActions,
}

impl Questions {
    /// Shows the open question, if any, and the oldest error over it. Returns what the designer has done there.
    pub fn show(&mut self, context: &Context, document: &Document) -> Vec<Intent> {
        let mut commands = Vec::new();
        if !matches!(document.question, Some(Question::Open { .. })) {
            self.shelf_actions.close_form();
        }
        if let Some(question) = &document.question {
            self.ask(context, question, document, &mut commands);
        }
        if let Some(error) = document.errors.first()
            && show_error(context, &document.without_internal_paths(error))
        {
            commands.push(FileCommand::DismissError);
        }
        commands.into_iter().map(Intent::from).collect()
    }

    fn ask(&mut self, context: &Context, question: &Question, document: &Document, commands: &mut Vec<FileCommand>) {
        let actions = &mut self.shelf_actions;
        let mut field = question.field();
        let (mut option, mut reply) = (None, None);
        let is_escaped = modal(context, title(question, document.session.level()), |ui| {
            if !actions.show_form(ui, &document.shelf()) {
                if let Question::Name { purpose, .. } = question {
                    option = export_options::show(ui, *purpose, document);
                }
                reply = body(ui, question, field.as_mut(), document, actions);
            }
        });
        // The field goes first, since the reply is about what it holds now.
        if field != question.field() {
            commands.extend(field.map(FileCommand::Fill));
        }
        commands.extend(option);
        commands.extend(actions.take_change().map(FileCommand::FollowShelfChange));
        if is_escaped && !actions.close_form() {
            reply = Some(Reply::Cancel);
        }
        commands.extend(reply.map(FileCommand::Reply));
    }
}

/// Says whether the error has been read.
fn show_error(context: &Context, error: &str) -> bool {
    let mut is_read = false;
    let is_escaped = modal(context, "That did not work", |ui| {
        ui.label(printable(error));
        is_read = choice(ui, [("OK", ())]).is_some();
    });
    is_escaped || is_read
}

fn title(question: &Question, level: &Level) -> &'static str {
    match question {
        Question::Unsaved if level.panel.is_some() => "This machine has unsaved changes",
        Question::Unsaved => "This level has unsaved changes",
        Question::Recover { .. } => "Unsaved work was found",
        Question::Open { .. } => "Open a level",
        Question::Name { purpose: FilePurpose::Level, .. } => "Save the level as",
        Question::Name { purpose: FilePurpose::Pack(_), .. } => "Export the pack",
        Question::Name { purpose: FilePurpose::Table, .. } => "Export the truth table",
        Question::Name { purpose: FilePurpose::Page { .. }, .. } => "Publish as a page",
        Question::Name { .. } => "Export a picture",
        Question::Overwrite { is_own: true, .. } => "The file has changed on disk",
        Question::Overwrite { .. } => "That name is taken",
        Question::ShareCode(_) => "Open a share code or link",
        Question::Generate(_) => "Generate a draft",
        Question::Resize(_) => "Resize the board",
        Question::ChipName(_) => "Make a chip",
    }
}

/// `field` is a copy of the question's field, which the dialog changes as the designer types.
fn body(
    ui: &mut Ui,
    question: &Question,
    field: Option<&mut Field>,
    document: &Document,
    actions: &mut ShelfActions,
) -> Option<Reply> {
    match (question, field) {
        (Question::Unsaved, _) => {
            ui.label(format!("{} will be lost unless you save it.", quoted(&document.session.level().title)));
            choice(ui, [("Save first", Reply::Accept), ("Discard the changes", Reply::Discard), CANCEL])
        }
        (Question::Recover { title, pieces, origin }, _) => {
            let pieces = counted(*pieces, "piece");
            let from = origin.as_ref().map_or("never saved".into(), |name| format!("from {}", printable(name)));
            ui.label(format!("The editor ended before saving {} ({pieces}; {from}).", quoted(title)));
            // The next copy appears under the same buttons, and a double click must not answer for it too.
            let reply =
                choice(ui, [("Restore it", Reply::Accept), ("Discard it", Reply::Discard), ("Later", Reply::Later)]);
            if is_a_repeated_click(ui) { None } else { reply }
        }
        (Question::Open { own, built_in, .. }, _) if document.is_in_a_browser() => {
            let listed = levels_to_open(ui, &[], own, built_in, actions);
            actions.show_undo(ui, &document.shelf(), None);
            listed.or(choice(ui, [("Choose a file…", Reply::Browse), CANCEL]))
        }
        (Question::Open { recent, own, built_in, .. }, Some(Field::Text(typed))) => {
            let listed = levels_to_open(ui, recent, own, built_in, actions);
            actions.show_undo(ui, &document.shelf(), None);
            let is_entered = entry(ui, "Path", typed);
            let reply = choice(ui, [("Open it", Reply::Accept), BROWSE, CANCEL]);
            aside(ui, IF_NO_DIALOG);
            if is_entered { Some(Reply::Accept) } else { listed.or(reply) }
        }
        (Question::Name { purpose, .. }, Some(Field::Text(name))) => match ask_for_name(ui, *purpose, name, document) {
            Some(Reply::Accept) if name.trim().is_empty() => None,
            reply => reply,
        },
        (Question::Overwrite { name, is_own, .. }, _) => {
            let fate = if *is_own {
                "was changed by something else since it was opened here. Saving would undo that."
            } else {
                "is there already."
            };
            ui.label(format!("{} {fate}", printable(name)));
            choice(ui, [("Choose another name", Reply::OtherName), ("Overwrite", Reply::Accept), CANCEL])
        }
        (Question::ShareCode(_), Some(Field::Text(code))) => {
            let is_entered = entry(ui, "Code", code);
            let reply = choice(ui, [("Open it", Reply::Accept), CANCEL]);
            if is_entered { Some(Reply::Accept) } else { reply }
        }
        (Question::ChipName(_), Some(Field::Text(name))) => {
            let is_entered = entry(ui, "Name", name);
            aside(
                ui,
                if document.session.selection().is_empty() {
                    "It is made of the whole board. The named suns become its inputs, and the named targets its outputs."
                } else {
                    "It is made of the selection. Each beam that enters or leaves that becomes a pin, as do its named suns and targets."
                },
            );
            match choice(ui, [("Make it", Reply::Accept), CANCEL]) {
                Some(Reply::Accept) if name.trim().is_empty() => None,
                _ if is_entered => Some(Reply::Accept),
                reply => reply,
            }
        }
        (Question::Generate(_), Some(Field::Request(request))) => {
            row(ui, "Tier", |ui| ui.add(Slider::new(&mut request.tier, 1..=TIERS.len())));
            row(ui, "Seed", |ui| ui.add(DragValue::new(&mut request.seed).range(0..=u32::MAX)));
            let is_generating = document.is_generating();
            aside(ui, if is_generating { "Generating…".into() } else { TIERS[request.tier - 1].description() });
            choice(ui, [("Generate it", Reply::Accept), CANCEL])
        }
        (Question::Resize(_), Some(Field::Margins(margins))) => ask_for_margins(ui, margins, document.session.shown()),
        (
            Question::Open { .. }
            | Question::Name { .. }
            | Question::ShareCode(_)
            | Question::Generate(_)
            | Question::Resize(_)
            | Question::ChipName(_),
            _,
        ) => {
            unreachable!("each question has a field of its own type")
        }
    }
}

fn ask_for_name(ui: &mut Ui, purpose: FilePurpose, name: &mut String, document: &Document) -> Option<Reply> {
    let is_a_level = purpose == FilePurpose::Level;
    let is_entered = entry(ui, if is_a_level || document.is_in_a_browser() { "Name" } else { "File" }, name);
    let reply = if document.is_in_a_browser() {
        let fate = match purpose {
            FilePurpose::Level => {
                "It is kept in this browser, with that title. Download, in the File menu, gives you the file."
            }
            FilePurpose::Picture { .. } => "The picture goes to your downloads.",
            FilePurpose::Table => "The table goes to your downloads.",
            FilePurpose::Page { .. } => "The page goes to your downloads.",
            FilePurpose::Pack(_) => "The pack goes to your downloads.",
        };
        aside(ui, fate);
        choice(ui, [(if is_a_level { "Save it" } else { "Download it" }, Reply::Accept), CANCEL])
    } else {
        let target = document.target_named(name, purpose);
        match &target.title {
            Some(title) => aside(ui, format!("Titled {}, in {}", quoted(title), shown(&target.path))),
            None => aside(ui, shown(&target.path)),
        }
        let verb = match purpose {
            FilePurpose::Level => "Save it",
            FilePurpose::Page { .. } => "Publish it",
            FilePurpose::Picture { .. } | FilePurpose::Pack(_) | FilePurpose::Table => "Export it",
        };
        let reply = choice(ui, [(verb, Reply::Accept), BROWSE, CANCEL]);
        aside(ui, IF_NO_DIALOG);
        reply
    };
    if is_entered { Some(Reply::Accept) } else { reply }
}

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

/// Returns whether Esc asked to close it.
fn modal(context: &Context, title: &str, body: impl FnOnce(&mut Ui)) -> bool {
    sheet(context, RichText::new(title).heading(), 430.0, body)
}

fn levels_to_open(
    ui: &mut Ui,
    recent: &[PathBuf],
    own: &[(String, PathBuf)],
    built_in: &[Level],
    actions: &mut ShelfActions,
) -> Option<Reply> {
    let mut reply = None;
    let height = (ui.ctx().content_rect().height() - 200.0 - ShelfActions::room_for_undo(ui)).clamp(90.0, 280.0);
    ScrollArea::vertical().max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if !recent.is_empty() {
            heading(ui, "Recent");
        }
        for path in recent {
            let name = printable(&name_of(path));
            let button = ui.selectable_label(false, &name).accessible_name(format!("Recent: {name}"));
            if with_tooltip(button, shown(path)).clicked() {
                reply = Some(Reply::File(path.clone()));
            }
        }
        if !own.is_empty() {
            heading(ui, "Your levels");
        }
        if let Some(path) = actions.rows(ui, own) {
            reply = Some(Reply::File(path));
        }
        heading(ui, "Built in, opened as a copy");
        for (index, level) in built_in.iter().enumerate() {
            if ui.selectable_label(false, &level.title).clicked() {
                reply = Some(Reply::BuiltIn(index));
            }
        }
    });
    if is_a_repeated_click(ui) { None } else { reply }
}

fn ask_for_margins(ui: &mut Ui, margins: &mut Margins, level: &Level) -> Option<Reply> {
    aside(ui, "Add columns or rows on any side, or take some away.");
    for (side, gain) in [
        ("Left", &mut margins.left),
        ("Right", &mut margins.right),
        ("Top", &mut margins.top),
        ("Bottom", &mut margins.bottom),
    ] {
        row(ui, side, |ui| {
            let field = ui.add(DragValue::new(gain).range(-1023..=1023).speed(0.1));
            for (sign, name, step) in [("−", "Shrink", -1), ("+", "Grow", 1)] {
                if ui.button(sign).accessible_name(format!("{name} {}", side.to_lowercase())).clicked() {
                    *gain += step;
                }
            }
            field
        });
    }
    let resized = Edit::Resize(*margins).apply(level);
    let lost = resized.as_ref().map_or(0, |resized| pieces_of(level).count() - pieces_of(&resized.level).count());
    match &resized {
        Err(refusal) => ui.colored_label(BAD, refusal.sentence()),
        Ok(resized) if lost > 0 => {
            ui.colored_label(BAD, format!("At {}, {} would be lost.", resized.level.board.size, counted(lost, "piece")))
        }
        Ok(resized) => ui.label(format!("From {} to {}.", level.board.size, resized.level.board.size)),
    };
    // The first note counts the lost pieces, which the line above has done.
    for note in resized.iter().flat_map(|resized| resized.notes.iter().skip(1)) {
        aside(ui, note);
    }
    choice(ui, [(if lost > 0 { "Resize, and lose them" } else { "Resize" }, Reply::Accept), CANCEL])
}
