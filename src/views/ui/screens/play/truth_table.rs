//! A level's table. Each row is a case of a truth table, or a step of a table of steps. It shows what goes in, what must
//! come out, and whether that does. In a row that fails, the wrong targets are framed in red, here and on the board.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use egui::{Align2, Color32, Context, FontId, Painter, Rect, Role, Sense, Stroke, Ui, Vec2, vec2};

use super::table_layout::{Measures, Strip, TableLayout};
use crate::games::play::{StepReport, WrongTarget, wrong_targets};
use crate::rules::board::{Board, Case, Cell, Label, Piece, TableStep};
use crate::rules::optics::Kind;
use crate::rules::text::quoted;
use crate::rules::trace::{CaseOutcome, Layout, Reading, Status};
use crate::views::ui::board::camera::Placement;
use crate::views::ui::board::cell_marks::mark_cell;
use crate::views::ui::board::names::ink_of;
use crate::views::ui::controls::picker::{Choice, Picker};
use crate::views::ui::controls::widgets::{
    announce, as_shown, backing, fitted, panel, plain_button, region, sign_button,
};
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger};
use crate::views::ui::input::wheel::{Scroll, Wheel};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, DIM, EDGE, GOLD, GOOD, TEXT};

const ROW_HEIGHT: f32 = 32.0;
/// A name that is wider than this is cut short.
const WIDEST_NAME: f32 = 64.0;
const MOST_RINGED: usize = 1000;
const MOST_COLUMNS: usize = 32;

/// What one row has under one name.
#[derive(Clone, Copy)]
enum TableEntry {
    /// Whether the sun is on, or the target is to be lit.
    Bright(bool),
    Number(u64),
    /// The step leaves this output free.
    Any,
}

struct Column {
    ink: Color32,
    name: Label,
    is_sun: bool,
    /// The cells of the pieces that have this name.
    cells: BTreeSet<Cell>,
    /// There is one for each row.
    entries: Vec<TableEntry>,
}

/// How one row fares.
struct RowResult {
    outcome: CaseOutcome,
    /// The cells of the targets that make it fail.
    wrong_cells: Vec<Cell>,
    /// What is wrong with the first of those, as part of a sentence.
    reason: Option<String>,
}

/// What the results were worked out from.
enum TableSource {
    Nothing,
    Cases { layout: Arc<Layout>, case_on_show: usize, wrong_targets: Vec<Vec<WrongTarget>> },
    Steps(Arc<StepReport>),
}

pub struct TruthTable {
    columns: Vec<Column>,
    rows: usize,
    /// Whether its rows are steps, and not cases.
    has_steps: bool,
    /// The text of its widest number, if it has numbers.
    widest_number: String,
    source: TableSource,
    /// A table of steps has no results after a step that does not settle.
    results: Vec<RowResult>,
    /// The first column on show, in a table with too many for one page.
    first_column: usize,
    wheel: Wheel,
}

/// The columns of a truth table: each name with whether it is a sun's, those of suns first.
pub fn case_names(board: &Board) -> Vec<(bool, &Label)> {
    let mut seen = HashSet::new();
    let mut names: Vec<(bool, &Label)> =
        board.pieces().filter_map(|piece| Some((piece.kind == Kind::Sun, piece.name.as_ref()?))).collect();
    names.retain(|name| seen.insert(*name));
    names.sort_by_key(|&(is_sun, _)| !is_sun);
    names.truncate(MOST_COLUMNS);
    names
}

fn is_named(piece: &Piece, is_sun: bool, name: &Label) -> bool {
    (piece.kind == Kind::Sun) == is_sun && piece.name.as_ref() == Some(name)
}

/// The sign for a sun that is on or off, or for a target that is to be lit or dark.
pub const fn brightness(is_bright: bool, is_sun: bool) -> (Sign, Color32) {
    match (is_bright, is_sun) {
        (true, _) => (Sign::Sun, GOLD),
        (false, true) => (Sign::Ring, DIM),
        (false, false) => (Sign::Moon, DIM),
    }
}

impl Column {
    /// Rings the pieces that it is about.
    fn light_up(&self, painter: &Painter, placement: &Placement) {
        for &at in self.cells.iter().take(MOST_RINGED) {
            let radius = (0.56 * placement.cell()).max(8.0);
            painter.circle(placement.centre(at), radius, self.ink.gamma_multiply(0.18), Stroke::new(2.5, self.ink));
        }
    }

    fn widest_number(&self) -> Option<u64> {
        self.entries
            .iter()
            .filter_map(|entry| if let TableEntry::Number(number) = entry { Some(*number) } else { None })
            .max()
    }
}

