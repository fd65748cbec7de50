//! The paths that light would take if every source shone, drawn as faint lines. They are a machine's wiring.
//!
//! They change only with an edit, so they are uploaded once and drawn from their own buffer in every frame. A beam that
//! is lit simply outshines its line.

use std::sync::Arc;

use super::Scene;
use super::frame::Shared;
use crate::gpu::Buffer;
use crate::gpu::records::{NOWHERE, Segment, pose};
use crate::rules::trace::Ray;

const LABEL: &str = "dark beams";

pub struct DarkBeams {
    segments: Buffer,
    /// The rays that `segments` holds.
    uploaded: Arc<[Ray]>,
}

impl DarkBeams {
    pub fn new(shared: &Shared) -> Self {
        Self { segments: shared.gpu.buffer(LABEL, 1 << 10, wgpu::BufferUsages::VERTEX), uploaded: Arc::default() }
    }

    /// Adds them to the emission. On a board that is zoomed far out they would only fog it, and are left out.
    pub fn draw(&mut self, shared: &Shared, pass: &mut wgpu::RenderPass, scene: &Scene) {
        if scene.dark_beams.is_empty() || scene.is_zoomed_far_out() {
            return;
        }
        if !Arc::ptr_eq(&self.uploaded, &scene.dark_beams) {
            let pose_at = |cell| scene.layout.element_at(cell).map_or(NOWHERE, |element| pose(cell, element.optic));
            let segments: Vec<_> = scene.dark_beams.iter().map(|ray| Segment::new(ray, false, pose_at)).collect();
            shared.gpu.write_growing(LABEL, &mut self.segments, &segments);
            self.uploaded = scene.dark_beams.clone();
        }
        pass.set_pipeline(&shared.pipelines.dark_beams);
        pass.set_vertex_buffer(0, self.segments.slice(..));
        pass.draw(0..4, 0..self.uploaded.len() as u32);
    }
}
