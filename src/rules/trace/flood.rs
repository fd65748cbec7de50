//! Spreads light over one board until no ray is new or gains a channel: a breadth-first search over the rays.
//!
//! Every rule treats red, green and blue alike and apart. So a ray that is reached again needs to pass on only the
//! channels that it did not have yet, its gain, and a flood follows each ray at most three times. That is why light
//! that runs in a circle needs no limit on bounces. A wave is the gains that came of the wave before.

use super::element::Hit;
use super::grid::Grid;
use super::{Element, Glow, Layout, Ray};
use crate::rules::optics::{Beam, Color, Dir, MAX_LANE, Port, Scatter};

/// The slots go by blocks of elements, and within a block by lane, by direction and then by element. Most light keeps to
/// the middle lane, so on a large board this touches few of the pages that the slots take.
const ELEMENTS_PER_BLOCK: usize = 64;
const SLOTS_PER_LANE: usize = Dir::COUNT * ELEMENTS_PER_BLOCK;
/// The 31 lanes are padded to a power of two.
const SLOTS_PER_BLOCK: usize = 32 * SLOTS_PER_LANE;

/// The number of the ray that leaves `element` as `beam` does. Every possible ray has such a slot of its own.
#[inline]
fn slot(element: u32, beam: Beam) -> usize {
    let (block, within) = (element as usize / ELEMENTS_PER_BLOCK, element as usize % ELEMENTS_PER_BLOCK);
    let lane = (i32::from(beam.lane) + MAX_LANE) as usize;
    block * SLOTS_PER_BLOCK + lane * SLOTS_PER_LANE + beam.dir.index() * ELEMENTS_PER_BLOCK + within
}

const fn slots_for(element_count: usize) -> usize {
    element_count.div_ceil(ELEMENTS_PER_BLOCK) * SLOTS_PER_BLOCK
}

/// Light for a ray. It begins as an offer, and is then cut down to the channels that are new to the ray.
#[derive(Clone, Copy)]
struct Gain {
    /// The element that the ray leaves.
    element: u32,
    beam: Beam,
    /// Whether the ray was dark before.
    is_first: bool,
    cause: Option<u32>,
}

/// A gain that a flood has followed.
#[derive(Clone, Copy, Debug)]
pub struct Followed {
    /// The element that it leaves.
    pub from: u32,
    /// The beam has only the channels that were gained.
    pub beam: Beam,
    pub hit: Option<Hit>,
    /// The gain that it came of, numbered in the order in which this case followed them. A source's light has none.
    pub cause: Option<u32>,
}

/// A ray that has some light.
#[derive(Clone, Copy)]
struct LitRay {
    slot: u32,
    /// The element that it ends on, or [`LitRay::OFF_BOARD`].
    end: u32,
}

impl LitRay {
    const OFF_BOARD: u32 = u32::MAX;

    const fn sender(self) -> usize {
        self.slot as usize / SLOTS_PER_BLOCK * ELEMENTS_PER_BLOCK + self.slot as usize % ELEMENTS_PER_BLOCK
    }
}

/// The light on one board. It keeps its memory from one board to the next.
#[derive(Default)]
pub struct Flood {
    pub grid: Grid,
    /// The colour of the ray in each slot. Only the slots of `lit_rays` and of `wave` are not dark.
    colors: Vec<u8>,
    lit_rays: Vec<LitRay>,
    /// The gains that are being followed.
    wave: Vec<Gain>,
    /// The light that the wave sends on, of which some may be new.
    offers: Vec<Gain>,
    /// How many gains have been followed since the caller last set this to 0.
    pub gains_followed: u32,
}

impl Flood {
    /// Takes `layout` for its board, with no light on it.
    pub fn load(&mut self, layout: &Layout) {
        self.clear();
        self.grid.load(layout);
        let slots = slots_for(layout.elements.len());
        if self.colors.len() < slots {
            // Fresh zeroed memory costs nothing until a ray touches it.
            self.colors = vec![0; slots];
        }
    }

    /// Adds an element to the end of the loaded board.
    #[inline]
    pub fn add_element(&mut self, index: usize, element: &Element) {
        self.grid.set(index as u32, element);
        self.colors.resize(self.colors.len().max(slots_for(index + 1)), 0);
    }

    /// Takes all light away, in time that depends on the rays that were lit and not on the board.
    pub fn clear(&mut self) {
        for ray in self.lit_rays.drain(..) {
            self.colors[ray.slot as usize] = 0;
        }
        // A flood that was stopped has gains that were given to their rays and never followed.
        for gain in self.wave.drain(..) {
            self.colors[slot(gain.element, gain.beam)] = 0;
        }
    }

    /// Has the source at `index` send out `color` in the next [`Self::spread`].
    #[inline]
    pub fn emit(&mut self, layout: &Layout, index: u32, color: Color) {
        self.offer(index, layout.elements[index as usize].optic.emit(color), None);
    }