fn entries_of(board: &Board, name: &Label, is_sun: bool) -> Vec<TableEntry> {
    let of_a_case = |case: &Case| TableEntry::Bright(!if is_sun { &case.off } else { &case.dark }.contains(name));
    let of_a_step = |step: &TableStep| {
        if is_sun {
            TableEntry::Number(step.inputs.get(name).copied().unwrap_or(0))
        } else {
            step.outputs.get(name).copied().map_or(TableEntry::Any, TableEntry::Number)
        }
    };
    if board.steps.is_empty() {
        board.cases.iter().map(of_a_case).collect()
    } else {
        board.steps.iter().map(of_a_step).collect()
    }
}

/// How a case fares, as a sign and in words.
pub fn fate(outcome: &CaseOutcome) -> (Sign, Color32, &'static str) {
    match outcome.status {
        Status::Stable if outcome.passed => (Sign::Tick, GOOD, "passes"),
        Status::Stable => (Sign::Cross, BAD, "fails"),
        Status::Unstable => (Sign::Warning, BAD, "is unstable"),
        Status::Overloaded => (Sign::Warning, BAD, "is overloaded"),
    }
}

impl TruthTable {
    /// A level with only the plain case and no steps has no table.
    pub fn new(board: &Board) -> Option<Self> {
        if **board.cases == [Case::default()] && board.steps.is_empty() {
            return None;
        }
        let column = |(is_sun, name): (bool, &Label)| Column {
            name: name.clone(),
            ink: board.pieces().find(|piece| is_named(piece, is_sun, name)).map_or(TEXT, ink_of),
            is_sun,
            cells: board.pieces().filter(|piece| is_named(piece, is_sun, name)).map(|piece| piece.at).collect(),
            entries: entries_of(board, name, is_sun),
        };
        let columns: Vec<Column> = case_names(board).into_iter().map(column).collect();
        let widest_number = columns.iter().filter_map(Column::widest_number).max();
        Some(Self {
            columns,
            rows: board.cases.len().max(board.steps.len()),
            has_steps: !board.steps.is_empty(),
            widest_number: widest_number.map(|number| number.to_string()).unwrap_or_default(),
            source: TableSource::Nothing,
            results: Vec::new(),
            first_column: 0,
            wheel: Wheel::default(),
        })
    }

    pub fn measures(&self, context: &Context) -> Measures {
        let width_of = |text: String| context.fonts_mut(|fonts| fonts.layout_no_wrap(text, font(), TEXT).size().x);
        let name_widths = self.columns.iter().map(|column| width_of(as_shown(&column.name)).min(WIDEST_NAME));
        let number_width = width_of(self.widest_number.clone());
        if Posture::of(context) == Posture::Upright {
            Measures::on_its_side(self.rows, name_widths, width_of(format!("{0} of {0}", self.rows)), number_width)
        } else {
            let widths = name_widths.map(|width| width.max(number_width));
            Measures::in_rows(self.rows, widths, at_least_a_finger(context, ROW_HEIGHT))
        }
    }

    /// Takes in a reading of a whole trace of a truth table's cases.
    pub fn follow_cases(&mut self, reading: &Reading) {
        if let TableSource::Cases { layout, case_on_show, .. } = &self.source
            && layout.revision == reading.layout.revision
            && *case_on_show == reading.case
        {
            return;
        }
        let wrong_targets = wrong_targets(reading);
        let reason = |target: &WrongTarget| match self.columns.iter().find(|column| column.cells.contains(&target.at)) {
            Some(column) => format!("{} {}", quoted(&as_shown(&column.name)), target.complaint),
            None => format!("a {} {}", target.kind, target.complaint),
        };
        let result = |(&outcome, wrong): (&CaseOutcome, &Vec<WrongTarget>)| RowResult {
            outcome,
            wrong_cells: wrong.iter().map(|target| target.at).collect(),
            reason: wrong.first().map(reason),
        };
        self.results = reading.verdict.cases.iter().zip(&wrong_targets).map(result).collect();
        self.source = TableSource::Cases { layout: reading.layout.clone(), case_on_show: reading.case, wrong_targets };
    }

    /// Takes in a run of `board` through its table of steps.
    pub fn follow_steps(&mut self, report: &Arc<StepReport>, board: &Board) {
        if matches!(&self.source, TableSource::Steps(known) if Arc::ptr_eq(known, report)) {
            return;
        }
        let targets_named = |name: &Label| {
            let column = self.columns.iter().find(|column| !column.is_sun && column.name == *name);
            column.into_iter().flat_map(|column| column.cells.iter().copied()).collect::<Vec<_>>()
        };
        let mut results = Vec::new();
        for (outcome, step) in report.outcomes.iter().zip(board.steps.iter()) {
            let passed = outcome.status == Status::Stable && outcome.wrong_outputs.is_empty();
            let reason = |(name, got): &(Label, u64)| {
                format!("{} is {got}, and should be {}", quoted(&as_shown(name)), step.outputs[name])
            };
            results.push(RowResult {
                outcome: CaseOutcome { status: outcome.status, rounds: 0, ray_count: 0, passed },
                wrong_cells: outcome.wrong_outputs.iter().flat_map(|(name, _)| targets_named(name)).collect(),
                reason: outcome.wrong_outputs.first().map(reason),
            });
        }
        self.results = results;
        self.source = TableSource::Steps(report.clone());
    }

