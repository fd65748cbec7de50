//! The machines of one idea, and the parts that they share with a recipe: first the glyphs, then the pieces that feed
//! them, then the routes.

use std::ops::Range;

use rand::RngExt as _;

use super::draft::{Draft, Inlet, Outlet, Run};
use super::route::{Leg, Source};
use crate::rules::board::{Cell, Piece, Size, Snap};
use crate::rules::optics::{Color, Dir, DirSet, Kind};

pub const RIGHT_ANGLES: Snap = Snap::Diagonal;

/// `letters` shared among `N` runs, at least two to each if there are enough.
pub fn syllables<const N: usize>(draft: &mut Draft, letters: usize) -> [usize; N] {
    let mut lengths = [(letters / N).min(2); N];
    for _ in 0..letters - lengths[0] * N {
        lengths[draft.random.random_range(0..N)] += 1;
    }
    lengths
}

/// The word as two runs, each in the direction that `dir` picks for it.
fn two_runs(draft: &mut Draft, letters: usize, mut dir: impl FnMut(&mut Draft, usize) -> Dir) -> Option<[Run; 2]> {
    let lengths: [usize; 2] = syllables(draft, letters);
    let mut lay = |index: usize| {
        let dir = dir(draft, index);
        draft.run(lengths[index], dir)
    };
    Some([lay(0)?, lay(1)?])
}

/// Lights the word, as one run or two in series, from the piece that `source` adds for the first run.
fn in_series(draft: &mut Draft, letters: usize, source: impl FnOnce(&mut Draft, &Run) -> Option<Outlet>) -> Option<()> {
    let runs: Vec<Run> = if letters <= 5 && draft.random.random_ratio(1, 8) {
        let dir = draft.axis();
        vec![draft.run(letters, dir)?]
    } else {
        two_runs(draft, letters, |draft, _| draft.axis())?.into()
    };
    let start = source(draft, &runs[0])?;
    runs.iter().try_fold(start, |light, run| Some(draft.light(Source::Outlet(light), run, RIGHT_ANGLES)?.end)).map(drop)
}

pub fn light_from_a_sun(draft: &mut Draft, color: Color, run: &Run) -> Option<Leg> {
    draft.persist(|draft| {
        let sun = draft.sun(color)?;
        draft.light(Source::Outlet(sun), run, RIGHT_ANGLES)
    })
}

fn feed_from_a_sun(draft: &mut Draft, color: Color, inlet: Inlet, snap: Snap) -> Option<Leg> {
    draft.persist(|draft| {
        let sun = draft.sun(color)?;
        draft.route(Source::Outlet(sun), inlet, snap)
    })
}

/// Two colours with no channel in common.
pub fn two_colors(draft: &mut Draft) -> Option<[Color; 2]> {
    let (first, second) = (draft.pick(&Color::ALL)?, draft.pick(&Color::ALL)?);
    if (first & second).is_dark() { Some([first, second]) } else { two_colors(draft) }
}

fn filter_each(draft: &mut Draft, stretches: [Range<usize>; 2], colors: [Color; 2]) -> Option<()> {
    stretches.into_iter().zip(colors).try_for_each(|(stretch, color)| draft.filter(stretch, color))
}

pub fn mirrors(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    in_series(draft, letters, |draft, _| draft.sun(Color::WHITE))?;
    Some(vec![Kind::Mirror])
}

/// A trunk to one run and a branch to another. Returns the stretches of light that end on each.
fn forked(draft: &mut Draft, letters: usize, kind: Kind, color: Color) -> Option<[Range<usize>; 2]> {
    let [first, second] = two_runs(draft, letters, |draft, _| draft.axis())?;
    let trunk = light_from_a_sun(draft, color, &first)?.stretch;
    Some([trunk.clone(), draft.light(Source::Fork(kind, trunk), &second, RIGHT_ANGLES)?.stretch])
}

pub fn fork(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let color = draft.pick(&[Color::WHITE, Color::WHITE, Color::YELLOW, Color::CYAN, Color::MAGENTA])?;
    forked(draft, letters, Kind::Prism, color)?;
    Some(vec![Kind::Prism])
}

pub fn tint(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let ([first, second], [kept, lost]) = (two_runs(draft, letters, |draft, _| draft.axis())?, two_colors(draft)?);
    draft.budget -= 1;
    let between = light_from_a_sun(draft, kept | lost, &first)?.end;
    let stretch = draft.light(Source::Outlet(between), &second, RIGHT_ANGLES)?.stretch;
    draft.filter(stretch, kept)?;
    Some(vec![Kind::Filter])
}

pub fn two_tints(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    draft.budget -= 2;
    let (stretches, colors) = (forked(draft, letters, Kind::Splitter, Color::WHITE)?, two_colors(draft)?);
    filter_each(draft, stretches, colors)?;
    Some(vec![Kind::Splitter, Kind::Filter])
}

/// Off the axes, which cells lie on a beam depends on its lane. So only the first glyph of each run is laid out
/// beforehand, and the others follow on the light that leaves it.
pub fn slants(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let color = draft.pick(&[Color::WHITE, Color::YELLOW, Color::CYAN])?;
    let (mut light, budget) = (None, draft.budget);
    for (later_runs, length) in (0..3).rev().zip(syllables::<3>(draft, letters)) {
        draft.budget = budget - later_runs;
        light = Some(draft.persist(|draft| {
            let dir = draft.axis().turned(2 * draft.random.random_range(1..=2));
            let first = Inlet { at: draft.run(1, dir)?.cells[0], dirs: DirSet::only(dir) };
            let source = light.or_else(|| draft.sun(color))?;
            let arrival = draft.route(Source::Outlet(source), first, Snap::Fine)?.end;
            let beyond = (1..length).try_fold(arrival, |light, _| draft.next_glyph(light))?;
            (later_runs == 0 || draft.fly(beyond).passed.iter().any(|&(at, _)| draft.is_unused(at))).then_some(beyond)
        })?);
    }
    Some(vec![Kind::Mirror])
}

