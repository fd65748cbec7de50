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

#[cfg(test)]
mod tests {
    use egui::{Pos2, Vec2, pos2};

    use super::*;
    use crate::rules::board::Size;
    use crate::rules::optics::{Color, Dir};

    fn painted(cell: f32, paint: impl Fn(&Painter, &Placement)) -> Vec<Shape> {
        let placement = Placement::new(Size::new(10, 10), Rect::from_min_size(Pos2::ZERO, Vec2::splat(10.0 * cell)));
        let mut output = egui::Context::default().run_ui(Default::default(), |ui| paint(ui.painter(), &placement));
        output.textures_delta.clear();
        output.shapes.into_iter().map(|clipped| clipped.shape).collect()
    }

    /// The centre and the radius of each ring of that colour.
    fn rings(shapes: &[Shape], color: Color32) -> Vec<(Pos2, f32)> {
        let ring = |shape: &Shape| match shape {
            Shape::Circle(circle) if circle.stroke.color == color => Some((circle.center, circle.radius)),
            _ => None,
        };
        shapes.iter().filter_map(ring).collect()
    }

    #[test]
    fn a_loop_shows_however_small_its_cells_are() {
        let cells = [Cell::new(1, 1), Cell::new(4, 2)];
        let shapes = painted(1.0, |painter, placement| mark_loop(painter, placement, &cells));
        assert_eq!(rings(&shapes, BAD), [(pos2(1.5, 1.5), 6.0), (pos2(4.5, 2.5), 6.0)]);
        let frame = shapes[0].visual_bounding_rect();
        assert!(shapes[1..].iter().all(|ring| frame.contains_rect(ring.visual_bounding_rect())));
        assert_eq!(painted(1.0, |painter, placement| mark_loop(painter, placement, &[])), []);
    }

    #[test]
    fn a_marked_beam_has_a_line_on_each_side_and_a_ring_on_its_source() {
        let ray = Ray { from: Cell::new(2, 1), dir: Dir::EAST, lane: 0, color: Color::RED, to: Some(Cell::new(5, 1)) };
        let shapes = painted(100.0, |painter, placement| mark_beam(painter, placement, &ray, &[Cell::new(2, 7)]));
        let line = |shape: &Shape| match shape {
            Shape::LineSegment { points, .. } => Some(points.map(Pos2::round)),
            _ => None,
        };
        let lines: Vec<_> = shapes.iter().filter_map(line).collect();
        assert_eq!(lines, [137.0, 163.0].map(|y| [pos2(250.0, y), pos2(550.0, y)]));
        assert_eq!(rings(&shapes, GOLD), [(pos2(250.0, 750.0), 52.0)]);
    }
}
