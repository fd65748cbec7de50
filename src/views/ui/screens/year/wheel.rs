//! Where the chapters stand on the wheel of the year, with the Engine at its hub.

use std::f32::consts::TAU;

use egui::{Pos2, Rect, Vec2, vec2};

/// The room that one chapter takes at a scale of 1, in points.
const PLACE: Vec2 = vec2(124.0, 104.0);
/// The hub is so many times as large as a chapter, where there is room for that.
const HUB_SCALES: [f32; 3] = [1.7, 1.3, 1.0];
/// The rim is measured in so many straight pieces.
const RIM_PIECES: usize = 240;

pub struct Wheel {
    /// A place for each chapter, clockwise from the top.
    pub places: Vec<Rect>,
    pub hub: Rect,
    /// The rim from each chapter to the next, through the middles of their places.
    pub arcs: Vec<Vec<Pos2>>,
}

impl Wheel {
    /// The wheel with the largest places that fit into `field` and do not overlap. It is round if they can be large
    /// like that, and else is pushed out into the corners.
    pub fn of(count: usize, field: Rect) -> Self {
        let mut scale = 1.3_f32;
        loop {
            // Words cannot shrink as far as pictures, so a small place is wider for its height.
            let size = vec2(PLACE.x * scale.max(0.5 + 0.5 * scale), PLACE.y * scale);
            let squarenesses: &[f32] = if scale > 0.95 { &[2.3] } else { &[2.3, 3.0, 5.0] };
            for &squareness in squarenesses {
                let wheel = Self::laid_out(count, field, size, squareness);
                if wheel.has_no_overlap() || scale < 0.3 {
                    return wheel;
                }
            }
            scale -= 0.04;
        }
    }

    /// The rim is a superellipse. The places divide it evenly, with lengths counted in their own width and height.
    fn laid_out(count: usize, field: Rect, size: Vec2, squareness: f32) -> Self {
        let radii = ((field.size() - size) / 2.0).max(Vec2::ZERO);
        let point = |piece: usize| {
            let along = Vec2::angled(TAU * (piece as f32 / RIM_PIECES as f32 - 0.25));
            let reach = (along.x.abs().powf(squareness) + along.y.abs().powf(squareness)).powf(-1.0 / squareness);
            field.center() + along * reach * radii
        };
        let rim: Vec<Pos2> = (0..=RIM_PIECES).map(point).collect();
        let mut lengths = vec![0.0];
        for pair in rim.windows(2) {
            lengths.push(lengths[lengths.len() - 1] + ((pair[1] - pair[0]) / size).abs().max_elem());
        }
        let piece_of = |chapter: usize| {
            let wanted = lengths[RIM_PIECES] * chapter as f32 / count as f32;
            lengths.partition_point(|&length| length < wanted).min(RIM_PIECES)
        };
        let places: Vec<Rect> =
            (0..count).map(|chapter| Rect::from_center_size(rim[piece_of(chapter)], size)).collect();
        let arcs = (1..count).map(|next| rim[piece_of(next - 1)..=piece_of(next)].to_vec()).collect();
        let hubs = HUB_SCALES.map(|scale| Rect::from_center_size(field.center(), size * scale));
        let hub = hubs.into_iter().find(|&hub| places.iter().all(|place| !overlap(*place, hub))).unwrap_or(hubs[2]);
        Self { places, hub, arcs }
    }

    fn has_no_overlap(&self) -> bool {
        let all: Vec<Rect> = self.places.iter().copied().chain([self.hub]).collect();
        all.iter().enumerate().all(|(index, &one)| all[..index].iter().all(|&other| !overlap(one, other)))
    }
}

fn overlap(one: Rect, other: Rect) -> bool {
    one.intersect(other).is_positive()
}
