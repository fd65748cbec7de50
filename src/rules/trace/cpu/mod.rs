//! The CPU tracer.
//!
//! Each rule treats red, green and blue alike and apart, so a ray that is reached again passes on only the
//! channels that it gained. A flood therefore follows each ray at most three times.

mod passage;
mod rounds;

use std::sync::Arc;

use super::grid::{Grid, Hit};
use super::wiring::Wiring;
use super::{Element, Glow, Latch, Layout, Light, Outcome, Ray, Reading, Status, Verdict};
use crate::rules::board::{Board, Cell};
use crate::rules::optics::{Beam, Color, Dir, Kind, MAX_LANE, Scatter, is_lit};

/// Lanes are padded to a power of two.
const SLOTS_PER_ELEMENT: usize = Dir::COUNT * 32;

/// Light for a ray: offered, or just added to it and not yet followed.
#[derive(Clone, Copy)]
struct Gain {
    element: u32,
    beam: Beam,
    /// Whether the ray was dark before it was added.
    is_first: bool,
    cause: Option<u32>,
}

/// A gain that a flood has followed.
#[derive(Clone, Copy, Debug)]
pub struct Followed {
    /// The element that it leaves.
    pub from: u32,
    /// In the gained channels only.
    pub beam: Beam,
    pub hit: Option<Hit>,
    /// The gain that it came of, numbered in the order in which this case followed them. None at a source.
    pub cause: Option<u32>,
}

/// A ray of the present round.
#[derive(Clone, Copy)]
struct Flight {
    slot: u32,
    /// The element that it ends on, or [`Flight::OFF_BOARD`].
    target: u32,
}

impl Flight {
    const OFF_BOARD: u32 = u32::MAX;
}

/// Keeps its memory between traces, and no result.
#[derive(Default)]
pub struct CpuTracer {
    grid: Grid,
    sources: Vec<u32>,
    targets: Vec<u32>,
    /// The colour of each possible ray. Dark except for those in `flights`.
    colors: Vec<u8>,
    flights: Vec<Flight>,
    /// The present wave, and the light that it sends on, of which some may be new.
    gains: Vec<Gain>,
    offers: Vec<Gain>,
    /// How many gains the present case has followed.
    followed: u32,
    latches: Vec<Latch>,
    glows: Vec<Glow>,
    wiring: Wiring,
}

impl CpuTracer {
    /// Settles every case.
    pub fn verdict(&mut self, layout: &Layout) -> Verdict {
        self.verdict_ending_on(layout, layout.case_count - 1)
    }

    pub fn wins(&mut self, board: &Board) -> bool {
        self.verdict(&Layout::new(board)).won
    }

    /// Settles every case, and keeps the light of `case` for [`Self::rays`].
    pub fn reading(&mut self, layout: &Arc<Layout>, case: usize) -> Reading {
        let verdict = self.verdict_ending_on(layout, case);
        Reading { layout: layout.clone(), case, verdict, glows: self.glows.clone() }
    }

    /// The whole light of one case.
    pub fn light(&mut self, layout: &Layout, case: usize) -> Light {
        self.load_with_wires(layout);
        let outcome = self.settle_unwatched(layout, case);
        Light { outcome, glows: self.glows.clone(), rays: self.rays(layout) }
    }

    /// The sorted rays of the case that was settled last.
    pub fn rays(&self, layout: &Layout) -> Vec<Ray> {
        let ray = |flight: &Flight| {
            let slot = flight.slot as usize;
            Ray {
                from: layout.elements[slot / SLOTS_PER_ELEMENT].at,
                dir: Dir::new((slot / 32) as i32),
                lane: (slot % 32) as i8 - MAX_LANE as i8,
                color: Color::from_bits(self.colors[slot].into()),
                to: layout.elements.get(flight.target as usize).map(|element| element.at),
            }
        };
        let mut rays: Vec<Ray> = self.flights.iter().map(ray).collect();
        rays.sort_unstable();
        rays
    }

    fn verdict_ending_on(&mut self, layout: &Layout, last: usize) -> Verdict {
        self.load_with_wires(layout);
        let unsettled = Outcome { status: Status::Unstable, rounds: 0, ray_count: 0, passed: false };
        let mut cases = vec![unsettled; layout.case_count];
        for (case, twin) in layout.turns_ending_on(last) {
            cases[case] = twin.map_or_else(|| self.settle_unwatched(layout, case), |twin| cases[twin]);
        }
        Verdict { won: cases.iter().all(|case| case.passed) && layout.has_target(), cases }
    }

    /// Gets ready to [`Self::settle`] the cases of `layout`.
    pub fn load(&mut self, layout: &Layout) {
        self.darken();
        self.grid.load(layout);
        self.sources.clear();
        self.sources.extend(layout.indices_of(Kind::is_source));
        self.targets.clear();
        self.targets.extend(layout.indices_of(Kind::is_target));
        let slots = layout.elements.len() * SLOTS_PER_ELEMENT;
        if self.colors.len() < slots {
            // Fresh zeroed memory costs nothing until a ray touches it.
            self.colors = vec![0; slots];
        }
    }

    /// Adds a tool to the end of the loaded layout, for much less than loading it again. One that is there already
    /// may be given a new angle or partner.
    #[inline]
    pub fn put_tool(&mut self, layout: &mut Layout, index: usize, tool: Element) {
        self.grid.set(index as u32, &tool);
        if let Some(known) = layout.elements.get_mut(index) {
            *known = tool;
            return;
        }
        layout.elements.push(tool);
        self.sources.extend(tool.optic.kind.is_source().then_some(index as u32));
        self.colors.resize(self.colors.len().max(layout.elements.len() * SLOTS_PER_ELEMENT), 0);
    }

