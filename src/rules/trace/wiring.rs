//! What each gate's light feeds, worked out once, so that a round touches only the gates that changed.
//!
//! Light from several sources is the union of what each would send alone. So a gate's beam can be followed once, in
//! white, and kept as a wire: the ports that it reaches, and the channels that get there. A gate whose light loops or
//! spreads far is tangled instead, and is flooded with the suns. `shaders/trace/wiring.wgsl` is the twin.

use super::grid::Grid;
use super::{Layout, Settling};
use crate::rules::optics::{Beam, Color, Kind, Port, Scatter, gate_output};

pub const MOST_RAYS_A_WIRE: u32 = 64;
/// As many as the counts in a [`Tally`] can hold.
const MOST_FEEDS_A_GATE: u32 = 31;

/// How many wires bring each channel to each port, in five bits each.
#[derive(Clone, Copy, Default)]
struct Tally(u32);

impl Tally {
    const fn of(port: Port, color: Color) -> Self {
        Self(((color.bits() * 0x111) & 0x421) << (15 * port as u32))
    }

    #[inline]
    const fn at(self, port: Port) -> u32 {
        self.0 >> (15 * port as u32) & 0x7fff
    }

    /// At either port.
    #[inline]
    fn color(self) -> Color {
        let has = |channel: u32| u32::from(self.0 & (0xf_801f << (5 * channel)) != 0) << channel;
        Color::from_bits(has(0) | has(1) | has(2))
    }
}

/// A tally of each colour.
const AT_BOTH_PORTS: [u32; 8] = {
    let (mut tallies, mut bits) = ([0; 8], 0);
    while bits < 8 {
        tallies[bits] = Tally::of(Port::Left, Color::from_bits(bits as u32)).0 * 0x8001;
        bits += 1;
    }
    tallies
};

/// Something for a gate's tally: what white light on a wire adds to it, or a change that is on its way there.
#[derive(Clone, Copy, Default)]
struct Feed {
    gate: u32,
    amount: u32,
}

/// Most wires have one feed, so the first is kept here. Without one, it brings no light.
#[derive(Clone, Copy, Default)]
struct Wire {
    first_feed: Feed,
    /// Its part of the other feeds.
    start: u32,
    more_feeds: u8,
    /// False for a sun or a tangled gate.
    is_laid: bool,
}

/// All that a round needs of it, in one place.
#[derive(Clone, Copy, Default)]
struct Gate {
    tally: Tally,
    flooded: Tally,
    wire: Wire,
    /// The round in which its output last changed.
    changed_in: u32,
    /// Its output by which ports are lit, in three bits each.
    answers: u16,
    output: Color,
    before: Color,
    remembered: Color,
}

/// Among the answers of a combiner, which passes on only the channels that reach it.
const MINDS_COLORS: u16 = 1 << 12;

impl Gate {
    #[inline]
    fn answer(&self) -> Color {
        let light = Tally(self.tally.0 | self.flooded.0);
        let shift = if light.at(Port::Left) == 0 { 0 } else { 3 } + if light.at(Port::Right) == 0 { 0 } else { 6 };
        let answer = Color::from_bits(u32::from(self.answers) >> shift);
        if self.answers & MINDS_COLORS == 0 {
            answer
        } else {
            std::hint::cold_path();
            answer & light.color()
        }
    }

    /// What its last change means to the gate at the end of one of its feeds.
    #[inline]
    fn change_along(&self, feed: &Feed) -> Feed {
        let [lost, gained] = [self.before, self.output].map(|color| AT_BOTH_PORTS[color.bits() as usize % 8]);
        Feed { amount: (feed.amount & gained).wrapping_sub(feed.amount & lost), ..*feed }
    }
}

/// What the changes of tangled gates ask for. Light can be added to a flood, but not taken out of it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reflood {
    No,
    Further,
    Anew,
}

/// Gates go by their index among the elements.
#[derive(Default)]
pub struct Wiring {
    gates: Vec<Gate>,
    feeds: Vec<Feed>,
    forks: Vec<(u32, Beam)>,
    fed_by: Vec<u32>,
    /// What is on its way along the wires. A round replaces those that reach their gates with those that it sends.
    changes: Vec<Feed>,
    /// Room to list the gates whose change is more than one feed can tell.
    unfinished: Vec<u32>,
    /// The last round in which the gates remembered their outputs, and how many have others now.
    remembered_in: u32,
    away_from_memory: u32,
    /// No fewer than the rays of all wires, which may share some with each other and with the flood.
    pub rays: u32,
}

impl Wiring {
    pub fn lay(&mut self, layout: &Layout, grid: &mut Grid, gates: impl Iterator<Item = u32>) {
        self.gates.clear();
        self.feeds.clear();
        self.fed_by.clear();
        self.rays = 0;
        for gate in gates {
            self.gates.resize(layout.elements.len(), Gate::default());
            self.fed_by.resize(layout.elements.len(), 0);
            self.unfinished.resize(layout.elements.len(), 0);
            let (start, optic) = (self.feeds.len(), layout.elements[gate as usize].optic);
            let rays = self.follow(layout, grid, gate);
            self.feeds.truncate(if rays.is_some() { usize::MAX } else { start });
            let first = (self.feeds.len() > start).then(|| self.feeds.swap_remove(start));
            let (first_feed, more_feeds) = (first.unwrap_or_default(), (self.feeds.len() - start) as u8);
            let wire = Wire { first_feed, start: start as u32, more_feeds, is_laid: rays.is_some() };
            self.rays += rays.unwrap_or(0);
            let light = |is_lit| if is_lit == 0 { Color::DARK } else { Color::WHITE };
            let answer = |lit: u16| (gate_output(optic, light(lit & 1), light(lit & 2)).bits() as u16) << (3 * lit);
            self.gates[gate as usize] = Gate {
                wire,
                answers: (0..4).map(answer).sum::<u16>() | if optic.kind == Kind::Combiner { MINDS_COLORS } else { 0 },
                ..Gate::default()
            };
        }
    }

