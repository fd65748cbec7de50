//! The records that only the tracer's shaders share with the host. Each has a twin of the same name in `shaders/trace`,
//! whose comments say what the fields mean. A test holds the two layouts against each other.

use bytemuck::{Pod, Zeroable};

use crate::gpu::records::pose;
use crate::rules::board::MAX_CASES;
use crate::rules::optics::{DISC_REACH, Dir, block_reach, plate_reach};
use crate::rules::trace::bands::Shear;
use crate::rules::trace::{self, Status};

/// A gate whose light reaches more ports than this gets no wire.
pub const MAX_FEEDS_PER_WIRE: u32 = 8;
/// How many of the junctions that a net feeds are listed in its record.
pub const MAX_ONWARD: u32 = 4;
/// An orientation is a direction together with its opposite.
pub const ORIENTATIONS: usize = Dir::COUNT / 2;
/// The words at the start of each band that say which of its other words have any bit set.
pub const SUMMARY_WORDS: usize = 4;

/// When a trace stops, so that the host can read its light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    Never,
    AfterCase,
}

/// What a trace settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Cases,
    Steps,
    /// One moment of a machine, in which every source has a given output.
    Held,
}

/// What a named sun or target is to its machine. Any other element has the role 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TerminalRole {
    InputPin = 1,
    OutputPin,
    MachineInput,
    MachineOutput,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct DirectionTable {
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

impl DirectionTable {
    pub fn of(dir: Dir) -> Self {
        let Shear { is_steep, is_flipped, is_backward, slope, lane_height } = Shear::of(dir);
        let [is_steep, is_flipped, is_backward] = [is_steep, is_flipped, is_backward].map(u32::from);
        // The outlines are a plate at each of its twelve angles, a block, and a disc.
        let reaches = std::array::from_fn(|outline| match outline {
            ..12 => plate_reach(dir.relative_to(Dir::new(outline as i32))) as u8,
            12 => block_reach(dir) as u8,
            _ => DISC_REACH as u8,
        });
        Self {
            reaches,
            is_steep,
            is_flipped,
            is_backward,
            slope,
            lane_height,
            cos: dir.cos(),
            sin: dir.sin(),
            unused: 0,
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct CastParams {
    pub width: u32,
    pub height: u32,
    pub first_element: u32,
    pub element_count: u32,
    pub first_sender: u32,
    pub sender_end: u32,
    /// WGSL aligns the next field to 16 bytes.
    pub padding: [u32; 2],
    pub band_starts: [u32; ORIENTATIONS],
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Params {
    pub element_count: u32,
    pub source_count: u32,
    pub case_count: u32,
    pub shown_case: u32,
    pub skipped_cases: [u32; 2],
    pub pauses_after_case: u32,
    pub ray_capacity: u32,
    pub rays_in_a_round: u32,
    pub rays_in_all: u32,
    pub max_rounds: u32,
    pub out_of_rounds: u32,
    pub max_narrow_items: u32,
    pub max_job_items: u32,
    pub submission: u32,
    pub fuel: u32,
    pub mode: u32,
    pub input_count: u32,
    pub output_count: u32,
    pub color_word_count: u32,
    pub junction_capacity: u32,
    pub end_capacity: u32,
    pub directions: u32,
    pub max_scouted_rays: u32,
    pub casting: CastParams,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Element {
    pub pose: u32,
    pub partner_and_color: u32,
    pub named_by: [u32; 2],
}

impl From<&trace::Element> for Element {
    fn from(element: &trace::Element) -> Self {
        debug_assert!(element.partner <= u16::MAX.into(), "a board has at most 65,536 elements");
        Self {
            pose: pose(element.at, element.optic),
            partner_and_color: element.partner | element.optic.color.bits() << 16,
            named_by: words_of(element.named_by),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Node {
    pub first_element: u32,
    pub color_base: u32,
    pub hit_base: u32,
    pub use_index: u32,
    pub role: u32,
    pub link: u32,
    pub next_sun: u32,
    pub place_and_bits: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct UnfoldedElement {
    pub pose: u32,
    pub partner_and_color: u32,
    pub named_by: [u32; 2],
    pub node: Node,
}

/// The host only makes room for these.
#[repr(C)]
pub struct Gate {
    pub config: u32,
    pub state: u32,
    pub port_counts: u32,
    pub incoming_feeds: u32,
    pub pending: [u32; 2],
    pub feeds: [u32; MAX_FEEDS_PER_WIRE as usize],
    pub unused: [u32; 2],
}

/// The host only makes room for these.
#[repr(C)]
pub struct Net {
    pub config: u32,
    pub ports: [u32; 3],
    pub listed_in: u32,
    pub planes: [[[u32; 2]; 3]; 3],
    pub reader_count: u32,
    pub readers: [u32; MAX_FEEDS_PER_WIRE as usize],
    pub port_ray_counts: [u32; 3],
    pub ray_counts: [u32; 8],
    pub slot: u32,
    pub neighbor: u32,
    pub onward_count: u32,
    pub onward: [u32; MAX_ONWARD as usize],
}

/// The nets follow it in the same buffer.
#[repr(C)]
pub struct Network {
    pub junction_count: u32,
    pub end_count: u32,
    pub merge_count: u32,
    pub sets: [[u32; 2]; 5],
    pub endings: [u32; MAX_CASES],
    pub ray_counts: [u32; MAX_CASES],
}

/// The scouts' marks and their queue follow it in the same buffer.
#[repr(C)]
pub struct Scouting {
    pub wave_start: u32,
    pub wave_end: u32,
    pub queue_length: u32,
    pub ray_count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TraceProgress {
    pub phase: u32,
    pub job_start: u32,
    pub job_length: u32,
    pub phase_end: u32,
    pub cases_done: u32,
    pub round_number: u32,
    pub rays_so_far: u32,
    pub status: u32,
    pub fuel: i32,
    pub submission: u32,
    pub has_lost: u32,
    pub wire_rays: u32,
    pub merges_done: u32,
    pub has_handed_over: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct CaseResult {
    pub status: u32,
    pub rounds: u32,
    pub ray_count: u32,
    pub passed: u32,
}

impl From<&CaseResult> for trace::CaseOutcome {
    fn from(result: &CaseResult) -> Self {
        let status = Status::ALL.get(result.status as usize).copied().unwrap_or(Status::Overloaded);
        Self { status, rounds: result.rounds, ray_count: result.ray_count, passed: result.passed != 0 }
    }
}

/// The glows follow it in the same buffer.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TraceReport {
    pub draw: [u32; 4],
    pub progress: TraceProgress,
    pub ray_count: u32,
    pub queue_length: u32,
    pub flags: u32,
    pub cells_walked: u32,
    pub wire_rays: u32,
    pub gates_off_checkpoint: u32,
    pub outer_rays: u32,
    pub inner_rays: u32,
    pub settled_cases: [u32; 2],
    pub stable_cases: [u32; 2],
    pub results: [CaseResult; MAX_CASES],
}

/// WGSL has no integers of 64 bits, so it takes one as two words, the low one first.
pub const fn words_of(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}
