//! The Bombe's table: a row for each guess, with the two drums that show its grade.

use std::f32::consts::TAU;

use egui::{Align2, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::orbs::numbered;
use crate::games::bombe::{Grade, Round};
use crate::games::flow::BombeCommand;
use crate::rules::board::Size;
use crate::views::render::Orb;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::controls::picker::{Choice, Picker};
use crate::views::ui::controls::widgets::{paint_focus_ring, region, with_tooltip};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, EDGE, FAINT, GOLD, INK, TEXT};

/// The radius of a guess's orbs, in cells.
const ORB_RADIUS: f32 = 0.36;
const SPIN_SECONDS: f32 = 0.8;

/// A row is its number, its orbs and two drums. The console takes a row of the table, unless it stands apart.
pub fn size(round: &Round, columns: usize, has_console: bool) -> Size {
    let (width, rows) = (columns * (round.places() + 4) - 1, round.guesses_allowed().div_ceil(columns));
    Size::new(width as u16, rows as u16 + u16::from(has_console))
}

pub struct Machine<'a> {
    pub round: &'a Round,
    pub placement: Placement,
    /// The place in the row that the keys act on.
    pub place: usize,
    /// How long ago the latest guess was graded, in seconds.
    pub since_graded: f32,
    /// Where the console stands, if the table is too small to be touched.
    pub console: Option<Rect>,
}

