//! Which parts of the picture need which work, so that no pixel pays for what cannot show in it.

use egui::Rect;

use super::region::Region;
use super::{Orb, Scene};

/// The width of the table's rim, in cells.
pub const RIM: f32 = 0.3;
/// The radius of the table's corners, in cells.
pub const RIM_CORNER: f32 = 0.34;
/// How far to either side of the rim's edge a win lights it, in cells.
pub const RIM_LIGHT_REACH: f32 = 0.6;
/// The haze is too faint to see this many cells from any light.
const HAZE_REACH: f32 = 0.65;
/// The table's shadow is too faint to see this many picture heights from it.
const SHADOW_REACH: f32 = 0.058;

/// `field`, `lit` and `haze` each lie within the next. They bound the rings of `shaders/render/compose.wgsl`.
#[derive(Clone, Copy, Debug)]
pub struct Regions {
    /// The picture's width and height in pixels.
    pub size: [u32; 2],
    /// The inside of the table, which hides all of the sky.
    pub field: Region,
    /// Where anything stands or emits light.
    pub lit: Region,
    /// Where the bloom or the table's shadow can show on the sky.
    pub haze: Region,
    /// How far `haze` reaches past `lit`, in pixels.
    pub haze_reach: f32,
    /// The table with its rim.
    pub table: Region,
    /// The middle of the table, which the rim's light does not reach on a win.
    pub within_rim_light: Region,
}

impl Regions {
    /// `orbs` are in pixels.
    pub fn new(scene: &Scene, orbs: &[Orb], size: [u32; 2], pixels_per_point: f32) -> Self {
        let board = scene.rect * pixels_per_point;
        let cell = board.width() / f32::from(scene.shown_size().width);
        let rim = board.expand(RIM * cell);
        let of_table = |rect| if scene.has_table { Region::touched_by(rect, size) } else { Region::default() };

        let mut lit = Rect::NOTHING;
        if scene.has_table || !scene.layout.elements.is_empty() {
            // A beam is never thinner than a few pixels, so on a board of tiny cells it can reach past the rim.
            lit = rim.expand(3.0 + if scene.celebration > 0.0 { RIM_LIGHT_REACH * cell } else { 0.0 });
        }
        let lit = orbs.iter().map(|orb| orb.bounds()).fold(lit, Rect::union);
        let haze_reach = (HAZE_REACH * cell).max(SHADOW_REACH * size[1] as f32);
        Self {
            size,
            // A rounded corner cuts 0.3 of its radius off the rectangle, and the smooth edge takes two pixels more.
            field: of_table(rim.shrink(0.3 * RIM_CORNER * cell + 2.0)),
            lit: Region::touched_by(lit, size),
            haze: Region::touched_by(lit.expand(haze_reach), size),
            haze_reach,
            table: of_table(rim.expand(1.0)),
            within_rim_light: of_table(rim.shrink((RIM_LIGHT_REACH + RIM_CORNER) * cell)),
        }
    }

    /// The regions of the part of the picture that starts at `corner` and has `size`.
    pub fn cropped(self, corner: [u32; 2], size: [u32; 2]) -> Self {
        let shift = -egui::vec2(corner[0] as f32, corner[1] as f32);
        let crop = |region: Region| Region::touched_by(region.rect().translate(shift), size);
        Self {
            size,
            field: crop(self.field),
            lit: crop(self.lit),
            haze: crop(self.haze),
            haze_reach: self.haze_reach,
            table: crop(self.table),
            within_rim_light: crop(self.within_rim_light),
        }
    }
}
