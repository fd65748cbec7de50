//! What the panels are made of, and how they ask for changes without making them.

use std::collections::BTreeSet;
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};

use egui::{Button, Key, Response, RichText, TextEdit, Ui};

use super::action::Action;
use crate::games::edit::{Edit, Ghosts, Setting};
use crate::reasoning::repair::Aim;
use crate::rules::board::Cell;
use crate::rules::optics::Color;
use crate::views::ui::input::touch::{Touch, at_least_a_finger};
use crate::views::ui::style::theme::{self, DIM, GOLD, INK};

/// The room for a field's label.
const LABEL_WIDTH: f32 = 62.0;
const MOST_CHARS: usize = 1000;

pub enum Intent {
    Act(Action),
    /// Edits that undo as one.
    Edits(Vec<Edit>),
    /// An edit that replaces the last one of the same gesture.
    Revise(Edit, u64),
    Select(BTreeSet<Cell>),
    BrushColor(Color),
    ShowGhosts(Option<Ghosts>),
    /// None puts the proposal away.
    Repair(Option<Aim>),
    ProveFurther,
    Open(std::path::PathBuf),
}

pub struct Form {
    pub intents: Vec<Intent>,
    epoch: u64,
}

impl Form {
    pub fn new(epoch: u64) -> Self {
        Self { intents: Vec::new(), epoch }
    }

    pub fn edit(&mut self, edit: Edit) {
        self.intents.push(Intent::Edits(vec![edit]));
    }

    pub fn set(&mut self, setting: Setting) {
        self.edit(Edit::Set(setting));
    }

    /// Asks for `edit` if the widget has changed. One drag of it, or one spell of typing, is one step.
    pub fn revise(&mut self, response: &Response, edit: impl FnOnce() -> Edit) {
        if response.changed() {
            let gesture = BuildHasherDefault::<DefaultHasher>::default().hash_one((response.id, self.epoch));
            self.intents.push(Intent::Revise(edit(), gesture));
        }
    }

    /// A labelled text field. While it has the focus it shows what is typed, even if that is not yet valid.
    pub fn text(&mut self, ui: &mut Ui, label: &str, value: &str, rows: usize, edit: impl FnOnce(String) -> Edit) {
        let id = ui.make_persistent_id(label);
        let typed = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
        let mut text = typed.unwrap_or_else(|| value.to_owned());
        let response = row(ui, label, |ui| {
            let field = if rows > 1 {
                TextEdit::multiline(&mut text).desired_rows(rows)
            } else {
                TextEdit::singleline(&mut text)
            };
            ui.add(
                field
                    .id(id)
                    .char_limit(MOST_CHARS.max(value.len()))
                    .margin(field_margin(ui))
                    .desired_width(f32::INFINITY),
            )
        });
        keep_cursor_within(ui, id, &text);
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
        self.revise(&response, || edit(text));
    }
}

/// egui counts a right-to-left word as longer than it is, so a click or End can put the cursor past the text.
pub fn keep_cursor_within(ui: &Ui, field: egui::Id, text: &str) {
    let Some(mut state) = TextEdit::load_state(ui.ctx(), field) else { return };
    let Some(mut range) = state.cursor.char_range() else { return };
    let end = egui::text::CCursor::new(text.chars().count());
    for cursor in [&mut range.primary, &mut range.secondary] {
        cursor.index = cursor.index.min(end.index);
    }
    state.cursor.set_char_range(Some(range));
    state.store(ui.ctx(), field);
}

pub fn field_margin(ui: &Ui) -> egui::Margin {
    if Touch::of(ui.ctx()).is_roomy { egui::Margin::symmetric(8, 14) } else { egui::Margin::same(4) }
}

/// It is small only under a mouse.
pub fn small_button<'a>(ui: &Ui, name: impl egui::IntoAtoms<'a>) -> egui::Button<'a> {
    if Touch::of(ui.ctx()).is_roomy { egui::Button::new(name) } else { egui::Button::new(name).small() }
}

/// A widget with its label to the left.
pub fn row(ui: &mut Ui, label: &str, widget: impl FnOnce(&mut Ui) -> Response) -> Response {
    let row = ui.horizontal(|ui| {
        let left = ui.cursor().left();
        let label = ui.label(RichText::new(label).size(13.0).color(DIM));
        ui.add_space((left + LABEL_WIDTH - ui.cursor().left()).max(0.0));
        widget(ui).labelled_by(label.id)
    });
    row.inner
}

/// A row of buttons, the first being the main one.
pub fn choice<T, const N: usize>(ui: &mut Ui, buttons: [(&str, T); N]) -> Option<T> {
    let row = ui.horizontal_wrapped(|ui| {
        let button = |(index, (name, reply)): (usize, (&str, T))| {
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
pub fn entry(ui: &mut Ui, label: &str, text: &mut String) -> bool {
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

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).font(theme::strong(13.0)).color(GOLD));
}

pub fn aside(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).size(12.5).color(DIM));
}

/// A swatch for a colour, with its initial. Dark stands for "any".
pub fn swatch(ui: &mut Ui, color: Color, is_chosen: bool, name: &str) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(egui::Vec2::splat(at_least_a_finger(ui.ctx(), 22.0)), egui::Sense::click());
    response.widget_info(|| egui::WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
    let radius = 4.0 + 0.2 * rect.width();
    let (fill, ink) = match color {
        Color::DARK => (theme::RAISED, theme::TEXT),
        Color::BLUE => (crate::views::render::screen_color(color), egui::Color32::WHITE),
        _ => (crate::views::render::screen_color(color), theme::INK),
    };
    ui.painter().circle_filled(rect.center(), radius, fill);
    let initial = if color.is_dark() { "*".into() } else { color.name()[..1].to_uppercase() };
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, initial, theme::strong(10.0), ink);
    if is_chosen || response.hovered() || response.has_focus() {
        ui.painter().circle_stroke(rect.center(), radius + 2.5, (1.5, if is_chosen { GOLD } else { DIM }));
    }
    response.on_hover_text(name)
}
