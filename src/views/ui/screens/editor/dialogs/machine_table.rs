//! The truth table of the board on show, as its light works it out.

use egui::{Align2, Button, Context, FontId, Rect, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::games::edit::{Document, FileCommand, TableCommand, TablePage, Tabulation};
use crate::reasoning::tabulate::TableRow;
use crate::rules::text::{capitalised, grouped};
use crate::rules::trace::Signal;
use crate::views::ui::controls::menu::sheet;
use crate::views::ui::controls::widgets::{announce, as_shown, fitted};
use crate::views::ui::screens::editor::form::{aside, field_margin, keep_cursor_within, row};
use crate::views::ui::screens::editor::intent::Intent;
use crate::views::ui::style::theme::{self, BAD, DIM, GOLD, RAISED, TEXT, WELL};

const ROW_HEIGHT: f32 = 22.0;
const FONT_SIZE: f32 = 14.0;
const PADDING: f32 = 10.0;
const WIDEST_NAME: f32 = 120.0;
/// Laying out more columns than this in every frame would slow it.
const MOST_COLUMNS: usize = 96;

#[derive(Default)]
pub struct MachineTable {
    /// What is in the field that goes to a row.
    typed: String,
    /// The inputs of the row that was last scrolled into view.
    revealed: Option<Vec<u64>>,
}

impl MachineTable {
    /// Shows the table if it is asked for, and no question or error is in the way. Returns what the designer has done.
    pub fn show(&mut self, context: &Context, document: &Document) -> Vec<Intent> {
        let Some(table) = &document.table else {
            *self = Self::default();
            return Vec::new();
        };
        let mut commands = Vec::new();
        if document.question.is_none() && document.errors.is_empty() {
            let title = RichText::new("Truth table of the machine").heading();
            if sheet(context, title, 520.0, |ui| self.body(ui, table, &mut commands)) {
                commands.push(TableCommand::Hide);
            }
        }
        commands.into_iter().map(|command| FileCommand::Table(command).into()).collect()
    }

    fn body(&mut self, ui: &mut Ui, table: &Tabulation, commands: &mut Vec<TableCommand>) {
        aside(ui, summary(table));
        if !table.outputs.is_empty() {
            if let Some(page) = &table.page {
                self.grid(ui, table, page);
            }
            if table.has_pages() {
                self.paging(ui, table, commands);
            }
        }
        ui.horizontal_wrapped(|ui| {
            if ui.add_enabled(table.can_be_saved() && !table.outputs.is_empty(), Button::new("Save as CSV…")).clicked()
            {
                commands.push(TableCommand::AskToSave);
            }
            if ui.button("Close").clicked() {
                commands.push(TableCommand::Hide);
            }
        });
    }

    /// The names stay in view over the rows, of which only those in view are laid out.
    fn grid(&mut self, ui: &mut Ui, table: &Tabulation, page: &TablePage) {
        let columns = Columns::of(ui, table, page);
        let room = ui.ctx().content_rect().height() - if table.has_pages() { 330.0 } else { 210.0 };
        let mut list =
            ScrollArea::vertical().id_salt("rows").max_height(room.clamp(4.0 * ROW_HEIGHT, 16.0 * ROW_HEIGHT));
        let chosen = page.rows.iter().position(|row| row.inputs == table.chosen);
        if let Some(index) = chosen.filter(|_| self.revealed.as_ref() != Some(&table.chosen)) {
            list = list.vertical_scroll_offset(index.saturating_sub(1) as f32 * ROW_HEIGHT);
            self.revealed = Some(table.chosen.clone());
        }
        let marked = chosen.filter(|_| !self.typed.trim().is_empty());
        ScrollArea::horizontal().id_salt("columns").show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            columns.heading(ui);
            list.show_rows(ui, ROW_HEIGHT, page.rows.len(), |ui, shown| {
                for index in shown {
                    let fill = if marked == Some(index) { RAISED } else { WELL.gamma_multiply((1 - index % 2) as f32) };
                    columns.row(ui, &page.rows[index], fill);
                }
            });
        });
    }

    fn paging(&mut self, ui: &mut Ui, table: &Tabulation, commands: &mut Vec<TableCommand>) {
        let (before, after) = (table.next_page(false), table.next_page(true));
        let (first, last) = (before.as_ref().map(|_| table.first_row()), after.as_ref().map(|_| table.last_row()));
        ui.horizontal_wrapped(|ui| {
            for (name, goal) in [("First", first), ("Earlier", before), ("Later", after), ("Last", last)] {
                if ui.add_enabled(goal.is_some(), Button::new(name)).clicked() {
                    self.typed.clear();
                    commands.extend(goal.map(TableCommand::GoTo));
                }
            }
        });
        let field = row(ui, "Go to", |ui| {
            let field = TextEdit::singleline(&mut self.typed).hint_text("a number for each input");
            ui.add(field.margin(field_margin(ui)).desired_width(f32::INFINITY))
        });
        keep_cursor_within(ui, field.id, &self.typed);
        match table.typed_row(&self.typed) {
            Ok(row) if field.changed() => commands.push(TableCommand::GoTo(row)),
            Ok(_) => {}
            Err(cause) => drop(ui.colored_label(BAD, format!("{}.", capitalised(&cause)))),
        }
    }
}

