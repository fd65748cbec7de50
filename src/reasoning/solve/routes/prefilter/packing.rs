//! Packs the board's tables and the branches into 32-bit words for the GPU. Nothing is pruned here.
//!
//! `shaders/solve/tables.wgsl` unpacks the tables and gives each bit field, and `read_branch` in `walk.wgsl` unpacks a
//! branch. A branch that is too large for a GPU thread is refused, not cut down, and the CPU then searches it.

use bytemuck::{Pod, Zeroable};

use super::branch::{Branch, BranchBatch};
use crate::reasoning::solve::routes::gates::GateFact;
use crate::reasoning::solve::routes::goal::{RouteEnd, RouteGoal};
use crate::reasoning::solve::routes::ray::RouteRay;
use crate::reasoning::solve::routes::tables::choices::{BeamExit, Choices, Effects};
use crate::reasoning::solve::routes::tables::demands::{CaseSet, DemandSet};
use crate::reasoning::solve::routes::tables::stock::TYPE_BITS;
use crate::reasoning::solve::routes::tables::tracks::Track;
use crate::reasoning::solve::routes::tables::{BOUNDED_TARGETS, BoardTables, MOST_CELLS, MOST_TARGETS};
use crate::rules::optics::{Beam, Color, Dir, Kind, LANES, MAX_LANE, Optic};

/// The lengths of a GPU thread's lists. A branch that fills over two thirds of one stays on the CPU.
const MOST_RAYS: usize = 60;
const MOST_FACTS: usize = 42;
const MOST_PAIRS: usize = 12;
/// A thread counts spare tools in four bits, so larger counts are capped at this.
const MOST_SPARE: i8 = 15;
/// So many tool cells and three more cannot use up a capped count, so the cap never causes a false shortage.
const MOST_TOOL_CELLS: usize = 11;

/// The words begin with two indexes into the rest: where each `Effects` lies, by colour, direction and lane, and from
/// this word on where each track lies, by cell, direction and lane.
const FIRST_TRACK: usize = 8 * Dir::COUNT * LANES;

pub fn shader_constants() -> [(&'static str, u32); 7] {
    let constants = [
        ("MOST_RAYS", MOST_RAYS),
        ("MOST_FACTS", MOST_FACTS),
        ("MOST_PAIRS", MOST_PAIRS),
        ("MOST_CELLS", MOST_CELLS),
        ("MOST_TARGETS", MOST_TARGETS),
        ("FIRST_TRACK", FIRST_TRACK),
        ("LANES", LANES),
    ];
    constants.map(|(name, value)| (name, value as u32))
}

/// The tables of fixed size. The WGSL struct of the same name describes each field.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct TablesRecord {
    pub self_lit: [u32; 4],
    pub of_type: [[u32; 4]; TYPE_BITS],
    pub spare: [[u32; 4]; 2],
    pub cases: u32,
    pub has_relays: u32,
    pub straight_types: u32,
    pub portal_pairs: u32,
    pub target_count: u32,
    pub area: u32,
    pub bounded_targets: u32,
    pub channels: u32,
    pub targets: [u32; MOST_TARGETS],
    pub order: [u32; MOST_TARGETS],
    pub portals: [u32; Dir::COUNT],
    pub optics: [u32; Choices::BITS as usize],
    pub cells: [u32; MOST_CELLS],
    pub fixed: [u32; MOST_CELLS],
    pub fewest_cells: [u32; 1 << BOUNDED_TARGETS],
}

pub struct PackedTables {
    pub record: Box<TablesRecord>,
    /// The effects and the tracks, which vary in length, behind their indexes.
    pub words: Vec<u32>,
}

