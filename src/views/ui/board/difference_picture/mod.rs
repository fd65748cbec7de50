//! Two tracers' rays over one board, drawn so that their differences stand out.
//!
//! The renderer draws the table and the pieces, without beams. The rays are plain lines over that, since one tracer
//! may be someone else's, and its rays may start in an empty cell or off the board, or end in a cell that they miss.

use std::cmp::Ordering;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use super::bubble::Bubbles;
use super::camera::Placement;
use super::lettering::Lettering;
use super::names;
use super::ray_line::{RayLine, centre_or_rim, right_of};
use super::still::Still;
use super::traced_board::TracedBoard;
use crate::gpu::{Gpu, GpuError, UploadedLight};
use crate::rules::board::{Board, Cell};
use crate::rules::level::Level;
use crate::rules::text::{counted, grouped};
use crate::rules::trace::{CpuTracer, Ray};
use crate::views::render::{Picture, Scene, screen_color};
use crate::views::ui::controls::widgets::{fitted, glass};
use crate::views::ui::style::theme::{self, DIM, EDGE, INK, TEXT};

/// The height of the panel with the caption and the legend, in points.
const HEADER_HEIGHT: f32 = 92.0;
/// The picture is taken at midnight, when the sky draws the eye least.
const HOUR: f32 = 0.0;
/// No more rays of one sort are drawn than this, which already fills a picture. The legend says when some are left out.
const MOST_DRAWN: usize = 4000;
/// The colours of the two tracers. No light has either, and their lines are solid and dashed besides.
const TRACER_COLORS: [Color32; 2] = [Color32::from_rgb(255, 150, 40), Color32::from_rgb(176, 132, 255)];

