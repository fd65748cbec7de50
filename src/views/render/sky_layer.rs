//! The sky, kept finished in a texture.
//!
//! It is painted whole only when the hour changes. Clouds drift so slowly that one band of it a frame keeps up with
//! them, and the stars that twinkle are a few small quads.

use super::canvas::{Canvas, Painter, Recording, Start};
use super::pipelines::LIGHT_FORMAT;
use super::regions::{Region, Regions, shade, unclip};
use super::scene::View;
use super::sky::{SKYLINE, STAR_ROWS, STAR_SPACING};
use crate::gpu::Pass;

pub const SKY_BANDS: u32 = 40;
/// In seconds. Clouds that have drifted for longer, or back, would show a step between two bands.
const LONGEST_WAIT: f32 = 8.0;
/// The air has one texel to so many pixels, each way.
const AIR_SHRINK: u32 = 4;

/// What tells one sky from another: the sun's place, the zenith's colour, the stars' brightness, and which part of the
/// picture it is.
type Look = ([f32; 2], [f32; 3], f32, [f32; 2]);

pub struct SkyLayer {
    pub sky: Canvas,
    air: Canvas,
    reading_air: wgpu::BindGroup,
    painted: Option<Look>,
    /// The part that may be out of date, since the table has hidden it.
    neglected: Region,
    last_hidden: Region,
    /// The clock at which each band was painted, and the band whose turn it is.
    band_seconds: [f32; SKY_BANDS as usize],
    turn: u32,
}

impl SkyLayer {
    pub fn new(painter: &Painter, size: [u32; 2]) -> Self {
        let air = Canvas::new(&painter.gpu, "air", size.map(|side| side.div_ceil(AIR_SHRINK)), LIGHT_FORMAT);
        Self {
            sky: Canvas::new(&painter.gpu, "sky", size, painter.format),
            reading_air: painter.reading("air", &[&air]),
            air,
            painted: None,
            neglected: Region::default(),
            last_hidden: Region::default(),
            band_seconds: [0.0; _],
            turn: 0,
        }
    }

    pub fn repaint(&mut self, recording: &mut Recording, view: &View, regions: &Regions) {
        let (size, painter) = (regions.size, recording.painter);
        let hidden = self.safe_to_neglect(view, regions);
        let due = self.take_due(view, size, hidden);
        if due.is_empty() {
            return;
        }
        self.neglected = hidden;

        let mut pass = recording.pass(Pass::SkyAndTable, Start::Keep, &[&self.air], &painter.view_only);
        pass.set_pipeline(&painter.pipelines.air);
        shade(&mut pass, [due.rescaled(size, self.air.size(), 1.0)], 0);
        drop(pass);

        let mut pass = recording.pass(Pass::SkyAndTable, Start::Keep, &[&self.sky], &self.reading_air);
        let (whole, skyline) = (Region::whole(size), (SKYLINE * view.picture[1] - view.corner[1]) as u32);
        let heights = [Region { bottom: skyline, ..whole }, Region { top: skyline, ..whole }];
        for (pipeline, height) in painter.pipelines.sky[usize::from(view.stars > 0.0)].iter().zip(heights) {
            pass.set_pipeline(pipeline);
            shade(&mut pass, due.within(height).without(hidden), 0);
        }
        if view.stars > 0.0 {
            unclip(&mut pass, size);
            pass.set_pipeline(&painter.pipelines.stars);
            pass.draw(0..4, 0..STAR_ROWS * (view.picture[0] / view.picture[1] / STAR_SPACING).ceil() as u32);
        }
    }

    /// Fills `target` with the sky if it allows that, and says whether it does.
    pub fn copy_to(&self, recording: &mut Recording, target: &wgpu::Texture) -> bool {
        let (sky, is_allowed) = (self.sky.texture(), target.usage().contains(wgpu::TextureUsages::COPY_DST));
        if is_allowed {
            recording.encoder.copy_texture_to_texture(sky.as_image_copy(), target.as_image_copy(), sky.size());
        }
        is_allowed
    }

    /// What the table hides, unless it is on the move: the sky would then need painting anew in every frame.
    fn safe_to_neglect(&mut self, view: &View, regions: &Regions) -> Region {
        let hidden = if view.veil > 0.0 || view.shake != [0.0; 2] { Region::default() } else { regions.field };
        if std::mem::replace(&mut self.last_hidden, hidden) == hidden { hidden } else { Region::default() }
    }

    fn take_due(&mut self, view: &View, size: [u32; 2], hidden: Region) -> Region {
        let look = (view.sun, view.zenith, view.stars, view.corner);
        self.turn = (self.turn + 1) % SKY_BANDS;
        let age = view.seconds - std::mem::replace(&mut self.band_seconds[self.turn as usize], view.seconds);
        if self.painted.replace(look) != Some(look)
            || self.neglected.within(hidden) != self.neglected
            || !(0.0..LONGEST_WAIT).contains(&age)
        {
            self.band_seconds.fill(view.seconds);
            return Region::whole(size);
        }
        let [top, bottom] = [self.turn, self.turn + 1].map(|edge| edge * size[1] / SKY_BANDS);
        if age == 0.0 { Region::default() } else { Region { top, bottom, ..Region::whole(size) } }
    }
}