    /// The wrong targets of a case of a truth table, with their complaints.
    pub fn wrong_targets(&self, case: usize) -> &[WrongTarget] {
        if let TableSource::Cases { wrong_targets, .. } = &self.source { &wrong_targets[case] } else { &[] }
    }

    fn outcome(&self, row: usize) -> Option<&CaseOutcome> {
        self.results.get(row).map(|result| &result.outcome)
    }

    fn wrong_cells(&self, row: usize) -> &[Cell] {
        self.results.get(row).map_or(&[], |result| &result.wrong_cells)
    }

    /// Frames in red the targets on the board that make a row fail.
    pub fn mark_wrong_targets(&self, ui: &Ui, marks: &Painter, placement: &Placement, row: usize) {
        let is_in_view = |&&at: &&Cell| marks.clip_rect().intersects(placement.square(at));
        for &at in self.wrong_cells(row).iter().filter(is_in_view).take(MOST_RINGED) {
            mark_cell(marks, placement, at, BAD);
            announce(ui, placement.square(at), &format!("Wrong target at {at}"));
        }
    }

    /// A row as the pointer and a screen reader find it.
    fn choice(&self, row: usize, rect: Rect) -> Choice {
        let said = match self.outcome(row) {
            Some(outcome) => fate(outcome).2,
            None if self.results.is_empty() => "is being traced",
            None => "is not reached",
        };
        let reason = self.results.get(row).and_then(|result| result.reason.as_ref());
        let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        let (title, noun) = if self.has_steps { ("Step", "step") } else { ("Row", "case") };
        let tooltip = format!("This {noun} {said}{reason}. Choose it to see its light.");
        Choice { rect, name: format!("{title} {} {said}", row + 1), tooltip }
    }

    /// Shows the table, and rings on the board's `marks` the pieces of a column that is pointed at. Returns the case
    /// that the player has chosen in this frame.
    pub fn show(&mut self, ui: &Ui, rect: Rect, shown: usize, marks: &Painter, placement: &Placement) -> Option<usize> {
        panel(ui, rect, "Truth table");
        let layout = self.measures(ui.ctx()).lay_out(rect, shown, self.first_column);
        let choices: Vec<Choice> =
            layout.cases.clone().zip(&layout.strips).map(|(row, strip)| self.choice(row, strip.rect)).collect();
        let all_cases = layout.strips.iter().fold(Rect::NOTHING, |all, strip| all.union(strip.rect));
        let picker = Picker::show(ui, "Cases", all_cases.union(layout.heading.rect), &choices);
        for ((case, strip), response) in layout.cases.clone().zip(&layout.strips).zip(&picker.responses) {
            backing(ui, response, Color32::TRANSPARENT, case == shown);
            self.paint_case(ui, &layout, strip, case);
        }
        self.paint_tally(ui, layout.tally);

        let mut chosen = picker.picked.map(|index| layout.cases.start + index);
        if let Some(bar) = layout.pager {
            chosen = self.turn_pages(ui, bar, &layout).or(chosen);
        }
        let is_pointed_at = ui.ctx().dragged_id().is_none() && ui.memory(|memory| memory.top_modal_layer().is_none());
        let pointer = ui.input(|input| input.pointer.latest_pos()).filter(|&at| is_pointed_at && rect.contains(at));
        if pointer.is_some() {
            let (steps, _) = ui.input(|input| self.wheel.turns(Scroll::of(input, false), input));
            if steps != 0 {
                chosen = Some(shown.saturating_add_signed(steps as isize).min(self.rows - 1));
            }
        }
        if let Some(column) = self.show_names(ui, &layout, pointer) {
            column.light_up(marks, placement);
        }
        chosen
    }

