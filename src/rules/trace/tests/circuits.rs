//! Gates, rounds, cases and the limits.

use super::{agreed, light_of, sketch};
use crate::rules::optics::Color;
use crate::rules::trace::{Layout, Limits, Status};

const ALL_INPUTS: &str = "cases = [{ off = ['a', 'b'] }, { off = ['b'] }, { off = ['a'] }, {}]";

#[test]
fn each_gate_follows_its_truth_table() {
    let (dark, own) = (Color::DARK, Color::CYAN);
    for (gate, outputs) in [
        ("combiner 2 2", [dark, dark, dark, Color::MAGENTA]),
        ("and 2 2 cyan", [dark, dark, dark, own]),
        ("or 2 2 cyan", [dark, own, own, own]),
        ("xor 2 2 cyan", [dark, own, own, dark]),
        ("nand 2 2 cyan", [own, own, own, dark]),
        ("nor 2 2 cyan", [own, dark, dark, dark]),
        ("not 2 2 90 cyan", [own, dark, own, dark]),
    ] {
        let board = sketch([5, 5], &format!("{gate}; sun 2 0 90 red @a; sun 2 4 270 blue @b"), ALL_INPUTS).board;
        for (light, output) in agreed(Layout::new(&board)).0.iter().zip(outputs) {
            let sent = light.rays.iter().find(|ray| ray.from == board.fixed[0].at).map_or(dark, |ray| ray.color);
            assert_eq!((sent, light.outcome.rounds), (output, if output.is_dark() { 1 } else { 2 }), "{gate}");
        }
    }
}

#[test]
fn ports_take_light_within_45_degrees_of_square() {
    for steps in 0..24 {
        // The beam goes east, so turning the gate back by `steps` makes it arrive `steps` clockwise of the nose.
        let ports = |kind| {
            let glow = light_of(&sketch([5, 1], &format!("{kind} 2 0 {}; sun 0 0", -15 * steps), "").board).glows[0];
            (!glow.left.is_dark(), !glow.right.is_dark())
        };
        let degrees = 15 * steps;
        assert_eq!(ports("or"), ((45..=135).contains(&degrees), (225..=315).contains(&degrees)));
        assert_eq!(ports("not"), (!(46..315).contains(&degrees), false));
    }
}

const BLINKER: &str = "not 1 0; mirror 2 0 135; mirror 2 1 45; mirror 0 1 135; mirror 0 0 45";

#[test]
fn a_gate_that_feeds_itself_is_unstable_and_only_it_flickers() {
    // Its outputs are on, off, on, off; the first repeat of a remembered one is O(4) = O(2).
    let (lights, won) = agreed(Layout::new(&sketch([4, 4], &format!("{BLINKER}; not 0 3; crystal 3 3"), "").board));
    let light = &lights[0];
    assert_eq!((light.outcome.status, light.outcome.rounds, won), (Status::Unstable, 4, false));
    assert_eq!((light.glows[0].flickers, light.glows[5].flickers, light.glows[6].lit), (true, false, true));
}

#[test]
fn winning_needs_a_target_and_every_case() {
    let won = |rows, cases| agreed(Layout::new(&sketch([5, 1], rows, cases).board)).1;
    let line = "sun 0 0 @a; crystal 3 0 red @a";
    assert!(!won("sun 0 0", "") && !won("", ""));
    assert!(won("sun 0 0 red @a; crystal 3 0 @t", "cases = [{}, { off = ['a'], dark = ['t'] }]"));
    assert!(!won("sun 0 0 red @a; crystal 3 0 @t", "cases = [{ off = ['a'] }, {}]"));
    assert!(!won(line, "cases = [{ dark = ['a'] }]"), "light of the wrong colour is not darkness");
    assert!(won(line, "cases = [{ off = ['a'], dark = ['a'] }]"), "a sun and a target may share a name");
}

#[test]
fn the_sixty_fourth_case_counts() {
    let cases = format!("cases = [{}{{ off = ['a'] }}]", "{}, ".repeat(63));
    let (lights, won) = agreed(Layout::new(&sketch([5, 1], "sun 0 0 @a; crystal 3 0", &cases).board));
    assert_eq!((lights.iter().position(|light| !light.outcome.passed), won), (Some(63), false));
}

#[test]
fn each_limit_overloads_one_past_itself_and_not_at_it() {
    // With the sun, the rounds have 1, 4, 2 and 3 rays: the gates emit 0000, 0111, 0100, then 0101.
    let board = sketch([7, 1], "sun 0 0; not 1 0; not 2 0; not 3 0; not 4 0; crystal 6 0", "").board;
    let ending = |limits: Limits| {
        let light = agreed(Layout::new(&board).with_limits(limits)).0.remove(0);
        assert_eq!(light.rays.is_empty(), light.outcome.status == Status::Overloaded);
        assert_eq!(light.glows[5].lit, light.outcome.status == Status::Stable);
        (light.outcome.status, light.outcome.rounds)
    };
    let rules = Limits::OF_THE_RULES;
    assert_eq!(ending(Limits { rays_in_a_round: 4, rays_in_all: 10, rounds: 4, ..rules }), (Status::Stable, 4));
    assert_eq!(ending(Limits { rays_in_a_round: 3, ..rules }), (Status::Overloaded, 2));
    assert_eq!(ending(Limits { rays_in_all: 9, ..rules }), (Status::Overloaded, 4));
    assert_eq!(ending(Limits { rounds: 3, ..rules }), (Status::Overloaded, 3));
    assert_eq!(ending(Limits { rounds: 3, out_of_rounds: Status::Unstable, ..rules }), (Status::Unstable, 3));
}

#[test]
fn cases_that_are_alike_are_settled_once_and_each_keeps_its_outcome() {
    let rows = ["{ off = ['a'] }", "{}", "{ off = ['a', 'a'] }", "{ off = ['a'], dark = ['x'] }"].repeat(16);
    let board = sketch([4, 1], "sun 0 0 @a; crystal 3 0 @x", &format!("cases = [{}]", rows.join(","))).board;
    let layout = Layout::new(&board);
    let settled = layout.turns_ending_on(5).filter(|(_, twin)| twin.is_none()).map(|(case, _)| case);
    assert_eq!(settled.collect::<Vec<_>>(), [6, 7, 9, 5]);
    let (distinct, places) = layout.without_repeated_cases();
    assert!(distinct.elements.iter().map(|element| element.named_by).eq([0b101, 0b100]));
    assert_eq!(places, [0, 1, 0, 2].repeat(16));
    let passed = |layout| agreed(layout).0.iter().map(|light| light.outcome.passed).collect::<Vec<_>>();
    let verdict = crate::rules::trace::CpuTracer::default().verdict(&layout);
    assert_eq!(verdict.cases.iter().map(|outcome| outcome.passed).collect::<Vec<_>>(), passed(layout.clone()));
    assert_eq!((passed(layout), passed(distinct)), ([false, true, false, true].repeat(16), vec![false, true, true]));
}
