//! A few words that point at the thing that they are about. The pointer goes through them.

use std::sync::Arc;

use egui::{Color32, Galley, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::camera::Placement;
use crate::rules::board::Cell;
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout, Limits};
use crate::views::ui::controls::widgets::{announce, fitted, glass};
use crate::views::ui::style::theme::{self, GAP, GLASS, TEXT};

/// The length of the point that joins a bubble to its subject, in points.
const TAIL: f32 = 8.0;
/// How much larger a bubble is than its words.
const PADDING: Vec2 = vec2(22.0, 14.0);
/// A board with more pieces or rays than this has no clear place to look for.
const MOST_AVOIDED: usize = 400;

/// Where bubbles may stand, and what they should leave in sight.
pub struct Bubbles {
    room: Rect,
    pieces: Vec<Rect>,
    beams: Vec<[Pos2; 2]>,
    /// The bubbles that are shown so far, and anything else that none may cover.
    taken: Vec<Rect>,
}

/// Where one bubble stands.
struct Position {
    /// The way from its subject to it.
    side: Vec2,
    /// The point of its tail.
    tip: Pos2,
    rect: Rect,
}

impl Bubbles {
    pub fn over(room: Rect, (layout, case): (&Layout, usize), placement: &Placement) -> Self {
        let mut bubbles = Self { room, pieces: Vec::new(), beams: Vec::new(), taken: Vec::new() };
        if layout.unfolded_size() <= MOST_AVOIDED {
            // The rays on show stay on the GPU, so a small trace here finds where they run.
            let limits = Limits { rays_in_a_round: MOST_AVOIDED as u32, rounds: 32, ..layout.limits };
            let rays = CpuTracer::default().light(&layout.clone().with_limits(limits), case).rays;
            let reach = placement.rect.size().length();
            let ends = |from: Cell, dir, to: Option<Cell>| {
                let start = placement.centre(from);
                [start, to.map_or(start + reach * placement.heading(dir), |to| placement.centre(to))]
            };
            bubbles.beams = rays.iter().map(|ray| ends(ray.from, ray.dir, ray.to)).collect();
            let pieces = layout.elements.iter().filter(|element| !Kind::is_terrain(element.optic.kind));
            bubbles.pieces = pieces.map(|element| placement.square(element.at).shrink(4.0)).collect();
        }
        bubbles
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// How much a bubble in `rect` would hide. Its own subject counts for most, then other bubbles, then beams and pieces.
    fn cost(&self, rect: Rect, subject: Rect) -> usize {
        let covered = |others: &[Rect]| others.iter().filter(|other| other.intersects(rect)).count();
        // A beam crosses the rectangle if each of its ends sees the rectangle on the way to the other.
        let is_crossed = |&&[from, to]: &&[Pos2; 2]| {
            rect.intersects_ray(from, (to - from).normalized()) && rect.intersects_ray(to, (from - to).normalized())
        };
        1000 * covered(&[subject])
            + 100 * covered(&self.taken)
            + covered(&self.pieces)
            + 2 * self.beams.iter().filter(is_crossed).count()
    }

    /// Stands on the `side` of `subject`, such as [`Vec2::UP`], unless it hides less on another.
    pub fn show(&mut self, ui: &Ui, subject: Rect, side: Vec2, text: &str, color: Color32) {
        if !ui.max_rect().contains(subject.center()) {
            return;
        }
        let galley = fitted(ui.painter(), text, theme::plain(13.0), color, 220.0, 5);
        let sides = [side, -side, side.rot90(), -side.rot90()];
        let positions = [0.0, 1.0, -1.0]
            .into_iter()
            .flat_map(|slide| sides.map(|side| self.position(ui, subject, side, slide, galley.size())));
        if let Some(best) = positions.min_by_key(|position| self.cost(position.rect, subject)) {
            self.paint(ui, best, galley, color);
        }
    }

    /// Stands on that `side` whatever it hides, and takes no more than `width`.
    pub fn show_at(&mut self, ui: &Ui, subject: Rect, side: Vec2, width: f32, text: &str) {
        let galley = fitted(ui.painter(), text, theme::plain(13.0), TEXT, width - PADDING.x - TAIL, 5);
        self.paint(ui, self.position(ui, subject, side, 0.0, galley.size()), galley, TEXT);
    }

    /// `slide` moves it along that side, from -1 to 1, as far as its tail allows.
    fn position(&self, ui: &Ui, subject: Rect, side: Vec2, slide: f32, text_size: Vec2) -> Position {
        let (size, room) = (text_size + PADDING, self.room.expand(GAP).intersect(ui.max_rect().shrink(GAP / 2.0)));
        let tip = subject.center() + side * subject.size() / 2.0;
        let aside = slide * side.rot90() * (size / 2.0 - Vec2::splat(20.0)).max(Vec2::ZERO);
        let rect = Rect::from_center_size(tip + side * (size / 2.0 + Vec2::splat(TAIL)) + aside, size);
        let into_the_room = (room.min - rect.min).max(Vec2::ZERO) + (room.max - rect.max).min(Vec2::ZERO);
        Position { side, tip, rect: rect.translate(into_the_room) }
    }

    fn paint(&mut self, ui: &Ui, Position { side, tip, rect }: Position, galley: Arc<Galley>, color: Color32) {
        glass(ui.painter(), rect, color);
        let base = rect.clamp(tip) + side;
        let [left, right] = [-1.0, 1.0].map(|hand| base + 0.9 * TAIL * hand * side.rot90());
        ui.painter().add(Shape::convex_polygon(vec![left, tip, right], GLASS, Stroke::NONE));
        ui.painter().add(Shape::line(vec![left, tip, right], Stroke::new(1.0, color)));
        announce(ui, rect, galley.text());
        ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
        self.keep_clear(rect);
    }
}
