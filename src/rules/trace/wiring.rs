//! What each gate's light feeds, worked out once, so that a round touches only the gates whose ports changed.
//!
//! The light of several sources is the union of what each would send alone, and no piece steers light by its colour.
//! So a gate's beam can be followed once, in white, and kept as a wire: a list of feeds, each a port that the beam
//! reaches and the channels that get there. Rounds are then an event-driven simulation, with no rays in it.
//!
//! A gate whose light loops or spreads far is left unwired, and is flooded from like a sun. Here "gate" means any
//! element that has ports. `shaders/trace/wiring.wgsl` is the twin.

use super::Layout;
use super::grid::Grid;
use super::settle::Settling;
use crate::rules::optics::{Beam, Color, Kind, Optic, Port, Scatter, gate_output};

/// A gate whose light takes more rays than this is left unwired. Light that loops always takes more.
pub const MAX_RAYS_PER_WIRE: u32 = 64;
/// The counts in a [`PortCounts`] cannot go higher. A gate whose wire would be one feed too many is left unwired.
const MAX_FEEDS_PER_GATE: u32 = 31;

/// How many lit feeds bring each channel to each port of a gate. A union could not be undone when one of its wires
/// goes dark, but a count can. Each count has five bits: red, green and blue at the left port, then at the right.
#[derive(Clone, Copy, Default)]
struct PortCounts(u32);

impl PortCounts {
    /// A count of 1 for each channel of `color` at `port`.
    const fn of(port: Port, color: Color) -> Self {
        // The product has copies of the three bits at 0, 4 and 8, and the mask keeps red at 0, green at 5, blue at 10.
        Self(((color.bits() * 0x111) & 0x421) << (15 * port as u32))
    }

    #[inline]
    const fn is_lit(self, port: Port) -> bool {
        self.0 >> (15 * port as u32) & 0x7fff != 0
    }

    /// The mix of the light at both ports.
    #[inline]
    fn color(self) -> Color {
        // The mask covers one channel's count at each of the two ports.
        let has = |channel: u32| u32::from(self.0 & (0xf_801f << (5 * channel)) != 0) << channel;
        Color::from_bits(has(0) | has(1) | has(2))
    }
}

/// For each colour, a count of 1 for its channels at both ports. As a mask, it cuts a feed down to that colour.
const AT_BOTH_PORTS: [u32; 8] = {
    let mut counts = [0; 8];
    let mut bits = 0;
    while bits < 8 {
        let color = Color::from_bits(bits as u32);
        counts[bits] = PortCounts::of(Port::Left, color).0 | PortCounts::of(Port::Right, color).0;
        bits += 1;
    }
    counts
};

/// One end of a wire.
#[derive(Clone, Copy, Default)]
struct Feed {
    gate: u32,
    /// What white light on the wire adds to that gate's counts.
    counts: PortCounts,
}

/// A change that is on its way along a wire.
#[derive(Clone, Copy)]
struct Event {
    gate: u32,
    /// What to add to that gate's counts. The sum wraps round, so this can lower some counts while it raises others.
    difference: u32,
}

#[derive(Clone, Copy, Default)]
struct Wire {
    /// Most wires have one feed, so the first is kept here. A wire with none has a feed that brings no light.
    first_feed: Feed,
    /// Where its other feeds begin in [`Wiring::other_feeds`].
    others_start: u32,
    other_count: u8,
    /// This is false for a sun and for an unwired gate.
    is_laid: bool,
}

/// All that a round needs of one gate, side by side so that it takes one read of memory.
#[derive(Clone, Copy, Default)]
struct Gate {
    /// The light that wires bring to its ports.
    wired: PortCounts,
    /// The light that the flood brings to its ports.
    flooded: PortCounts,
    wire: Wire,
    /// The round in which its output last changed.
    changed_in: u32,
    /// Its output when no port is lit, only the left, only the right, and both, in three bits each.
    truth_table: u16,
    output: Color,
    /// Its output before the last change.
    previous: Color,
    checkpoint: Color,
}

/// This bit is set in the truth table of a combiner, which passes on only the channels that reach it.
const PASSES_COLORS: u16 = 1 << 12;

fn truth_table(gate: Optic) -> u16 {
    let light = |is_lit| if is_lit == 0 { Color::DARK } else { Color::WHITE };
    let row = |lit: u16| (gate_output(gate, light(lit & 1), light(lit & 2)).bits() as u16) << (3 * lit);
    (0..4).map(row).sum::<u16>() | if gate.kind == Kind::Combiner { PASSES_COLORS } else { 0 }
}

