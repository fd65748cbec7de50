//! The editor's questions.

use std::path::PathBuf;
use std::thread::JoinHandle;

use egui::{Button, Context, DragValue, Id, Key, Modal, RichText, ScrollArea, Slider, TextEdit, Ui};

use super::files::{Files, Purpose, Replacement};
use super::form::{aside, heading, row};
use crate::edit::{Edit, Margins, Session, items};
use crate::generate::{NoLevel, TIERS, generate};
use crate::level::{Level, campaign};
use crate::solve::core_count;
use crate::store::Home;
use crate::text::{counted, printable, quoted};
use crate::ui::motion::await_change;
use crate::ui::theme::{self, BAD, GOLD, INK};

/// A dialog of the system's, open on another thread.
type Browsing = Option<JoinHandle<Option<PathBuf>>>;

pub enum Dialog {
    Unsaved,
    Recover,
    Open { lists: [(&'static str, Vec<PathBuf>); 2], built_in: Vec<Level>, typed: String, browsing: Browsing },
    Name { purpose: Purpose, name: String, browsing: Browsing },
    Overwrite { purpose: Purpose, path: PathBuf, is_own: bool },
    ShareCode(String),
    Generate { tier: usize, seed: u64, job: Option<JoinHandle<Result<Level, NoLevel>>> },
    Resize(Margins),
}

impl Dialog {
    pub fn open(home: &Home) -> Self {
        let lists = [("Recent", home.recent()), ("Your levels", home.levels())];
        let built_in = campaign().into_iter().flatten().map(|entry| Level::clone(&entry.level)).collect();
        Self::Open { lists, built_in, typed: String::new(), browsing: None }
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Unsaved => "This level has unsaved changes",
            Self::Recover => "Unsaved work was found",
            Self::Open { .. } => "Open a level",
            Self::Name { purpose: Purpose::Level, .. } => "Save the level as",
            Self::Name { .. } => "Export a picture",
            Self::Overwrite { is_own: true, .. } => "The file has changed on disk",
            Self::Overwrite { .. } => "That file exists",
            Self::ShareCode(_) => "Open a share code",
            Self::Generate { .. } => "Generate a draft",
            Self::Resize(_) => "Resize the board",
        }
    }
}

/// Returns whether Esc asked to close it.
fn modal(context: &Context, title: &str, body: impl FnOnce(&mut Ui)) -> bool {
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(18).corner_radius(theme::ROUNDING);
    let shown = Modal::new(Id::unique(title)).frame(frame).show(context, |ui| {
        ui.set_width(430.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(title);
        body(ui);
    });
    shown.is_top_modal && context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape))
}

/// A row of buttons, the first being the main one. Returns the one that was clicked.
fn choice<'a>(ui: &mut Ui, names: &[&'a str]) -> Option<&'a str> {
    let buttons = ui.horizontal(|ui| {
        let button = |(index, &name): (usize, &&'a str)| {
            let button = if index == 0 {
                Button::new(RichText::new(name).font(theme::strong(14.0)).color(INK)).fill(GOLD)
            } else {
                Button::new(name)
            };
            ui.add(button).clicked().then_some(name)
        };
        names.iter().enumerate().filter_map(button).last()
    });
    buttons.inner
}

