//! The editor's questions on screen. Each dialog edits its question's fields, and gives a [`Reply`].

use std::path::{Path, PathBuf};

use egui::{Context, DragValue, RichText, ScrollArea, Slider, Ui};

use super::form::{aside, choice, entry, heading, row};
use super::shelf_actions::{ShelfActions, is_a_repeated_click};
use crate::games::edit::{Document, Edit, Margins, Purpose, Question, Reply, items};
use crate::reasoning::generate::TIERS;
use crate::rules::level::Level;
use crate::rules::text::{counted, name_of, printable, quoted};
use crate::views::ui::board::level_picture::Export;
use crate::views::ui::controls::menu::sheet;
use crate::views::ui::style::theme::BAD;

const BROWSE: (&str, Reply) = ("Browse…", Reply::Browse);
const CANCEL: (&str, Reply) = ("Cancel", Reply::Cancel);
/// The system gives the same answer for Cancel as for having no dialog.
const IF_NO_DIALOG: &str = "If Browse shows nothing, this system has no file dialog: type the path instead.";

pub fn ask(context: &Context, document: &mut Document<Export>, actions: &mut ShelfActions) -> Option<Reply> {
    let (mut question, mut reply) = (document.question.take()?, None);
    let is_escaped = modal(context, title(&question), |ui| {
        if !actions.show_form(ui, &document.shelf()) {
            reply = body(ui, &mut question, document, actions);
        }
    });
    document.question = Some(question);
    if let Some(change) = actions.take_change() {
        document.follow_shelf_change(&change);
        document.ask_what_to_open();
    }
    if is_escaped && !actions.close_form() { Some(Reply::Cancel) } else { reply }
}

/// Says whether it has been read.
pub fn show_error(context: &Context, error: &str) -> bool {
    let mut is_read = false;
    let is_escaped = modal(context, "That did not work", |ui| {
        ui.label(printable(error));
        is_read = choice(ui, [("OK", Reply::Accept)]).is_some();
    });
    is_escaped || is_read
}

fn title(question: &Question) -> &'static str {
    match question {
        Question::Unsaved => "This level has unsaved changes",
        Question::Recover { .. } => "Unsaved work was found",
        Question::Open { .. } => "Open a level",
        Question::Name { purpose: Purpose::Level, .. } => "Save the level as",
        Question::Name { purpose: Purpose::Pack(_), .. } => "Export the pack",
        Question::Name { .. } => "Export a picture",
        Question::Overwrite { is_own: true, .. } => "The file has changed on disk",
        Question::Overwrite { .. } => "That name is taken",
        Question::ShareCode(_) => "Open a share code or link",
        Question::Generate(_) => "Generate a draft",
        Question::Resize(_) => "Resize the board",
    }
}

