use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::platform::JobContext;
use crate::reasoning::generate::{TIERS, generate};
use crate::reasoning::solve::{Frontier, Query, flaws, ideas, resume};
use crate::rules::board::Tool;
use crate::rules::trace::tests::sketch;

fn unhurried() -> Effort {
    Effort::for_time(Duration::MAX)
}

fn draft(size: [u16; 2], pieces: &str, rest: &str, mirrors: &[[u16; 3]]) -> Level {
    let mirror = |[x, y, angle]: &[u16; 3]| format!("{{ kind = 'mirror', at = [{x}, {y}], angle = {angle} }},");
    sketch(size, pieces, &format!("snap = 45\n{rest}\nsolution = [{}]", mirrors.iter().map(mirror).collect::<String>()))
}

fn repair(level: &Level, aim: Aim) -> Result<Vec<Change>, NoRepair> {
    let mut repair = Repair::find(level, aim, &unhurried())?;
    repair.reduce(&unhurried());
    let repaired = changed(level, &repair.changes());
    assert_eq!((flaws(&repaired, &unhurried()).next(), &repaired.solution), (None, &level.solution));
    Ok(repair.changes())
}

fn ideas_of(level: &Level) -> usize {
    let mut frontier = Frontier::default();
    resume(&level.board, Query { count: true, ..Query::default() }, &unhurried(), &mut frontier);
    ideas(&level.board, &frontier.wins).len()
}

const LONG_WAY: [[u16; 3]; 2] = [[4, 0, 135], [4, 2, 45]];

#[test]
fn one_wall_spoils_a_shortcut_and_a_fair_level_gets_nothing() {
    let level = draft([5, 3], "sun 0 0; crystal 2 2", "tools = { mirror = 2 }", &LONG_WAY);
    let changes = repair(&level, Aim::Fair).unwrap();
    assert_eq!(changes, [Change::Add(Kind::Wall, Cell::new(2, 1))]);
    assert_eq!(repair(&changed(&level, &changes), Aim::Fair), Ok(Vec::new()));
}

#[test]
fn where_the_solutions_own_light_passes_only_a_pit_will_do() {
    let level = draft([5, 2], "sun 0 0; crystal 2 1", "tools = { mirror = 2 }", &[[4, 0, 135], [4, 1, 45]]);
    assert_eq!(repair(&level, Aim::Fair).unwrap(), [Change::Add(Kind::Pit, Cell::new(2, 0))]);
}

#[test]
fn a_win_that_has_its_light_by_two_ways_gets_a_wall_on_each() {
    let level = draft([5, 2], "sun 0 0; sun 0 1; sun 4 1 180; crystal 2 1", "tools = { mirror = 1 }", &[[2, 0, 135]]);
    assert_eq!(repair(&level, Aim::Fair).unwrap(), [1, 3].map(|x| Change::Add(Kind::Wall, Cell::new(x, 1))));
}

#[test]
fn a_spare_tool_that_wins_from_anywhere_is_taken_out() {
    let level = draft([5, 3], "sun 0 0; crystal 2 2; wall 2 1", "tools = { mirror = 2, nor = 3 }", &LONG_WAY);
    assert_eq!(repair(&level, Aim::Fair).unwrap(), [Change::Leave(Tool::new(Kind::Nor), 0)]);
}

#[test]
fn a_way_round_a_taught_kind_is_closed_too() {
    let pieces = "sun 0 0; sun 0 2 0 red; filter 2 0 red; crystal 4 1 red; wall 1 1";
    let level = draft([5, 3], pieces, "tools = { mirror = 1 }\nteaches = ['filter']", &[[4, 0, 135]]);
    assert!(matches!(repair(&level, Aim::Fair).unwrap()[..], [Change::Add(Kind::Wall, Cell { y: 2, .. })]));
}