impl PackedTables {
    pub fn of(tables: &BoardTables) -> Self {
        let (area, dirs) = (tables.problem.layout.size.area(), tables.problem.dirs);
        let mut words = vec![0; FIRST_TRACK + area * Dir::COUNT * LANES];
        let slot = |row: usize, dir: Dir, lane: usize| (row * Dir::COUNT + dir.index()) * LANES + lane;
        for dir in dirs.iter() {
            for color in Color::ALL {
                for (lane, effects) in tables.catalogue.effects_by_lane(dir, color).iter().enumerate() {
                    words[slot(color.bits() as usize, dir, lane)] = words.len() as u32;
                    write_effects(&mut words, effects);
                }
            }
            for (cell, lane) in (0..area).flat_map(|cell| (0..LANES).map(move |lane| (cell, lane))) {
                words[FIRST_TRACK + slot(cell, dir, lane)] = words.len() as u32;
                let beam = Beam { dir, lane: (lane as i32 - MAX_LANE) as i8, color: Color::WHITE };
                write_track(&mut words, tables.tracks.of(cell as u8, beam), tables);
            }
        }
        Self { record: Box::new(record_of(tables)), words }
    }
}

fn record_of(tables: &BoardTables) -> TablesRecord {
    let layout = &tables.problem.layout;
    // The stock's 64 counts are bit-sliced: one word holds one binary digit of 32 counts.
    let spare = |half: usize, digit: usize| {
        let sets = tables.stock.spare()[32 * half..][..32].iter().enumerate();
        sets.map(|(set, &spare)| (spare.min(MOST_SPARE) as u32 >> digit & 1) << set).sum()
    };
    let mut record = TablesRecord {
        self_lit: quarters(tables.self_lit),
        of_type: std::array::from_fn(|place| quarters(tables.stock.choices_of(1 << place))),
        spare: [0, 1].map(|half| [0, 1, 2, 3].map(|digit| spare(half, digit))),
        cases: tables.cases.into(),
        has_relays: tables.has_relays.into(),
        straight_types: tables.straight_types.into(),
        portal_pairs: tables.portal_pairs as u32,
        target_count: tables.targets.len() as u32,
        area: layout.size.area() as u32,
        bounded_targets: tables.fewest_cells.len() as u32 - 1,
        channels: tables.channels.iter().rev().fold(0, |all, channel| all << 3 | channel.bits()),
        portals: [u32::MAX; Dir::COUNT],
        ..TablesRecord::zeroed()
    };
    for (target, spec) in tables.targets.iter().enumerate() {
        record.targets[target] = spec.color.bits() | u32::from(spec.dark) << 16;
        record.order[target] = tables.order[target] as u32;
    }
    for (bit, optic) in tables.catalogue.optics(Choices::MAX).enumerate() {
        record.optics[bit] = optic_word(optic);
        if optic.kind == Kind::Portal {
            record.portals[optic.angle.index()] = bit as u32;
        }
    }
    for (cell, (&sight, &is_free)) in tables.sight.iter().zip(&tables.problem.is_free).enumerate() {
        record.cells[cell] = u32::from(sight) | u32::from(is_free) << 16;
    }
    for (element, target) in layout.elements.iter().zip(&tables.target_of) {
        let [cell, partner] = [element, &layout.elements[element.partner as usize]].map(|it| layout.size.index(it.at));
        record.cells[cell] |= target.map_or(0, |target| target as u32 + 1) << 17;
        record.fixed[cell] = optic_word(element.optic) | (partner as u32) << 16;
    }
    record.fewest_cells.iter_mut().zip(&tables.fewest_cells).for_each(|(word, &fewest)| *word = fewest.into());
    record
}

fn write_effects(words: &mut Vec<u32>, effects: &Effects) {
    let sets = [effects.missed, effects.passing, effects.teleporting, effects.feeding[0], effects.feeding[1]];
    words.extend(sets.map(quarters).as_flattened());
    words.push(effects.turns.len() as u32);
    for &(choices, BeamExit { beam, port }) in &effects.turns {
        words.extend(quarters(choices));
        words.push(beam_word(beam) | port.map_or(0, |port| port as u32 + 1) << 13);
    }
}

