//! The bloom's chain of mips, each half as wide as the one before. `shaders/render/bloom.wgsl` has the method.

use super::frame::{Frame, Load, Shared};
use super::pipelines::LIGHT_FORMAT;
use super::region::{Region, draw_regions};
use super::regions::Regions;
use super::render_texture::RenderTexture;
use super::view::View;
use crate::gpu::Pass;

/// A texel of the first mip is this many pixels wide.
const FIRST_TEXEL: u32 = 4;
/// The chain ends at a mip that is no taller than this, in texels.
const SMALLEST_MIP: u32 = 6;
/// The mips are summed only as far as one with about so many texels to a cell. Finer ones add nothing to be seen.
const MOST_TEXELS_A_CELL: f32 = 24.0;

struct Mip {
    downsampled: RenderTexture,
    /// This mip and all smaller ones together.
    sum: RenderTexture,
}

/// The textures that a mip's two passes read.
struct MipBindings {
    down: wgpu::BindGroup,
    up: wgpu::BindGroup,
}

pub struct Bloom {
    /// Both lists run from the largest mip to the smallest.
    mips: Vec<Mip>,
    bindings: Vec<MipBindings>,
}

impl Bloom {
    pub fn new(shared: &Shared, emission: &RenderTexture) -> Self {
        let mut mips = Vec::new();
        let mut size = emission.size().map(|side| side.div_ceil(FIRST_TEXEL));
        loop {
            let texture = |label| RenderTexture::new(&shared.gpu, label, size, LIGHT_FORMAT);
            mips.push(Mip { downsampled: texture("downsampled bloom"), sum: texture("summed bloom") });
            if size[1] <= SMALLEST_MIP {
                break;
            }
            size = size.map(|side| side.div_ceil(2));
        }
        // Each mip is downsampled from the next larger one, and summed with the next smaller one.
        let bind = |index: usize| {
            let larger = if index == 0 { emission } else { &mips[index - 1].downsampled };
            let smaller = mips.get(index + 1).map_or(&shared.black, |mip| &mip.sum);
            MipBindings {
                down: shared.bind("downsample", &[larger]),
                up: shared.bind("upsample", &[smaller, &mips[index].downsampled]),
            }
        };
        Self { bindings: (0..mips.len()).map(bind).collect(), mips }
    }

    /// The textures in which [`Self::spread`] can leave the bloom.
    pub fn results(&self) -> impl Iterator<Item = &RenderTexture> {
        self.mips.iter().map(|mip| &mip.sum)
    }

    /// Spreads the emission, and says which of the results has it. None if there is nothing to spread.
    pub fn spread(&self, frame: &mut Frame, view: &View, regions: &Regions) -> Option<usize> {
        if view.bloom <= 0.0 || regions.lit.is_empty() {
            return None;
        }
        let pipelines = &frame.shared.pipelines;
        // Each pass shades only the region that can hold light, and two texels more for the blur.
        let mut fill = |target: &RenderTexture, bindings, pipeline, region: Region, instance| {
            let mut pass = frame.pass(Pass::Bloom, Load::Clear, &[target], bindings);
            pass.set_pipeline(pipeline);
            draw_regions(&mut pass, [region.rescaled(regions.size, target.size(), 2.0)], instance);
        };
        for (mip, bindings) in self.mips.iter().zip(&self.bindings) {
            fill(&mip.downsampled, &bindings.down, &pipelines.downsample, regions.lit, 0);
        }
        let is_too_fine = |index: &usize| view.cell / (FIRST_TEXEL << index) as f32 > MOST_TEXELS_A_CELL;
        let finest = (0..self.mips.len() - 1).take_while(is_too_fine).count();
        for index in (finest..self.mips.len()).rev() {
            // The finest mip that is summed takes the weights of those that are left out, down to half the full size.
            let finer_mips = if index == finest { finest as u32 + 1 } else { 0 };
            fill(&self.mips[index].sum, &self.bindings[index].up, &pipelines.upsample, regions.haze, finer_mips);
        }
        Some(finest)
    }
}