impl Gate {
    #[inline]
    fn next_output(&self) -> Color {
        // Only whether a count is zero matters here, so OR serves as well as a sum, and cannot overflow.
        let light = PortCounts(self.wired.0 | self.flooded.0);
        let shift = if light.is_lit(Port::Left) { 3 } else { 0 } + if light.is_lit(Port::Right) { 6 } else { 0 };
        let output = Color::from_bits(u32::from(self.truth_table) >> shift);
        if self.truth_table & PASSES_COLORS == 0 {
            output
        } else {
            std::hint::cold_path();
            output & light.color()
        }
    }

    /// What its last change means at one of its feeds: the previous colour is counted out, and the new one in.
    #[inline]
    fn event_at(&self, feed: &Feed) -> Event {
        let [lost, gained] =
            [self.previous, self.output].map(|color| feed.counts.0 & AT_BOTH_PORTS[color.bits() as usize % 8]);
        Event { gate: feed.gate, difference: gained.wrapping_sub(lost) }
    }
}

/// What the flood needs after unwired gates have changed. Light can be added to a flood, but not taken out of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reflood {
    /// No unwired gate changed.
    No,
    /// Those that changed only gained channels, so the flood can go on from where it ended.
    Further,
    /// One lost a channel, so the flood must start from darkness.
    Anew,
}

/// The wires of one layout, and the light on them. A gate is known by its index among the elements.
#[derive(Default)]
pub struct Wiring {
    /// There is an entry for every element, or none at all if the layout has no gate.
    gates: Vec<Gate>,
    other_feeds: Vec<Feed>,
    /// The rays that are still to be followed for the wire that is being laid, each with the element that it leaves.
    unfollowed: Vec<(u32, Beam)>,
    /// The number of feeds that end at each element.
    feed_counts: Vec<u32>,
    /// The gates at the ends of these are due. A round replaces them with the events that it sends.
    events: Vec<Event>,
    /// Room to list the changed gates that have more than one feed, or no wire.
    unfinished: Vec<u32>,
    /// The round that took the last checkpoint.
    checkpoint_round: u32,
    /// The number of gates whose output is not what it was at the checkpoint.
    differing_count: u32,
    /// The sum of the wires' rays. It is an upper bound, as wires may share rays with each other and with the flood.
    pub ray_bound: u32,
}

impl Wiring {
    pub fn lay(&mut self, layout: &Layout, grid: &mut Grid, gates: impl Iterator<Item = u32>) {
        self.gates.clear();
        self.other_feeds.clear();
        self.feed_counts.clear();
        self.ray_bound = 0;
        for gate in gates {
            // The tables are sized only once there is a gate, so that a board without one pays nothing.
            self.gates.resize(layout.elements.len(), Gate::default());
            self.feed_counts.resize(layout.elements.len(), 0);
            self.unfinished.resize(layout.elements.len(), 0);
            let wire = self.lay_wire(layout, grid, gate);
            let truth_table = truth_table(layout.elements[gate as usize].optic);
            self.gates[gate as usize] = Gate { wire, truth_table, ..Gate::default() };
        }
    }

    fn lay_wire(&mut self, layout: &Layout, grid: &mut Grid, gate: u32) -> Wire {
        let start = self.other_feeds.len();
        let Some(rays) = self.follow(layout, grid, gate) else {
            self.other_feeds.truncate(start);
            return Wire::default();
        };
        self.ray_bound += rays;
        let first_feed =
            if self.other_feeds.len() > start { self.other_feeds.swap_remove(start) } else { Feed::default() };
        Wire {
            first_feed,
            others_start: start as u32,
            other_count: (self.other_feeds.len() - start) as u8,
            is_laid: true,
        }
    }

    /// Follows a gate's light depth first, and adds the feeds that it finds. It gives the number of rays, or nothing if
    /// the gate cannot be wired. It keeps no record of the rays, so one that is reached twice is followed twice.
    fn follow(&mut self, layout: &Layout, grid: &mut Grid, gate: u32) -> Option<u32> {
        self.unfollowed.clear();
        self.unfollowed.push((gate, layout.elements[gate as usize].optic.emit(Color::WHITE)));
        for rays in 0..=MAX_RAYS_PER_WIRE {
            let Some((from, beam)) = self.unfollowed.pop() else { return Some(rays) };
            let Some(hit) = grid.cast(layout, from, beam) else { continue };
            match layout.scatter(hit, beam) {
                (_, Scatter::Absorbed | Scatter::Teleports) => {}
                (met, Scatter::One(out)) => self.unfollowed.push((met, out)),
                (met, Scatter::Two(first, second)) => self.unfollowed.extend([(met, first), (met, second)]),
                (met, Scatter::Feeds(port)) => {
                    self.other_feeds.push(Feed { gate: met, counts: PortCounts::of(port, beam.color) });
                    self.feed_counts[met as usize] += 1;
                    if self.feed_counts[met as usize] > MAX_FEEDS_PER_GATE {
                        return None;
                    }
                }
            }
        }
        None
    }

