//! The editor's questions on screen. Each dialog edits its question's fields, and gives a [`Reply`].

use std::path::{Path, PathBuf};

use egui::{Button, Context, DragValue, Key, RichText, ScrollArea, Slider, TextEdit, Ui};

use super::form::{aside, field_margin, heading, keep_cursor_within, row};
use crate::edit::{Document, Edit, Margins, Purpose, Question, Reply, items};
use crate::generate::TIERS;
use crate::level::Level;
use crate::text::{counted, name_of, printable, quoted};
use crate::ui::level_picture::Export;
use crate::ui::menu::sheet;
use crate::ui::theme::{self, BAD, GOLD, INK};

const BROWSE: (&str, Reply) = ("Browse…", Reply::Browse);
const CANCEL: (&str, Reply) = ("Cancel", Reply::Cancel);
/// The system gives the same answer for Cancel as for having no dialog.
const IF_NO_DIALOG: &str = "If Browse shows nothing, this system has no file dialog: type the path instead.";

pub fn ask(context: &Context, document: &mut Document<Export>) -> Option<Reply> {
    let (mut question, mut reply) = (document.question.take()?, None);
    let is_escaped = modal(context, title(&question), |ui| reply = body(ui, &mut question, document));
    document.question = Some(question);
    if is_escaped { Some(Reply::Cancel) } else { reply }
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
        Question::Overwrite { .. } => "That file exists",
        Question::ShareCode(_) => "Open a share code or link",
        Question::Generate(_) => "Generate a draft",
        Question::Resize(_) => "Resize the board",
    }
}

fn body(ui: &mut Ui, question: &mut Question, document: &Document<Export>) -> Option<Reply> {
    match question {
        Question::Unsaved => {
            ui.label(format!("{} will be lost unless you save it.", quoted(&document.session.level().title)));
            choice(ui, [("Save first", Reply::Accept), ("Discard the changes", Reply::Discard), CANCEL])
        }
        Question::Recover { title, pieces, origin } => {
            let (pieces, from) = (counted(*pieces, "piece"), origin.as_deref().map_or("never saved".into(), shown));
            ui.label(format!("The editor ended before saving {} ({pieces}; {from}).", quoted(title)));
            // The next copy appears under the same buttons, and a double click must not answer for it too.
            let is_repeat = ui.input(|input| input.pointer.button_double_clicked(egui::PointerButton::Primary));
            choice(ui, [("Restore it", Reply::Accept), ("Discard it", Reply::Discard), ("Later", Reply::Later)])
                .filter(|_| !is_repeat)
        }
        Question::Open { own, built_in, .. } if document.is_in_a_browser() => {
            let listed = levels_to_open(ui, &[("Your levels", own)], built_in);
            listed.or(choice(ui, [("Choose a file…", Reply::Browse), CANCEL]))
        }
        Question::Name { purpose, name } if document.is_in_a_browser() => {
            let is_entered = entry(ui, "Name", name);
            let (go_ahead, fate) = match purpose {
                Purpose::Level => {
                    ("Save it", "It is kept in this browser. Download, in the File menu, gives you the file.")
                }
                Purpose::Picture { .. } => ("Download it", "The picture goes to your downloads."),
                Purpose::Pack(_) => ("Download it", "The pack goes to your downloads."),
            };
            aside(ui, fate);
            let reply = choice(ui, [(go_ahead, Reply::Accept), CANCEL]).or(is_entered.then_some(Reply::Accept));
            reply.filter(|reply| *reply != Reply::Accept || !name.trim().is_empty())
        }
        Question::Open { recent, own, built_in, typed } => {
            let listed = levels_to_open(ui, &[("Recent", recent), ("Your levels", own)], built_in);
            let is_entered = entry(ui, "Path", typed);
            let reply = choice(ui, [("Open it", Reply::Accept), BROWSE, CANCEL]);
            aside(ui, IF_NO_DIALOG);
            listed.or(reply).or(is_entered.then_some(Reply::Accept))
        }
        Question::Name { purpose, name } => {
            let is_entered = entry(ui, "File", name);
            aside(ui, shown(&document.path_for(name, *purpose)));
            let go_ahead = if *purpose == Purpose::Level { "Save it" } else { "Export it" };
            let reply = choice(ui, [(go_ahead, Reply::Accept), BROWSE, CANCEL]);
            aside(ui, IF_NO_DIALOG);
            reply
                .or(is_entered.then_some(Reply::Accept))
                .filter(|reply| *reply != Reply::Accept || !name.trim().is_empty())
        }
        Question::Overwrite { path, is_own, .. } => {
            let fate = match is_own {
                true => "was changed by something else since it was opened here. Saving would undo that.",
                false => "is there already.",
            };
            ui.label(format!("{} {fate}", shown(path)));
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

/// A row of buttons, the first being the main one.
fn choice<const N: usize>(ui: &mut Ui, buttons: [(&str, Reply); N]) -> Option<Reply> {
    let row = ui.horizontal_wrapped(|ui| {
        let button = |(index, (name, reply)): (usize, (&str, Reply))| {
            let button = if index == 0 {
                Button::new(RichText::new(name).font(theme::strong(14.0)).color(INK)).fill(GOLD)
            } else {
                Button::new(name)
            };
            ui.add(button).clicked().then_some(reply)
        };
        buttons.into_iter().enumerate().filter_map(button).reduce(|first, _| first)
    });
    row.inner
}

/// A field that takes the focus when nothing has it. Says whether Enter was pressed in it.
fn entry(ui: &mut Ui, label: &str, text: &mut String) -> bool {
    let response =
        row(ui, label, |ui| ui.add(TextEdit::singleline(text).margin(field_margin(ui)).desired_width(f32::INFINITY)));
    keep_cursor_within(ui, response.id, text);
    let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        response.request_focus();
        let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
        let all =
            egui::text::CCursorRange::two(egui::text::CCursor::new(0), egui::text::CCursor::new(text.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), response.id);
    }
    is_entered && !text.trim().is_empty()
}

fn levels_to_open(ui: &mut Ui, lists: &[(&str, &[PathBuf])], built_in: &[Level]) -> Option<Reply> {
    let mut reply = None;
    ScrollArea::vertical()
        .max_height((ui.ctx().content_rect().height() - 200.0).clamp(90.0, 280.0))
        .auto_shrink([false, true])
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for &(title, paths) in lists.iter().filter(|(_, paths)| !paths.is_empty()) {
                heading(ui, title);
                for path in paths {
                    let name = printable(&name_of(path));
                    let button = ui.selectable_label(false, &name).accessible_name(format!("{title}: {name}"));
                    if button.on_hover_text(shown(path)).clicked() {
                        reply = Some(Reply::File(path.clone()));
                    }
                }
            }
            heading(ui, "Built in, opened as a copy");
            for (index, level) in built_in.iter().enumerate() {
                if ui.selectable_label(false, &level.title).clicked() {
                    reply = Some(Reply::BuiltIn(index));
                }
            }
        });
    reply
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
