//! Light that no tracer made: glowing orbs, and streaks between two points.

use bytemuck::{Pod, Zeroable};
use egui::{Pos2, Rect};

/// A scene's further orbs are not drawn.
pub const MOST_ORBS: usize = 1024;

/// How far the aura reaches past the edge, in radii.
pub const ORB_AURA: f32 = 1.6;

/// Lengths are in points, and `light` is linear.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Orb {
    pub ends: [[f32; 2]; 2],
    pub light: [f32; 3],
    pub radius: f32,
    /// The factor of `light` that it emits, which is what reaches the bloom.
    pub glow: f32,
    /// 1 for a ball of glass, 0 for light alone.
    pub body: f32,
}

impl Orb {
    pub fn ball(centre: Pos2, radius: f32, light: [f32; 3], glow: f32) -> Self {
        Self { body: 1.0, ..Self::streak([centre; 2], radius, light, glow) }
    }

    pub fn streak(ends: [Pos2; 2], radius: f32, light: [f32; 3], glow: f32) -> Self {
        Self { ends: ends.map(Into::into), light, radius, glow, body: 0.0 }
    }

    /// The rectangle that holds all that it emits.
    pub(super) fn bounds(self) -> Rect {
        Rect::from_two_pos(self.ends[0].into(), self.ends[1].into()).expand(self.radius * (1.0 + ORB_AURA) + 1.0)
    }

    /// The same orb, with its ends measured from another corner.
    pub(super) fn seen_from(self, [left, top]: [f32; 2]) -> Self {
        Self { ends: self.ends.map(|[x, y]| [x - left, y - top]), ..self }
    }

    pub(super) fn scaled(self, by: f32) -> Self {
        Self { ends: self.ends.map(|end| end.map(|length| length * by)), radius: self.radius * by, ..self }
    }
}