#[test]
fn an_idle_tool_is_named_but_a_detour_that_a_wall_can_force_is_not_idle() {
    let level = draft([5, 3], "sun 0 0; crystal 2 2", "tools = { mirror = 2 }", &[[2, 0, 135], [4, 1, 45]]);
    let why = repair(&level, Aim::Fair).unwrap_err().to_string();
    assert!(why.starts_with("the mirror at [4, 1] is idle"), "{why}");
    // The filter can take the place of the first mirror, whose cell must stay free.
    let tools = "{ kind = 'mirror', at = [1, 0], angle = 135 }, { kind = 'filter', at = [1, 1], color = 'red' }, \
        { kind = 'mirror', at = [1, 2], angle = 135 }, { kind = 'mirror', at = [2, 2], angle = 45 }";
    let rest = format!("snap = 45\ntools = {{ mirror = 3, filter-red = 1 }}\nsolution = [{tools}]");
    let moved = repair(&sketch([3, 3], "sun 0 0; crystal 2 0 red", &rest), Aim::Fair);
    assert!(
        matches!(moved, Err(NoRepair::Idle { idle, .. }) if idle.len() == 3 && idle.iter().all(|it| it.kind == Kind::Mirror))
    );
    let detour =
        draft([5, 2], "sun 0 0; crystal 4 0", "tools = { mirror = 3 }", &[[1, 0, 135], [1, 1, 135], [4, 1, 45]]);
    assert!(matches!(repair(&detour, Aim::Fair).unwrap()[..], [Change::Add(Kind::Wall, Cell { y: 0, .. })]));
}

#[test]
fn a_solution_that_is_missing_or_loses_and_an_effort_that_ends_are_told_apart() {
    let losing = draft([5, 3], "sun 0 0; crystal 2 1", "tools = { mirror = 2 }", &LONG_WAY);
    assert!(matches!(repair(&losing, Aim::Fair), Err(NoRepair::Flaw(Flaw::SolutionLoses { .. }))));
    assert_eq!(repair(&Level { solution: None, ..losing }, Aim::Fair), Err(NoRepair::Flaw(Flaw::NoSolution)));
    let level = draft([5, 3], "sun 0 0; crystal 2 2", "tools = { mirror = 2 }", &LONG_WAY);
    assert_eq!(Repair::find(&level, Aim::Fair, &Effort::for_time(Duration::ZERO)).err(), Some(NoRepair::Unfinished));
}

#[test]
fn a_repair_that_runs_out_of_walls_does_not_blame_the_time() {
    // The bare board wins by two beams. A wall may stop either, but walls on both make the stored solution lose.
    let level = draft([5, 2], "sun 0 0; sun 4 0 180; crystal 2 0", "tools = { mirror = 1 }", &[[0, 1, 45]]);
    assert_eq!(repair(&level, Aim::Fair), Err(NoRepair::NoWallLeft));
}

#[test]
fn only_mine_spoils_the_other_idea() {
    let level = draft([6, 3], "sun 0 0; crystal 3 2; pit 3 0", "tools = { mirror = 2 }", &[[1, 0, 135], [1, 2, 135]]);
    assert_eq!((repair(&level, Aim::Fair), ideas_of(&level)), (Ok(Vec::new()), 2));
    let changes = repair(&level, Aim::OnlyMine).unwrap();
    assert!(matches!(changes[..], [Change::Add(Kind::Wall, _)]), "{changes:?}");
    assert_eq!(ideas_of(&changed(&level, &changes)), 1);
}

/// The decoy in row 2 reaches the crystal with the one mirror, so a wall at [1, 2], [2, 2] or [3, 2] spoils it, and so
/// does a wall or a pit at [4, 2]. The stored solution takes the other sun's light round by two mirrors.
fn with_a_decoy() -> Level {
    let pieces = "sun 0 0; sun 0 2; crystal 4 3; wall 4 1; wall 5 2";
    draft([7, 4], pieces, "tools = { mirror = 2 }", &[[6, 0, 135], [6, 3, 45]])
}

fn wished(level: &Level, kept_free: &[KeepFree], declined: &[Vec<Change>]) -> Result<Vec<Change>, NoRepair> {
    let wishes = Wishes { aim: Aim::Fair, kept_free: kept_free.into(), declined: declined.into() };
    let changes = propose(level, &wishes, &unhurried())?;
    assert_eq!(flaws(&changed(level, &changes), &unhurried()).next(), None);
    Ok(changes)
}

fn wall(x: u16, y: u16) -> Change {
    Change::Add(Kind::Wall, Cell::new(x, y))
}

