//! What the panels are made of, and how they ask for changes without making them.

use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher};

use egui::{Button, Frame, Response, RichText, TextEdit, Ui};

use super::intent::Intent;
use crate::games::edit::{Command, Edit, Setting};
use crate::games::workshop::PanelCommand;
use crate::rules::optics::Color;
use crate::views::render::screen_color;
use crate::views::ui::controls::widgets::with_tooltip;
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::{Touch, at_least_a_finger};
use crate::views::ui::style::theme::{self, DIM, GLASS, GOLD, INK};

/// The room for a field's label, in points.
const LABEL_WIDTH: f32 = 62.0;
/// The most characters that can be typed into a field, unless its value came in longer.
const MOST_CHARS: usize = 1000;

/// Collects what the panels ask for in one frame.
pub struct Form {
    intents: Vec<Intent>,
    /// What one widget changes while this number stays the same is one undo step.
    interaction: u64,
}

impl Form {
    pub fn new(interaction: u64) -> Self {
        Self { intents: Vec::new(), interaction }
    }

    pub fn into_intents(self) -> Vec<Intent> {
        self.intents
    }

    pub fn ask(&mut self, intent: impl Into<Intent>) {
        self.intents.push(intent.into());
    }

    /// Has `show` fill a list with what one of the Workshop's panels asks for, and asks for all of that.
    pub fn ask_for_each(&mut self, show: impl FnOnce(&mut Vec<PanelCommand>)) {
        let mut commands = Vec::new();
        show(&mut commands);
        self.intents.extend(commands.into_iter().map(Intent::from));
    }

    pub fn edit(&mut self, edit: Edit) {
        self.ask(Command::Edit(vec![edit]));
    }

    pub fn set(&mut self, setting: Setting) {
        self.edit(Edit::Set(setting));
    }

    /// Asks for `edit` if the widget has changed. One drag of it, or one spell of typing, is one step.
    pub fn revise(&mut self, response: &Response, edit: impl FnOnce() -> Edit) {
        if response.changed() {
            let gesture = BuildHasherDefault::<DefaultHasher>::default().hash_one((response.id, self.interaction));
            self.ask(Command::Revise { edit: edit(), gesture });
        }
    }

    /// A labelled text field. While it has the focus it shows what is typed, even if that is not yet valid.
    pub fn text(&mut self, ui: &mut Ui, label: &str, value: &str, rows: usize, edit: impl FnOnce(String) -> Edit) {
        let id = ui.make_persistent_id(label);
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let typed = if has_focus { ui.data(|data| data.get_temp::<String>(id)) } else { None };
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

pub fn panel_frame() -> Frame {
    Frame::new().fill(GLASS.to_opaque()).inner_margin(10)
}

pub fn field_margin(ui: &Ui) -> egui::Margin {
    if Touch::of(ui.ctx()).is_roomy { egui::Margin::symmetric(8, 14) } else { egui::Margin::same(4) }
}

/// A button that is small under a mouse, and of the usual size for a finger.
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

/// A row of buttons, of which the first is the main one. Returns the value of the one that was pressed.
pub fn choice<T, const N: usize>(ui: &mut Ui, buttons: [(&str, T); N]) -> Option<T> {
    let mut chosen = None;
    ui.horizontal_wrapped(|ui| {
        for (index, (name, value)) in buttons.into_iter().enumerate() {
            let button = if index == 0 {
                Button::new(RichText::new(name).font(theme::strong(14.0)).color(INK)).fill(GOLD)
            } else {
                Button::new(name)
            };
            if ui.add(button).clicked() {
                chosen = Some(value);
            }
        }
    });
    chosen
}

/// A field that takes the focus when nothing has it. Says whether Enter was pressed in it.
pub fn entry(ui: &mut Ui, label: &str, text: &mut String) -> bool {
    let response =
        row(ui, label, |ui| ui.add(TextEdit::singleline(text).margin(field_margin(ui)).desired_width(f32::INFINITY)));
    keep_cursor_within(ui, response.id, text);
    let is_entered = response.lost_focus() && Action::ConfirmText.peek(ui) > 0;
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

/// A remark in small, dim letters.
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
        Color::BLUE => (screen_color(color), egui::Color32::WHITE),
        _ => (screen_color(color), theme::INK),
    };
    ui.painter().circle_filled(rect.center(), radius, fill);
    let initial = if color.is_dark() { "*".into() } else { color.name()[..1].to_uppercase() };
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, initial, theme::strong(10.0), ink);
    if is_chosen || response.hovered() || response.has_focus() {
        ui.painter().circle_stroke(rect.center(), radius + 2.5, (1.5, if is_chosen { GOLD } else { DIM }));
    }
    with_tooltip(response, name)
}
