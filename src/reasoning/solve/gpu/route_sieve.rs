//! The GPU's part in the search by routes: it walks the last tools of a batch of branches.

use std::sync::Arc;

use wgpu::BufferUsages as Usage;

use super::device::{Device, Sifter};
use crate::gpu::Buffer;
use crate::gpu::shader::{Shader, shader, unsigned_constants};
use crate::reasoning::solve::routes::shader_constants;
use crate::reasoning::solve::{Budget, RouteBatch, RouteSieve, RouteTables};

/// A branch that takes a thread more steps goes back to the host, which divides it.
const WALK_FUEL: u32 = 4096;

const WALK: Shader = Shader {
    constants: || unsigned_constants(shader_constants().into_iter().chain([("WALK_FUEL", WALK_FUEL)])),
    ..shader!("walk routes": "common/place", "common/optic", "common/optics", "solve/routes/tables", "solve/routes/state",
        "solve/routes/goal", "solve/routes/paying", "solve/routes/flying", "solve/routes/walk")
};

pub struct GpuRouteSieve {
    sifter: Sifter,
    dispatch: Buffer,
    starts: Buffer,
    branches: Buffer,
    /// The tables that only the shader reads.
    _constants: [Buffer; 2],
}

impl GpuRouteSieve {
    pub fn new(device: Arc<Device>, tables: &RouteTables) -> Option<Self> {
        let gpu = &device.gpu;
        let dispatch = gpu.buffer("dispatch", 16, Usage::UNIFORM);
        let atlas = gpu.filled_buffer("atlas", Usage::STORAGE, std::slice::from_ref(&*tables.atlas));
        let words = gpu.filled_buffer("meetings and flights", Usage::STORAGE, &tables.words);
        let starts = gpu.buffer("starts of branches", 4 * RouteBatch::MOST_BRANCHES as u64, Usage::STORAGE);
        let branches = gpu.buffer("branches", 4 * RouteBatch::MOST_WORDS as u64, Usage::STORAGE);
        let buffers = [&dispatch, &atlas, &words, &starts, &branches];
        Some(Self {
            sifter: Sifter::new(device, &WALK, (1, &buffers), RouteBatch::MOST_BRANCHES)?,
            dispatch,
            starts,
            branches,
            _constants: [atlas, words],
        })
    }
}

impl RouteSieve for GpuRouteSieve {
    fn appetite(&self) -> u64 {
        self.sifter.appetite()
    }

    fn sift(&self, batch: &RouteBatch, budget: &Budget) -> Option<Vec<bool>> {
        let (count, gpu) = (batch.starts.len(), &self.sifter.device.gpu);
        self.sifter.run((batch.threads(), count), budget, |first_thread| {
            if first_thread == 0 {
                gpu.write(&self.starts, 0, &batch.starts);
                gpu.write(&self.branches, 0, &batch.words);
            }
            gpu.write(&self.dispatch, 0, &[count as u32, first_thread, batch.threads_a_branch(), 2]);
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::shader_checks::assert_twin;
    use crate::reasoning::solve::routes::AtlasRecord;

    #[test]
    fn the_shader_is_valid_and_its_atlas_has_the_layout_of_its_twin() {
        WALK.validate();
        #[rustfmt::skip]
        assert_twin!(WALK, AtlasRecord {
            shiners, of_type, spare, cases, has_relays, blind, portal_pairs, target_count, area, bounded_targets, channels,
            wants, order, portals, optics, cells, fixed, fewest_cells
        });
    }
}