/// A track that ends on a wall is written as having no end, since no route goes on from there.
fn write_track(words: &mut Vec<u32>, track: &Track, tables: &BoardTables) {
    let layout = &tables.problem.layout;
    let place = |cell: usize, offset: i8, flag: bool| cell as u32 | lane_word(offset) << 8 | u32::from(flag) << 13;
    let end = track.end.map(|(element, offset)| (&layout.elements[element], offset));
    let end = end.filter(|(element, _)| !element.optic.kind.is_terrain());
    let end = end.map_or(0, |(element, offset)| place(layout.size.index(element.at), offset, true));
    words.push(end | (track.cells.len() as u32) << 16);
    words.extend(track.cells.iter().map(|passed| place(passed.cell.into(), passed.offset, passed.restarts_alike)));
}

impl Branch {
    /// Appends the branch to the batch. False if it has no ray to follow, or is too large for a thread.
    pub fn write_to(&self, BranchBatch { starts, words, tools }: &mut BranchBatch, tables: &BoardTables) -> bool {
        let counts = [self.rays.len(), self.facts.len(), self.pairs.len(), self.tool_cells.len()];
        let fits = counts
            .iter()
            .zip([MOST_RAYS * 2 / 3, MOST_FACTS * 2 / 3, MOST_PAIRS * 2 / 3, MOST_TOOL_CELLS])
            .all(|(&it, most)| it <= most);
        let Some((ray, goal)) = self.next else { return false };
        if !fits || self.narrowed.len() >= MOST_CELLS {
            return false;
        }
        let node = self.node;
        *tools = node.tools_left.max(*tools);
        starts.push(words.len() as u32);
        words.push(u32::from_le_bytes(counts.map(|count| count as u8)));
        words.extend(ray_words(ray).into_iter().chain(goal_words(goal)));
        words.extend([
            node.tools_left.into(),
            node.required.into(),
            u32::from(node.unmet_targets),
            node.in_sight.into(),
        ]);
        words.extend(self.rays.iter().flat_map(|&ray| ray_words(ray)));
        words.extend(self.facts.iter().flat_map(|&(cell, fact)| fact_words(cell, fact)));
        words.extend(
            self.pairs.iter().map(|it| u32::from_le_bytes([it.ends[0], it.ends[1], it.angle_sum.index() as u8, 0])),
        );
        words.extend(self.tool_cells.iter().map(|&(_, types)| u32::from(types)));
        words.extend(
            self.unmet[..tables.targets.len()].iter().flat_map(|&demands| [demands as u32, (demands >> 32) as u32]),
        );
        // Each cell gets a byte: zero if it has all its choices, or else its position, from 1, in the list of narrowed
        // choices that follows.
        let places = words.len();
        words.resize(places + tables.sight.len().div_ceil(4), 0);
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

fn ray_words(ray: RouteRay) -> [u32; 2] {
    let gate = ray.gate.map_or(0, |gate| u32::from(gate) + 1);
    [beam_word(ray.beam) | u32::from(ray.cell) << 13 | gate << 21, ray.cases.into()]
}

fn goal_words(goal: RouteGoal) -> [u32; 2] {
    let end = match goal.end {
        RouteEnd::Target(target) => target.into(),
        RouteEnd::Gate(cell, [left, right]) => u32::from(cell) | u32::from(left) << 8 | u32::from(right) << 9,
    };
    [end | goal.channel.bits() << 10, u32::from(goal.case) | u32::from(goal.dark) << 16]
}

/// The kinds are numbered as in `state.wgsl`: `MAY_BE_FED`, `IS_FED`, `SHINES` and `REACHES`.
fn fact_words(cell: u8, fact: GateFact) -> [u32; 2] {
    let (kind, detail, color, cases): (u32, usize, u32, CaseSet) = match fact {
        GateFact::Fed { port, cases, is_sure } => (is_sure.into(), port as usize, 0, cases),
        GateFact::Shines(case) => (2, 0, 0, case),
        GateFact::Reaches { target, demands, .. } => {
            let channels = [0, 1, 2]
                .map(|channel: u32| (demands >> (CaseSet::BITS * channel) & DemandSet::from(CaseSet::MAX)) as CaseSet);
            let color = channels.iter().rev().fold(0, |all, &cases| all << 1 | u32::from(cases != 0));
            (3, target, color, channels[0] | channels[1] | channels[2])
        }
    };
    [u32::from(cell) | kind << 8 | (detail as u32) << 12 | color << 16, cases.into()]
}
