//! A table of inputs with the outputs that are wanted for them, and what the player's machine gives instead.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Color32, Galley, Rect, Role, Sense, TextFormat, Ui, WidgetInfo, pos2, vec2};

use crate::games::edit::Building;
use crate::rules::board::{Numbers, TableStep};
use crate::rules::optics::Color;
use crate::rules::trace::Signal;
use crate::views::render::screen_color;
use crate::views::ui::controls::widgets::{as_shown, backing, fitted};
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::screens::editor::form::aside;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, DIM, EDGE, FAINT, GOLD, GOOD, TEXT};

/// A longer table shows so many rows round the one on show.
const MOST_ROWS: usize = 40;
const MOST_COLUMNS_A_SIDE: usize = 16;
/// The room for a row's number at its left, and for its tick or cross at its right, in points.
const MARGIN: f32 = 22.0;
const LEAST_GAP: f32 = 7.0;

pub struct Table<'a> {
    /// What a screen reader calls a row: "Row" or "Step".
    pub noun: &'a str,
    pub rows: &'a [TableStep],
    /// What the machine gives in the first rows.
    pub given: &'a [Numbers],
    pub on_show: Option<usize>,
    /// The row that goes wrong in a way that its outputs do not show.
    pub failing: Option<usize>,
    pub is_numbered: bool,
}

struct Column<'a> {
    signal: &'a Signal,
    is_an_output: bool,
    /// Whether its number is carried by one beam, as a colour.
    is_a_color: bool,
    /// What the machine gives at an output with no beam yet is not worth telling.
    is_unjoined: bool,
}

impl Column<'_> {
    /// What the row has here, and what the machine gives if that differs.
    fn numbers(&self, row: &TableStep, given: Option<&Numbers>) -> (Option<u64>, Option<u64>) {
        let name = &self.signal.name;
        if !self.is_an_output {
            return (Some(row.inputs.get(name).copied().unwrap_or(0)), None);
        }
        let wanted = row.outputs.get(name).copied();
        let got = given.filter(|_| !self.is_unjoined).and_then(|given| given.get(name).copied());
        (wanted, got.filter(|&got| wanted.is_some_and(|it| it != got)))
    }

    fn append(&self, job: &mut LayoutJob, row: &TableStep, given: Option<&Numbers>) {
        let (wanted, instead) = self.numbers(row, given);
        let color = match wanted {
            None | Some(0) => DIM,
            Some(number) if self.is_a_color => {
                screen_color(Color::from_bits(number as u32)).lerp_to_gamma(Color32::WHITE, 0.3)
            }
            Some(_) => TEXT,
        };
        job.append(
            &wanted.map_or("any".into(), |it| it.to_string()),
            0.0,
            TextFormat::simple(theme::strong(13.0), color),
        );
        if let Some(got) = instead {
            let format = TextFormat { valign: egui::Align::Center, ..TextFormat::simple(theme::plain(11.0), BAD) };
            job.append(&format!("\u{a0}(got\u{a0}{got})"), 0.0, format);
        }
    }
}

