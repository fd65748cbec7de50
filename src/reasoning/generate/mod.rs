//! Makes levels that are proven fair, from a tier and a seed.
//!
//! The generator works back from a solution. One attempt goes through these steps:
//!
//! 1. `recipe.rs` picks themes, such as a fork or a filter.
//! 2. `sketch.rs`, `themes.rs` and `route.rs` lay out glyphs and suns, and route light between them. Each bend
//!    becomes a tool of the solution.
//! 3. `dress.rs` turns that sketch into a *draft*: a level that its solution wins, but that may have shortcuts.
//! 4. The draft is repaired and rated here, and kept if its difficulty suits the tier.
//!
//! The order in which random numbers are drawn decides every level, so reordering two draws changes them all.

mod attempts;
mod dress;
mod former;
mod recipe;
mod route;
mod sketch;
mod terrain;
#[cfg(test)]
mod tests;
mod themes;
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
use dress::LevelPlan;
pub use former::generate_as_before;
use recipe::LevelRecipe;
use terrain::{clusters, in_order, with_fixed};
pub use tiers::{TIERS, Tier};

/// Each recipe gets several attempts in a row. Otherwise the recipes that are easiest to lay out would crowd out the
/// rest.
const ATTEMPTS_A_RECIPE: u64 = 6;
const DRAFTS_AN_ATTEMPT: usize = 2000;
/// By its stored solution alone a draft rates higher than the finished level, which other layouts win too.
const MOST_OVERRATING: f64 = 4.0;
const MOST_CHANGES: usize = 8;
/// The budgets of the searches, in boards traced. They are never times, so that a seed gives the same level everywhere.
const BOARDS_A_REPAIR: u64 = 500_000;
const BOARDS_A_PROOF: u64 = 1_000_000;
const BOARDS_TO_POLISH: u64 = 300_000;

/// The level of this tier and seed. It fails if the job is cancelled.
pub fn generate(tier: &Tier, seed: u64, context: &JobContext) -> Result<Level, NoLevel> {
    let attempts = Attempts { tier: tier.number, seed, context };
    let word = attempts.word(&tier.letters);
    attempts.first_success(|number, random, job| {
        let recipe_random = &mut attempts.random(u64::MAX - (number - 1) / ATTEMPTS_A_RECIPE);
        let (recipe, width) =
            (LevelRecipe::for_tier(tier, recipe_random), tier.width + recipe_random.random_range(0..3));
        let size = Size::new(width, (2 * width + recipe_random.random_range(0..3)) / 3);
        let (tools, snap, title, story) =
            (tier.tools.clone(), recipe.snap(), recipe.title(recipe_random), recipe.story());
        let plan = LevelPlan { tier: tier.number, seed, word, tools, size, snap, title, story };
        let tries = (0..DRAFTS_AN_ATTEMPT).take_while(|_| !job.progress.is_cancelled());
        let mut drafts =
            tries.filter_map(|_| dress::level(&plan, |sketch, letters| recipe.machine(sketch, letters), random));
        finished(&drafts.find(|draft| is_promising(draft, tier, job))?, tier, job)
    })
}

/// A cheap test before any search: whether the draft, rated by its own solution alone, could end up in the tier.
fn is_promising(draft: &Level, tier: &Tier, job: &JobContext) -> bool {
    let mut frontier = Frontier::default();
    frontier.offer(draft.solution.as_deref().unwrap_or_default());
    let band = tier.difficulty.start..tier.difficulty.end + MOST_OVERRATING;
    rate(&draft.board, &frontier, &Effort::of_part(job, u64::MAX)).is_some_and(|it| band.contains(&it.difficulty))
}

/// Repairs a draft, checks its rating, and removes the walls and pits that do nothing.
fn finished(draft: &Level, tier: &Tier, job: &JobContext) -> Option<Level> {
    let effort = |boards| Effort::of_part(job, boards);
    let mut repair = Repair::find(draft, Aim::Fair, &effort(BOARDS_A_REPAIR)).ok()?;
    repair.reduce(&effort(BOARDS_TO_POLISH));
    let changes = repair.changes();
    if changes.len() > MOST_CHANGES {
        return None;
    }
    let repaired = changed(draft, &changes);
    let is_of_the_tier = |level: &Level| {
        let wins = wins_to_rate(level, &effort(BOARDS_A_PROOF));
        wins.has_every_win
            && rate(&level.board, &wins, &effort(u64::MAX)).is_some_and(|it| tier.difficulty.contains(&it.difficulty))
    };
    if !is_of_the_tier(&repaired) {
        return None;
    }

    // Walls go only in whole groups, so that none is left with holes in it.
    let idle = idle_terrain(&repaired, BOARDS_TO_POLISH, &effort(BOARDS_TO_POLISH));
    let groups = clusters(&repaired.board).into_iter().filter(|group| group.iter().all(|at| idle.contains(at)));
    let gone: Vec<_> = groups.flatten().collect();
    let lighter = with_fixed(&repaired, |pieces| pieces.retain(|piece| !gone.contains(&piece.at)));
    let is_as_good =
        !gone.is_empty() && flaws(&lighter, &effort(BOARDS_A_PROOF)).next().is_none() && is_of_the_tier(&lighter);
    Some(in_order(if is_as_good { &lighter } else { &repaired }))
}
