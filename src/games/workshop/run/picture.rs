//! The light of the step on show: as a layout for the tracers, and as the beam under a point.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::rules::board::{Cell, Piece};
use crate::rules::optics::Color;
use crate::rules::trace::{CpuMachine, CpuTracer, Followed, Layout, Limits, Machine, Ray, Revision};

/// A view that zooms into a chip shows a few boards at once. The pictures of so many uses are kept.
const MAX_PICTURES: usize = 8;
/// The dark beams are traced within a frame, so a board that has more than this many shows none.
const MOST_DARK_BEAMS: u32 = 200_000;

/// A beam, and where its light comes from, or would if it is dark. Its value is `ray.color.bits()`.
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
    /// The light of the picture that was last pointed at.
    lit_trail: Option<Trail>,
    /// The geometry that was last pointed at, and its light if every source shone.
    dark_trail: Option<(Revision, Trail)>,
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

    pub fn lit_beam_at(&mut self, picture: &Arc<Layout>, point: [f32; 2], radius: f32) -> Option<BeamInfo> {
        let trail = match self.lit_trail.take() {
            Some(trail) if Arc::ptr_eq(&trail.picture, picture) => trail,
            _ => Trail::new(&mut self.tracer, picture.clone()),
        };
        self.lit_trail.insert(trail).beam_at(point, radius)
    }

    /// The path that light could take at a point where there is none. `pieces` are those of the picture's board.
    pub fn dark_beam_at<'a>(
        &mut self,
        picture: &Layout,
        pieces: impl IntoIterator<Item = &'a Piece>,
        point: [f32; 2],
        radius: f32,
    ) -> Option<BeamInfo> {
        let geometry = picture.held.as_ref()?.geometry;
        let trail = match self.dark_trail.take() {
            Some((known, trail)) if known == geometry => trail,
            _ => Trail::new(&mut self.tracer, Arc::new(all_shining(picture, pieces))),
        };
        let mut beam = self.dark_trail.insert((geometry, trail)).1.beam_at(point, radius)?;
        beam.ray.color = Color::DARK;
        Some(beam)
    }
}

/// A picture whose rays are every path that light could take. No piece steers by colour, so in it every source shines
/// white. `pieces` must include the chips of the picture's board.
pub fn all_shining<'a>(picture: &Layout, pieces: impl IntoIterator<Item = &'a Piece>) -> Layout {
    let mut outputs = vec![Color::WHITE; picture.elements.len()];
    // A chip that has more inputs than outputs has cells that never emit.
    for piece in pieces {
        let Some(chip) = &piece.chip else { continue };
        for index in piece.cells().skip(chip.outputs.len()).filter_map(|cell| picture.index_at(cell)) {
            outputs[index] = Color::DARK;
        }
    }
    picture.holding(outputs).with_limits(Limits { rays_in_a_round: MOST_DARK_BEAMS, ..picture.limits })
}

/// A picture, and every gain of its flood in order.
struct Trail {
    picture: Arc<Layout>,
    gains: Vec<Followed>,
}

impl Trail {
    fn new(tracer: &mut CpuTracer, picture: Arc<Layout>) -> Self {
        let mut gains = Vec::new();
        tracer.load(&picture);
        tracer.settle(&picture, 0, |gain| {
            gains.push(gain);
            true
        });
        Self { picture, gains }
    }

    fn beam_at(&self, point: [f32; 2], radius: f32) -> Option<BeamInfo> {
        let Self { picture: layout, gains } = self;
        let distances = gains.iter().map(|gain| (distance(layout, gain, point), gain));
        let (_, nearest) = distances.filter(|&(distance, _)| distance <= radius).min_by(|a, b| a.0.total_cmp(&b.0))?;
        // A ray may have got its channels one after another, each from a source of its own.
        let ray_of = |gain: &Followed| (gain.from, gain.beam.dir, gain.beam.lane);
        let mut color = Color::DARK;
        let mut sources = BTreeSet::new();
        for mut gain in gains.iter().filter(|gain| ray_of(gain) == ray_of(nearest)) {
            color |= gain.beam.color;
            while let Some(cause) = gain.cause {
                gain = &gains[cause as usize];
            }
            sources.insert(layout.elements[gain.from as usize].at);
        }
        let from = layout.elements[nearest.from as usize].at;
        let to = nearest.hit.map(|hit| layout.elements[hit.element as usize].at);
        let ray = Ray { from, dir: nearest.beam.dir, lane: nearest.beam.lane, color, to };
        Some(BeamInfo { ray, sources: sources.into_iter().collect() })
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
