//! The GPU tracer's rays, left on the device for the caller to draw.

use crate::gpu;

/// The rays of one case, in buffers on the tracer's device. The tracer's next board overwrites them.
///
/// Build a pipeline for a triangle strip whose only vertex buffer has [`Self::VERTEX_LAYOUT`], and put [`Self::WGSL`]
/// before your shader. Then draw four vertices for each ray. `examples/draw_beams.rs` does all of that.
///
/// ```
/// use solstice::{Board, Piece, Tracer};
///
/// let board = Board::new([3, 3], [Piece::new("sun", [0, 0], 0), Piece::new("splitter", [1, 0], 135)])?;
/// assert_eq!(Tracer::gpu()?.beams(&board, 0)?.count(), 3);
/// assert!(Tracer::gpu()?.beams(&board, 1).is_err() && Tracer::cpu().beams(&board, 0).is_err());
/// # Ok::<(), solstice::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Beams<'a> {
    pub(super) buffers: gpu::Beams<'a>,
    pub(super) count: u32,
    pub(super) is_won: bool,
}

impl<'a> Beams<'a> {
    /// Gives a vertex shader one ray for each instance, as a `vec3u` at location 0.
    pub const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = gpu::Beams::VERTEX_LAYOUT;

    /// WGSL that unpacks such a record. The bits of a record may change between releases, but this stays:
    ///
    /// ```wgsl
    /// struct SolsticeRay { start: vec2f, end: vec2f, direction: vec2f, color: vec3f, leaves_board: bool }
    /// fn solstice_ray(record: vec3u) -> SolsticeRay
    /// ```
    ///
    /// Points are in cells from the board's top left corner. A ray that leaves the board ends far outside it.
    pub const WGSL: &'static str = gpu::Beams::WGSL;

    /// One record for each ray, in no order. It can be a vertex buffer, a storage buffer or the source of a copy.
    pub fn buffer(&self) -> &'a wgpu::Buffer {
        self.buffers.segments
    }

    /// The arguments for [`wgpu::RenderPass::draw_indirect`], at offset 0: four vertices, and an instance for each ray.
    pub fn draw_arguments(&self) -> &'a wgpu::Buffer {
        self.buffers.draw_arguments
    }

    /// The number of rays.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Whether the board is won, which takes all its cases or its table of steps.
    pub fn is_won(&self) -> bool {
        self.is_won
    }
}
