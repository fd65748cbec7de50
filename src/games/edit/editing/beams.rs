//! Says where a beam's light came from, and in which order light reaches the pieces.
//!
//! The tracer reports each *gain*, which is a ray being given channels that it did not have, together with the gain
//! that caused it. Following those causes back leads to a sun or a gate.

use std::sync::Arc;

use crate::rules::board::Cell;
use crate::rules::optics::{Color, Kind};
use crate::rules::text::listed;
use crate::rules::trace::{CpuTracer, Followed, Layout, Ray};

/// Past this much light it gives no answers, rather than stall a frame.
const MOST_GAINS: usize = 20_000;
/// How near to a ray a point must be to mean that ray, in cells.
const POINTING_DISTANCE: f32 = 0.16;

pub struct BeamOrigins {
    pub layout: Arc<Layout>,
    pub case: usize,
    /// Every gain of the trace, in order. The `cause` of each is an index into this list.
    gains: Vec<Followed>,
    rays: Vec<Ray>,
}

impl BeamOrigins {
    pub fn new(layout: &Arc<Layout>, case: usize) -> Self {
        let (mut tracer, mut gains) = (CpuTracer::default(), Vec::new());
        tracer.load(layout);
        tracer.settle(layout, case, |gain| {
            gains.push(gain);
            gains.len() < MOST_GAINS
        });
        Self { layout: layout.clone(), case, gains, rays: tracer.rays(layout) }
    }

    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    /// The cells of the pieces that light meets, in the order in which it does, with repeats.
    pub fn arrivals(&self) -> impl Iterator<Item = Cell> + '_ {
        self.gains.iter().filter_map(|gain| Some(self.layout.elements[gain.hit?.element as usize].at))
    }

    /// The ray that passes nearest to a point, measured in cells from the board's corner, if one is close.
    pub fn near(&self, [x, y]: [f32; 2]) -> Option<&Ray> {
        let distance = |ray: &Ray| {
            let (sin, cos) = ray.dir.radians().sin_cos();
            // This gives how far a point lies ahead of the ray's start, and how far to the side of its line.
            let relative = |x: f32, y: f32| {
                let (dx, dy) = (x - f32::from(ray.from.x), y - f32::from(ray.from.y));
                (dx * cos + dy * sin, dy * cos - dx * sin - f32::from(ray.lane) / 32.0)
            };
            let (ahead, aside) = relative(x - 0.5, y - 0.5);
            let length = ray.to.map_or(f32::INFINITY, |to| relative(to.x.into(), to.y.into()).0);
            if (0.0..length).contains(&ahead) && aside.abs() < POINTING_DISTANCE { Some(aside.abs()) } else { None }
        };
        self.rays
            .iter()
            .filter_map(|ray| Some((distance(ray)?, ray)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, ray)| ray)
    }

    /// For example: "magenta light at 90°, from the mirror at [4, 1]. It began at the sun at [0, 1]."
    pub fn describe(&self, ray: &Ray) -> String {
        let element = |gain: &Followed| &self.layout.elements[gain.from as usize];
        let is_of_ray =
            |gain: &&Followed| (element(gain).at, gain.beam.dir, gain.beam.lane) == (ray.from, ray.dir, ray.lane);
        let (mut explained, mut origins, mut kind) = (Color::DARK, Vec::new(), Kind::Sun);
        // The last round's gains come last, and each channel is gained once in it.
        for gain in self.gains.iter().rev().filter(is_of_ray) {
            if explained != ray.color {
                let root = std::iter::successors(Some(gain), |gain| Some(&self.gains[gain.cause? as usize]))
                    .last()
                    .unwrap_or(gain);
                let origin = element(root);
                if origin.at != ray.from && !origins.contains(&origin) {
                    origins.push(origin);
                }
                explained |= gain.beam.color;
                kind = element(gain).optic.kind;
            }
        }
        origins.sort_by_key(|origin| origin.at);
        let origins = listed(origins.iter().map(|origin| format!("the {} at {}", origin.optic.kind, origin.at)), "and");
        let began = if origins.is_empty() { String::new() } else { format!(" It began at {origins}.") };
        format!("{} light at {}°, from the {kind} at {}.{began}", ray.color, ray.dir.degrees(), ray.from)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::trace::tests::sketch;

    #[test]
    fn a_beam_knows_its_colour_and_all_of_its_sources() {
        let board = sketch([6, 6], "sun 2 0 90 blue; sun 0 2 0 red; splitter 2 2 135; mirror 4 2 135", "").board;
        let beams = BeamOrigins::new(&Arc::new(Layout::new(&board)), 0);
        let said = beams.describe(beams.near([4.55, 4.0]).unwrap());
        assert_eq!(
            said,
            "magenta light at 90°, from the mirror at [4, 2]. It began at the sun at [2, 0] and the sun at [0, 2]."
        );
        assert!(beams.near([5.2, 2.5]).is_none());
    }
}
