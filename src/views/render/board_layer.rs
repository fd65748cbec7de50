//! The table and its pieces, kept in textures. Only the cells that changed are painted again.

use std::ops::Range;

use super::Scene;
use super::canvas::{Canvas, Painter, Recording, Start};
use super::pipelines::{COLOR_FORMAT, LIGHT_FORMAT};
use super::regions::{Regions, shade};
use super::scene::View;
use super::sprite::{ByFamily, family_of, sprites};
use crate::gpu::records::NOWHERE;
use crate::gpu::{Buffer, LightBuffers, Pass};
use crate::rules::board::MAX_PIECES;
use crate::rules::optics::Kind;

const SPRITE_BYTES: u64 = size_of::<[u32; 2]>() as u64;

pub struct BoardLayer {
    /// Albedo, which the frame's light falls on.
    pub ground: Canvas,
    /// What the pieces emit. It is stale wherever there is none.
    glows: Canvas,
    pub reading_glows: wgpu::BindGroup,
    sprites: Buffer,
    painted_sprites: Buffer,
    painted_states: Buffer,
    painted: Option<Painted>,
    /// The sprites that hold all of each family, and whether any of it can move by itself.
    families: ByFamily<(Range<u32>, bool)>,
}

struct Painted {
    scene: Scene,
    placement: Placement,
    light_revision: u64,
}

type Placement = ([f32; 2], [f32; 2], f32, f32);

fn placement(view: &View) -> Placement {
    (view.origin, view.board, view.cell, view.has_table)
}

impl BoardLayer {
    pub fn new(painter: &Painter, size: [u32; 2]) -> Self {
        let (gpu, usage) = (&painter.gpu, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_SRC);
        let glows = Canvas::new(gpu, "glows", size, LIGHT_FORMAT);
        Self {
            ground: Canvas::new(gpu, "ground", size, COLOR_FORMAT),
            reading_glows: painter.reading("glows", &[&glows]),
            glows,
            sprites: gpu.buffer("sprites", MAX_PIECES as u64 * SPRITE_BYTES, usage),
            painted_sprites: gpu.buffer("painted sprites", MAX_PIECES as u64 * SPRITE_BYTES, usage),
            painted_states: gpu.buffer("painted states", MAX_PIECES as u64 * 4, usage),
            painted: None,
            families: Default::default(),
        }
    }

    /// Whether all must be painted anew, since the board has moved.
    pub fn needs_wiping(&self, view: &View) -> bool {
        self.painted.as_ref().is_none_or(|painted| painted.placement != placement(view))
    }

    pub fn repaint(
        &mut self,
        recording: &mut Recording,
        scene: &Scene,
        view: &View,
        regions: &Regions,
        light: &LightBuffers,
    ) {
        let (painter, is_wiped) = (recording.painter, self.needs_wiping(view));
        let now = Painted { scene: scene.clone(), placement: placement(view), light_revision: light.revision };
        let before = self.painted.replace(now).filter(|_| !is_wiped);
        let old_count = before.as_ref().map_or(0, |before| before.scene.layout.elements.len());
        let has_new_sprites = before.as_ref().is_none_or(|before| !has_same_sprites(&before.scene, scene));
        let has_changed = has_new_sprites || before.is_some_and(|before| before.light_revision != light.revision);
        if has_new_sprites {
            self.upload(painter, scene, old_count);
            let start = if is_wiped { Start::Clear } else { Start::Keep };
            let mut pass = recording.pass(Pass::SkyAndTable, start, &[&self.ground], &painter.view_only);
            if is_wiped {
                pass.set_pipeline(&painter.pipelines.table);
                shade(&mut pass, [regions.table], 0);
            } else {
                pass.set_pipeline(&painter.pipelines.vacated);
                pass.set_vertex_buffer(0, self.sprites.slice(..));
                pass.set_vertex_buffer(1, self.painted_sprites.slice(..));
                pass.draw(0..4, 0..old_count as u32);
            }
        }
        self.paint_pieces(recording, light, has_changed);
        if has_changed {
            let count = scene.layout.elements.len() as u64;
            recording.encoder.copy_buffer_to_buffer(&self.sprites, 0, &self.painted_sprites, 0, count * SPRITE_BYTES);
            let (states, first) = (light.glows.buffer(), light.glows.offset());
            recording.encoder.copy_buffer_to_buffer(states, first, &self.painted_states, 0, count * 4);
        }
    }

    /// Draws what the pieces emit, into a pass that reads [`Self::reading_glows`].
    pub fn draw_glows(&self, painter: &Painter, pass: &mut wgpu::RenderPass, scene: &Scene) {
        pass.set_pipeline(&painter.pipelines.glows);
        pass.set_vertex_buffer(0, self.sprites.slice(..));
        pass.draw(0..4, 0..scene.layout.elements.len() as u32);
    }

    /// The shorter of the old list and the new is filled up with sprites that are nowhere, to differ from the other.
    fn upload(&mut self, painter: &Painter, scene: &Scene, old_count: usize) {
        let mut words = sprites(scene);
        let gone = vec![[NOWHERE; 2]; words.len().abs_diff(old_count)];
        if words.len() < old_count {
            words.extend(gone);
        } else {
            painter.gpu.write(&self.painted_sprites, old_count as u64 * SPRITE_BYTES, &gone);
        }
        painter.gpu.write(&self.sprites, 0, &words);
        self.families = Default::default();
        for (index, kind) in (0..).zip(scene.layout.elements.iter().map(|element| element.optic.kind)) {
            let (range, can_move) = &mut self.families[family_of(kind)];
            *range = if range.end == 0 { index } else { range.start }..index + 1;
            *can_move |= kind == Kind::Portal || kind.is_target() || kind.has_ports();
        }
    }

    fn paint_pieces(&self, recording: &mut Recording, light: &LightBuffers, has_changed: bool) {
        let painter = recording.painter;
        let mut pass = recording.pass(Pass::PiecesAndUi, Start::Keep, &[&self.ground, &self.glows], &painter.view_only);
        let buffers =
            [self.sprites.slice(..), light.glows, self.painted_sprites.slice(..), self.painted_states.slice(..)];
        (0..).zip(buffers).for_each(|(slot, buffer)| pass.set_vertex_buffer(slot, buffer));
        for (pipeline, (range, can_move)) in painter.pipelines.sprites.iter().zip(&self.families) {
            if !range.is_empty() && (has_changed || *can_move) {
                pass.set_pipeline(pipeline);
                pass.draw(0..4, range.clone());
            }
        }
    }
}

fn has_same_sprites(one: &Scene, other: &Scene) -> bool {
    let key = |scene: &Scene| (scene.layout.revision, scene.case, scene.lifted, scene.orientation);
    key(one) == key(other) && one.ghosts == other.ghosts
}
