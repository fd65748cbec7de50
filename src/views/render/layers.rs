//! The passes that make a scene, in order, with the textures between them. All are made again for a new size.

use super::bloom::Bloom;
use super::board_layer::BoardLayer;
use super::dark_beams::DarkBeams;
use super::frame::{Frame, Load, Shared};
use super::orb::MOST_ORBS;
use super::pipelines::LIGHT_FORMAT;
use super::region::{Region, draw_regions, unclip};
use super::regions::Regions;
use super::render_texture::RenderTexture;
use super::sky_layer::SkyLayer;
use super::view::View;
use super::{Orb, Scene};
use crate::gpu::{Buffer, LightBuffers, Pass, RayCount};

pub struct Layers {
    pub size: [u32; 2],
    sky: SkyLayer,
    board: BoardLayer,
    dark_beams: DarkBeams,
    /// The beams and all else that emits light, sharp.
    emission: RenderTexture,
    bloom: Bloom,
    orbs: Buffer,
    /// What the last pass reads, for each texture in which the bloom may be left.
    to_compose: Vec<wgpu::BindGroup>,
    /// What it reads when there is no bloom.
    unbloomed: wgpu::BindGroup,
    /// Which of the bloom's results the last frame used.
    last_bloom: Option<usize>,
}

/// Says that what is drawn is only a part of a larger picture.
#[derive(Clone, Copy)]
pub struct PicturePart<'a> {
    /// Where the part starts in the picture, in pixels.
    pub corner: [u32; 2],
    /// The whole picture's width and height, in pixels.
    pub picture: [u32; 2],
    /// The layers that have just drawn the whole picture small.
    pub overview: &'a Layers,
}

impl Layers {
    pub fn new(shared: &Shared, size: [u32; 2]) -> Self {
        let (sky, board) = (SkyLayer::new(shared, size), BoardLayer::new(shared, size));
        let emission = RenderTexture::new(&shared.gpu, "emission", size, LIGHT_FORMAT);
        let bloom = Bloom::new(shared, &emission);
        let composing = |bloom| shared.bind("compose", &[&sky.sky, &board.albedo, &emission, bloom]);
        Self {
            size,
            orbs: shared.gpu.buffer("orbs", (MOST_ORBS * size_of::<Orb>()) as u64, wgpu::BufferUsages::VERTEX),
            to_compose: bloom.results().map(composing).collect(),
            unbloomed: composing(&shared.black),
            sky,
            board,
            dark_beams: DarkBeams::new(shared),
            emission,
            bloom,
            last_bloom: None,
        }
    }

    /// A bind group whose first texture is the bare sky.
    pub fn sky_bindings(&self) -> &wgpu::BindGroup {
        &self.unbloomed
    }

    /// Draws the scene into `target`, which has this size, and returns the last pass, still open.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        target: &wgpu::TextureView,
        (scene, pixels_per_point): (&Scene, f32),
        light: &LightBuffers,
        part: Option<PicturePart>,
    ) -> wgpu::RenderPass<'static> {
        let Shared { gpu, pipelines, black, .. } = frame.shared;
        // Everything is laid out for the whole picture, and then cropped to the part that this target holds.
        let orbs: Vec<Orb> = scene.orbs.iter().take(MOST_ORBS).map(|orb| orb.scaled(pixels_per_point)).collect();
        let (corner, picture) = part.map_or(([0, 0], self.size), |part| (part.corner, part.picture));
        let regions = Regions::new(scene, &orbs, picture, pixels_per_point);
        let mut view = View::new(scene, &regions, pixels_per_point).cropped(corner, self.size);
        let regions = regions.cropped(corner, self.size);
        let orbs: Vec<Orb> = orbs.into_iter().map(|orb| orb.seen_from(view.corner)).collect();
        view.is_wiped = self.board.needs_wiping(scene, &view).into();
        gpu.write(&frame.shared.view, 0, &[view]);
        gpu.write(&self.orbs, 0, &orbs);
        let draw_orbs = |pass: &mut wgpu::RenderPass, pipeline| {
            unclip(pass, self.size);
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.orbs.slice(..));
            pass.draw(0..4, 0..orbs.len() as u32);
        };

        // The two layers that are kept from frame to frame catch up with the scene.
        self.sky.repaint(frame, &view, &regions);
        self.board.repaint(frame, scene, &view, &regions, light);

        // The emission is drawn anew. The pieces go first, since their alpha says how much of each beam they hide.
        let mut pass = frame.pass(Pass::Beams, Load::Clear, &[&self.emission], &self.board.piece_emission_bindings);
        self.board.draw_emission(frame.shared, &mut pass, scene);
        self.dark_beams.draw(frame.shared, &mut pass, scene);
        pass.set_pipeline(&pipelines.beams[usize::from(scene.patterns)]);
        pass.set_vertex_buffer(0, light.segments);
        match light.count {
            RayCount::Known(count) => pass.draw(0..4, 0..count),
            RayCount::InBuffer(arguments) => pass.draw_indirect(arguments, 0),
        }
        if scene.celebration > 0.0 && scene.has_table {
            pass.set_pipeline(&pipelines.rim_light);
            draw_regions(&mut pass, regions.lit.without(regions.within_rim_light), 0);
        }
        draw_orbs(&mut pass, &pipelines.orb_emission);
        drop(pass);

        // The bloom is spread from the emission. A part takes the overview's, since bloom comes from far outside it.
        let bindings = match part {
            Some(PicturePart { overview, .. }) => {
                let bloom = overview.last_bloom.and_then(|result| overview.bloom.results().nth(result));
                let textures = [&self.sky.sky, &self.board.albedo, &self.emission, bloom.unwrap_or(black)];
                &frame.shared.bind("compose a part", &textures)
            }
            None => {
                self.last_bloom = self.bloom.spread(frame, &view, &regions);
                self.last_bloom.map_or(&self.unbloomed, |result| &self.to_compose[result])
            }
        };

        // The picture is composed ring by ring. If the sky could be copied to the target, the outermost ring is done.
        let is_sky_copied = view.shake == [0.0; 2] && self.sky.copy_to(frame, target.texture());
        let load = if is_sky_copied { Load::Keep } else { Load::Clear };
        let outermost = if is_sky_copied { regions.haze } else { Region::whole(self.size) };
        let mut pass = frame.pass(Pass::Compose, load, &[target], bindings);
        let edges = [Region::default(), regions.field, regions.lit, regions.haze, outermost];
        for (pipeline, [inner, outer]) in pipelines.rings.iter().zip(edges.array_windows()) {
            pass.set_pipeline(pipeline);
            draw_regions(&mut pass, outer.without(*inner), 0);
        }
        draw_orbs(&mut pass, &pipelines.orb_body);
        pass
    }

    /// Fades all that `pass` has drawn into the sky, as far as the scene asks for that.
    pub fn draw_veil(&self, shared: &Shared, pass: &mut wgpu::RenderPass, scene: &Scene) {
        if scene.veil > 0.0 {
            pass.set_pipeline(&shared.pipelines.veil);
            pass.set_bind_group(0, self.sky_bindings(), &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