    /// Adds the feeds of a gate's light and counts its rays, unless it is tangled.
    fn follow(&mut self, layout: &Layout, grid: &mut Grid, gate: u32) -> Option<u32> {
        self.forks.clear();
        self.forks.push((gate, layout.elements[gate as usize].optic.emit(Color::WHITE)));
        for rays in 0..=MOST_RAYS_A_WIRE {
            let Some((from, beam)) = self.forks.pop() else { return Some(rays) };
            let Some(hit) = grid.cast(layout, from, beam) else { continue };
            match layout.scatter(hit, beam) {
                (_, Scatter::Absorbed | Scatter::Teleports) => {}
                (met, Scatter::One(out)) => self.forks.push((met, out)),
                (met, Scatter::Two(first, second)) => self.forks.extend([(met, first), (met, second)]),
                (met, Scatter::Feeds(port)) => {
                    self.feeds.push(Feed { gate: met, amount: Tally::of(port, beam.color).0 });
                    self.fed_by[met as usize] += 1;
                    (self.fed_by[met as usize] <= MOST_FEEDS_A_GATE).then_some(())?;
                }
            }
        }
        None
    }

    pub fn has_gates(&self) -> bool {
        !self.gates.is_empty()
    }

    /// Darkens every wire.
    pub fn reset(&mut self) {
        for gate in &mut self.gates {
            *gate = Gate { wire: gate.wire, answers: gate.answers, ..Gate::default() };
        }
        self.changes.clear();
        (self.remembered_in, self.away_from_memory) = (1, 0);
    }

    /// What a gate sends into the flood: nothing, if it has a wire.
    pub fn flooding(&self, gate: u32) -> Color {
        let gate = &self.gates[gate as usize];
        if gate.wire.is_laid { Color::DARK } else { gate.output }
    }

    /// What a gate emitted in `round`, which was the last, and whether it keeps changing.
    pub fn ending(&self, gate: u32, round: u32) -> (Color, bool) {
        let gate = &self.gates[gate as usize];
        (if gate.changed_in == round { gate.before } else { gate.output }, gate.changed_in >= self.remembered_in)
    }

    /// Brings the last round's changes to the ends of their wires, which makes the gates there due.
    pub fn deliver(&mut self) {
        for change in &self.changes {
            let tally = &mut self.gates[change.gate as usize].tally;
            tally.0 = tally.0.wrapping_add(change.amount);
        }
    }

    /// Takes what a flood has brought to a gate, and makes it due.
    pub fn take_flood(&mut self, gate: u32, [left, right]: [Color; 2]) {
        self.gates[gate as usize].flooded = Tally(Tally::of(Port::Left, left).0 | Tally::of(Port::Right, right).0);
        self.changes.push(Feed { gate, amount: 0 });
    }

    /// Gives each gate that is due its next output, and sends the changes off.
    pub fn update_due_gates(&mut self, settling: &mut Settling) -> Reflood {
        let round = settling.round;
        if settling.remembers() {
            self.gates.iter_mut().for_each(|gate| gate.remembered = gate.output);
            (self.remembered_in, self.away_from_memory) = (round, 0);
        }
        let unfinished = self.answer_changes(round);
        settling.note_updates(!self.changes.is_empty(), self.away_from_memory > 0);
        let mut reflood = Reflood::No;
        for gate in self.unfinished[..unfinished].iter().map(|&gate| &self.gates[gate as usize]) {
            let feeds = &self.feeds[gate.wire.start as usize..][..gate.wire.more_feeds.into()];
            self.changes.extend(feeds.iter().map(|feed| gate.change_along(feed)));
            if !gate.wire.is_laid {
                let has_only_gained = gate.before.without(gate.output).is_dark();
                reflood = reflood.max(if has_only_gained { Reflood::Further } else { Reflood::Anew });
            }
        }
        reflood
    }

    /// Leaves one change for the first feed of each gate that has changed, and says how many are unfinished. A gate that
    /// is due twice finds nothing new the second time. A deep circuit spends its time here, so nothing here allocates.
    #[inline(never)]
    fn answer_changes(&mut self, round: u32) -> usize {
        let (gates, changes, unfinished) = (&mut self.gates[..], &mut self.changes[..], &mut self.unfinished[..]);
        let (mut sent, mut unfinished_count, mut away) = (0, 0, self.away_from_memory);
        for turn in 0..changes.len() {
            let due = changes[turn].gate;
            let gate = &mut gates[due as usize];
            let (before, after) = (gate.output, gate.answer());
            if after == before {
                continue;
            }
            (gate.before, gate.output, gate.changed_in) = (before, after, round);
            away = away + u32::from(before == gate.remembered) - u32::from(after == gate.remembered);
            changes[sent] = gate.change_along(&gate.wire.first_feed);
            sent += 1;
            if gate.wire.more_feeds > 0 || !gate.wire.is_laid {
                unfinished[unfinished_count] = due;
                unfinished_count += 1;
            }
        }
        self.changes.truncate(sent);
        self.away_from_memory = away;
        unfinished_count
    }
}