    pub fn has_gates(&self) -> bool {
        !self.gates.is_empty()
    }

    /// Darkens every gate and wire, for a new case.
    pub fn reset(&mut self) {
        for gate in &mut self.gates {
            *gate = Gate { wire: gate.wire, truth_table: gate.truth_table, ..Gate::default() };
        }
        self.events.clear();
        self.checkpoint_round = 1;
        self.differing_count = 0;
    }

    /// What a gate sends into the flood, which is nothing if it has a wire.
    pub fn unwired_output(&self, gate: u32) -> Color {
        let gate = &self.gates[gate as usize];
        if gate.wire.is_laid { Color::DARK } else { gate.output }
    }

    /// What a gate emitted in `round`, the latest. If that round changed it, that is its output before the change.
    pub fn emitted_in(&self, gate: u32, round: u32) -> Color {
        let gate = &self.gates[gate as usize];
        if gate.changed_in == round { gate.previous } else { gate.output }
    }

    /// Whether a gate has changed since the last checkpoint.
    pub fn flickers(&self, gate: u32) -> bool {
        self.gates[gate as usize].changed_in >= self.checkpoint_round
    }

    /// Brings the last round's changes to the ends of their wires. All must arrive before any gate is updated, or a
    /// gate could see some of a round's light and not the rest.
    pub fn deliver(&mut self) {
        for event in &self.events {
            let counts = &mut self.gates[event.gate as usize].wired;
            counts.0 = counts.0.wrapping_add(event.difference);
        }
    }

    /// Takes what a flood has brought to a gate's ports, and makes the gate due.
    pub fn take_flood(&mut self, gate: u32, [left, right]: [Color; 2]) {
        let counts = PortCounts::of(Port::Left, left).0 | PortCounts::of(Port::Right, right).0;
        self.gates[gate as usize].flooded = PortCounts(counts);
        self.events.push(Event { gate, difference: 0 });
    }

    /// Gives each gate that is due its next output, and sends the changes off. No other gate can change, since its
    /// ports are as they were when it was last updated.
    pub fn update_due_gates(&mut self, settling: &mut Settling) -> Reflood {
        let round = settling.round;
        if settling.is_checkpoint_round() {
            for gate in &mut self.gates {
                gate.checkpoint = gate.output;
            }
            self.checkpoint_round = round;
            self.differing_count = 0;
        }
        let unfinished_count = self.update_and_send_to_first_feeds(round);
        // Each gate that changed has left exactly one event so far, even if its wire feeds nothing.
        settling.note_updates(!self.events.is_empty(), self.differing_count > 0);
        let mut reflood = Reflood::No;
        for gate in self.unfinished[..unfinished_count].iter().map(|&gate| &self.gates[gate as usize]) {
            let feeds = &self.other_feeds[gate.wire.others_start as usize..][..gate.wire.other_count.into()];
            self.events.extend(feeds.iter().map(|feed| gate.event_at(feed)));
            if !gate.wire.is_laid {
                let has_only_gained = gate.previous.without(gate.output).is_dark();
                reflood = reflood.max(if has_only_gained { Reflood::Further } else { Reflood::Anew });
            }
        }
        reflood
    }

    /// Updates the gates that are due, and says how many of them it listed as unfinished. A gate that is due twice
    /// finds nothing new the second time.
    ///
    /// A deep circuit spends its time here, so nothing here allocates. Each event that is read gives at most one new
    /// one, which can therefore overwrite an event that has been read already.
    #[inline(never)]
    fn update_and_send_to_first_feeds(&mut self, round: u32) -> usize {
        let gates = &mut self.gates[..];
        let events = &mut self.events[..];
        let unfinished = &mut self.unfinished[..];
        let mut sent = 0;
        let mut unfinished_count = 0;
        let mut differing_count = self.differing_count;
        for turn in 0..events.len() {
            let due = events[turn].gate;
            let gate = &mut gates[due as usize];
            let before = gate.output;
            let after = gate.next_output();
            if after == before {
                continue;
            }
            gate.previous = before;
            gate.output = after;
            gate.changed_in = round;
            // The gate may be leaving its checkpoint, or coming back to it.
            differing_count += u32::from(before == gate.checkpoint);
            differing_count -= u32::from(after == gate.checkpoint);
            events[sent] = gate.event_at(&gate.wire.first_feed);
            sent += 1;
            if gate.wire.other_count > 0 || !gate.wire.is_laid {
                unfinished[unfinished_count] = due;
                unfinished_count += 1;
            }
        }
        self.events.truncate(sent);
        self.differing_count = differing_count;
        unfinished_count
    }
}
