//! The passes that make a scene, in order, with the textures between them. All are made again for a new size.

use super::bloom::Bloom;
use super::board_layer::BoardLayer;
use super::canvas::{Canvas, Painter, Recording, Start};
use super::orb::MOST_ORBS;
use super::pipelines::LIGHT_FORMAT;
use super::regions::{Region, Regions, shade, unclip};
use super::scene::View;
use super::sky_layer::SkyLayer;
use super::{Orb, Scene};
use crate::gpu::{Buffer, LightBuffers, Pass, RayCount};

pub struct Layers {
    pub size: [u32; 2],
    sky: SkyLayer,
    board: BoardLayer,
    /// The beams and all else that emits light, sharp.
    emission: Canvas,
    bloom: Bloom,
    orbs: Buffer,
    /// One for each of the bloom's results, and one without bloom.
    to_compose: Vec<wgpu::BindGroup>,
    unbloomed: wgpu::BindGroup,
    /// Which of the bloom's results the last frame used.
    last_bloom: Option<usize>,
}

/// Says that what is drawn is only a part of a larger picture.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    /// Where the part starts in the picture, and the picture's size, in pixels.
    pub corner: [u32; 2],
    pub picture: [u32; 2],
    /// The layers that have just drawn the whole picture small.
    pub overview: &'a Layers,
}

impl Layers {
    pub fn new(painter: &Painter, size: [u32; 2]) -> Self {
        let (sky, board) = (SkyLayer::new(painter, size), BoardLayer::new(painter, size));
        let emission = Canvas::new(&painter.gpu, "emission", size, LIGHT_FORMAT);
        let bloom = Bloom::new(painter, &emission);
        let composing = |bloom| painter.reading("compose", &[&sky.sky, &board.ground, &emission, bloom]);
        Self {
            size,
            orbs: painter.gpu.buffer("orbs", (MOST_ORBS * size_of::<Orb>()) as u64, wgpu::BufferUsages::VERTEX),
            to_compose: bloom.results().map(composing).collect(),
            unbloomed: composing(&painter.black),
            sky,
            board,
            emission,
            bloom,
            last_bloom: None,
        }
    }

    /// A bind group whose first texture is the bare sky.
    pub fn reading_sky(&self) -> &wgpu::BindGroup {
        &self.unbloomed
    }

    /// Draws the scene into `target`, which has this size, and returns the last pass, still open.
    pub fn draw(
        &mut self,
        recording: &mut Recording,
        target: &wgpu::TextureView,
        (scene, pixels_per_point): (&Scene, f32),
        light: &LightBuffers,
        part: Option<Part>,
    ) -> wgpu::RenderPass<'static> {
        let Painter { gpu, pipelines, black, .. } = recording.painter;
        let orbs: Vec<Orb> = scene.orbs.iter().take(MOST_ORBS).map(|orb| orb.scaled(pixels_per_point)).collect();
        let (corner, picture) = part.map_or(([0, 0], self.size), |part| (part.corner, part.picture));
        let regions = Regions::new(scene, &orbs, picture, pixels_per_point);
        let mut view = View::new(scene, &regions, pixels_per_point).cropped(corner, self.size);
        let regions = regions.cropped(corner, self.size);
        let orbs: Vec<Orb> = orbs.into_iter().map(|orb| orb.seen_from(view.corner)).collect();
        view.is_wiped = self.board.needs_wiping(&view).into();
        gpu.write(&recording.painter.view, 0, &[view]);
        gpu.write(&self.orbs, 0, &orbs);
        let draw_orbs = |pass: &mut wgpu::RenderPass, pipeline| {
            unclip(pass, self.size);
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.orbs.slice(..));
            pass.draw(0..4, 0..orbs.len() as u32);
        };

        self.sky.repaint(recording, &view, &regions);
        self.board.repaint(recording, scene, &view, &regions, light);

        let mut pass = recording.pass(Pass::Beams, Start::Clear, &[&self.emission], &self.board.reading_glows);
        self.board.draw_glows(recording.painter, &mut pass, scene);
        pass.set_pipeline(&pipelines.beams[usize::from(scene.patterns)]);
        pass.set_vertex_buffer(0, light.segments);
        match light.count {
            RayCount::Known(count) => pass.draw(0..4, 0..count),
            RayCount::InBuffer(arguments) => pass.draw_indirect(arguments, 0),
        }
        if scene.glory > 0.0 && scene.has_table {
            pass.set_pipeline(&pipelines.glory);
            shade(&mut pass, regions.open.without(regions.unglorified), 0);
        }
        draw_orbs(&mut pass, &pipelines.orb_glow);
        drop(pass);

        let reading = match part {
            Some(Part { overview, .. }) => {
                let bloom = overview.last_bloom.and_then(|result| overview.bloom.results().nth(result));
                let textures = [&self.sky.sky, &self.board.ground, &self.emission, bloom.unwrap_or(black)];
                &recording.painter.reading("compose a part", &textures)
            }
            None => {
                self.last_bloom = self.bloom.spread(recording, &view, &regions);
                self.last_bloom.map_or(&self.unbloomed, |result| &self.to_compose[result])
            }
        };
        let (start, outermost) = match view.shake == [0.0; 2] && self.sky.copy_to(recording, target.texture()) {
            true => (Start::Keep, regions.haze),
            false => (Start::Clear, Region::whole(self.size)),
        };
        let mut pass = recording.pass(Pass::Compose, start, &[target], reading);
        let edges = [Region::default(), regions.field, regions.open, regions.haze, outermost];
        for (pipeline, [inner, outer]) in pipelines.rings.iter().zip(edges.array_windows()) {
            pass.set_pipeline(pipeline);
            shade(&mut pass, outer.without(*inner), 0);
        }
        draw_orbs(&mut pass, &pipelines.orb_body);
        pass
    }

    /// Fades all that `pass` has drawn into the sky, as far as the scene asks for that.
    pub fn draw_veil(&self, painter: &Painter, pass: &mut wgpu::RenderPass, scene: &Scene) {
        if scene.veil > 0.0 {
            pass.set_pipeline(&painter.pipelines.veil);
            pass.set_bind_group(0, self.reading_sky(), &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