fn summary(table: &Tabulation) -> String {
    if table.outputs.is_empty() {
        return "This board has no outputs. Give its targets names, and its suns too.".into();
    }
    let mut sentences = vec![format!("{}, with the outputs in gold.", table.length())];
    match &table.page {
        None => sentences.push("Working it out…".into()),
        Some(page) if page.has_memory => {
            sentences.push("It can remember, so each row is a first step from dark.".into())
        }
        Some(_) => {}
    }
    if table.inputs.len() + table.outputs.len() > MOST_COLUMNS {
        sentences.push(format!("Only the last {MOST_COLUMNS} columns are shown."));
    }
    if !table.can_be_saved() {
        sentences.push(format!("A file of it could have at most {} rows.", grouped(table.most_rows_to_save() as u64)));
    }
    sentences.join(" ")
}

struct Column<'a> {
    name: &'a str,
    is_output: bool,
    /// Its right edge, from the table's left.
    right: f32,
    width: f32,
}

struct Columns<'a> {
    shown: Vec<Column<'a>>,
    /// So many columns at the left are not shown.
    hidden_count: usize,
    output_count: usize,
}

impl<'a> Columns<'a> {
    /// Each is wide enough for its name and its largest number, and so is the same on every page.
    fn of(ui: &Ui, table: &'a Tabulation, page: &TablePage) -> Self {
        let width_of = |text: &str, most| fitted(ui.painter(), text, theme::strong(FONT_SIZE), TEXT, most, 1).size().x;
        let longest_status = page
            .rows
            .iter()
            .filter_map(|row| row.outputs.as_ref().err())
            .map(|status| status.name())
            .max_by_key(|name| name.len());
        let signals =
            table.inputs.iter().map(|signal| (signal, false)).chain(table.outputs.iter().map(|signal| (signal, true)));
        let hidden_count = (table.inputs.len() + table.outputs.len()).saturating_sub(MOST_COLUMNS);
        let mut right = 0.0;
        let column = |(Signal { name, mask }, is_output): (&'a Signal, bool)| {
            let digits = "0".repeat(mask.to_string().len());
            let status = longest_status.filter(|_| is_output).unwrap_or_default();
            let widths = [
                width_of(&as_shown(name), WIDEST_NAME),
                width_of(&digits, f32::INFINITY),
                width_of(status, f32::INFINITY),
            ];
            let width = widths.into_iter().fold(FONT_SIZE, f32::max) + 2.0 * PADDING;
            right += width;
            Column { name, is_output, right, width }
        };
        Self {
            shown: signals.skip(hidden_count).map(column).collect(),
            hidden_count,
            output_count: table.outputs.len(),
        }
    }

    /// A line across the dialog, with a rule before the first output.
    fn allocate_line(&self, ui: &mut Ui, fill: egui::Color32) -> Rect {
        let width = self.shown.last().map_or(0.0, |column| column.right + PADDING);
        let (_, line) = ui.allocate_space(vec2(width.max(ui.available_width()), ROW_HEIGHT));
        ui.painter().rect_filled(line, 0.0, fill);
        if let Some(first) = self.shown.iter().find(|column| column.is_output) {
            ui.painter().vline(line.left() + first.right - first.width, line.y_range(), (1.0, DIM));
        }
        line
    }

    fn heading(&self, ui: &mut Ui) {
        let line = self.allocate_line(ui, egui::Color32::TRANSPARENT);
        for column in &self.shown {
            let color = if column.is_output { GOLD } else { TEXT };
            let name = fitted(ui.painter(), &as_shown(column.name), theme::strong(FONT_SIZE), color, WIDEST_NAME, 1);
            let place =
                Align2::RIGHT_CENTER.anchor_size(line.left_center() + vec2(column.right - PADDING, 0.0), name.size());
            if is_wholly_in_view(ui, place) {
                ui.painter().galley(place.min, name, color);
            }
        }
        ui.painter().hline(line.x_range(), line.bottom() - 0.5, (1.0, DIM));
    }

    fn row(&self, ui: &mut Ui, row: &TableRow, fill: egui::Color32) {
        let line = self.allocate_line(ui, fill);
        let mut spoken = Vec::new();
        for (column, text) in self.shown.iter().zip(row.cells(self.output_count).skip(self.hidden_count)) {
            let color = match (column.is_output, &row.outputs) {
                (false, _) => TEXT,
                (true, Ok(_)) => GOLD,
                (true, Err(_)) => BAD,
            };
            spoken.push(format!("{} {text}", as_shown(column.name)));
            let number = ui.painter().layout_no_wrap(text, FontId::proportional(FONT_SIZE), color);
            let place =
                Align2::RIGHT_CENTER.anchor_size(line.left_center() + vec2(column.right - PADDING, 0.0), number.size());
            if is_wholly_in_view(ui, place) {
                ui.painter().galley(place.min, number, color);
            }
        }
        announce(ui, line, &spoken.join(", "));
    }
}

/// A wide table scrolls sideways, and a number that the edge cuts through would read as another. So it is left out.
fn is_wholly_in_view(ui: &Ui, text: Rect) -> bool {
    ui.clip_rect().x_range().contains(text.left()) && ui.clip_rect().x_range().contains(text.right())
}
