use super::unhurried;
use crate::reasoning::solve::{Effort, Flaw, flaws};
use crate::rules::level::samples;
use crate::rules::trace::tests::sketch;

#[track_caller]
fn check(rows: &str, rest: &str, expected: &[&str]) {
    let level = sketch([5, 3], rows, &format!("snap = 45\n{rest}"));
    assert_eq!(flaws(&level, &unhurried()).map(|flaw| flaw.to_string()).collect::<Vec<_>>(), expected);
}

const CORNER: &str = "sun 0 0; crystal 2 2";
const ONE_MIRROR: &str = "solution = [{ kind = 'mirror', at = [2, 0], angle = 135 }]";

#[test]
fn the_stored_solution_must_be_there_win_and_be_needed() {
    let rest = format!("tools = {{ mirror = 1 }}\n{ONE_MIRROR}");
    check(CORNER, &format!("teaches = ['mirror']\n{rest}"), &[]);
    check(CORNER, "", &["no solution is stored"]);
    check("sun 0 0; crystal 3 2", &rest, &["the stored solution does not win: the crystal at [3, 2] gets no light"]);
    check("sun 0 0; glyph 1 0", &rest, &["won before any move"]);
}

#[test]
fn a_shortcut_comes_with_its_placement() {
    let long_way = "tools = { mirror = 3 }\nsolution = [{ kind = 'mirror', at = [4, 0], angle = 135 }, { kind = 'mirror', at = [4, 2], angle = 45 }]";
    check(CORNER, long_way, &["can be won with 1 tool, but the stored solution uses 2"]);
    let level = sketch([5, 3], CORNER, &format!("snap = 45\n{long_way}"));
    assert_eq!(flaws(&level, &unhurried()).next().unwrap().evidence().unwrap()[0].at.xy(), [2, 0]);
}

#[test]
fn a_taught_kind_must_be_needed_as_a_tool_a_wall_and_a_pit() {
    let with_prism = format!("tools = {{ mirror = 1, prism = 1 }}\nteaches = ['mirror']\n{ONE_MIRROR}");
    check(CORNER, &with_prism, &["the mirror is not needed: 1 other tool can win"]);
    let rest = |kind| format!("tools = {{ mirror = 1 }}\nteaches = ['{kind}']\n{ONE_MIRROR}");
    check(
        "sun 0 0; crystal 2 2; filter 2 1 red",
        &rest("filter"),
        &["the filter is not needed: with a pit in its place, 1 other tool can win"],
    );
    check("sun 0 0; crystal 2 2 red; filter 2 1 red", &rest("filter"), &[]);
    check(
        "sun 0 0; crystal 2 2 white; sun 4 2 180 red; xor 3 2",
        &rest("xor"),
        &[
            "the xor gate only blocks a beam",
            "the xor gate is not needed: with a wall in its place, 1 other tool can win",
        ],
    );
}

#[test]
fn a_taught_kind_must_do_its_job() {
    let rest = |kind| format!("tools = {{ mirror = 1 }}\nteaches = ['{kind}']\n{ONE_MIRROR}");
    check(
        "sun 0 0; or 2 1; crystal 4 1 white; sun 0 2 180 red; wall 4 0",
        &rest("or"),
        &["the or gate has a port that is never lit"],
    );
    check(
        CORNER,
        &rest("shade"),
        &["there is no shade on the solved board", "the shade is not needed: 1 other tool can win"],
    );
}

#[test]
fn running_out_of_effort_is_never_fair() {
    let found: Vec<Flaw> = flaws(&samples()[4], &Effort::for_boards(0)).collect();
    assert!(!found.is_empty() && found.iter().all(|flaw| matches!(flaw, Flaw::Unproven { .. })), "{found:?}");
}
