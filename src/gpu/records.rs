//! How pieces and light are packed for shaders: what the tracer and the renderer agree on.

use bytemuck::{Pod, Zeroable};

pub use super::device::read_all;
use crate::rules::board::Cell;
use crate::rules::optics::{Color, ColorSet, Dir, MAX_LANE, Optic};
use crate::rules::trace::{Glow, Ray};

/// A pose that no piece has. A segment that leaves the board ends on it.
pub const NOWHERE: u32 = u32::MAX;

/// In a segment's `beam`: light of another colour runs the opposite way along the same line.
pub const OPPOSED: u32 = 1 << 13;
/// From this bit up, a segment's `beam` holds the use of a chip that the ray lies in. The outermost board is use 0.
pub const SEGMENT_USE_SHIFT: u32 = 14;

// A glow is packed in one word. Its low byte is the set of colours that arrive. Three colours lie at these shifts:
pub const GLOW_LEFT: u32 = 8;
pub const GLOW_RIGHT: u32 = 11;
pub const GLOW_OUTPUT: u32 = 14;
// Two flags follow:
pub const GLOW_FLICKERS: u32 = 1 << 17;
pub const GLOW_LIT: u32 = 1 << 18;

/// A finished ray, complete enough to draw without the board.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Segment {
    /// The pose of the piece that it leaves.
    pub start: u32,
    /// The pose of the piece that it ends on, or [`NOWHERE`].
    pub finish: u32,
    /// From the lowest bit: five bits of lane plus 15, five of direction, three of colour, and perhaps [`OPPOSED`].
    pub beam: u32,
}

/// A pose: a piece's cell, kind and angle in one word. `shaders/common/pose.wgsl` unpacks it.
pub fn pose(at: Cell, optic: Optic) -> u32 {
    u32::from(at.x) | u32::from(at.y) << 10 | (optic.kind as u32) << 20 | (optic.angle.index() as u32) << 25
}

fn cell_of(pose: u32) -> Cell {
    Cell::new((pose & 1023) as u16, (pose >> 10 & 1023) as u16)
}

pub fn pack_glow(glow: &Glow) -> u32 {
    let colors = glow.left.bits() << GLOW_LEFT | glow.right.bits() << GLOW_RIGHT | glow.output.bits() << GLOW_OUTPUT;
    u32::from(glow.arrivals.0) | colors | (u32::from(glow.flickers) * GLOW_FLICKERS) | (u32::from(glow.lit) * GLOW_LIT)
}

pub fn unpack_glow(word: u32) -> Glow {
    Glow {
        arrivals: ColorSet(word as u8),
        left: Color::from_bits(word >> GLOW_LEFT),
        right: Color::from_bits(word >> GLOW_RIGHT),
        output: Color::from_bits(word >> GLOW_OUTPUT),
        flickers: word & GLOW_FLICKERS != 0,
        lit: word & GLOW_LIT != 0,
    }
}

impl Segment {
    /// `pose_at` gives the pose of the piece in a cell. `is_opposed` says that other light runs the opposite way.
    pub fn new(ray: &Ray, is_opposed: bool, pose_at: impl Fn(Cell) -> u32) -> Self {
        let beam = (i32::from(ray.lane) + MAX_LANE) as u32 | (ray.dir.index() as u32) << 5 | ray.color.bits() << 10;
        Self {
            start: pose_at(ray.from),
            finish: ray.to.map_or(NOWHERE, pose_at),
            beam: beam | (u32::from(is_opposed) * OPPOSED),
        }
    }

    pub fn ray(self) -> Ray {
        Ray {
            from: cell_of(self.start),
            dir: Dir::new((self.beam >> 5 & 31) as i32),
            lane: (self.beam & 31) as i8 - MAX_LANE as i8,
            color: Color::from_bits(self.beam >> 10),
            to: if self.finish == NOWHERE { None } else { Some(cell_of(self.finish)) },
        }
    }
}
