//! What the UI draws over a running machine: the loop that does not settle, the beam under the pointer, and a route.

use egui::{Color32, Painter, Rect, Shape, Stroke, StrokeKind};

use super::camera::Placement;
use super::ray_line::RayLine;
use crate::rules::board::Cell;
use crate::rules::trace::Ray;
use crate::views::render::screen_color;
use crate::views::ui::style::theme::{BAD, GOLD, INK};

/// A ring round a cell is never smaller than this, in points, so that it shows however far the board is zoomed out.
const SMALLEST_RING: f32 = 6.0;
/// Of a loop with more gates in view than this, only so many are ringed. The frame still holds them all.
const MOST_RINGS: usize = 500;

fn ring_radius(placement: &Placement) -> f32 {
    (0.52 * placement.cell()).max(SMALLEST_RING)
}

/// The dark edge keeps it apart from a bright beam.
fn paint_ring(painter: &Painter, placement: &Placement, at: Cell, color: Color32) {
    painter.circle_stroke(placement.centre(at), ring_radius(placement) - 1.0, Stroke::new(4.0, INK));
    painter.circle_stroke(placement.centre(at), ring_radius(placement), Stroke::new(2.0, color));
}

/// Rings the gates of a loop that does not settle, and frames them all together.
pub fn mark_loop(painter: &Painter, placement: &Placement, cells: &[Cell]) {
    let Some(bounds) = cells.iter().map(|&at| placement.square(at)).reduce(Rect::union) else { return };
    let frame = bounds.expand(ring_radius(placement) - placement.cell() / 2.0 + 8.0);
    painter.rect(frame, 10, BAD.gamma_multiply(0.08), Stroke::new(1.5, BAD.gamma_multiply(0.8)), StrokeKind::Outside);
    let in_view = cells.iter().filter(|&&at| painter.clip_rect().intersects(placement.square(at)));
    for &at in in_view.take(MOST_RINGS) {
        paint_ring(painter, placement, at, BAD);
    }
}

/// Outlines a beam, without covering its light, and rings the pieces that emit that light.
pub fn mark_beam(painter: &Painter, placement: &Placement, ray: &Ray, sources: &[Cell]) {
    let line = RayLine::of(ray, placement);
    let aside = line.heading.rot90() * (0.13 * placement.cell()).max(3.0);
    let color = screen_color(ray.color).lerp_to_gamma(Color32::WHITE, 0.6);
    for side in [aside, -aside] {
        painter.line_segment([line.start + side, line.end + side], Stroke::new(1.2, color));
    }
    for &source in sources {
        paint_ring(painter, placement, source, GOLD);
    }
}

/// A line through the centres of `cells`, with a dot at each end.
pub fn paint_route(painter: &Painter, placement: &Placement, cells: &[Cell], color: Color32) {
    let points: Vec<_> = cells.iter().map(|&at| placement.centre(at)).collect();
    let width = (0.05 * placement.cell()).clamp(1.5, 3.0);
    for &end in points.first().into_iter().chain(points.last()) {
        painter.circle_filled(end, 2.0 * width, color);
    }
    painter.add(Shape::line(points, Stroke::new(width, color)));
}