    /// Takes back the tool that was added last.
    pub fn pop_tool(&mut self, layout: &mut Layout) {
        if let Some(tool) = layout.elements.pop() {
            self.grid.clear(tool.at);
            self.sources.pop_if(|_| tool.optic.kind.is_source());
        }
    }

    /// The targets of the case that was settled last, each with its index among the elements.
    pub fn target_glows(&self) -> impl Iterator<Item = (usize, Glow)> + '_ {
        self.targets.iter().map(|&target| (target as usize, self.glows[target as usize]))
    }

    /// By element, in the case that was settled last.
    pub fn glows(&self) -> &[Glow] {
        &self.glows
    }

    /// Each element of the loaded layout, with its glow in the case that was settled last.
    pub fn elements<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = (&'a Element, Glow)> + Clone {
        layout.elements.iter().zip(self.glows.iter().copied())
    }

    /// The glow of what stands in `cell` of the loaded layout, in the case that was settled last.
    pub fn glow_at(&self, layout: &Layout, cell: Cell) -> Option<Glow> {
        layout.index_at(cell).map(|index| self.glows[index])
    }

    /// The element that each ray of that case leaves.
    pub fn senders(&self) -> impl Iterator<Item = usize> + '_ {
        self.flights.iter().map(|flight| flight.slot as usize / SLOTS_PER_ELEMENT)
    }

    /// In the case that was settled last.
    #[cfg(test)]
    pub fn gains_followed(&self) -> u32 {
        self.followed
    }

    /// What following one gain may cost, in rays: a round can pass with one gain, and visits every source.
    pub fn work_a_gain(&self) -> usize {
        1 + self.sources.len() / 64
    }

    fn darken(&mut self) {
        for flight in self.flights.drain(..) {
            self.colors[flight.slot as usize] = 0;
        }
        for gain in self.gains.drain(..) {
            self.colors[slot(gain.element, gain.beam)] = 0;
        }
    }

    /// Follows all new light, wave by wave. Returns false as soon as there are more than `allowed` rays.
    fn flood(&mut self, layout: &Layout, allowed: usize, watch: &mut impl FnMut(Followed) -> bool) -> bool {
        while !self.offers.is_empty() {
            self.accept_offers();
            if !self.follow_wave(layout, allowed, watch) {
                self.offers.clear();
                return false;
            }
        }
        true
    }

    /// Keeps what is new of each offer. It has no branch, so that on a large board the cache misses overlap.
    #[inline]
    fn accept_offers(&mut self) {
        std::mem::swap(&mut self.gains, &mut self.offers);
        self.offers.clear();
        let mut kept = 0;
        for index in 0..self.gains.len() {
            let offer = self.gains[index];
            let held = &mut self.colors[slot(offer.element, offer.beam)];
            let gained = offer.beam.color.without(Color::from_bits((*held).into()));
            self.gains[kept] = Gain { beam: Beam { color: gained, ..offer.beam }, is_first: *held == 0, ..offer };
            *held |= gained.bits() as u8;
            kept += usize::from(!gained.is_dark());
        }
        self.gains.truncate(kept);
    }

    #[inline]
    fn follow_wave(&mut self, layout: &Layout, allowed: usize, watch: &mut impl FnMut(Followed) -> bool) -> bool {
        for index in 0..self.gains.len() {
            let Gain { element, beam, is_first, cause } = self.gains[index];
            let hit = self.grid.cast(layout, element, beam);
            if is_first {
                let target = hit.map_or(Flight::OFF_BOARD, |hit| hit.element);
                self.flights.push(Flight { slot: slot(element, beam) as u32, target });
            }
            if !watch(Followed { from: element, beam, hit, cause }) || self.flights.len() > allowed {
                return false;
            }
            let cause = Some(self.followed);
            self.followed += 1;
            let Some(hit) = hit else { continue };
            match layout.scatter(hit, beam) {
                (_, Scatter::Absorbed | Scatter::Teleports) => {}
                (met, Scatter::Feeds(port)) => self.latches[met as usize].feed(port, beam.color),
                (met, Scatter::One(out)) => self.offer(met, out, cause),
                (met, Scatter::Two(first, second)) => {
                    self.offer(met, first, cause);
                    self.offer(met, second, cause);
                }
            }
        }
        true
    }

    #[inline]
    fn offer(&mut self, element: u32, beam: Beam, cause: Option<u32>) {
        self.offers.push(Gain { element, beam, is_first: false, cause });
    }

    /// Completes the glows, and says whether the case passes.
    fn judge(&mut self, layout: &Layout, case: usize, status: Status) -> bool {
        for flight in &self.flights {
            if let Some(glow) = self.glows.get_mut(flight.target as usize) {
                glow.arrivals.insert(Color::from_bits(self.colors[flight.slot as usize].into()));
            }
        }
        let mut passed = status == Status::Stable;
        for &target in &self.targets {
            let (element, glow) = (&layout.elements[target as usize], &mut self.glows[target as usize]);
            glow.lit = is_lit(element.optic.color, glow.arrivals);
            passed &= element.is_satisfied(*glow, case);
        }
        if status == Status::Unstable {
            self.glows.iter_mut().zip(&self.latches).for_each(|(glow, latch)| glow.flickers = latch.flickers);
        }
        passed
    }
}

#[inline]
fn slot(element: u32, beam: Beam) -> usize {
    element as usize * SLOTS_PER_ELEMENT + beam.dir.index() * 32 + (i32::from(beam.lane) + MAX_LANE) as usize
}