/// A gate or combiner with a sun routed to each port. Returns its output.
pub fn fed_junction(draft: &mut Draft, kind: Kind, own: Color, suns: [Color; 2], run: &Run) -> Option<Outlet> {
    let (ports, output) = draft.junction(kind, own, kind == Kind::Combiner, run)?;
    // Leave the routes to the word something to spend.
    let held_back = draft.random.random_range(1..=2);
    draft.budget -= held_back;
    ports
        .into_iter()
        .zip(suns)
        .try_for_each(|(port, color)| feed_from_a_sun(draft, color, port, RIGHT_ANGLES).map(drop))?;
    draft.budget += held_back;
    Some(output)
}

pub fn mix(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let suns = two_colors(draft)?;
    in_series(draft, letters, |draft, run| fed_junction(draft, Kind::Combiner, Color::DARK, suns, run))?;
    Some(vec![Kind::Combiner])
}

pub fn bend(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let [square, slanted] = two_runs(draft, letters, |draft, index| draft.axis().turned(3 * index as i32))?;
    let [kept, lost] = two_colors(draft)?;
    let trunk = light_from_a_sun(draft, kept | lost, &square)?;
    let source = if draft.random.random_ratio(1, 2) {
        Source::Outlet(trunk.end)
    } else {
        Source::Fork(Kind::Prism, trunk.stretch)
    };
    let stretch = draft.light(source, &slanted, RIGHT_ANGLES)?.stretch;
    if draft.random.random_ratio(1, 2) {
        draft.filter(stretch, kept)?;
    }
    Some(vec![Kind::Bender])
}

/// Builds a wall across the board, and returns the columns on the sun's side of it and on the other.
pub fn divide(draft: &mut Draft) -> [Range<u16>; 2] {
    let Size { width, height } = draft.size;
    let x = draft.random.random_range(4..width - 4);
    for at in (0..height).map(|y| Cell::new(x, y)) {
        if draft.is_unused(at) {
            draft.fix(Piece::new(Kind::Wall, at));
        }
    }
    if draft.random.random_ratio(1, 3) { [x + 1..width, 0..x] } else { [0..x, x + 1..width] }
}

pub fn portals(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let sides = divide(draft);
    let [near, far] = two_runs(draft, letters, |draft, index| {
        draft.columns = sides[index].clone();
        draft.axis()
    })?;
    let (_, exit) = draft.portal()?;
    let beyond = draft.light(Source::Outlet(exit), &far, RIGHT_ANGLES)?.stretch;
    draft.columns = sides[0].clone();
    let ([kept, lost], (entrance, _)) = (two_colors(draft)?, draft.portal()?);
    let trunk = light_from_a_sun(draft, kept | lost, &near)?;
    let source = if draft.random.random_ratio(1, 2) {
        Source::Outlet(trunk.end)
    } else {
        Source::Fork(Kind::Splitter, trunk.stretch)
    };
    draft.route(source, entrance, RIGHT_ANGLES)?;
    if draft.random.random_ratio(1, 2) {
        draft.filter(beyond, kept)?;
    }
    Some(vec![Kind::Portal])
}

pub fn logic(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let gate = draft.pick(&[Kind::And, Kind::And, Kind::Xor, Kind::Xor, Kind::Or, Kind::Nand])?;
    let (own, suns) = (draft.pick(&[Color::YELLOW, Color::CYAN, Color::MAGENTA, Color::WHITE])?, two_colors(draft)?);
    in_series(draft, letters, |draft, run| fed_junction(draft, gate, own, suns, run))?;
    Some(vec![gate])
}

/// White light is forked, each half filtered, and the two recombined. Each of the three colours spells its part.
pub fn finale(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let colors = two_colors(draft).filter(|&[first, second]| first | second != Color::WHITE)?;
    let ([mixed, on_trunk, on_branch], dir) = (syllables(draft, letters), draft.axis());
    let (run, fork) = (draft.run(mixed, dir)?, draft.pick(&[Kind::Prism, Kind::Splitter])?);
    draft.budget -= 2;
    let (mut ports, output) = draft.junction(Kind::Combiner, Color::DARK, false, &run)?;
    ports.rotate_left(draft.random.random_range(0..2));
    draft.light(Source::Outlet(output), &run, RIGHT_ANGLES)?;
    draft.persist(|draft| {
        let sun = draft.sun(Color::WHITE)?;
        let trunk = draft.route(Source::Outlet(sun), ports[0], RIGHT_ANGLES)?.stretch;
        let branch = draft.route(Source::Fork(fork, trunk.clone()), ports[1], RIGHT_ANGLES)?.stretch;
        // The trunk's filter and glyphs must come after the fork.
        let forked_at = trunk.clone().find(|&index| draft.beams_through(draft.lit[index].0).is_none())?;
        let trunk = forked_at + 1..trunk.end;
        draft.persist(|draft| {
            filter_each(draft, [trunk.clone(), branch.clone()], colors)?;
            draft.run_on(trunk.clone(), on_trunk)?;
            draft.run_on(branch.clone(), on_branch)
        })
    })?;
    Some(vec![fork, Kind::Filter])
}
