//! The light of the step on show: as a layout for the tracers, and as the beam under a point.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::rules::board::Cell;
use crate::rules::optics::Color;
use crate::rules::trace::{CpuMachine, CpuTracer, Followed, Layout, Machine, Ray};

/// A view that zooms into a chip shows a few boards at once. The pictures of so many uses are kept.
const MAX_PICTURES: usize = 8;

/// A lit beam, and where its light comes from. Its value is `ray.color.bits()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BeamInfo {
    pub ray: Ray,
    /// For each of its channels, the sun, gate, phosphor or chip's cell whose light gets there by the shortest way.
    pub sources: Vec<Cell>,
}

#[derive(Default)]
pub struct Pictures {
    /// The last picture of each use that was asked for, with the most recent last.
    recent: VecDeque<(u32, Arc<Layout>)>,
    tracer: CpuTracer,
    /// The picture that was last pointed at, and every gain of its flood in order.
    trail: Option<(Arc<Layout>, Vec<Followed>)>,
}

impl Pictures {
    pub fn of_use(&mut self, machine: &CpuMachine, use_index: u32) -> &Arc<Layout> {
        let plan = machine.unfolded().layout_of(use_index);
        let outputs = machine.emissions(use_index);
        let is_current = |old: &Layout| {
            old.held.as_ref().is_some_and(|held| held.geometry == plan.revision && held.outputs == outputs)
        };
        let known = self.recent.iter().position(|&(known, _)| known == use_index);
        let picture = match known.and_then(|position| self.recent.remove(position)) {
            Some((_, old)) if is_current(&old) => old,
            // To a screen it is the same board, so the last reading stays on show until the next has been traced.
            Some((_, old)) => {
                let mut picture = plan.holding(outputs);
                picture.revision = old.revision.next();
                Arc::new(picture)
            }
            None => Arc::new(plan.holding(outputs)),
        };
        if self.recent.len() == MAX_PICTURES {
            self.recent.pop_front();
        }
        self.recent.push_back((use_index, picture));
        &self.recent[self.recent.len() - 1].1
    }

    pub fn beam_at(&mut self, layout: &Arc<Layout>, point: [f32; 2], radius: f32) -> Option<BeamInfo> {
        let trail = self.trail_of(layout);
        let distances = trail.iter().map(|gain| (distance(layout, gain, point), gain));
        let (_, nearest) = distances.filter(|&(distance, _)| distance <= radius).min_by(|a, b| a.0.total_cmp(&b.0))?;
        // A ray may have got its channels one after another, each from a source of its own.
        let ray_of = |gain: &Followed| (gain.from, gain.beam.dir, gain.beam.lane);
        let mut color = Color::DARK;
        let mut sources = BTreeSet::new();
        for mut gain in trail.iter().filter(|gain| ray_of(gain) == ray_of(nearest)) {
            color |= gain.beam.color;
            while let Some(cause) = gain.cause {
                gain = &trail[cause as usize];
            }
            sources.insert(layout.elements[gain.from as usize].at);
        }
        let from = layout.elements[nearest.from as usize].at;
        let to = nearest.hit.map(|hit| layout.elements[hit.element as usize].at);
        let ray = Ray { from, dir: nearest.beam.dir, lane: nearest.beam.lane, color, to };
        Some(BeamInfo { ray, sources: sources.into_iter().collect() })
    }

    fn trail_of(&mut self, layout: &Arc<Layout>) -> &[Followed] {
        if self.trail.as_ref().is_some_and(|(traced, _)| !Arc::ptr_eq(traced, layout)) {
            self.trail = None;
        }
        let trace = || {
            let mut trail = Vec::new();
            self.tracer.load(layout);
            self.tracer.settle(layout, 0, |gain| {
                trail.push(gain);
                true
            });
            (layout.clone(), trail)
        };
        &self.trail.get_or_insert_with(trace).1
    }
}

/// How far `point` is from the ray of a gain, in cells.
fn distance(layout: &Layout, gain: &Followed, point: [f32; 2]) -> f32 {
    let from = layout.elements[gain.from as usize].at;
    let (sin, cos) = gain.beam.dir.radians().sin_cos();
    // Points are measured from the centre of the ray's own cell: along the ray, and to its right.
    let measure = |[x, y]: [f32; 2]| {
        let [dx, dy] = [x - f32::from(from.x) - 0.5, y - f32::from(from.y) - 0.5];
        (dx * cos + dy * sin, dy * cos - dx * sin)
    };
    let length = match gain.hit {
        Some(hit) => measure(layout.elements[hit.element as usize].at.xy().map(|at| f32::from(at) + 0.5)).0,
        None => f32::INFINITY,
    };
    let (along, right) = measure(point);
    let past_an_end = (-along).max(along - length).max(0.0);
    past_an_end.hypot(right - f32::from(gain.beam.lane) / 32.0)
}
