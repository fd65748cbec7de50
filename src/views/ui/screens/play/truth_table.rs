//! A level's cases as a table: which suns shine, which targets must be lit, and whether each row passes.
//! In a row that fails, the targets that do not get what it asks are framed in red, here and on the board.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use egui::{Align2, Color32, Context, FontId, Painter, Rect, Role, Sense, Stroke, Ui, vec2};

use super::table_layout::{Measures, Strip, TableLayout};
use crate::games::play::{WrongTarget, wrong_targets};
use crate::rules::board::{Board, Case, Cell, Label, Piece};
use crate::rules::optics::Kind;
use crate::rules::text::quoted;
use crate::rules::trace::{Layout, Outcome, Reading, Status};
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

struct Column {
    ink: Color32,
    name: Label,
    is_sun: bool,
    /// The cells of the pieces that have this name.
    cells: BTreeSet<Cell>,
    /// For each case, whether the sun is on, or the target is to be lit.
    bright: Vec<bool>,
}

/// What a whole trace of the board has shown.
struct Results {
    layout: Arc<Layout>,
    /// The case that was on show.
    case: usize,
    outcomes: Vec<Outcome>,
    /// The wrong targets of each case.
    wrong_targets: Vec<Vec<WrongTarget>>,
}

pub struct TruthTable {
    columns: Vec<Column>,
    rows: usize,
    /// None until the board has been traced.
    results: Option<Results>,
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

    fn has_any_of(&self, targets: &[WrongTarget]) -> bool {
        targets.iter().any(|target| self.cells.contains(&target.at))
    }
}

/// How a case fares, as a sign and in words.
pub fn fate(outcome: &Outcome) -> (Sign, Color32, &'static str) {
    match outcome.status {
        Status::Stable if outcome.passed => (Sign::Tick, GOOD, "passes"),
        Status::Stable => (Sign::Cross, BAD, "fails"),
        Status::Unstable => (Sign::Warning, BAD, "is unstable"),
        Status::Overloaded => (Sign::Warning, BAD, "is overloaded"),
    }
}

impl TruthTable {
    /// A level with only the plain case has no table.
    pub fn new(board: &Board) -> Option<Self> {
        if **board.cases == [Case::default()] {
            return None;
        }
        let column = |(is_sun, name): (bool, &Label)| Column {
            name: name.clone(),
            ink: board.pieces().find(|piece| is_named(piece, is_sun, name)).map_or(TEXT, ink_of),
            is_sun,
            cells: board.pieces().filter(|piece| is_named(piece, is_sun, name)).map(|piece| piece.at).collect(),
            bright: board
                .cases
                .iter()
                .map(|case| !if is_sun { &case.off } else { &case.dark }.contains(name))
                .collect(),
        };
        let columns = case_names(board).into_iter().map(column).collect();
        Some(Self { columns, rows: board.cases.len(), results: None, first_column: 0, wheel: Wheel::default() })
    }

    pub fn measures(&self, context: &Context) -> Measures {
        let width_of = |text: String| context.fonts_mut(|fonts| fonts.layout_no_wrap(text, font(), TEXT).size().x);
        let name_widths = self.columns.iter().map(|column| width_of(as_shown(&column.name)).min(WIDEST_NAME));
        if Posture::of(context) == Posture::Upright {
            Measures::on_its_side(self.rows, name_widths, width_of(format!("{0} of {0}", self.rows)))
        } else {
            Measures::in_rows(self.rows, name_widths, at_least_a_finger(context, ROW_HEIGHT))
        }
    }

    /// Takes in a reading of a whole trace.
    pub fn follow(&mut self, reading: &Reading) {
        let is_known =
            |results: &Results| results.layout.revision == reading.layout.revision && results.case == reading.case;
        if !self.results.as_ref().is_some_and(is_known) {
            self.results = Some(Results {
                layout: reading.layout.clone(),
                case: reading.case,
                outcomes: reading.verdict.cases.clone(),
                wrong_targets: wrong_targets(reading),
            });
        }
    }

    fn outcome(&self, case: usize) -> Option<&Outcome> {
        self.results.as_ref()?.outcomes.get(case)
    }

    pub fn wrong_targets(&self, case: usize) -> &[WrongTarget] {
        self.results.as_ref().and_then(|results| results.wrong_targets.get(case)).map_or(&[], Vec::as_slice)
    }

    /// Frames in red the targets on the board that make a case fail.
    pub fn mark_wrong_targets(&self, ui: &Ui, marks: &Painter, placement: &Placement, case: usize) {
        let is_in_view = |target: &&WrongTarget| marks.clip_rect().intersects(placement.square(target.at));
        for target in self.wrong_targets(case).iter().filter(is_in_view).take(MOST_RINGED) {
            mark_cell(marks, placement, target.at, BAD);
            announce(ui, placement.square(target.at), &format!("Wrong target at {}", target.at));
        }
    }

    /// How a case fares and why, as the end of a sentence.
    fn explanation(&self, case: usize) -> String {
        let Some(outcome) = self.outcome(case) else { return "is being traced".into() };
        let Some(first) = self.wrong_targets(case).first() else { return fate(outcome).2.into() };
        let subject = match self.columns.iter().find(|column| column.cells.contains(&first.at)) {
            Some(column) => quoted(&as_shown(&column.name)),
            None => format!("a {}", first.kind),
        };
        format!("fails: {subject} {}", first.complaint)
    }

    /// Shows the table, and rings on the board's `marks` the pieces of a column that is pointed at. Returns the case
    /// that the player has chosen in this frame.
    pub fn show(&mut self, ui: &Ui, rect: Rect, shown: usize, marks: &Painter, placement: &Placement) -> Option<usize> {
        panel(ui, rect, "Truth table");
        let layout = self.measures(ui.ctx()).lay_out(rect, shown, self.first_column);
        let choice = |(case, strip): (usize, &Strip)| {
            let said = self.outcome(case).map_or("is being traced", |outcome| fate(outcome).2);
            let tooltip = format!("This case {}. Choose it to see its light.", self.explanation(case));
            Choice { rect: strip.rect, name: format!("Row {} {said}", case + 1), tooltip }
        };
        let choices: Vec<Choice> = layout.cases.clone().zip(&layout.strips).map(choice).collect();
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
            if column.has_any_of(self.wrong_targets(case)) {
                let frame =
                    Rect::from_center_size(cell.center(), egui::Vec2::splat(2.0 * radius + 6.0)).intersect(*cell);
                ui.painter().rect(frame, 5, BAD.gamma_multiply(0.16), Stroke::new(1.2, BAD), egui::StrokeKind::Inside);
                announce(ui, frame, &format!("{} is wrong in row {}", column.name, case + 1));
            }
            let (sign, color) = brightness(column.bright[case], column.is_sun);
            sign.paint(ui.painter(), cell.center(), radius, if column.bright[case] { column.ink } else { color });
        }
        if let Some((sign, color, _)) = self.outcome(case).map(fate) {
            sign.paint(ui.painter(), strip.verdict.center(), radius, color);
        }
    }

    fn paint_tally(&self, ui: &Ui, rect: Rect) {
        let passing = (0..self.rows).filter(|&case| self.outcome(case).is_some_and(|outcome| outcome.passed)).count();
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
        if sign_button(ui, arrow(Align2::LEFT_CENTER), Sign::Left, ("Earlier cases", ""), cases.start > 0) {
            chosen = Some(cases.start - 1);
        }
        if sign_button(ui, arrow(Align2::RIGHT_CENTER), Sign::Right, ("Later cases", ""), cases.end < self.rows) {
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