#[test]
fn a_wall_stands_straight_in_front_of_a_sun_only_where_nothing_else_will_do() {
    let level = with_a_decoy();
    assert_eq!(repair(&level, Aim::Fair).unwrap(), [wall(1, 2)], "the bare search has no taste");
    assert_eq!(wished(&level, &[], &[]).unwrap(), [wall(2, 2)]);
    let cramped = draft([5, 2], "sun 0 0; sun 0 1; crystal 2 1", "tools = { mirror = 1 }", &[[2, 0, 135]]);
    assert_eq!(wished(&cramped, &[], &[]).unwrap(), [wall(1, 1)]);
    assert!(wall(1, 1).shuts_in_a_sun(&cramped) && !wall(0, 1).shuts_in_a_sun(&level));
}

#[test]
fn a_cell_or_a_beam_is_kept_free_and_a_wish_that_leaves_no_repair_is_blamed() {
    let level = with_a_decoy();
    assert_eq!(wished(&level, &[KeepFree::Cell(Cell::new(2, 2))], &[]).unwrap(), [wall(3, 2)]);
    let decoy: BTreeSet<Cell> = (1..5).map(|x| Cell::new(x, 2)).collect();
    for x in [0, 3] {
        assert_eq!(KeepFree::Beam(Cell::new(x, 2)).cells(&level), decoy);
    }
    assert_eq!(KeepFree::Beam(Cell::new(1, 1)).cells(&level), BTreeSet::new());
    let beam = [KeepFree::Beam(Cell::new(0, 2))];
    assert_eq!(wished(&level, &beam, &[]), Err(NoRepair::KeptFree));

    // With the crystal a row further off, the decoy's light can be stopped after its turn.
    let pieces = "sun 0 0; sun 0 2; crystal 4 4; wall 4 1; wall 5 2";
    let roomy = draft([7, 5], pieces, "tools = { mirror = 2 }", &[[6, 0, 135], [6, 4, 45]]);
    assert_eq!(wished(&roomy, &beam, &[]).unwrap(), [wall(4, 3)]);
    let idle = draft([5, 3], "sun 0 0; crystal 2 2", "tools = { mirror = 2 }", &[[2, 0, 135], [4, 1, 45]]);
    assert!(matches!(wished(&idle, &[KeepFree::Cell(Cell::new(0, 1))], &[]), Err(NoRepair::Idle { .. })));
}

#[test]
fn each_further_proposal_is_new_until_there_is_none() {
    let (level, mut declined) = (with_a_decoy(), Vec::new());
    let why = loop {
        match wished(&level, &[], &declined) {
            Ok(changes) => declined.push(changes),
            Err(why) => break why,
        }
    };
    let pit = Change::Add(Kind::Pit, Cell::new(4, 2));
    assert_eq!(
        (declined.concat(), why),
        (vec![wall(2, 2), wall(3, 2), wall(4, 2), pit, wall(1, 2)], NoRepair::NoOther)
    );
}

#[test]
fn terrain_is_idle_unless_it_stops_light_or_a_win() {
    // The wall at [2, 1] stops the shortcut, as would the pit at [2, 0]; one of them may go. [5, 0] stops the sun.
    let pieces = "sun 0 0; crystal 2 2; wall 2 1; wall 5 0; pit 0 3; wall 5 3";
    let idle = |pieces: &str| {
        let level = draft([6, 4], pieces, "tools = { mirror = 2 }", &LONG_WAY);
        idle_terrain(&level, u64::MAX, &unhurried()).into_iter().map(Cell::xy).collect::<Vec<_>>()
    };
    assert_eq!(idle(pieces), [[0, 3], [5, 3]]);
    assert_eq!(idle(&format!("{pieces}; pit 2 0")).len(), 3);
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(12))]

    #[test]
    fn a_level_that_has_lost_its_terrain_is_made_fair_again_with_no_more(seed: u64, tier in 1..4usize) {
        let level = generate(&TIERS[tier], seed, &JobContext::on_threads(1)).unwrap();
        let mut bare = level.clone();
        std::sync::Arc::make_mut(&mut bare.board.fixed).retain(|piece| !piece.kind.is_terrain());
        let lost = level.board.fixed.len() - bare.board.fixed.len();
        match repair(&bare, Aim::Fair) {
            Ok(changes) => prop_assert!(changes.len() <= lost),
            Err(why) => prop_assert!(matches!(why, NoRepair::Flaw(Flaw::SolutionLoses { .. })), "{why}"),
        }
    }
}