impl Machine<'_> {
    /// Paints the rows. It adds the orbs to draw under them, and the commands that the pointer has given.
    pub fn show(&self, ui: &Ui, orbs: &mut Vec<Orb>, commands: &mut Vec<BombeCommand>) {
        let guesses = self.round.guesses();
        let painter = ui.painter();
        let cell = self.placement.cell();
        let places = self.round.places();
        let mut earlier = Vec::new();
        for number in 0..self.round.guesses_allowed() {
            let is_being_filled = number == guesses.len() && !self.round.is_over();
            let ink = if is_being_filled {
                GOLD
            } else if number < guesses.len() {
                DIM
            } else {
                FAINT
            };
            let font = theme::strong((0.3 * cell).round());
            painter.text(self.slot(number, 0).center(), Align2::CENTER_CENTER, number + 1, font, ink);
            let whole = self.slot(number, 0).union(self.slot(number, places + 2));
            let orb = |place, hue, radius: f32, glow| {
                numbered(painter, self.slot(number, place + 1).center(), radius * cell, hue, glow)
            };
            if let Some(&(guess, grade)) = guesses.get(number) {
                let is_latest = number + 1 == guesses.len();
                let glow = if is_latest && self.round.is_won() { 2.5 } else { 0.55 };
                orbs.extend(guess.hues().enumerate().map(|(place, hue)| orb(place, Some(hue), ORB_RADIUS, glow)));
                let settled = if is_latest { (self.since_graded / SPIN_SECONDS).min(1.0) } else { 1.0 };
                self.paint_drums(ui, number, grade, settled);
                let name = format!("Guess {}: {guess}, {grade}", number + 1);
                if self.round.is_over() {
                    with_tooltip(region(ui, whole, &name, Role::Label, Sense::hover()), format!("{grade}."));
                } else {
                    earlier.push(Choice { rect: whole, name, tooltip: format!("{grade}. Choose it to copy it.") });
                }
            } else if is_being_filled {
                painter.rect_stroke(whole.shrink(1.0), 0.2 * cell, Stroke::new(1.5, EDGE), StrokeKind::Inside);
                for (place, &hue) in self.round.row().iter().enumerate() {
                    orbs.push(orb(place, hue, ORB_RADIUS, 1.3));
                    if self.console.is_none() {
                        self.socket(ui, self.slot(number, place + 1), place, commands);
                    }
                }
            } else {
                orbs.extend((0..places).map(|place| orb(place, None, 0.12, 0.0)));
            }
        }
        let picker = Picker::show(ui, "Earlier guesses", self.placement.rect, &earlier);
        for response in &picker.responses {
            paint_focus_ring(ui, response, 8);
        }
        if let Some(guess) = picker.picked {
            commands.push(BombeCommand::Copy(guess));
        }
    }

    pub(super) fn square(&self, x: usize, y: usize) -> Rect {
        Rect::from_min_size(self.placement.to_screen(vec2(x as f32, y as f32)), Vec2::splat(self.placement.cell()))
    }

    /// The square of one column of a guess's row. The rows run down the table, and then on in a second block.
    fn slot(&self, guess: usize, column: usize) -> Rect {
        let rows = usize::from(self.placement.size.height) - usize::from(self.console.is_none());
        self.square(guess / rows * (self.round.places() + 4) + column, guess % rows)
    }

    /// One place of the row that is being filled. A click selects it, and then steps its colour. A right click empties it.
    pub(super) fn socket(&self, ui: &Ui, square: Rect, place: usize, commands: &mut Vec<BombeCommand>) {
        let is_locked = self.round.is_locked(place);
        let cell = square.height();
        let name = format!("Place {}{}", place + 1, if is_locked { ", locked" } else { "" });
        let response = region(ui, square, &name, Role::Button, Sense::click());
        paint_focus_ring(ui, &response, 8);
        if is_locked {
            let corner = square.right_top() + 0.2 * vec2(-cell, cell);
            ui.painter().circle_filled(corner, 0.19 * cell, INK);
            Sign::Lock.paint(ui.painter(), corner, 0.13 * cell, GOLD);
        } else if place == self.place {
            ui.painter().circle_stroke(square.center(), 0.45 * cell, Stroke::new(2.0, TEXT));
        }
        if response.clicked() {
            commands.push(if place == self.place { BombeCommand::Cycle(1) } else { BombeCommand::Select(place) });
        } else if response.secondary_clicked() && !is_locked && self.round.row()[place].is_some() {
            commands.extend([BombeCommand::Select(place), BombeCommand::Clear]);
        }
    }

    /// Each drum spins through the numbers, and slows to its own as `settled` reaches 1.
    fn paint_drums(&self, ui: &Ui, guess: usize, grade: Grade, settled: f32) {
        let painter = ui.painter();
        let cell = self.placement.cell();
        let places = self.round.places();
        let turns_to_go = (1.0 - settled).powi(2);
        for (is_diamond, count) in [(true, grade.placed), (false, grade.misplaced)] {
            let centre = self.slot(guess, places + if is_diamond { 1 } else { 2 }).center();
            let around = |radius: f32, turns: f32| -> Pos2 { centre + radius * cell * Vec2::angled(TAU * turns) };
            // The two drums turn opposite ways, as gears that mesh do.
            let spin = if is_diamond { turns_to_go } else { -turns_to_go };
            for tooth in 0..12u8 {
                let turns = f32::from(tooth) / 12.0 + 1.0 / 24.0 + spin;
                painter.line_segment([around(0.39, turns), around(0.45, turns)], Stroke::new(0.04 * cell, EDGE));
            }
            painter.circle(centre, 0.39 * cell, theme::WELL, Stroke::new(1.0, EDGE));
            let shown = (usize::from(count) + (turns_to_go * 14.0) as usize) % (places + 1);
            let (mark, ink) = match (shown, is_diamond) {
                (0, _) => (theme::RAISED, DIM),
                (_, true) => (GOLD, INK),
                (_, false) => (TEXT, TEXT),
            };
            if is_diamond {
                let corners = [0.0, 0.25, 0.5, 0.75].map(|turns| around(0.36, turns + spin));
                painter.add(Shape::convex_polygon(corners.into(), mark, Stroke::NONE));
            } else {
                painter.circle_stroke(centre, 0.27 * cell, Stroke::new(0.055 * cell, mark));
            }
            painter.text(centre, Align2::CENTER_CENTER, shown, theme::strong((0.32 * cell).round()), ink);
        }
    }
}
