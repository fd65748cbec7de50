//! Light as the renderer takes it, and the CPU tracer's light put in that form.

use std::sync::atomic::{AtomicU64, Ordering};

use wgpu::BufferUsages as Usage;

use super::records::{self, Segment};
use super::{Buffer, Gpu};
use crate::rules::board::MAX_PIECES;
use crate::rules::trace::{Ray, Reading};

/// The buffers that the picture is drawn from. They hold the light of one board, and none from inside its chips.
pub struct LightBuffers<'a> {
    /// One [`Segment`] for each ray.
    pub segments: wgpu::BufferSlice<'a>,
    pub count: RayCount<'a>,
    /// One packed glow for each element of the layout.
    pub glows: wgpu::BufferSlice<'a>,
    /// A number that changes whenever the buffers may hold other light.
    pub revision: u64,
}

pub enum RayCount<'a> {
    Known(u32),
    /// Only the GPU knows the count. This buffer starts with the arguments for drawing the segments.
    InBuffer(&'a wgpu::Buffer),
}

/// A revision that no light has had, from whichever tracer.
pub(super) fn new_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// Light from the CPU tracer, to be drawn just as the compute passes' is. It needs no compute stage.
pub struct UploadedLight {
    gpu: Gpu,
    segments: Buffer,
    glows: Buffer,
    count: u32,
    revision: u64,
}

impl UploadedLight {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            segments: gpu.buffer("segments", 1 << 16, Usage::VERTEX),
            glows: gpu.buffer("glows", MAX_PIECES as u64 * 4, Usage::VERTEX | Usage::COPY_SRC),
            count: 0,
            revision: 0,
        }
    }

    /// Uploads the light of a reading, whose `rays` must be sorted.
    pub fn show(&mut self, reading: &Reading, rays: &[Ray]) {
        debug_assert!(rays.is_sorted());
        let layout = &reading.layout;
        let mut poses = vec![0; layout.size.area()];
        for element in &layout.elements {
            poses[layout.size.index(element.at)] = records::pose(element.at, element.optic);
        }
        let segments: Vec<_> = rays
            .iter()
            .map(|ray| Segment::new(ray, ray.is_opposed_among(rays), |cell| poses[layout.size.index(cell)]))
            .collect();
        self.gpu.write_growing("segments", &mut self.segments, &segments);
        let glows: Vec<u32> = reading.elements().map(|(_, glow)| records::pack_glow(&glow)).collect();
        self.gpu.write(&self.glows, 0, &glows);
        self.count = rays.len() as u32;
        self.revision = new_revision();
    }

    pub fn buffers(&self) -> LightBuffers<'_> {
        let Self { segments, glows, count, revision, .. } = self;
        LightBuffers {
            segments: segments.slice(..),
            count: RayCount::Known(*count),
            glows: glows.slice(..),
            revision: *revision,
        }
    }
}
