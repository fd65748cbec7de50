//! The atlas and a branch, packed as `shaders/solve/routes/tables.wgsl` unpacks them.

use bytemuck::{Pod, Zeroable};

use super::atlas::{Atlas, BOUNDED_TARGETS, MOST_CELLS, MOST_TARGETS};
use super::branch::{Branch, RouteBatch};
use super::choices::{Choices, Exit, Meeting};
use super::flights::Flight;
use super::gates::Fact;
use super::goal::{Aim, Goal};
use super::ray::Ray;
use super::stock::PLACES;
use super::wants::{Cases, Share};
use crate::rules::optics::{Beam, Color, Dir, Kind, LANES, MAX_LANE, Optic};

/// A thread's room. A branch that fills two thirds of any stays on the host.
const MOST_RAYS: usize = 60;
const MOST_FACTS: usize = 42;
const MOST_PAIRS: usize = 12;
/// A thread counts tools in four bits, which the paid cells and three more must not use up.
const MOST_SPARE: i8 = 15;
const MOST_PAID: usize = 11;

/// The words begin with the place of each meeting, by colour, direction and lane, and then of each flight, by cell.
const FIRST_FLIGHT: usize = 8 * Dir::COUNT * LANES;

pub fn shader_constants() -> [(&'static str, u32); 7] {
    let constants = [
        ("MOST_RAYS", MOST_RAYS),
        ("MOST_FACTS", MOST_FACTS),
        ("MOST_PAIRS", MOST_PAIRS),
        ("MOST_CELLS", MOST_CELLS),
        ("MOST_TARGETS", MOST_TARGETS),
        ("FIRST_FLIGHT", FIRST_FLIGHT),
        ("LANES", LANES),
    ];
    constants.map(|(name, value)| (name, value as u32))
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct AtlasRecord {
    pub shiners: [u32; 4],
    pub of_type: [[u32; 4]; PLACES],
    pub spare: [[u32; 4]; 2],
    pub cases: u32,
    pub has_relays: u32,
    pub blind: u32,
    pub portal_pairs: u32,
    pub target_count: u32,
    pub area: u32,
    pub bounded_targets: u32,
    pub channels: u32,
    pub wants: [u32; MOST_TARGETS],
    pub order: [u32; MOST_TARGETS],
    pub portals: [u32; Dir::COUNT],
    pub optics: [u32; Choices::BITS as usize],
    pub cells: [u32; MOST_CELLS],
    pub fixed: [u32; MOST_CELLS],
    pub fewest_cells: [u32; 1 << BOUNDED_TARGETS],
}

pub struct RouteTables {
    pub atlas: Box<AtlasRecord>,
    pub words: Vec<u32>,
}

impl RouteTables {
    pub fn of(atlas: &Atlas) -> Self {
        let (area, dirs) = (atlas.problem.layout.size.area(), atlas.problem.dirs);
        let mut words = vec![0; FIRST_FLIGHT + area * Dir::COUNT * LANES];
        let slot = |row: usize, dir: Dir, lane: usize| (row * Dir::COUNT + dir.index()) * LANES + lane;
        for dir in dirs.iter() {
            for color in Color::ALL {
                for (lane, meeting) in atlas.catalogue.meetings(dir, color).iter().enumerate() {
                    words[slot(color.bits() as usize, dir, lane)] = words.len() as u32;
                    write_meeting(&mut words, meeting);
                }
            }
            for (cell, lane) in (0..area).flat_map(|cell| (0..LANES).map(move |lane| (cell, lane))) {
                words[FIRST_FLIGHT + slot(cell, dir, lane)] = words.len() as u32;
                let beam = Beam { dir, lane: (lane as i32 - MAX_LANE) as i8, color: Color::WHITE };
                write_flight(&mut words, atlas.flights.of(cell as u8, beam), atlas);
            }
        }
        Self { atlas: Box::new(record_of(atlas)), words }
    }
}

fn record_of(atlas: &Atlas) -> AtlasRecord {
    let layout = &atlas.problem.layout;
    let spare = |half: usize, digit: usize| {
        let sets = atlas.stock.spare()[32 * half..][..32].iter().enumerate();
        sets.map(|(set, &spare)| (spare.min(MOST_SPARE) as u32 >> digit & 1) << set).sum()
    };
    let mut record = AtlasRecord {
        shiners: quarters(atlas.shiners),
        of_type: std::array::from_fn(|place| quarters(atlas.stock.choices_of(1 << place))),
        spare: [0, 1].map(|half| [0, 1, 2, 3].map(|digit| spare(half, digit))),
        cases: atlas.cases.into(),
        has_relays: atlas.has_relays.into(),
        blind: atlas.blind.into(),
        portal_pairs: atlas.portal_pairs as u32,
        target_count: atlas.wants.len() as u32,
        area: layout.size.area() as u32,
        bounded_targets: atlas.fewest_cells.len() as u32 - 1,
        channels: atlas.channels.iter().rev().fold(0, |all, channel| all << 3 | channel.bits()),
        portals: [u32::MAX; Dir::COUNT],
        ..AtlasRecord::zeroed()
    };
    for (target, want) in atlas.wants.iter().enumerate() {
        record.wants[target] = want.color.bits() | u32::from(want.dark) << 16;
        record.order[target] = atlas.order[target] as u32;
    }
    for (bit, optic) in atlas.catalogue.optics(Choices::MAX).enumerate() {
        record.optics[bit] = optic_word(optic);
        if optic.kind == Kind::Portal {
            record.portals[optic.angle.index()] = bit as u32;
        }
    }
    for (cell, (&sight, &is_free)) in atlas.sight.iter().zip(&atlas.problem.is_free).enumerate() {
        record.cells[cell] = u32::from(sight) | u32::from(is_free) << 16;
    }
    for (element, target) in layout.elements.iter().zip(&atlas.target_of) {
        let [cell, partner] = [element, &layout.elements[element.partner as usize]].map(|it| layout.size.index(it.at));
        record.cells[cell] |= target.map_or(0, |target| target as u32 + 1) << 17;
        record.fixed[cell] = optic_word(element.optic) | (partner as u32) << 16;
    }
    record.fewest_cells.iter_mut().zip(&atlas.fewest_cells).for_each(|(word, &fewest)| *word = fewest.into());
    record
}

fn write_meeting(words: &mut Vec<u32>, meeting: &Meeting) {
    let sets = [meeting.missing, meeting.passing, meeting.swallowing, meeting.feeding[0], meeting.feeding[1]];
    words.extend(sets.map(quarters).as_flattened());
    words.push(meeting.turns.len() as u32);
    for &(choices, Exit { beam, port }) in &meeting.turns {
        words.extend(quarters(choices));
        words.push(beam_word(beam) | port.map_or(0, |port| port as u32 + 1) << 13);
    }
}

/// A wall counts as no end, since nothing comes of it.
fn write_flight(words: &mut Vec<u32>, flight: &Flight, atlas: &Atlas) {
    let layout = &atlas.problem.layout;
    let place = |cell: usize, offset: i8, flag: bool| cell as u32 | lane_word(offset) << 8 | u32::from(flag) << 13;
    let end = flight.end.map(|(element, offset)| (&layout.elements[element], offset));
    let end = end.filter(|(element, _)| !element.optic.kind.is_terrain());
    let end = end.map_or(0, |(element, offset)| place(layout.size.index(element.at), offset, true));
    words.push(end | (flight.steps.len() as u32) << 16);
    words.extend(flight.steps.iter().map(|step| place(step.cell.into(), step.offset, step.restarts_alike)));
}

impl Branch {
    /// False if it has nothing to search, or too much for a thread to hold.
    pub fn write_to(&self, RouteBatch { starts, words, tools }: &mut RouteBatch, atlas: &Atlas) -> bool {
        let counts = [self.rays.len(), self.facts.len(), self.pairs.len(), self.paid.len()];
        let fits = counts
            .iter()
            .zip([MOST_RAYS * 2 / 3, MOST_FACTS * 2 / 3, MOST_PAIRS * 2 / 3, MOST_PAID])
            .all(|(&it, most)| it <= most);
        let Some((ray, goal)) = self.next.filter(|_| fits && self.narrowed.len() < MOST_CELLS) else { return false };
        let tally = self.tally;
        *tools = tally.tools_left.max(*tools);
        starts.push(words.len() as u32);
        words.push(u32::from_le_bytes(counts.map(|count| count as u8)));
        words.extend(ray_words(ray).into_iter().chain(goal_words(goal)));
        words.extend([tally.tools_left.into(), tally.owed.into(), u32::from(tally.wanting), tally.in_sight.into()]);
        words.extend(self.rays.iter().flat_map(|&ray| ray_words(ray)));
        words.extend(self.facts.iter().flat_map(|&(cell, fact)| fact_words(cell, fact)));
        words.extend(self.pairs.iter().map(|it| u32::from_le_bytes([it.ends[0], it.ends[1], it.sum.index() as u8, 0])));
        words.extend(self.paid.iter().map(|&(_, types)| u32::from(types)));
        words.extend(self.missing[..atlas.wants.len()].iter().flat_map(|&share| [share as u32, (share >> 32) as u32]));
        // A byte for each cell: its place among the narrowed ones, from 1.
        let places = words.len();
        words.resize(places + atlas.sight.len().div_ceil(4), 0);
        for (&(cell, choices), place) in self.narrowed.iter().zip(1..) {
            words[places + usize::from(cell / 4)] |= place << (8 * (cell % 4));
            words.extend(quarters(choices));
        }
        true
    }
}

fn quarters(choices: Choices) -> [u32; 4] {
    [0, 32, 64, 96].map(|shift| (choices >> shift) as u32)
}

fn lane_word(lane: i8) -> u32 {
    (i32::from(lane) + MAX_LANE) as u32
}

fn beam_word(beam: Beam) -> u32 {
    beam.dir.index() as u32 | lane_word(beam.lane) << 5 | beam.color.bits() << 10
}

fn optic_word(optic: Optic) -> u32 {
    let flags = u32::from(optic.shines_unfed()) << 13 | u32::from(optic.kind.has_color()) << 14;
    optic.kind as u32 | (optic.angle.index() as u32) << 5 | optic.color.bits() << 10 | flags
}

fn ray_words(ray: Ray) -> [u32; 2] {
    let gate = ray.gate.map_or(0, |gate| u32::from(gate) + 1);
    [beam_word(ray.beam) | u32::from(ray.cell) << 13 | gate << 21, ray.cases.into()]
}

fn goal_words(goal: Goal) -> [u32; 2] {
    let aim = match goal.aim {
        Aim::Target(target) => target.into(),
        Aim::Gate(cell, [left, right]) => u32::from(cell) | u32::from(left) << 8 | u32::from(right) << 9,
    };
    [aim | goal.channel.bits() << 10, u32::from(goal.case) | u32::from(goal.dark) << 16]
}

fn fact_words(cell: u8, fact: Fact) -> [u32; 2] {
    let (kind, detail, color, cases): (u32, usize, u32, Cases) = match fact {
        Fact::Fed { port, cases, is_sure } => (is_sure.into(), port as usize, 0, cases),
        Fact::Shines(case) => (2, 0, 0, case),
        Fact::Reaches { target, share, .. } => {
            let channels =
                [0, 1, 2].map(|channel: u32| (share >> (Cases::BITS * channel) & Share::from(Cases::MAX)) as Cases);
            let color = channels.iter().rev().fold(0, |all, &cases| all << 1 | u32::from(cases != 0));
            (3, target, color, channels[0] | channels[1] | channels[2])
        }
    };
    [u32::from(cell) | kind << 8 | (detail as u32) << 12 | color << 16, cases.into()]
}
