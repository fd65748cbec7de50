//! The table and its pieces, kept in textures from frame to frame.
//!
//! When the camera moves, all of it is painted anew. Otherwise only the cells that changed are. The host cannot tell
//! which those are, since a piece's look depends on light that is still on the GPU. So this keeps a copy of the sprites
//! and glows that were painted last, and the vertex stage compares each piece with its copy.

use std::ops::Range;

use super::Scene;
use super::frame::{Frame, Load, Shared};
use super::pipelines::{COLOR_FORMAT, LIGHT_FORMAT};
use super::region::draw_regions;
use super::regions::Regions;
use super::render_texture::RenderTexture;
use super::sprite::{ByFamily, Sprite, can_be_animated, family_of, sprites};
use super::view::View;
use crate::gpu::records::NOWHERE;
use crate::gpu::{Buffer, LightBuffers, Pass};
use crate::rules::board::MAX_PIECES;

const SPRITE_BYTES: u64 = size_of::<Sprite>() as u64;
const GLOW_BYTES: u64 = size_of::<u32>() as u64;

pub struct BoardLayer {
    /// The colour of the table and the pieces before any light falls on them.
    pub albedo: RenderTexture,
    /// What the pieces emit. A cell that holds no piece keeps whatever was there, and is never read.
    piece_emission: RenderTexture,
    pub piece_emission_bindings: wgpu::BindGroup,
    sprites: Buffer,
    /// The sprites and the glows that the textures show.
    painted_sprites: Buffer,
    painted_glows: Buffer,
    painted: Option<Painted>,
    families: ByFamily<FamilyDraw>,
}

/// What the textures were last painted from.
struct Painted {
    scene: Scene,
    table: TableKey,
    light_revision: u64,
}

/// What changes the look of every cell at once.
#[derive(PartialEq)]
struct TableKey {
    origin: [f32; 2],
    board: [f32; 2],
    cell: f32,
    has_table: bool,
    has_tokens: bool,
}

impl TableKey {
    fn of(scene: &Scene, &View { origin, board, cell, .. }: &View) -> Self {
        Self { origin, board, cell, has_table: scene.has_table, has_tokens: scene.is_zoomed_far_out() }
    }
}

/// The one draw that paints a family of kinds.
#[derive(Default)]
struct FamilyDraw {
    /// This runs from the family's first sprite to its last. The shader skips those of other families in between.
    sprites: Range<u32>,
    can_be_animated: bool,
}

impl BoardLayer {
    pub fn new(shared: &Shared, size: [u32; 2]) -> Self {
        let gpu = &shared.gpu;
        let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_SRC;
        let piece_emission = RenderTexture::new(gpu, "piece emission", size, LIGHT_FORMAT);
        Self {
            albedo: RenderTexture::new(gpu, "albedo", size, COLOR_FORMAT),
            piece_emission_bindings: shared.bind("piece emission", &[&piece_emission]),
            piece_emission,
            sprites: gpu.buffer("sprites", MAX_PIECES as u64 * SPRITE_BYTES, usage),
            painted_sprites: gpu.buffer("painted sprites", MAX_PIECES as u64 * SPRITE_BYTES, usage),
            painted_glows: gpu.buffer("painted glows", MAX_PIECES as u64 * GLOW_BYTES, usage),
            painted: None,
            families: Default::default(),
        }
    }

    /// Whether all must be painted anew, since the board has moved.
    pub fn needs_wiping(&self, scene: &Scene, view: &View) -> bool {
        self.painted.as_ref().is_none_or(|painted| painted.table != TableKey::of(scene, view))
    }