impl Table<'_> {
    /// Returns the row that the player has chosen.
    pub fn show(&self, ui: &mut Ui, building: &Building) -> Option<usize> {
        let columns = self.columns(building);
        let first =
            self.on_show.unwrap_or(0).saturating_sub(MOST_ROWS / 2).min(self.rows.len().saturating_sub(MOST_ROWS));
        let shown = first..self.rows.len().min(first + MOST_ROWS);
        let painter = ui.painter().clone();
        let cells_of = |index: usize| -> Vec<Arc<Galley>> {
            let cell = |column: &Column| {
                let mut job = LayoutJob::default();
                column.append(&mut job, &self.rows[index], self.given.get(index));
                painter.layout_job(job)
            };
            columns.iter().map(cell).collect()
        };
        let heads: Vec<Arc<Galley>> =
            columns.iter().map(|it| fitted(&painter, &it.signal.name, theme::strong(12.0), GOLD, 90.0, 1)).collect();
        let cells: Vec<Vec<Arc<Galley>>> = shown.clone().map(cells_of).collect();
        let width_of =
            |column: usize| cells.iter().map(|row| row[column].size().x).fold(heads[column].size().x, f32::max);
        let widths: Vec<f32> = (0..columns.len()).map(width_of).collect();

        let left = if self.is_numbered { MARGIN } else { 0.0 };
        let room = ui.available_width() - left - MARGIN;
        let gap = (room - widths.iter().sum::<f32>()) / columns.len() as f32;
        // Columns that do not fit side by side give way to a line of words for each row.
        let has_columns = gap >= LEAST_GAP;
        let lefts: Vec<f32> =
            widths.iter().scan(left + gap / 2.0, |x, width| Some(std::mem::replace(x, *x + width + gap))).collect();
        let divider = columns.iter().position(|column| column.is_an_output).filter(|&first| first > 0 && has_columns);
        let paint_cells = |rect: Rect, cells: &[Arc<Galley>]| {
            for (cell, x) in cells.iter().zip(&lefts) {
                painter.galley(pos2(rect.left() + x, rect.center().y - cell.size().y / 2.0), cell.clone(), TEXT);
            }
            if let Some(first) = divider {
                painter.vline(rect.left() + lefts[first] - gap / 2.0, rect.y_range(), (1.0, EDGE));
            }
        };

        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if has_columns {
                paint_cells(ui.allocate_space(vec2(ui.available_width(), 20.0)).1, &heads);
            }
            for (index, cells) in shown.clone().zip(&cells) {
                let in_words = painter.layout_job(self.in_words(&columns, index, room - 4.0));
                let height =
                    at_least_a_finger(ui.ctx(), 22.0).max(if has_columns { 0.0 } else { in_words.size().y + 8.0 });
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
                let is_on_show = self.on_show == Some(index);
                let spoken = format!("{} {}: {}", self.noun, index + 1, in_words.text().replace('\u{a0}', " "));
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on_show, &spoken));
                backing(ui, &response, Color32::TRANSPARENT, is_on_show);
                if has_columns {
                    paint_cells(rect, cells);
                } else {
                    painter.galley(
                        pos2(rect.left() + left + 4.0, rect.center().y - in_words.size().y / 2.0),
                        in_words,
                        TEXT,
                    );
                }
                self.paint_margins(ui, rect, &columns, index);
                if response.clicked() {
                    chosen = Some(index);
                }
            }
        });
        if shown.len() < self.rows.len() {
            aside(ui, format!("These are {} to {} of {}.", shown.start + 1, shown.end, self.rows.len()));
        }
        chosen
    }

    /// Every input, and each output that some row asks for.
    fn columns<'b>(&self, building: &'b Building) -> Vec<Column<'b>> {
        let (machine, pieces) = (&building.wanted().machine, &building.level().board.fixed);
        let column = |signal: &'b Signal, is_an_output: bool| {
            let mut bearers = pieces
                .iter()
                .filter(|it| it.name.as_ref() == Some(&signal.name) && it.kind.is_target() == is_an_output);
            let is_a_color = signal.mask == 0b111 && bearers.all(|piece| piece.bits == 3);
            Column { signal, is_an_output, is_a_color, is_unjoined: is_an_output && !building.is_joined(&signal.name) }
        };
        let is_asked_for = |output: &&Signal| self.rows.iter().any(|row| row.outputs.contains_key(&output.name));
        let inputs = machine.inputs.iter().take(MOST_COLUMNS_A_SIDE).map(|input| column(input, false));
        inputs
            .chain(machine.outputs.iter().filter(is_asked_for).take(MOST_COLUMNS_A_SIDE).map(|it| column(it, true)))
            .collect()
    }

    /// For example: "a 1, b 0 → out 1".
    fn in_words(&self, columns: &[Column], index: usize, width: f32) -> LayoutJob {
        let mut job = LayoutJob::default();
        job.wrap.max_width = width;
        let mut last_was_an_output = None;
        for column in columns {
            let before = match last_was_an_output.replace(column.is_an_output) {
                None => "",
                Some(last) if last == column.is_an_output => ", ",
                Some(_) => " → ",
            };
            let name = format!("{before}{}\u{a0}", as_shown(&column.signal.name));
            job.append(&name, 0.0, TextFormat::simple(theme::plain(13.0), DIM));
            column.append(&mut job, &self.rows[index], self.given.get(index));
        }
        job
    }

    fn paint_margins(&self, ui: &Ui, rect: Rect, columns: &[Column], index: usize) {
        if self.is_numbered {
            let at = rect.left_center() + vec2(MARGIN / 2.0, 0.0);
            ui.painter().text(at, Align2::CENTER_CENTER, index + 1, theme::plain(10.0), DIM);
        }
        let given = self.given.get(index);
        let is_wrong = columns.iter().any(|column| column.numbers(&self.rows[index], given).1.is_some());
        let (sign, color) = match given {
            _ if is_wrong || self.failing == Some(index) => (Sign::Cross, BAD),
            Some(_) if columns.iter().all(|column| !column.is_unjoined) => (Sign::Tick, GOOD),
            _ => (Sign::Minus, FAINT),
        };
        sign.paint(ui.painter(), rect.right_center() - vec2(MARGIN / 2.0 + 2.0, 0.0), 5.5, color);
    }
}