fn body(
    ui: &mut Ui,
    question: &mut Question,
    document: &Document<Export>,
    actions: &mut ShelfActions,
) -> Option<Reply> {
    match question {
        Question::Unsaved => {
            ui.label(format!("{} will be lost unless you save it.", quoted(&document.session.level().title)));
            choice(ui, [("Save first", Reply::Accept), ("Discard the changes", Reply::Discard), CANCEL])
        }
        Question::Recover { title, pieces, origin } => {
            let (pieces, from) = (
                counted(*pieces, "piece"),
                origin.as_ref().map_or("never saved".into(), |it| format!("from {}", printable(it))),
            );
            ui.label(format!("The editor ended before saving {} ({pieces}; {from}).", quoted(title)));
            // The next copy appears under the same buttons, and a double click must not answer for it too.
            let reply =
                choice(ui, [("Restore it", Reply::Accept), ("Discard it", Reply::Discard), ("Later", Reply::Later)]);
            if is_a_repeated_click(ui) { None } else { reply }
        }
        Question::Open { own, built_in, .. } if document.is_in_a_browser() => {
            let listed = levels_to_open(ui, &[], own, built_in, actions);
            actions.show_undo(ui, &document.shelf(), None);
            listed.or(choice(ui, [("Choose a file…", Reply::Browse), CANCEL]))
        }
        Question::Name { purpose, name } if document.is_in_a_browser() => {
            let is_entered = entry(ui, "Name", name);
            let (go_ahead, fate) = match purpose {
                Purpose::Level => (
                    "Save it",
                    "It is kept in this browser, with that title. Download, in the File menu, gives you the file.",
                ),
                Purpose::Picture { .. } => ("Download it", "The picture goes to your downloads."),
                Purpose::Pack(_) => ("Download it", "The pack goes to your downloads."),
            };
            aside(ui, fate);
            let reply = choice(ui, [(go_ahead, Reply::Accept), CANCEL]).or(is_entered.then_some(Reply::Accept));
            reply.filter(|reply| *reply != Reply::Accept || !name.trim().is_empty())
        }
        Question::Open { recent, own, built_in, typed } => {
            let listed = levels_to_open(ui, recent, own, built_in, actions);
            actions.show_undo(ui, &document.shelf(), None);
            let is_entered = entry(ui, "Path", typed);
            let reply = choice(ui, [("Open it", Reply::Accept), BROWSE, CANCEL]);
            aside(ui, IF_NO_DIALOG);
            listed.or(reply).or(is_entered.then_some(Reply::Accept))
        }
        Question::Name { purpose, name } => {
            let is_entered = entry(ui, if *purpose == Purpose::Level { "Name" } else { "File" }, name);
            let target = document.target_named(name, *purpose);
            match &target.title {
                Some(title) => aside(ui, format!("Titled {}, in {}", quoted(title), shown(&target.path))),
                None => aside(ui, shown(&target.path)),
            }
            let go_ahead = if *purpose == Purpose::Level { "Save it" } else { "Export it" };
            let reply = choice(ui, [(go_ahead, Reply::Accept), BROWSE, CANCEL]);
            aside(ui, IF_NO_DIALOG);
            reply
                .or(is_entered.then_some(Reply::Accept))
                .filter(|reply| *reply != Reply::Accept || !name.trim().is_empty())
        }
        Question::Overwrite { name, is_own, .. } => {
            let fate = match is_own {
                true => "was changed by something else since it was opened here. Saving would undo that.",
                false => "is there already.",
            };
            ui.label(format!("{} {fate}", printable(name)));
            choice(ui, [("Choose another name", Reply::OtherName), ("Overwrite", Reply::Accept), CANCEL])
        }
        Question::ShareCode(code) => {
            let is_entered = entry(ui, "Code", code);
            choice(ui, [("Open it", Reply::Accept), CANCEL]).or(is_entered.then_some(Reply::Accept))
        }
        Question::Generate(request) => {
            row(ui, "Tier", |ui| ui.add(Slider::new(&mut request.tier, 1..=TIERS.len())));
            row(ui, "Seed", |ui| ui.add(DragValue::new(&mut request.seed).range(0..=u32::MAX)));
            aside(
                ui,
                if document.is_generating() { "Generating…".into() } else { TIERS[request.tier - 1].description() },
            );
            choice(ui, [("Generate it", Reply::Accept), CANCEL])
        }
        Question::Resize(margins) => ask_for_margins(ui, margins, document.session.level()),
    }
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
            if button.on_hover_text(shown(path)).clicked() {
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
                *gain += step
                    * i32::from(ui.button(sign).accessible_name(format!("{name} {}", side.to_lowercase())).clicked());
            }
            field
        });
    }
    let resized = Edit::Resize(*margins).apply(level);
    let lost = resized.as_ref().map_or(0, |resized| items(level).count() - items(&resized.level).count());
    match &resized {
        Err(refusal) => ui.colored_label(BAD, refusal.sentence()),
        Ok(resized) if lost > 0 => {
            ui.colored_label(BAD, format!("At {}, {} would be lost.", resized.level.board.size, counted(lost, "piece")))
        }
        Ok(resized) => ui.label(format!("From {} to {}.", level.board.size, resized.level.board.size)),
    };
    resized.iter().flat_map(|resized| resized.notes.iter().skip(1)).for_each(|note| aside(ui, note));
    choice(ui, [(if lost > 0 { "Resize, and lose them" } else { "Resize" }, Reply::Accept), CANCEL])
}