/// A field that takes the focus when nothing has it. Says whether Enter was pressed in it.
fn entry(ui: &mut Ui, label: &str, text: &mut String) -> bool {
    let response = row(ui, label, |ui| ui.add(TextEdit::singleline(text).margin(5).desired_width(f32::INFINITY)));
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

/// Opens the system's dialog if asked to, and returns what was chosen in it once something has been.
fn browse<F>(
    ui: &mut Ui,
    browsing: &mut Browsing,
    is_asked: bool,
    dialog: impl FnOnce(rfd::AsyncFileDialog) -> F,
) -> Option<PathBuf>
where
    F: Future<Output = Option<rfd::FileHandle>> + Send + 'static,
{
    if is_asked && browsing.is_none() {
        let chosen = dialog(rfd::AsyncFileDialog::new());
        *browsing = Some(std::thread::spawn(|| pollster::block_on(chosen).map(PathBuf::from)));
    }
    // The system gives the same answer for Cancel as for having no dialog.
    aside(ui, "If Browse shows nothing, this system has no file dialog: type the path instead.");
    browsing.take_if(|thread| thread.is_finished())?.join().ok()?
}

impl Files {
    pub(super) fn show_dialogs(&mut self, context: &Context, session: &mut Session) {
        if let Some(mut dialog) = self.dialog.take() {
            let mut is_settled = false;
            let is_escaped = modal(context, dialog.title(), |ui| is_settled = self.ask(ui, &mut dialog, session));
            if is_escaped {
                self.waiting = None;
            } else if !is_settled {
                self.dialog = Some(dialog);
            }
        }
        if let Some(error) = self.errors.first() {
            let mut is_read = false;
            let is_escaped = modal(context, "That did not work", |ui| {
                ui.label(printable(error));
                is_read = choice(ui, &["OK"]).is_some();
            });
            self.errors.drain(..usize::from(is_escaped || is_read));
        }
    }

    /// Shows the body of a dialog, and says whether it has had its answer.
    fn ask(&mut self, ui: &mut Ui, dialog: &mut Dialog, session: &mut Session) -> bool {
        let errors_before = self.errors.len();
        let answer = match dialog {
            Dialog::Unsaved => self.ask_to_save(ui, session),
            Dialog::Recover => self.ask_to_recover(ui),
            Dialog::Open { lists, built_in, typed, browsing } => {
                self.ask_what_to_open(ui, lists, built_in, typed, browsing)
            }
            Dialog::Name { purpose, name, browsing } => self.ask_where_to_write(ui, session, *purpose, name, browsing),
            Dialog::Overwrite { purpose, path, is_own } => {
                let fate = if *is_own {
                    "was changed by something else since it was opened here. Saving would undo that."
                } else {
                    "is there already."
                };
                ui.label(format!("{} {fate}", printable(&path.display().to_string())));
                choice(ui, &["Choose another name", "Overwrite", "Cancel"]).inspect(|&answer| match answer {
                    "Overwrite" => self.write(session, *purpose, path.clone(), true),
                    "Choose another name" => self.ask_for_name(*purpose),
                    _ => {}
                })
            }
            Dialog::ShareCode(code) => {
                let is_entered = entry(ui, "Code", code);
                choice(ui, &["Open it", "Cancel"]).or(is_entered.then_some("Open it")).inspect(|&answer| {
                    if answer != "Cancel" {
                        self.open_code(code);
                    }
                })
            }
            Dialog::Generate { tier, seed, job } => self.ask_what_to_generate(ui, tier, seed, job),
            Dialog::Resize(margins) => ask_for_margins(ui, margins, session),
        };
        if answer == Some("Cancel") {
            self.waiting = None;
        }
        // After an error a dialog with a field stays, so that what was typed can be corrected.
        let has_field = matches!(dialog, Dialog::Open { .. } | Dialog::Name { .. } | Dialog::ShareCode(_));
        answer.is_some() && !(has_field && self.errors.len() > errors_before)
    }

    fn ask_to_save(&mut self, ui: &mut Ui, session: &mut Session) -> Option<&'static str> {
        ui.label(format!("{} will be lost unless you save it.", quoted(&session.level().title)));
        let answer = choice(ui, &["Save first", "Discard the changes", "Cancel"])?;
        self.may_discard = answer == "Discard the changes";
        if answer == "Save first" {
            self.save(session);
        }
        Some(answer)
    }

    fn ask_to_recover(&mut self, ui: &mut Ui) -> Option<&'static str> {
        let Some((level, file)) = self.orphans.last().map(|orphan| &orphan.draft) else { return Some("Later") };
        let from = file.as_ref().map_or("never saved".into(), |file| printable(&file.path.display().to_string()));
        ui.label(format!(
            "The editor ended before saving {} ({}; {from}).",
            quoted(&level.title),
            counted(items(level).count(), "piece")
        ));
        // The next copy appears under the same buttons, and a double click must not answer for it too.
        let is_repeat = ui.input(|input| input.pointer.button_double_clicked(egui::PointerButton::Primary));
        let answer = choice(ui, &["Restore it", "Discard it", "Later"]).filter(|_| !is_repeat)?;
        let orphan = self.orphans.pop()?;
        match answer {
            "Restore it" => self.replace(Replacement::Recovered(Box::new(orphan))),
            "Discard it" => {
                self.errors.extend(orphan.discard().err().map(|error| format!("The copy was not removed: {error}.")))
            }
            _ => {}
        }
        Some(answer).filter(|&answer| answer == "Restore it" || self.orphans.is_empty())
    }

    fn ask_what_to_open(
        &mut self,
        ui: &mut Ui,
        lists: &[(&str, Vec<PathBuf>)],
        built_in: &[Level],
        typed: &mut String,
        browsing: &mut Browsing,
    ) -> Option<&'static str> {
        let (mut file, mut copy) = (None, None);
        ScrollArea::vertical().max_height(280.0).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (title, paths) in lists.iter().filter(|(_, paths)| !paths.is_empty()) {
                heading(ui, title);
                for path in paths {
                    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
                    let button = ui.selectable_label(false, &name).accessible_name(format!("{title}: {name}"));
                    file = file.take().or(button
                        .on_hover_text(printable(&path.display().to_string()))
                        .clicked()
                        .then(|| path.clone()));
                }
            }
            heading(ui, "Built in, opened as a copy");
            for level in built_in {
                copy = copy.or(ui.selectable_label(false, &level.title).clicked().then_some(level));
            }
        });
        let is_entered = entry(ui, "Path", typed);
        let answer = choice(ui, &["Open it", "Browse…", "Cancel"]);
        let folder = self.home.levels_folder();
        let browsed = browse(ui, browsing, answer == Some("Browse…"), |dialog| {
            dialog.add_filter("Levels", &["toml"]).set_directory(&folder).pick_file()
        });
        let named = (is_entered || answer == Some("Open it")).then(|| folder.join(typed.trim()));
        match (file.or(browsed).or(named), copy) {
            (Some(path), _) => self.open(path),
            (_, Some(level)) => self.replace(Replacement::Copy(Box::new(level.clone()))),
            (None, None) => return answer.filter(|&answer| answer == "Cancel"),
        }
        Some("Open it")
    }

    fn ask_where_to_write(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        purpose: Purpose,
        name: &mut String,
        browsing: &mut Browsing,
    ) -> Option<&'static str> {
        let is_entered = entry(ui, "File", name);
        let typed = self.path_for(name.trim().as_ref(), purpose);
        aside(ui, printable(&typed.display().to_string()));
        let go_ahead = if purpose == Purpose::Level { "Save it" } else { "Export it" };
        let answer = choice(ui, &[go_ahead, "Browse…", "Cancel"]);
        let browsed = browse(ui, browsing, answer == Some("Browse…"), |dialog| {
            let dialog = dialog
                .add_filter(purpose.ending(), &[purpose.ending()])
                .set_directory(typed.parent().unwrap_or(&typed));
            dialog.set_file_name(typed.file_name().unwrap_or_default().to_string_lossy()).save_file()
        });
        let is_typed = is_entered || (answer == Some(go_ahead) && !name.trim().is_empty());
        // The system's dialog has asked about replacing the very path that it returns, but knows of no change on disk.
        let confirmed = |chosen: PathBuf| {
            let path = self.path_for(&chosen, purpose);
            (path.clone(), path == chosen && !self.is_own(&path))
        };
        let Some((path, may_replace)) = browsed.map(confirmed).or(is_typed.then_some((typed, false))) else {
            return answer.filter(|&answer| answer == "Cancel");
        };
        self.write(session, purpose, path, may_replace);
        Some(go_ahead)
    }

    fn ask_what_to_generate(
        &mut self,
        ui: &mut Ui,
        tier: &mut usize,
        seed: &mut u64,
        job: &mut Option<JoinHandle<Result<Level, NoLevel>>>,
    ) -> Option<&'static str> {
        row(ui, "Tier", |ui| ui.add(Slider::new(tier, 1..=TIERS.len())));
        row(ui, "Seed", |ui| ui.add(DragValue::new(seed).range(0..=u32::MAX)));
        let (recipe, seed) = (&TIERS[*tier - 1], *seed);
        aside(ui, if job.is_some() { "Generating…" } else { recipe.story });
        let answer = choice(ui, &["Generate it", "Cancel"]);
        if answer == Some("Generate it") && job.is_none() {
            *job = Some(std::thread::spawn(move || generate(recipe, seed, core_count())));
        }
        if job.is_some() {
            await_change(ui.ctx());
        }
        match job.take_if(|job| job.is_finished()).and_then(|job| job.join().ok()) {
            Some(Ok(level)) => self.replace(Replacement::Copy(Box::new(level))),
            Some(Err(error)) => self.errors.push(error.to_string()),
            None => return answer.filter(|&answer| answer == "Cancel"),
        }
        Some("Generate it")
    }
}

fn ask_for_margins(ui: &mut Ui, margins: &mut Margins, session: &mut Session) -> Option<&'static str> {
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
    let level = session.level();
    let resized = Edit::Resize(*margins).apply(level);
    let lost = resized.as_ref().map_or(0, |resized| items(level).count() - items(&resized.level).count());
    match &resized {
        Err(refusal) => ui.colored_label(BAD, super::refusal_text(refusal)),
        Ok(resized) if lost > 0 => {
            ui.colored_label(BAD, format!("At {}, {} would be lost.", resized.level.board.size, counted(lost, "piece")))
        }
        Ok(resized) => ui.label(format!("From {} to {}.", level.board.size, resized.level.board.size)),
    };
    resized.iter().flat_map(|resized| resized.notes.iter().skip(1)).for_each(|note| aside(ui, note));
    let answer = choice(ui, &[if lost > 0 { "Resize, and lose them" } else { "Resize" }, "Cancel"])?;
    (answer == "Cancel" || session.edit(Edit::Resize(*margins), None).is_ok()).then_some(answer)
}
