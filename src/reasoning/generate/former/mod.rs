//! The generator of the first release, which made each tier to one plan. A climb or a Daily that was begun then
//! stored only its tier and seed, so these levels must stay as they are, to the byte.

mod harden;

use std::ops::RangeInclusive;

use super::attempts::{Attempts, NoLevel};
use super::dress::{self, LevelPlan};
use super::sketch::Sketch;
use super::themes;
use crate::platform::JobContext;
use crate::rules::board::{Size, Snap};
use crate::rules::level::Level;
use crate::rules::optics::Kind;

const DRAFTS_AN_ATTEMPT: usize = 4000;

type LayOut = fn(&mut Sketch, usize) -> Option<Vec<Kind>>;

struct FormerTier {
    number: u8,
    tools: RangeInclusive<usize>,
    letters: RangeInclusive<usize>,
    size: Size,
    snap: Snap,
    title: &'static str,
    story: &'static str,
    machine: LayOut,
}

const fn tier(
    number: u8,
    tools: RangeInclusive<usize>,
    letters: RangeInclusive<usize>,
    [width, height]: [u16; 2],
    machine: LayOut,
    title: &'static str,
    story: &'static str,
) -> FormerTier {
    FormerTier { number, tools, letters, size: Size::new(width, height), snap: Snap::Diagonal, title, story, machine }
}

#[rustfmt::skip]
const TIERS: [FormerTier; 10] = [
    tier(1, 2..=2, 3..=5, [8, 6], themes::mirrors, "Two turns", "Two mirrors, and one way through."),
    tier(2, 3..=3, 4..=6, [9, 6], themes::fork, "The fork", "One beam will not do: a prism makes it two."),
    tier(3, 3..=3, 4..=6, [9, 6], themes::tint, "A change of colour", "The word changes colour on the way."),
    tier(4, 4..=4, 4..=6, [10, 7], themes::two_tints, "Two tints", "Part the light while it is white, and colour each half."),
    FormerTier { snap: Snap::Fine, ..tier(5, 3..=4, 5..=7, [10, 7], themes::slants, "On the slant", "Nothing here stands square.") },
    tier(6, 4..=4, 4..=6, [10, 7], themes::mix, "The mixture", "Two suns, and a colour that neither has."),
    tier(7, 4..=5, 4..=7, [10, 7], themes::bend, "The bend", "No mirror leads from the straight to the slanted."),
    tier(8, 4..=5, 4..=7, [11, 7], themes::portals, "Through the wall", "There is no way round the wall, only through."),
    tier(9, 5..=5, 4..=6, [11, 7], themes::logic, "The question", "Two lamps put a question, and the word must answer every time."),
    tier(10, 6..=6, 5..=7, [11, 7], themes::finale, "Apart and together", "Take the light apart, and put it together again."),
];

pub fn generate_as_before(number: usize, seed: u64, context: &JobContext) -> Result<Level, NoLevel> {
    let FormerTier { number, ref tools, ref letters, size, snap, title, story, machine } = TIERS[number - 1];
    let attempts = Attempts { tier: number, seed, context };
    let (tools, word) = (tools.clone(), attempts.word(letters));
    let plan = LevelPlan { tier: number, seed, word, tools, size, snap, title, story: story.into() };
    attempts.first_success(|_, random, job| {
        let level = (0..DRAFTS_AN_ATTEMPT).find_map(|_| dress::level(&plan, machine, random))?;
        harden::harden(level, random, job)
    })
}
