//! The sky, kept finished in a texture.
//!
//! It is painted whole only when the hour changes. Clouds drift so slowly that one band of it a frame keeps up with
//! them, and the stars that twinkle are a few small quads.

use super::frame::{Frame, Load, Shared};
use super::pipelines::LIGHT_FORMAT;
use super::region::{Region, draw_regions, unclip};
use super::regions::Regions;
use super::render_texture::RenderTexture;
use super::sky::{SKYLINE, STAR_ROWS, STAR_SPACING};
use super::view::View;
use crate::gpu::Pass;

/// The sky is cut into this many level bands.
pub const SKY_BANDS: u32 = 40;
/// If a band is older than this many seconds, or the clock has gone back, the clouds would show a step at its edge.
const LONGEST_WAIT: f32 = 8.0;
/// The air has one texel to so many pixels, each way.
const AIR_SHRINK: u32 = 4;

/// All that tells one sky from another, but for the clock.
#[derive(Clone, Copy, PartialEq)]
struct SkyKey {
    /// The sun's place stands for the hour, and the zenith's colour for the tint.
    sun: [f32; 2],
    zenith: [f32; 3],
    stars: f32,
    /// Which part of a large picture it is.
    corner: [f32; 2],
}

pub struct SkyLayer {
    pub sky: RenderTexture,
    /// The smooth part of the sky, drawn small.
    air: RenderTexture,
    air_bindings: wgpu::BindGroup,
    painted: Option<SkyKey>,
    /// The region that may be out of date, since the table has hidden it.
    stale: Region,
    /// What the table hid in the last frame.
    last_hidden: Region,
    /// The clock at which each band was last painted.
    band_seconds: [f32; SKY_BANDS as usize],
    /// The band whose turn it is.
    band: u32,
}

impl SkyLayer {
    pub fn new(shared: &Shared, size: [u32; 2]) -> Self {
        let air = RenderTexture::new(&shared.gpu, "air", size.map(|side| side.div_ceil(AIR_SHRINK)), LIGHT_FORMAT);
        Self {
            sky: RenderTexture::new(&shared.gpu, "sky", size, shared.format),
            air_bindings: shared.bind("air", &[&air]),
            air,
            painted: None,
            stale: Region::default(),
            last_hidden: Region::default(),
            band_seconds: [0.0; _],
            band: 0,
        }
    }

    pub fn repaint(&mut self, frame: &mut Frame, view: &View, regions: &Regions) {
        let (size, shared) = (regions.size, frame.shared);
        let hidden = self.safe_to_skip(view, regions);
        let due = self.take_due(view, size, hidden);
        if due.is_empty() {
            return;
        }
        self.stale = hidden;

        let mut pass = frame.pass(Pass::SkyAndTable, Load::Keep, &[&self.air], &shared.view_only);
        pass.set_pipeline(&shared.pipelines.air);
        draw_regions(&mut pass, [due.rescaled(size, self.air.size(), 1.0)], 0);
        drop(pass);

        let mut pass = frame.pass(Pass::SkyAndTable, Load::Keep, &[&self.sky], &self.air_bindings);
        // Above the skyline there is no land, so a cheaper pipeline serves there.
        let (whole, skyline) = (Region::whole(size), (SKYLINE * view.picture[1] - view.corner[1]) as u32);
        let heights = [Region { bottom: skyline, ..whole }, Region { top: skyline, ..whole }];
        for (pipeline, height) in shared.pipelines.sky[usize::from(view.stars > 0.0)].iter().zip(heights) {
            pass.set_pipeline(pipeline);
            draw_regions(&mut pass, due.within(height).without(hidden), 0);
        }
        // The stars twinkle faster than the bands come round, so the bright ones are painted every time.
        if view.stars > 0.0 {
            unclip(&mut pass, size);
            pass.set_pipeline(&shared.pipelines.stars);
            pass.draw(0..4, 0..STAR_ROWS * (view.picture[0] / view.picture[1] / STAR_SPACING).ceil() as u32);
        }
    }

    /// Fills `target` with the sky if it allows that, and says whether it does.
    pub fn copy_to(&self, frame: &mut Frame, target: &wgpu::Texture) -> bool {
        let (sky, is_allowed) = (self.sky.texture(), target.usage().contains(wgpu::TextureUsages::COPY_DST));
        if is_allowed {
            frame.encoder.copy_texture_to_texture(sky.as_image_copy(), target.as_image_copy(), sky.size());
        }
        is_allowed
    }

    /// The region that need not be painted, since the table hides it. A table that moves uncovers some sky in every
    /// frame, so nothing is skipped until it has stood still for one.
    fn safe_to_skip(&mut self, view: &View, regions: &Regions) -> Region {
        let hidden = if view.veil > 0.0 || view.shake != [0.0; 2] { Region::default() } else { regions.field };
        if std::mem::replace(&mut self.last_hidden, hidden) == hidden { hidden } else { Region::default() }
    }

    /// The region to paint in this frame: the next band, or all of the sky if more than the clouds has changed.
    fn take_due(&mut self, view: &View, size: [u32; 2], hidden: Region) -> Region {
        let key = SkyKey { sun: view.sun, zenith: view.zenith, stars: view.stars, corner: view.corner };
        self.band = (self.band + 1) % SKY_BANDS;
        let age = view.seconds - std::mem::replace(&mut self.band_seconds[self.band as usize], view.seconds);
        let is_another_sky = self.painted.replace(key) != Some(key);
        let shows_stale_sky = self.stale.within(hidden) != self.stale;
        if is_another_sky || shows_stale_sky || !(0.0..LONGEST_WAIT).contains(&age) {
            self.band_seconds.fill(view.seconds);
            return Region::whole(size);
        }
        let [top, bottom] = [self.band, self.band + 1].map(|edge| edge * size[1] / SKY_BANDS);
        // While the clock stands still, the clouds do too.
        if age == 0.0 { Region::default() } else { Region { top, bottom, ..Region::whole(size) } }
    }
}