    pub fn repaint(&mut self, frame: &mut Frame, scene: &Scene, view: &View, regions: &Regions, light: &LightBuffers) {
        let shared = frame.shared;
        let is_wiped = self.needs_wiping(scene, view);
        if is_wiped {
            self.painted = None;
        }
        let now = Painted { scene: scene.clone(), table: TableKey::of(scene, view), light_revision: light.revision };
        let before = self.painted.replace(now);
        let old_count = before.as_ref().map_or(0, |before| before.scene.layout.elements.len());
        let has_new_sprites = before.as_ref().is_none_or(|before| !has_same_sprites(&before.scene, scene));
        let has_changed = has_new_sprites || before.is_some_and(|before| before.light_revision != light.revision);

        // First the bare table goes wherever an old piece may still show: everywhere, or in the cells that were left.
        if has_new_sprites {
            self.upload(shared, scene, old_count);
            let load = if is_wiped { Load::Clear } else { Load::Keep };
            let mut pass = frame.pass(Pass::SkyAndTable, load, &[&self.albedo], &shared.view_only);
            if is_wiped {
                pass.set_pipeline(&shared.pipelines.table);
                draw_regions(&mut pass, [regions.table], 0);
            } else {
                pass.set_pipeline(&shared.pipelines.vacated);
                pass.set_vertex_buffer(0, self.sprites.slice(..));
                pass.set_vertex_buffer(1, self.painted_sprites.slice(..));
                pass.draw(0..4, 0..old_count as u32);
            }
        }
        self.paint_pieces(frame, scene, light, has_changed);

        // What has just been painted is what the next frame compares with.
        if has_changed {
            let count = scene.layout.elements.len() as u64;
            let (glows, first) = (light.glows.buffer(), light.glows.offset());
            frame.encoder.copy_buffer_to_buffer(&self.sprites, 0, &self.painted_sprites, 0, count * SPRITE_BYTES);
            frame.encoder.copy_buffer_to_buffer(glows, first, &self.painted_glows, 0, count * GLOW_BYTES);
        }
    }

    /// Draws what the pieces emit, into a pass that has [`Self::piece_emission_bindings`].
    pub fn draw_emission(&self, shared: &Shared, pass: &mut wgpu::RenderPass, scene: &Scene) {
        pass.set_pipeline(&shared.pipelines.piece_emission);
        pass.set_vertex_buffer(0, self.sprites.slice(..));
        pass.draw(0..4, 0..scene.layout.elements.len() as u32);
    }

    fn upload(&mut self, shared: &Shared, scene: &Scene, old_count: usize) {
        // The shaders compare the old list and the new place by place. The shorter is filled up with sprites that are
        // nowhere, so that whatever only the longer has counts as changed.
        let mut sprites = sprites(scene);
        debug_assert!(sprites.len() <= MAX_PIECES, "a board covers no more cells than the buffers have room for");
        let padding = vec![[NOWHERE; 2]; sprites.len().abs_diff(old_count)];
        if sprites.len() < old_count {
            sprites.extend(padding);
        } else {
            shared.gpu.write(&self.painted_sprites, old_count as u64 * SPRITE_BYTES, &padding);
        }
        shared.gpu.write(&self.sprites, 0, &sprites);

        self.families = Default::default();
        for (index, element) in (0..).zip(&scene.layout.elements) {
            let family = &mut self.families[family_of(element.optic.kind)];
            if family.sprites.is_empty() {
                family.sprites.start = index;
            }
            family.sprites.end = index + 1;
            family.can_be_animated |= can_be_animated(element.optic.kind);
        }
    }

    fn paint_pieces(&self, frame: &mut Frame, scene: &Scene, light: &LightBuffers, has_changed: bool) {
        let shared = frame.shared;
        let targets: [&wgpu::TextureView; 2] = [&self.albedo, &self.piece_emission];
        let mut pass = frame.pass(Pass::PiecesAndUi, Load::Keep, &targets, &shared.view_only);
        pass.set_vertex_buffer(0, self.sprites.slice(..));
        pass.set_vertex_buffer(1, light.glows);
        pass.set_vertex_buffer(2, self.painted_sprites.slice(..));
        pass.set_vertex_buffer(3, self.painted_glows.slice(..));
        if scene.is_zoomed_far_out() {
            // Tokens are simple enough for one pipeline to paint all kinds, and none of them moves.
            if has_changed {
                pass.set_pipeline(&shared.pipelines.tokens);
                pass.draw(0..4, 0..scene.layout.elements.len() as u32);
            }
            return;
        }
        for (pipeline, family) in shared.pipelines.sprites.iter().zip(&self.families) {
            if !family.sprites.is_empty() && (has_changed || family.can_be_animated) {
                pass.set_pipeline(pipeline);
                pass.draw(0..4, family.sprites.clone());
            }
        }
    }
}

/// Whether [`sprites`] gives the same for both. The chips are those of the layout, and so change only with its geometry.
fn has_same_sprites(one: &Scene, other: &Scene) -> bool {
    let key = |scene: &Scene| {
        // A picture has no cases, so it marks no target as one that must stay dark.
        let case = if scene.layout.held.is_some() { None } else { Some(scene.case) };
        (Scene::geometry_of(&scene.layout), case, scene.lifted, scene.orientation)
    };
    key(one) == key(other) && one.ghosts == other.ghosts
}