/// What two tracers say of one case.
pub struct Comparison<'a> {
    /// What the legend calls each tracer.
    pub names: [&'a str; 2],
    pub rays: [&'a [Ray]; 2],
    /// The first ray that differs.
    pub marked_ray: Option<Ray>,
    /// A piece about which the tracers differ.
    pub marked_cell: Option<Cell>,
    pub caption: &'a str,
}

/// Draws the comparison of one case of `board`, `size` pixels large. The pieces glow as the CPU tracer finds them.
pub async fn difference_picture(
    gpu: &Gpu,
    level: &Level,
    board: &Board,
    case: usize,
    comparison: &Comparison<'_>,
    size: [u32; 2],
) -> Result<Picture, GpuError> {
    let still = Still::new(size, board.size, HEADER_HEIGHT);
    let placement = &still.placement;
    let traced = TracedBoard::new(board);
    let reading = CpuTracer::default().reading(traced.layout(), case);
    let mut light = UploadedLight::new(gpu);
    light.show(&reading, &[]);
    let scene = Scene { hour: HOUR, bloom: 0.3, ..traced.scene(level, case, placement) };
    let mut lettering = Lettering::all_revealed();
    lettering.settle(board, &reading, false);

    let groups = RayGroups::of(comparison.rays);
    let paint = |ui: &mut Ui| {
        lettering.paint_on_board(ui.painter(), placement);
        // Dimming the pieces lets the lines stand out, even over a sun.
        ui.painter().rect_filled(placement.rect, 0, Color32::from_black_alpha(70));
        paint_rays(ui.painter(), placement, &groups, comparison.marked_ray);
        names::paint(ui.painter(), placement, board);
        let marked = comparison.marked_ray.map(|ray| ray.from).or(comparison.marked_cell);
        if let Some(cell) = marked {
            let room = ui.max_rect().with_min_y(still.header.bottom() + theme::MARGIN);
            let mut bubbles = Bubbles::over(room, (traced.layout(), case), placement);
            // The words must not cover the rays that they are about.
            for ray in groups.unshared.iter().flatten().filter(|ray| ray.from == cell).take(MOST_DRAWN) {
                let line = RayLine::of(ray, placement);
                bubbles.keep_clear(Rect::from_two_pos(line.start, line.end).expand(band_width(placement)));
            }
            point_out(ui, &mut bubbles, placement, cell);
        }
        paint_header(ui.painter(), still.header, comparison, &groups);
    };
    still.draw(gpu, &scene, &light.buffers(), paint).await
}

/// The rays of both tracers, by who has them. Each list is sorted.
#[derive(Debug, Default, PartialEq, Eq)]
struct RayGroups {
    shared: Vec<Ray>,
    /// For each tracer, the rays that the other lacks. A ray that is listed twice is here unless the other has it twice.
    unshared: [Vec<Ray>; 2],
}

impl RayGroups {
    /// Walks through both lists in sorted order. The lesser of the two next rays cannot come later in the other list.
    fn of(rays: [&[Ray]; 2]) -> Self {
        let [mut first, mut second] = rays.map(|rays| {
            let mut sorted = rays.to_vec();
            sorted.sort_unstable();
            sorted.into_iter().peekable()
        });
        let mut groups = Self::default();
        while let (Some(one), Some(other)) = (first.peek(), second.peek()) {
            match one.cmp(other) {
                Ordering::Less => groups.unshared[0].extend(first.next()),
                Ordering::Greater => groups.unshared[1].extend(second.next()),
                Ordering::Equal => {
                    groups.shared.extend(first.next());
                    second.next();
                }
            }
        }
        groups.unshared[0].extend(first);
        groups.unshared[1].extend(second);
        groups
    }
}

/// The width of the band that shows a ray which only one tracer has, in points.
fn band_width(placement: &Placement) -> f32 {
    (0.12 * placement.cell()).clamp(3.0, 8.0)
}

fn paint_rays(painter: &Painter, placement: &Placement, groups: &RayGroups, marked: Option<Ray>) {
    let width = band_width(placement);
    for ray in groups.shared.iter().take(MOST_DRAWN) {
        let line = RayLine::of(ray, placement);
        paint_shared(painter, [line.start, line.end], screen_color(ray.color));
    }
    // The marked ray and the other tracer's version of it are painted last, so that nothing covers them.
    let is_marked = |ray: &Ray| marked.is_some_and(|it| (it.from, it.dir, it.lane) == (ray.from, ray.dir, ray.lane));
    for paints_marked in [false, true] {
        for (tracer, rays) in groups.unshared.iter().enumerate() {
            for ray in rays.iter().filter(|ray| is_marked(ray) == paints_marked).take(MOST_DRAWN) {
                // Each tracer keeps to its own side of the true line, so both show where they differ only in colour.
                let line = RayLine::of(ray, placement);
                let aside = right_of(line.heading) * width * [-0.7, 0.7][tracer];
                let line = RayLine { start: line.start + aside, end: line.end + aside, ..line };
                if paints_marked {
                    painter.line_segment([line.start, line.end], Stroke::new(1.4 * width + 2.0, Color32::WHITE));
                }
                paint_unshared(painter, &line, tracer, screen_color(ray.color), width);
            }
        }
    }
}

fn paint_shared(painter: &Painter, ends: [Pos2; 2], light: Color32) {
    painter.line_segment(ends, Stroke::new(1.5, light.gamma_multiply(0.6)));
}

/// An arrow in the tracer's colour, with the colour of the ray's light down its middle.
fn paint_unshared(painter: &Painter, line: &RayLine, tracer: usize, light: Color32, width: f32) {
    let color = TRACER_COLORS[tracer];
    let neck = line.end - line.heading * (2.2 * width).min(line.start.distance(line.end));
    let shaft = [line.start, neck];
    painter.line_segment(shaft, Stroke::new(width + 2.0, INK));
    if tracer == 0 {
        painter.line_segment(shaft, Stroke::new(width, color));
    } else {
        painter.extend(Shape::dashed_line(&shaft, Stroke::new(width, color), 2.0 * width, width));
    }
    painter.line_segment(shaft, Stroke::new(0.45 * width, INK));
    painter.line_segment(shaft, Stroke::new(0.28 * width, light));
    let barb = right_of(line.heading) * 1.1 * width;
    painter.add(Shape::convex_polygon(vec![neck - barb, line.end, neck + barb], color, Stroke::new(1.0, INK)));
    painter.circle(line.start, 0.75 * width, light, Stroke::new(0.3 * width, color));
    if let Some(missed) = line.missed {
        painter.extend(Shape::dotted_line(&[line.end, missed], color, 6.0, 1.2));
        painter.circle_stroke(missed, 1.2 * width, Stroke::new(1.5, color));
    }
}

/// Rings the cell of the first difference, and names it.
fn point_out(ui: &Ui, bubbles: &mut Bubbles, placement: &Placement, cell: Cell) {
    let (centre, radius) = (centre_or_rim(placement, cell), (0.56 * placement.cell()).max(10.0));
    for (width, color) in [(6.0, INK), (3.0, Color32::WHITE)] {
        // egui lays a circle's stroke outside its radius.
        ui.painter().circle_stroke(centre, radius - width / 2.0, Stroke::new(width, color));
    }
    let off_the_board = if placement.size.contains(cell) { "" } else { ", off the board" };
    let ring = Rect::from_center_size(centre, Vec2::splat(2.0 * radius + 4.0));
    bubbles.show(ui, ring, Vec2::UP, &format!("First difference: {cell}{off_the_board}"), Color32::WHITE);
}

/// The caption, and under it the legend in three columns.
fn paint_header(painter: &Painter, header: Rect, comparison: &Comparison, groups: &RayGroups) {
    let panel = Rect::from_center_size(header.center(), header.size().min(vec2(1100.0, HEADER_HEIGHT)));
    glass(painter, panel, EDGE);
    let inside = panel.shrink2(vec2(18.0, 8.0));
    let (words, legend) = inside.split_top_bottom_at_y(inside.bottom() - 28.0);
    let caption = fitted(painter, comparison.caption, theme::strong(15.0), TEXT, words.width(), 2);
    painter.galley(Align2::CENTER_CENTER.align_size_within_rect(caption.size(), words).min, caption, TEXT);

    let entries = [(None, &groups.shared), (Some(0), &groups.unshared[0]), (Some(1), &groups.unshared[1])];
    let column_width = legend.width() / 3.0;
    for (column, (tracer, rays)) in entries.into_iter().enumerate() {
        let who = tracer.map_or("Both".into(), |tracer: usize| format!("Only {}", comparison.names[tracer]));
        let mut count = format!(": {}", counted(rays.len(), "ray"));
        if rays.len() > MOST_DRAWN {
            count += &format!(" ({} drawn)", grouped(MOST_DRAWN as u64));
        }
        // A long name is cut short, and never the count.
        let count = fitted(painter, &count, theme::plain(14.0), DIM, column_width, 1);
        let who = fitted(painter, &who, theme::plain(14.0), TEXT, column_width - 84.0 - count.size().x, 1);
        let width = 68.0 + who.size().x + count.size().x;
        let start = legend.left_center() + Vec2::X * (column_width * (column as f32 + 0.5) - width / 2.0);
        let sample = RayLine { start, end: start + 58.0 * Vec2::X, heading: Vec2::X, missed: None };
        match tracer {
            Some(tracer) => paint_unshared(painter, &sample, tracer, Color32::WHITE, 7.0),
            None => paint_shared(painter, [sample.start, sample.end], Color32::WHITE),
        }
        let corner = start + vec2(68.0, -who.size().y / 2.0);
        painter.galley(corner + who.size().x * Vec2::X, count, DIM);
        painter.galley(corner, who, TEXT);
    }
}

#[cfg(test)]
mod tests;
