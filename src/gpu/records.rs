//! The records that the host and the tracing shaders share. A test holds each against its WGSL twin.

use bytemuck::{Pod, Zeroable};

pub use super::device::read_all;
use crate::rules::board::{Cell, MAX_CASES};
use crate::rules::optics::{Color, ColorSet, DISC_REACH, Dir, MAX_LANE, Optic, block_reach, plate_reach};
use crate::rules::trace::bands::Shear;
use crate::rules::trace::{self, Glow, Ray, Status};

/// A gate whose light reaches more ports than this is tangled.
pub const MOST_FEEDS_A_WIRE: u32 = 8;
/// A place that no piece has.
pub const NOWHERE: u32 = u32::MAX;

/// In a segment's `beam`: light of another colour runs the opposite way along the same line.
pub const OPPOSED: u32 = 1 << 13;

// A glow in one word: the arrivals in the low byte, then these.
pub const GLOW_LEFT: u32 = 8;
pub const GLOW_RIGHT: u32 = 11;
pub const GLOW_OUTPUT: u32 = 14;
pub const GLOW_FLICKERS: u32 = 1 << 17;
pub const GLOW_LIT: u32 = 1 << 18;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Direction {
    pub cos: i32,
    pub sin: i32,
    pub block_reach: i32,
    pub plate_reach: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Course {
    pub reaches: [u8; 16],
    pub is_steep: u32,
    pub is_flipped: u32,
    pub is_backward: u32,
    pub slope: i32,
    pub lane_height: i32,
    pub cos: i32,
    pub sin: i32,
    pub unused: u32,
}

/// The host only makes room for these.
#[repr(C)]
pub struct Gate {
    pub facts: u32,
    pub latch: u32,
    pub last_change: u32,
    pub fed_by: u32,
    pub inboxes: [u32; 2],
    pub feeds: [u32; MOST_FEEDS_A_WIRE as usize],
    pub unused: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Params {
    pub width: u32,
    pub height: u32,
    pub element_count: u32,
    pub source_count: u32,
    pub case_count: u32,
    pub shown_case: u32,
    pub pause_after_case: u32,
    pub ray_capacity: u32,
    pub rays_in_a_round: u32,
    pub rays_in_all: u32,
    pub most_rounds: u32,
    pub narrow: u32,
    pub widest: u32,
    pub first_to_cast: u32,
    pub submission: u32,
    pub fuel: u32,
    pub out_of_rounds: u32,
    pub unused: u32,
    pub repeats: [u32; 2],
    pub band_starts: [u32; 12],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Element {
    pub place: u32,
    pub partner_and_color: u32,
    pub named_by: [u32; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Plan {
    pub phase: u32,
    pub first: u32,
    pub count: u32,
    pub end: u32,
    pub cases_done: u32,
    pub round_number: u32,
    pub rays_so_far: u32,
    pub status: u32,
    pub fuel: i32,
    pub submission: u32,
    pub won: u32,
    pub wire_rays: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Outcome {
    pub status: u32,
    pub rounds: u32,
    pub ray_count: u32,
    pub passed: u32,
}

/// The glows follow it in the same buffer.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Report {
    pub draw: [u32; 4],
    pub plan: Plan,
    pub ray_count: u32,
    pub queue_length: u32,
    pub findings: u32,
    pub cells_walked: u32,
    pub wire_rays: u32,
    pub away_from_memory: u32,
    pub unused: [u32; 2],
    pub outcomes: [Outcome; MAX_CASES],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Segment {
    pub start: u32,
    pub finish: u32,
    pub beam: u32,
}

pub fn directions() -> Vec<Direction> {
    let row = |dir: Dir| Direction {
        cos: dir.cos(),
        sin: dir.sin(),
        block_reach: block_reach(dir),
        plate_reach: plate_reach(dir),
    };
    Dir::all().map(row).collect()
}

pub fn courses() -> Vec<Course> {
    let course = |dir: Dir| {
        let Shear { is_steep, is_flipped, is_backward, slope, lane_height } = Shear::of(dir);
        let [is_steep, is_flipped, is_backward] = [is_steep, is_flipped, is_backward].map(u32::from);
        let reaches = std::array::from_fn(|outline| match outline {
            ..12 => plate_reach(dir.relative_to(Dir::new(outline as i32))) as u8,
            12 => block_reach(dir) as u8,
            _ => DISC_REACH as u8,
        });
        let (cos, sin) = (dir.cos(), dir.sin());
        Course { reaches, is_steep, is_flipped, is_backward, slope, lane_height, cos, sin, unused: 0 }
    };
    Dir::all().map(course).collect()
}

pub fn place(at: Cell, optic: Optic) -> u32 {
    u32::from(at.x) | u32::from(at.y) << 10 | (optic.kind as u32) << 20 | (optic.angle.index() as u32) << 25
}

fn cell_of(place: u32) -> Cell {
    Cell::new((place & 1023) as u16, (place >> 10 & 1023) as u16)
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

impl From<&trace::Element> for Element {
    fn from(element: &trace::Element) -> Self {
        Self {
            place: place(element.at, element.optic),
            partner_and_color: element.partner | element.optic.color.bits() << 16,
            named_by: [element.named_by as u32, (element.named_by >> 32) as u32],
        }
    }
}

impl From<&Outcome> for trace::Outcome {
    fn from(outcome: &Outcome) -> Self {
        let status = Status::ALL.get(outcome.status as usize).copied().unwrap_or(Status::Overloaded);
        Self { status, rounds: outcome.rounds, ray_count: outcome.ray_count, passed: outcome.passed != 0 }
    }
}

impl Segment {
    /// `place_at` gives the place of the piece in a cell. `is_opposed` says that other light runs the opposite way.
    pub fn new(ray: &Ray, is_opposed: bool, place_at: impl Fn(Cell) -> u32) -> Self {
        let beam = (i32::from(ray.lane) + MAX_LANE) as u32 | (ray.dir.index() as u32) << 5 | ray.color.bits() << 10;
        Self {
            start: place_at(ray.from),
            finish: ray.to.map_or(NOWHERE, place_at),
            beam: beam | (u32::from(is_opposed) * OPPOSED),
        }
    }

    pub fn ray(self) -> Ray {
        Ray {
            from: cell_of(self.start),
            dir: Dir::new((self.beam >> 5 & 31) as i32),
            lane: (self.beam & 31) as i8 - MAX_LANE as i8,
            color: Color::from_bits(self.beam >> 10),
            to: (self.finish != NOWHERE).then(|| cell_of(self.finish)),
        }
    }
}