    #[inline]
    fn offer(&mut self, element: u32, beam: Beam, cause: Option<u32>) {
        self.offers.push(Gain { element, beam, is_first: false, cause });
    }

    /// Adds what was emitted to the light that is there. `feed` is told of light that reaches a port, and `watch` of
    /// every gain. It stops early and returns false when `watch` does, or when there are more than `allowed` rays.
    #[inline]
    pub fn spread(
        &mut self,
        layout: &Layout,
        allowed: usize,
        mut feed: impl FnMut(u32, Port, Color),
        watch: &mut impl FnMut(Followed) -> bool,
    ) -> bool {
        while !self.offers.is_empty() {
            self.accept_offers();
            if !self.follow_wave(layout, allowed, &mut feed, watch) {
                self.offers.clear();
                return false;
            }
        }
        true
    }

    /// Gives each offer to its ray, and keeps what was new of it as the next wave.
    ///
    /// On a large board nearly every read of `colors` misses the cache. This loop has no branch that depends on one,
    /// so the processor can wait for many at a time: it always writes the gain, and moves on only if that is not dark.
    #[inline]
    fn accept_offers(&mut self) {
        std::mem::swap(&mut self.wave, &mut self.offers);
        self.offers.clear();
        let mut kept = 0;
        for index in 0..self.wave.len() {
            let offer = self.wave[index];
            let held = &mut self.colors[slot(offer.element, offer.beam)];
            let gained = offer.beam.color.without(Color::from_bits((*held).into()));
            self.wave[kept] = Gain { beam: Beam { color: gained, ..offer.beam }, is_first: *held == 0, ..offer };
            *held |= gained.bits() as u8;
            kept += usize::from(!gained.is_dark());
        }
        self.wave.truncate(kept);
    }

    /// Casts each gain of the wave, and offers what comes of it to the rays that leave the element which it hits.
    #[inline]
    fn follow_wave(
        &mut self,
        layout: &Layout,
        allowed: usize,
        feed: &mut impl FnMut(u32, Port, Color),
        watch: &mut impl FnMut(Followed) -> bool,
    ) -> bool {
        for index in 0..self.wave.len() {
            let Gain { element, beam, is_first, cause } = self.wave[index];
            let hit = self.grid.cast(layout, element, beam);
            if is_first {
                let end = hit.map_or(LitRay::OFF_BOARD, |hit| hit.element);
                self.lit_rays.push(LitRay { slot: slot(element, beam) as u32, end });
            }
            if !watch(Followed { from: element, beam, hit, cause }) || self.lit_rays.len() > allowed {
                return false;
            }
            let cause = Some(self.gains_followed);
            self.gains_followed = self.gains_followed.wrapping_add(1);
            let Some(hit) = hit else { continue };
            match layout.scatter(hit, beam) {
                (_, Scatter::Absorbed | Scatter::Teleports) => {}
                (met, Scatter::Feeds(port)) => feed(met, port, beam.color),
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
    pub fn ray_count(&self) -> u32 {
        self.lit_rays.len() as u32
    }

    /// The element that each lit ray leaves.
    pub fn senders(&self) -> impl Iterator<Item = usize> + '_ {
        self.lit_rays.iter().map(|ray| ray.sender())
    }

    /// For each lit ray that stays on the board, the element that it ends on and its colour.
    #[inline]
    pub fn arrivals(&self) -> impl Iterator<Item = (u32, Color)> + '_ {
        self.lit_rays.iter().filter(|ray| ray.end != LitRay::OFF_BOARD).map(|&ray| (ray.end, self.color_of(ray)))
    }

    /// Adds the arrivals to the glows. It must wait for the flood's end, since only a ray's final colour counts.
    #[inline]
    pub fn record_arrivals(&self, glows: &mut [Glow]) {
        for (element, color) in self.arrivals() {
            glows[element as usize].arrivals.insert(color);
        }
    }

    pub fn sorted_rays(&self, layout: &Layout) -> Vec<Ray> {
        let describe = |&ray: &LitRay| Ray {
            from: layout.elements[ray.sender()].at,
            dir: Dir::new((ray.slot as usize / ELEMENTS_PER_BLOCK) as i32),
            lane: (ray.slot as usize % SLOTS_PER_BLOCK / SLOTS_PER_LANE) as i8 - MAX_LANE as i8,
            color: self.color_of(ray),
            to: layout.elements.get(ray.end as usize).map(|element| element.at),
        };
        let mut rays: Vec<Ray> = self.lit_rays.iter().map(describe).collect();
        rays.sort_unstable();
        rays
    }

    #[inline]
    fn color_of(&self, ray: LitRay) -> Color {
        Color::from_bits(self.colors[ray.slot as usize].into())
    }
}
