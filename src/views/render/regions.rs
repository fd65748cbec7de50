//! Which parts of the picture need which work, so that no pixel pays for what cannot show in it.

use egui::Rect;

use super::{Orb, Scene};

/// In cells: the width of the table's rim, the radius of its corners, and how far a win lights it either way.
pub const RIM: f32 = 0.3;
pub const RIM_CORNER: f32 = 0.34;
pub const GLORY_REACH: f32 = 0.6;
/// The haze is too faint to see this many cells from any light, and the table's shadow so many picture heights away.
const HAZE_REACH: f32 = 0.65;
const SHADOW_REACH: f32 = 0.058;

/// Whole pixels of a picture. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Region {
    pub const fn whole([right, bottom]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, right, bottom }
    }

    /// Every pixel of a picture that `rect` touches.
    pub fn touched_by(rect: Rect, size: [u32; 2]) -> Self {
        let (min, max) = (rect.min.floor(), rect.max.ceil());
        Self { left: min.x as u32, top: min.y as u32, right: max.x as u32, bottom: max.y as u32 }
            .within(Self::whole(size))
    }

    pub const fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let common = Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) };
        if common.is_empty() { Self::default() } else { common }
    }

    /// The smallest region that holds both, neither of which may be empty.
    pub fn joined_with(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub fn rect(self) -> Rect {
        Rect::from_x_y_ranges(self.left as f32..=self.right as f32, self.top as f32..=self.bottom as f32)
    }

    /// Its left, top, right and bottom, as fractions of a picture of `size`.
    pub fn as_fractions_of(self, size: [u32; 2]) -> [f32; 4] {
        let (rect, [width, height]) = (self.rect(), size.map(|side| side as f32));
        [rect.left() / width, rect.top() / height, rect.right() / width, rect.bottom() / height]
    }

    pub fn scissor(self, pass: &mut wgpu::RenderPass) {
        pass.set_scissor_rect(self.left, self.top, self.right - self.left, self.bottom - self.top);
    }

    /// What is left of it round a hole.
    pub fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let hole = hole.within(self);
        let beside = Self { top: hole.top, bottom: hole.bottom, ..self };
        let parts = [
            Self { bottom: hole.top, ..self },
            Self { right: hole.left, ..beside },
            Self { left: hole.right, ..beside },
            Self { top: hole.bottom.max(self.top), ..self },
        ];
        parts.into_iter().filter(|part| !part.is_empty())
    }

    /// The same part of a picture of another size, with `margin` pixels more all round.
    pub fn rescaled(self, from: [u32; 2], to: [u32; 2], margin: f32) -> Self {
        let point = |x: u32, y: u32| {
            egui::pos2(x as f32 * to[0] as f32 / from[0] as f32, y as f32 * to[1] as f32 / from[1] as f32)
        };
        let rect = Rect::from_min_max(point(self.left, self.top), point(self.right, self.bottom));
        if self.is_empty() { self } else { Self::touched_by(rect.expand(margin), to) }
    }
}

/// Shades `parts` with the pipeline that is set, as that instance.
pub fn shade(pass: &mut wgpu::RenderPass, parts: impl IntoIterator<Item = Region>, instance: u32) {
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        part.scissor(pass);
        pass.draw(0..3, instance..instance + 1);
    }
}

/// Lifts the scissor that [`shade`] leaves.
pub fn unclip(pass: &mut wgpu::RenderPass, size: [u32; 2]) {
    Region::whole(size).scissor(pass);
}

#[derive(Clone, Copy, Debug)]
pub struct Regions {
    pub size: [u32; 2],
    /// Each of these lies within the next. The table hides all the sky in the field.
    pub field: Region,
    /// Where anything stands or emits light.
    pub open: Region,
    pub haze: Region,
    /// In pixels, from `open`.
    pub haze_reach: f32,
    /// The table with its rim, and the middle of it, which the light of a win does not reach.
    pub table: Region,
    pub unglorified: Region,
}

impl Regions {
    /// `orbs` are in pixels.
    pub fn new(scene: &Scene, orbs: &[Orb], size: [u32; 2], pixels_per_point: f32) -> Self {
        let board = scene.rect * pixels_per_point;
        let cell = board.width() / f32::from(scene.shown_size().width);
        let rim = board.expand(RIM * cell);
        let of_table = |rect| if scene.has_table { Region::touched_by(rect, size) } else { Region::default() };
        // A beam is never thinner than a few pixels.
        let lit = rim.expand(3.0 + if scene.glory > 0.0 { GLORY_REACH * cell } else { 0.0 });
        let lit = if scene.has_table || !scene.layout.elements.is_empty() { lit } else { Rect::NOTHING };
        let open = orbs.iter().map(|orb| orb.bounds()).fold(lit, Rect::union);
        let haze_reach = (HAZE_REACH * cell).max(SHADOW_REACH * size[1] as f32);
        Self {
            size,
            field: of_table(rim.shrink(0.3 * RIM_CORNER * cell + 2.0)),
            open: Region::touched_by(open, size),
            haze: Region::touched_by(open.expand(haze_reach), size),
            haze_reach,
            table: of_table(rim.expand(1.0)),
            unglorified: of_table(rim.shrink((GLORY_REACH + RIM_CORNER) * cell)),
        }
    }

    /// The regions of the part of the picture that starts at `corner` and has `size`.
    pub fn cropped(self, corner: [u32; 2], size: [u32; 2]) -> Self {
        let shift = -egui::vec2(corner[0] as f32, corner[1] as f32);
        let [field, open, haze, table, unglorified] = [self.field, self.open, self.haze, self.table, self.unglorified]
            .map(|region| Region::touched_by(region.rect().translate(shift), size));
        Self { size, field, open, haze, table, unglorified, ..self }
    }
}
