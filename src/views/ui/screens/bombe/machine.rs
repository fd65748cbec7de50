//! The Bombe's table: the guesses with their drums.

use std::f32::consts::TAU;

use egui::{Align2, Pos2, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::orbs::numbered;
use crate::games::bombe::{Grade, Round};
use crate::games::flow::BombeCommand;
use crate::rules::board::Size;
use crate::views::render::Orb;
use crate::views::ui::board::camera::Placement;
use crate::views::ui::controls::picker::{Choice, Picker};
use crate::views::ui::controls::widgets::region;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, EDGE, FAINT, GOLD, INK, TEXT};

/// In cells.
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
    pub since_graded: f32,
    /// Where the row in hand, the colours and the buttons stand, if the table is too small to be touched.
    pub console: Option<Rect>,
}

impl Machine<'_> {
    /// Returns the orbs to draw, and what the pointer asked for.
    pub fn show(&self, ui: &Ui) -> (Vec<Orb>, Vec<BombeCommand>) {
        let (mut orbs, mut commands, guesses) = (Vec::new(), Vec::new(), self.round.guesses());
        let (painter, cell, places) = (ui.painter(), self.placement.cell(), self.round.places());
        let mut earlier = Vec::new();
        for number in 0..self.round.guesses_allowed() {
            let is_in_hand = number == guesses.len() && !self.round.is_over();
            let ink = if is_in_hand {
                GOLD
            } else if number < guesses.len() {
                DIM
            } else {
                FAINT
            };
            painter.text(
                self.slot(number, 0).center(),
                Align2::CENTER_CENTER,
                number + 1,
                theme::strong((0.3 * cell).round()),
                ink,
            );
            let whole = self.slot(number, 0).union(self.slot(number, places + 2));
            let orb = |place, hue, radius: f32, glow| {
                numbered(painter, self.slot(number, place + 1).center(), radius * cell, hue, glow)
            };
            if let Some(&(guess, grade)) = guesses.get(number) {
                let is_latest = number + 1 == guesses.len();
                let glow = if is_latest && self.round.is_won() { 2.5 } else { 0.55 };
                orbs.extend(guess.hues().enumerate().map(|(place, hue)| orb(place, Some(hue), ORB_RADIUS, glow)));
                self.paint_drums(
                    ui,
                    number,
                    grade,
                    if is_latest { (self.since_graded / SPIN_SECONDS).min(1.0) } else { 1.0 },
                );
                let name = format!("Guess {}: {guess}, {grade}", number + 1);
                if self.round.is_over() {
                    region(ui, whole, &name, Role::Label, Sense::hover()).on_hover_text(format!("{grade}."));
                } else {
                    earlier.push(Choice { rect: whole, name, tooltip: format!("{grade}. Choose it to copy it.") });
                }
            } else if is_in_hand {
                painter.rect_stroke(whole.shrink(1.0), 0.2 * cell, Stroke::new(1.5, EDGE), StrokeKind::Inside);
                orbs.extend(self.round.row().iter().enumerate().map(|(place, &hue)| orb(place, hue, ORB_RADIUS, 1.3)));
                commands.extend(
                    (0..places)
                        .filter(|_| self.console.is_none())
                        .flat_map(|place| self.socket(ui, self.slot(number, place + 1), place)),
                );
            } else {
                orbs.extend((0..places).map(|place| orb(place, None, 0.12, 0.0)));
            }
        }
        let picker = Picker::show(ui, "Earlier guesses", self.placement.rect, &earlier);
        commands.extend(picker.picked.map(BombeCommand::Copy));
        commands.extend(match self.console {
            Some(room) => self.console_apart(ui, room, &mut orbs),
            None => self.console_on_the_table(ui, &mut orbs),
        });
        commands.retain(|_| !self.round.is_over());
        (orbs, commands)
    }

    pub(super) fn square(&self, x: usize, y: usize) -> Rect {
        Rect::from_min_size(self.placement.to_screen(vec2(x as f32, y as f32)), Vec2::splat(self.placement.cell()))
    }

    fn slot(&self, guess: usize, column: usize) -> Rect {
        let rows = usize::from(self.placement.size.height) - usize::from(self.console.is_none());
        self.square(guess / rows * (self.round.places() + 4) + column, guess % rows)
    }

    /// A click selects a place, and then steps its colour. A right click empties it.
    pub(super) fn socket(&self, ui: &Ui, square: Rect, place: usize) -> Vec<BombeCommand> {
        let (is_locked, cell) = (self.round.is_locked(place), square.height());
        let name = format!("Place {}{}", place + 1, if is_locked { ", locked" } else { "" });
        let response = region(ui, square, &name, Role::Button, Sense::CLICK);
        if is_locked {
            let corner = square.right_top() + 0.2 * vec2(-cell, cell);
            ui.painter().circle_filled(corner, 0.19 * cell, INK);
            Sign::Lock.paint(ui.painter(), corner, 0.13 * cell, GOLD);
        } else if place == self.place {
            ui.painter().circle_stroke(square.center(), 0.45 * cell, Stroke::new(2.0, TEXT));
        }
        match (response.clicked(), response.secondary_clicked()) {
            (true, _) if place == self.place => vec![BombeCommand::Cycle(1)],
            (true, _) => vec![BombeCommand::Select(place)],
            (_, true) if !is_locked && self.round.row()[place].is_some() => {
                vec![BombeCommand::Select(place), BombeCommand::Clear]
            }
            _ => Vec::new(),
        }
    }

    /// Each drum spins through the numbers, and slows to its own as `settled` reaches 1.
    fn paint_drums(&self, ui: &Ui, guess: usize, grade: Grade, settled: f32) {
        let (painter, cell, places) = (ui.painter(), self.placement.cell(), self.round.places());
        let to_go = (1.0 - settled).powi(2);
        for (drum, count, hand) in [(1, grade.placed, 1.0), (2, grade.misplaced, -1.0)] {
            let centre = self.slot(guess, places + drum).center();
            let around = |radius: f32, turns: f32| -> Pos2 { centre + radius * cell * Vec2::angled(TAU * turns) };
            for tooth in 0..12u8 {
                let turns = f32::from(tooth) / 12.0 + 1.0 / 24.0 + hand * to_go;
                painter.line_segment([around(0.39, turns), around(0.45, turns)], Stroke::new(0.04 * cell, EDGE));
            }
            painter.circle(centre, 0.39 * cell, theme::WELL, Stroke::new(1.0, EDGE));
            let shown = (usize::from(count) + (to_go * 14.0) as usize) % (places + 1);
            let ink = match (drum, shown) {
                (1, _) => {
                    let diamond = [0.0, 0.25, 0.5, 0.75].map(|turns| around(0.36, turns + to_go));
                    painter.add(Shape::convex_polygon(
                        diamond.into(),
                        if shown > 0 { GOLD } else { theme::RAISED },
                        Stroke::NONE,
                    ));
                    if shown > 0 { INK } else { DIM }
                }
                (_, shown) => {
                    painter.circle_stroke(
                        centre,
                        0.27 * cell,
                        Stroke::new(0.055 * cell, if shown > 0 { TEXT } else { theme::RAISED }),
                    );
                    if shown > 0 { TEXT } else { DIM }
                }
            };
            painter.text(centre, Align2::CENTER_CENTER, shown, theme::strong((0.32 * cell).round()), ink);
        }
    }
}
