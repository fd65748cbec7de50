//! Makes levels that are proven fair, from a tier and a seed.
//!
//! An attempt drafts a machine to a recipe, has it repaired, and keeps it if it is rated as its tier asks.

mod attempts;
mod draft;
mod dress;
mod former;
mod machines;
mod recipe;
mod route;
mod terrain;
#[cfg(test)]
mod tests;
mod tiers;

use rand::RngExt as _;

use crate::platform::JobContext;
use crate::reasoning::rate::{rate, wins_to_rate};
use crate::reasoning::repair::{Aim, Repair, changed, idle_terrain};
use crate::reasoning::solve::{Effort, Frontier, flaws};
use crate::rules::board::Size;
use crate::rules::level::Level;
use attempts::Attempts;
pub use attempts::NoLevel;
use dress::Plan;
pub use former::generate_as_before;
use recipe::Recipe;
use terrain::{clusters, in_order, with_fixed};
pub use tiers::{TIERS, Tier};

/// A recipe gets several, or the easiest to draft would crowd out the rest.
const ATTEMPTS_A_RECIPE: u64 = 6;
const DRAFTS_AN_ATTEMPT: usize = 2000;
/// By its stored solution alone a draft rates higher than the finished level, which other layouts win too.
const MOST_OVERRATING: f64 = 4.0;
const MOST_CHANGES: usize = 8;
/// In boards traced.
const BOARDS_A_REPAIR: u64 = 500_000;
const BOARDS_A_PROOF: u64 = 1_000_000;
const BOARDS_TO_POLISH: u64 = 300_000;

/// It fails once it is cancelled.
pub fn generate(tier: &Tier, seed: u64, context: &JobContext) -> Result<Level, NoLevel> {
    let attempts = Attempts { tier: tier.number, seed, context };
    let word = attempts.word(&tier.letters);
    attempts.first_success(|number, random, job| {
        let taste = &mut attempts.random(u64::MAX - (number - 1) / ATTEMPTS_A_RECIPE);
        let (recipe, width) = (Recipe::for_tier(tier, taste), tier.width + taste.random_range(0..3));
        let size = Size::new(width, (2 * width + taste.random_range(0..3)) / 3);
        let (tools, snap, title, story) = (tier.tools.clone(), recipe.snap(), recipe.title(taste), recipe.story());
        let plan = Plan { tier: tier.number, seed, word, tools, size, snap, title, story };
        let tries = (0..DRAFTS_AN_ATTEMPT).take_while(|_| !job.progress.is_cancelled());
        let mut drafts =
            tries.filter_map(|_| dress::level(&plan, |draft, letters| recipe.machine(draft, letters), random));
        finished(&drafts.find(|draft| is_promising(draft, tier, job))?, tier, job)
    })
}

fn is_promising(draft: &Level, tier: &Tier, job: &JobContext) -> bool {
    let mut frontier = Frontier::default();
    frontier.offer(draft.solution.as_deref().unwrap_or_default());
    let band = tier.difficulty.start..tier.difficulty.end + MOST_OVERRATING;
    rate(&draft.board, &frontier, &Effort::of_part(job, u64::MAX)).is_some_and(|it| band.contains(&it.difficulty))
}

fn finished(draft: &Level, tier: &Tier, job: &JobContext) -> Option<Level> {
    let effort = |boards| Effort::of_part(job, boards);
    let mut repair = Repair::find(draft, Aim::Fair, &effort(BOARDS_A_REPAIR)).ok()?;
    repair.reduce(&effort(BOARDS_TO_POLISH));
    let repaired = changed(draft, &Some(repair.changes()).filter(|changes| changes.len() <= MOST_CHANGES)?);
    let is_of_the_tier = |level: &Level| {
        let wins = Some(wins_to_rate(level, &effort(BOARDS_A_PROOF))).filter(|wins| wins.has_every_win);
        let rating = wins.and_then(|wins| rate(&level.board, &wins, &effort(u64::MAX)));
        rating.is_some_and(|rating| tier.difficulty.contains(&rating.difficulty))
    };
    is_of_the_tier(&repaired).then_some(())?;

    // Walls go only in whole groups, so that none is left with holes in it.
    let idle = idle_terrain(&repaired, BOARDS_TO_POLISH, &effort(BOARDS_TO_POLISH));
    let groups = clusters(&repaired.board).into_iter().filter(|group| group.iter().all(|at| idle.contains(at)));
    let gone: Vec<_> = groups.flatten().collect();
    let lighter = with_fixed(&repaired, |pieces| pieces.retain(|piece| !gone.contains(&piece.at)));
    let is_as_good =
        !gone.is_empty() && flaws(&lighter, &effort(BOARDS_A_PROOF)).next().is_none() && is_of_the_tier(&lighter);
    Some(in_order(if is_as_good { &lighter } else { &repaired }))
}
