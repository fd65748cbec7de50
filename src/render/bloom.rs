//! The bloom's chain of ever smaller textures. The largest is a quarter of the picture's width.

use super::canvas::{Painter, Recording, Start, canvas, size_of_canvas};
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
    shrunk: wgpu::TextureView,
    /// This level and all smaller ones together.
    sum: wgpu::TextureView,
    to_shrink: wgpu::BindGroup,
    to_widen: wgpu::BindGroup,
}

pub struct Bloom(Vec<Level>);

impl Bloom {
    pub fn new(painter: &Painter, emission: &wgpu::TextureView) -> Self {
        let first = size_of_canvas(emission).map(|side| side.div_ceil(FIRST_SHRINK));
        let half = |size: &[u32; 2]| (size[1] > SMALLEST_LEVEL).then(|| size.map(|side| side.div_ceil(2)));
        let pair = |size| [(); 2].map(|()| canvas(&painter.gpu, size, LIGHT_FORMAT));
        let pairs: Vec<_> = std::iter::successors(Some(first), half).map(pair).collect();
        let larger = std::iter::once(emission).chain(pairs.iter().map(|[shrunk, _]| shrunk));
        let smaller = pairs.iter().skip(1).map(|[_, sum]| sum).chain([&painter.black]);
        let levels = pairs.iter().zip(larger.zip(smaller)).map(|([shrunk, sum], (larger, smaller))| Level {
            to_shrink: painter.reading(&[larger]),
            to_widen: painter.reading(&[smaller, shrunk]),
            shrunk: shrunk.clone(),
            sum: sum.clone(),
        });
        Self(levels.collect())
    }

    /// Where [`Self::spread`] can leave the bloom.
    pub fn results(&self) -> impl Iterator<Item = &wgpu::TextureView> {
        self.0.iter().map(|level| &level.sum)
    }

    /// Spreads the emission, and says which of the results has it. None if there is nothing to spread.
    pub fn spread(&self, recording: &mut Recording, view: &View, regions: &Regions) -> Option<usize> {
        (view.bloom > 0.0 && !regions.open.is_empty()).then_some(())?;
        let pipelines = &recording.painter.pipelines;
        let mut fill = |target, reading, pipeline, part: Region, instance| {
            let mut pass = recording.pass(Pass::Bloom, Start::Clear, &[target], reading);
            pass.set_pipeline(pipeline);
            shade(&mut pass, [part.rescaled(regions.size, size_of_canvas(target), 2.0)], instance);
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
