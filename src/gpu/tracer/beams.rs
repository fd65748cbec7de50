//! The tracer's rays, for a program that draws them with shaders of its own.

use crate::gpu::records::Segment;

/// The buffers that hold the rays of the latest trace. A larger board replaces them, so ask again after each trace.
#[derive(Clone, Copy, Debug)]
pub struct Beams<'a> {
    /// One record of [`Self::STRIDE`] bytes for each ray, in no order. It may be a vertex buffer, a storage buffer, or
    /// the source of a copy.
    pub segments: &'a wgpu::Buffer,
    /// It starts with the arguments of an indirect draw: four vertices, and one instance for each ray.
    pub draw_arguments: &'a wgpu::Buffer,
}

impl Beams<'_> {
    pub const STRIDE: u64 = size_of::<Segment>() as u64;

    /// Gives a vertex shader each record as a `vec3u` at location 0.
    pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: Self::STRIDE,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Uint32x3],
    };

    /// WGSL that unpacks a record. It needs no other code, and has no bindings.
    pub const WGSL: &'static str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/trace/public_ray.wgsl"));
}
