//! A rectangle of whole pixels, and how to shade just that.

use egui::Rect;

/// The right and bottom edges lie just outside it. The default region is empty.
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

    /// The part of it that is also in `other`.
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

    /// What is left of it round a hole: up to four regions, above, left, right and below.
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

/// Shades each region with the full-screen pipeline that is set, which is told the number `instance`.
pub fn draw_regions(pass: &mut wgpu::RenderPass, regions: impl IntoIterator<Item = Region>, instance: u32) {
    for region in regions.into_iter().filter(|region| !region.is_empty()) {
        region.scissor(pass);
        pass.draw(0..3, instance..instance + 1);
    }
}

/// Lifts the scissor that [`draw_regions`] leaves.
pub fn unclip(pass: &mut wgpu::RenderPass, size: [u32; 2]) {
    Region::whole(size).scissor(pass);
}
