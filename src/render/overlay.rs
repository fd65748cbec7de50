//! Draws what egui has tessellated.
//!
//! egui's own wgpu painter has six texture fetches in one shader, and a software adapter runs them all, for a
//! quarter of a frame's cost. Here text has one fetch and the panels none. The only texture is that of the fonts.

use std::ops::Range;

use egui::epaint::{ImageData, ImageDelta, Mesh, Primitive, Vertex, WHITE_UV};
use egui::{ClippedPrimitive, Rect, Vec2};
use wgpu::BufferUsages as Usage;

use super::Icon;
use super::canvas::Painter;
use super::pipelines::COLOR_FORMAT;
use super::regions::{Region, unclip};

/// What egui paints over the scene.
pub struct Overlay {
    pub(super) primitives: Vec<ClippedPrimitive>,
    pub(super) pixels_per_point: f32,
}

enum Stroke {
    /// By their indices, and whether any is textured.
    Triangles(Range<u32>, bool),
    /// In pixels.
    Icon(Icon, Rect),
}

pub struct OverlayPainter {
    fonts: Option<(wgpu::Texture, wgpu::BindGroup)>,
    vertex_buffer: wgpu::Buffer,
    index_buffer: wgpu::Buffer,
    /// Those of the present frame, kept for their memory.
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    strokes: Vec<(Region, Stroke)>,
}

impl OverlayPainter {
    pub fn new(painter: &Painter) -> Self {
        Self {
            fonts: None,
            vertex_buffer: painter.gpu.buffer("UI vertices", 1 << 20, Usage::VERTEX),
            index_buffer: painter.gpu.buffer("UI indices", 1 << 20, Usage::INDEX),
            vertices: Vec::new(),
            indices: Vec::new(),
            strokes: Vec::new(),
        }
    }

    pub fn update_fonts(&mut self, painter: &Painter, delta: &ImageDelta) {
        let ImageData::Color(image) = &delta.image;
        let [width, height] = [image.width(), image.height()].map(|side| side as u32);
        if delta.pos.is_none() {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let texture = painter.gpu.texture([width, height], COLOR_FORMAT, usage);
            self.fonts = Some((texture.clone(), painter.reading(&[&texture.create_view(&Default::default())])));
        }
        let Some((texture, _)) = &self.fonts else { return };
        let [x, y] = delta.pos.unwrap_or_default().map(|offset| offset as u32);
        painter.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() },
            bytemuck::cast_slice(image.pixels()),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
    }

    /// Draws into a pass whose target has `size`, and leaves its scissor and viewport whole.
    pub fn draw(&mut self, painter: &Painter, pass: &mut wgpu::RenderPass, overlay: &Overlay, size: [u32; 2]) {
        let pixels = Vec2::new(size[0] as f32, size[1] as f32);
        self.gather(overlay, size, pixels);
        painter.gpu.write_growing(&mut self.vertex_buffer, &self.vertices);
        painter.gpu.write_growing(&mut self.index_buffer, &self.indices);
        pass.set_bind_group(0, self.fonts.as_ref().map_or(&painter.view_only, |(_, reading)| reading), &[]);
        pass.set_vertex_buffer(0, self.vertex_buffer.slice(..));
        pass.set_index_buffer(self.index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        for (clip, stroke) in &self.strokes {
            clip.scissor(pass);
            match stroke {
                Stroke::Triangles(indices, is_textured) => {
                    pass.set_pipeline(&painter.pipelines.ui[usize::from(*is_textured)]);
                    pass.draw_indexed(indices.clone(), 0, 0..1);
                }
                Stroke::Icon(icon, rect) => {
                    pass.set_viewport(rect.left(), rect.top(), rect.width(), rect.height(), 0.0, 1.0);
                    icon.draw(&painter.pipelines, pass);
                    pass.set_viewport(0.0, 0.0, pixels.x, pixels.y, 0.0, 1.0);
                }
            }
        }
        unclip(pass, size);
    }

    fn gather(&mut self, Overlay { primitives, pixels_per_point }: &Overlay, size: [u32; 2], pixels: Vec2) {
        self.vertices.clear();
        self.indices.clear();
        self.strokes.clear();
        let in_pixels = |rect: Rect| {
            Rect::from_min_max((rect.min * *pixels_per_point).round(), (rect.max * *pixels_per_point).round())
        };
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let clip = Region::touched_by(in_pixels(*clip_rect), size);
            match primitive {
                _ if clip.is_empty() => {}
                // It is for windows that can be seen through.
                Primitive::Clear(_) => {}
                Primitive::Mesh(mesh) => self.add_mesh(mesh, clip, Vec2::splat(*pixels_per_point) / pixels),
                Primitive::Callback(callback) => {
                    let rect = in_pixels(callback.rect);
                    // A viewport has limits, which an icon on a board that is zoomed far in could pass.
                    let fits =
                        rect.size().max_elem() <= pixels.max_elem() && !Region::touched_by(rect, size).is_empty();
                    let icon = callback.callback.downcast_ref::<Icon>().filter(|_| fits);
                    self.strokes.extend(icon.map(|icon| (clip, Stroke::Icon(*icon, rect))));
                }
            }
        }
    }

    /// WebGL2 has no base vertex, so the indices count from the first vertex of the frame.
    fn add_mesh(&mut self, mesh: &Mesh, clip: Region, fraction_a_point: Vec2) {
        let base = self.vertices.len() as u32;
        let placed = |vertex: &Vertex| Vertex { pos: (vertex.pos.to_vec2() * fraction_a_point).to_pos2(), ..*vertex };
        self.vertices.extend(mesh.vertices.iter().map(placed));
        let is_textured =
            |triangle: &[u32; 3]| triangle.iter().any(|&index| mesh.vertices[index as usize].uv != WHITE_UV);
        for run in mesh.indices.as_chunks().0.chunk_by(|one, next| is_textured(one) == is_textured(next)) {
            let first = self.indices.len() as u32;
            self.indices.extend(run.as_flattened().iter().map(|index| base + index));
            self.strokes.push((clip, Stroke::Triangles(first..self.indices.len() as u32, is_textured(&run[0]))));
        }
    }
}
