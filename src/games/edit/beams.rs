//! The beams of one case with their ancestry, for saying where light came from and in which order it arrives.

use std::sync::Arc;

use crate::rules::board::Cell;
use crate::rules::optics::{Color, Kind};
use crate::rules::text::listed;
use crate::rules::trace::{CpuTracer, Followed, Layout, Ray};

/// Past this much light it gives no answers, rather than stall a frame.
const MOST_GAINS: usize = 20_000;

pub struct Beams {
    pub layout: Arc<Layout>,
    pub case: usize,
    trail: Vec<Followed>,
    rays: Vec<Ray>,
}

impl Beams {
    pub fn new(layout: &Arc<Layout>, case: usize) -> Self {
        let (mut tracer, mut trail) = (CpuTracer::default(), Vec::new());
        tracer.load(layout);
        tracer.settle(layout, case, |gain| {
            trail.push(gain);
            trail.len() < MOST_GAINS
        });
        Self { layout: layout.clone(), case, trail, rays: tracer.rays(layout) }
    }

    pub fn rays(&self) -> &[Ray] {
        &self.rays
    }

    /// The cells of the pieces that light meets, in the order in which it does, with repeats.
    pub fn arrivals(&self) -> impl Iterator<Item = Cell> + '_ {
        self.trail.iter().filter_map(|gain| Some(self.layout.elements[gain.hit?.element as usize].at))
    }

    /// The ray that passes nearest to a point, measured in cells from the board's corner, if one is close.
    pub fn near(&self, [x, y]: [f32; 2]) -> Option<&Ray> {
        let distance = |ray: &Ray| {
            let (sin, cos) = ray.dir.radians().sin_cos();
            let seen = |x: f32, y: f32| {
                let (dx, dy) = (x - f32::from(ray.from.x), y - f32::from(ray.from.y));
                (dx * cos + dy * sin, dy * cos - dx * sin - f32::from(ray.lane) / 32.0)
            };
            let (ahead, aside) = seen(x - 0.5, y - 0.5);
            let length = ray.to.map_or(f32::INFINITY, |to| seen(to.x.into(), to.y.into()).0);
            ((0.0..length).contains(&ahead) && aside.abs() < 0.16).then_some(aside.abs())
        };
        self.rays
            .iter()
            .filter_map(|ray| Some((distance(ray)?, ray)))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, ray)| ray)
    }

    /// "magenta light at 90°, from the mirror at [4, 1]. It began at the sun at [0, 1] and the sun at [0, 5]."
    pub fn describe(&self, ray: &Ray) -> String {
        let element = |gain: &Followed| &self.layout.elements[gain.from as usize];
        let is_of_ray =
            |gain: &&Followed| (element(gain).at, gain.beam.dir, gain.beam.lane) == (ray.from, ray.dir, ray.lane);
        let (mut explained, mut origins, mut kind) = (Color::DARK, Vec::new(), Kind::Sun);
        // The last round's gains come last, and each channel is gained once in it.
        for gain in self.trail.iter().rev().filter(is_of_ray) {
            if explained != ray.color {
                let root = std::iter::successors(Some(gain), |gain| Some(&self.trail[gain.cause? as usize]))
                    .last()
                    .unwrap_or(gain);
                origins.extend(Some(element(root)).filter(|origin| origin.at != ray.from && !origins.contains(origin)));
                (explained, kind) = (explained | gain.beam.color, element(gain).optic.kind);
            }
        }
        origins.sort_by_key(|origin| origin.at);
        let origins = listed(origins.iter().map(|origin| format!("the {} at {}", origin.optic.kind, origin.at)), "and");
        let began = if origins.is_empty() { String::new() } else { format!(" It began at {origins}.") };
        format!("{} light at {}°, from the {kind} at {}.{began}", ray.color, ray.dir.degrees(), ray.from)
    }
}
