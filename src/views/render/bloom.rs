//! The bloom's chain of ever smaller textures. The largest is a quarter of the picture's width.

use super::canvas::{Canvas, Painter, Recording, Start};
use super::pipelines::LIGHT_FORMAT;
use super::regions::{Region, Regions, shade};
use super::scene::View;
use crate::gpu::Pass;

const FIRST_SHRINK: u32 = 4;
/// The chain ends at a level that is no taller than this.
const SMALLEST_LEVEL: u32 = 6;
/// The levels are summed only as far as one with about so many texels to a cell. Finer ones add nothing to be seen.
const MOST_TEXELS_A_CELL: f32 = 24.0;

struct Level {
    shrunk: Canvas,
    /// This level and all smaller ones together.
    sum: Canvas,
    to_shrink: wgpu::BindGroup,
    to_widen: wgpu::BindGroup,
}

pub struct Bloom(Vec<Level>);

impl Bloom {
    pub fn new(painter: &Painter, emission: &Canvas) -> Self {
        let first = emission.size().map(|side| side.div_ceil(FIRST_SHRINK));
        let half = |size: &[u32; 2]| (size[1] > SMALLEST_LEVEL).then(|| size.map(|side| side.div_ceil(2)));
        let pair =
            |size| ["shrunk bloom", "summed bloom"].map(|label| Canvas::new(&painter.gpu, label, size, LIGHT_FORMAT));
        let pairs: Vec<_> = std::iter::successors(Some(first), half).map(pair).collect();
        // Each level is shrunk from the next larger one, and summed with the next smaller one.
        let larger = std::iter::once(emission).chain(pairs.iter().map(|[shrunk, _]| shrunk));
        let smaller = pairs.iter().skip(1).map(|[_, sum]| sum).chain([&painter.black]);
        let neighbours = pairs.iter().zip(larger.zip(smaller));
        let readings: Vec<_> = neighbours
            .map(|([shrunk, _], (larger, smaller))| {
                (painter.reading("to shrink", &[larger]), painter.reading("to widen", &[smaller, shrunk]))
            })
            .collect();
        let level =
            |([shrunk, sum], (to_shrink, to_widen)): ([Canvas; 2], _)| Level { shrunk, sum, to_shrink, to_widen };
        Self(pairs.into_iter().zip(readings).map(level).collect())
    }

    /// Where [`Self::spread`] can leave the bloom.
    pub fn results(&self) -> impl Iterator<Item = &Canvas> {
        self.0.iter().map(|level| &level.sum)
    }

    /// Spreads the emission, and says which of the results has it. None if there is nothing to spread.
    pub fn spread(&self, recording: &mut Recording, view: &View, regions: &Regions) -> Option<usize> {
        (view.bloom > 0.0 && !regions.open.is_empty()).then_some(())?;
        let pipelines = &recording.painter.pipelines;
        let mut fill = |target: &Canvas, reading, pipeline, part: Region, instance| {
            let mut pass = recording.pass(Pass::Bloom, Start::Clear, &[target], reading);
            pass.set_pipeline(pipeline);
            shade(&mut pass, [part.rescaled(regions.size, target.size(), 2.0)], instance);
        };
        for level in &self.0 {
            fill(&level.shrunk, &level.to_shrink, &pipelines.shrink, regions.open, 0);
        }
        let is_too_fine = |index: &usize| view.cell / (FIRST_SHRINK << index) as f32 > MOST_TEXELS_A_CELL;
        let finest = (0..self.0.len() - 1).take_while(is_too_fine).count();
        for (index, level) in self.0.iter().enumerate().skip(finest).rev() {
            let finer_levels = if index == finest { finest as u32 + 1 } else { 0 };
            fill(&level.sum, &level.to_widen, &pipelines.widen, regions.haze, finer_levels);
        }
        Some(finest)
    }
}