    /// Shows the columns' names, and returns the column under `pointer`.
    fn show_names(&self, ui: &Ui, layout: &TableLayout, pointer: Option<egui::Pos2>) -> Option<&Column> {
        let (mut pointed, mut follows_a_sun) = (None, false);
        let last_case = layout.strips.last()?;
        for (index, column) in self.columns[layout.names.clone()].iter().enumerate() {
            let cell = layout.heading.cells[index];
            let name = fitted(ui.painter(), &column.name, font(), column.ink, cell.width() - 2.0, 1);
            ui.painter().galley(cell.center() - name.size() / 2.0, name, TEXT);

            let band = cell.union(last_case.cells[index]);
            if follows_a_sun && !column.is_sun {
                let is_on_its_side = Posture::of(ui.ctx()) == Posture::Upright;
                let end = if is_on_its_side { band.right_top() } else { band.left_bottom() };
                ui.painter().line_segment([band.min, end], Stroke::new(1.0, EDGE));
            }
            follows_a_sun = column.is_sun;
            if pointer.is_some_and(|pointer| band.contains(pointer)) {
                ui.painter().rect_filled(band, 8, column.ink.gamma_multiply(0.1));
                announce(ui, band, &format!("Column {}", column.name));
                pointed = Some(column);
            }
        }
        pointed
    }

    fn paint_case(&self, ui: &Ui, layout: &TableLayout, strip: &Strip, case: usize) {
        let radius = (0.38 * strip.cells.first().unwrap_or(&strip.verdict).height()).min(8.0);
        for (column, cell) in self.columns[layout.names.clone()].iter().zip(&strip.cells) {
            let mut extent = Vec2::splat(2.0 * radius);
            match column.entries[case] {
                TableEntry::Bright(is_bright) => {
                    let (sign, color) = brightness(is_bright, column.is_sun);
                    sign.paint(ui.painter(), cell.center(), radius, if is_bright { column.ink } else { color });
                }
                TableEntry::Number(number) => {
                    let text = ui.painter().text(cell.center(), Align2::CENTER_CENTER, number, font(), column.ink);
                    extent = extent.max(text.size());
                }
                TableEntry::Any => drop(ui.painter().text(cell.center(), Align2::CENTER_CENTER, "·", font(), DIM)),
            }
            if self.wrong_cells(case).iter().any(|at| column.cells.contains(at)) {
                let frame = Rect::from_center_size(cell.center(), extent + Vec2::splat(6.0)).intersect(*cell);
                ui.painter().rect(frame, 5, BAD.gamma_multiply(0.16), Stroke::new(1.2, BAD), egui::StrokeKind::Inside);
                let noun = if self.has_steps { "step" } else { "row" };
                announce(ui, frame, &format!("{} is wrong in {noun} {}", column.name, case + 1));
            }
        }
        if let Some((sign, color, _)) = self.outcome(case).map(fate) {
            sign.paint(ui.painter(), strip.verdict.center(), radius, color);
        }
    }

    fn paint_tally(&self, ui: &Ui, rect: Rect) {
        let passing = self.results.iter().filter(|result| result.outcome.passed).count();
        let short = format!("{passing} of {}", self.rows);
        let whole = format!("{short} pass");
        region(ui, rect, &whole, Role::Label, Sense::hover());
        let text = if Posture::of(ui.ctx()) == Posture::Upright { short } else { whole };
        let color = if passing == self.rows { GOOD } else { DIM };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font(), color);
    }

    /// The page follows the case on show, so the arrows turn it by choosing a case of the page beside it.
    /// Returns that case.
    fn turn_pages(&mut self, ui: &Ui, mut bar: Rect, layout: &TableLayout) -> Option<usize> {
        let TableLayout { cases, names, .. } = layout;
        let has_more_cases = cases.len() < self.rows;
        if names.len() < self.columns.len() {
            let width = if has_more_cases { (bar.width() / 4.0).max(FINGER + 8.0) } else { bar.width() };
            let (rest, button) = bar.split_left_right_at_x(bar.right() - width);
            if plain_button(ui, button, "Names") {
                self.first_column = names.end % self.columns.len();
            }
            bar = rest;
        }
        if !has_more_cases {
            return None;
        }
        let mut chosen = None;
        let arrow = |side: Align2| side.align_size_within_rect(vec2(FINGER, FINGER), bar);
        let [earlier, later] =
            if self.has_steps { ["Earlier steps", "Later steps"] } else { ["Earlier cases", "Later cases"] };
        if sign_button(ui, arrow(Align2::LEFT_CENTER), Sign::Left, (earlier, ""), cases.start > 0) {
            chosen = Some(cases.start - 1);
        }
        if sign_button(ui, arrow(Align2::RIGHT_CENTER), Sign::Right, (later, ""), cases.end < self.rows) {
            chosen = Some(cases.end);
        }
        let range = format!("{}–{}", cases.start + 1, cases.end);
        let text = if bar.width() < 4.0 * FINGER { range } else { format!("{range} of {}", self.rows) };
        ui.painter().text(bar.center(), Align2::CENTER_CENTER, text, font(), DIM);
        chosen
    }
}

fn font() -> FontId {
    theme::strong(12.0)
}
