//! Lays out the levels that have a single theme, and holds the steps that they share with a recipe.
//!
//! Each such function lays out the glyphs first, then the pieces that feed them, then the routes. It returns the kinds
//! that the level teaches, or none if something did not fit.

use std::ops::Range;

use rand::RngExt as _;

use super::route::{RouteStart, SketchLeg};
use super::sketch::{GlyphRow, Outlet, Sketch, SketchInlet};
use crate::rules::board::{Cell, Piece, Size, Snap};
use crate::rules::optics::{Color, Dir, DirSet, Kind};

pub const RIGHT_ANGLES: Snap = Snap::Diagonal;

/// `letters` shared among `N` rows, at least two to each if there are enough.
pub fn syllables<const N: usize>(sketch: &mut Sketch, letters: usize) -> [usize; N] {
    let mut lengths = [(letters / N).min(2); N];
    for _ in 0..letters - lengths[0] * N {
        lengths[sketch.random.random_range(0..N)] += 1;
    }
    lengths
}

/// The word as two rows, each in the direction that `dir` picks for it.
fn two_rows(
    sketch: &mut Sketch,
    letters: usize,
    mut dir: impl FnMut(&mut Sketch, usize) -> Dir,
) -> Option<[GlyphRow; 2]> {
    let lengths: [usize; 2] = syllables(sketch, letters);
    let mut lay = |index: usize| {
        let dir = dir(sketch, index);
        sketch.glyph_row(lengths[index], dir)
    };
    Some([lay(0)?, lay(1)?])
}

/// Lights the word, as one row or two in series, from the piece that `source` adds for the first row.
fn in_series(
    sketch: &mut Sketch,
    letters: usize,
    source: impl FnOnce(&mut Sketch, &GlyphRow) -> Option<Outlet>,
) -> Option<()> {
    let rows: Vec<GlyphRow> = if letters <= 5 && sketch.random.random_ratio(1, 8) {
        let dir = sketch.axis();
        vec![sketch.glyph_row(letters, dir)?]
    } else {
        two_rows(sketch, letters, |sketch, _| sketch.axis())?.into()
    };
    let start = source(sketch, &rows[0])?;
    rows.iter()
        .try_fold(start, |light, row| Some(sketch.light(RouteStart::Outlet(light), row, RIGHT_ANGLES)?.end))
        .map(drop)
}

pub fn light_from_a_sun(sketch: &mut Sketch, color: Color, row: &GlyphRow) -> Option<SketchLeg> {
    sketch.retry(|sketch| {
        let sun = sketch.sun(color)?;
        sketch.light(RouteStart::Outlet(sun), row, RIGHT_ANGLES)
    })
}

fn feed_from_a_sun(sketch: &mut Sketch, color: Color, inlet: SketchInlet, snap: Snap) -> Option<SketchLeg> {
    sketch.retry(|sketch| {
        let sun = sketch.sun(color)?;
        sketch.route(RouteStart::Outlet(sun), inlet, snap)
    })
}

/// Two colours with no channel in common.
pub fn two_colors(sketch: &mut Sketch) -> Option<[Color; 2]> {
    let (first, second) = (sketch.pick(&Color::ALL)?, sketch.pick(&Color::ALL)?);
    if (first & second).is_dark() { Some([first, second]) } else { two_colors(sketch) }
}

fn filter_each(sketch: &mut Sketch, stretches: [Range<usize>; 2], colors: [Color; 2]) -> Option<()> {
    stretches.into_iter().zip(colors).try_for_each(|(stretch, color)| sketch.filter(stretch, color))
}

pub fn mirrors(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    in_series(sketch, letters, |sketch, _| sketch.sun(Color::WHITE))?;
    Some(vec![Kind::Mirror])
}

/// A trunk to one row and a branch to another. Returns the stretches of light that end on each.
fn forked(sketch: &mut Sketch, letters: usize, kind: Kind, color: Color) -> Option<[Range<usize>; 2]> {
    let [first, second] = two_rows(sketch, letters, |sketch, _| sketch.axis())?;
    let trunk = light_from_a_sun(sketch, color, &first)?.stretch;
    Some([trunk.clone(), sketch.light(RouteStart::Fork(kind, trunk), &second, RIGHT_ANGLES)?.stretch])
}

pub fn fork(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let color = sketch.pick(&[Color::WHITE, Color::WHITE, Color::YELLOW, Color::CYAN, Color::MAGENTA])?;
    forked(sketch, letters, Kind::Prism, color)?;
    Some(vec![Kind::Prism])
}

pub fn tint(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let ([first, second], [kept, lost]) = (two_rows(sketch, letters, |sketch, _| sketch.axis())?, two_colors(sketch)?);
    sketch.budget -= 1;
    let between = light_from_a_sun(sketch, kept | lost, &first)?.end;
    let stretch = sketch.light(RouteStart::Outlet(between), &second, RIGHT_ANGLES)?.stretch;
    sketch.filter(stretch, kept)?;
    Some(vec![Kind::Filter])
}

pub fn two_tints(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    sketch.budget -= 2;
    let (stretches, colors) = (forked(sketch, letters, Kind::Splitter, Color::WHITE)?, two_colors(sketch)?);
    filter_each(sketch, stretches, colors)?;
    Some(vec![Kind::Splitter, Kind::Filter])
}

/// Off the axes, which cells lie on a beam depends on its lane. So only the first glyph of each row is laid out
/// beforehand, and the others follow on the light that leaves it.
pub fn slants(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let color = sketch.pick(&[Color::WHITE, Color::YELLOW, Color::CYAN])?;
    let (mut light, budget) = (None, sketch.budget);
    for (later_rows, length) in (0..3).rev().zip(syllables::<3>(sketch, letters)) {
        sketch.budget = budget - later_rows;
        light = Some(sketch.retry(|sketch| {
            let dir = sketch.axis().turned(2 * sketch.random.random_range(1..=2));
            let first = SketchInlet { at: sketch.glyph_row(1, dir)?.cells[0], dirs: DirSet::only(dir) };
            let source = light.or_else(|| sketch.sun(color))?;
            let arrival = sketch.route(RouteStart::Outlet(source), first, Snap::Fine)?.end;
            let beyond = (1..length).try_fold(arrival, |light, _| sketch.next_glyph(light))?;
            let has_room = sketch.path_of(beyond).passed.iter().any(|&(at, _)| sketch.is_unused(at));
            if later_rows == 0 || has_room { Some(beyond) } else { None }
        })?);
    }
    Some(vec![Kind::Mirror])
}

/// A gate or combiner with a sun routed to each port. Returns its output.
pub fn fed_junction(sketch: &mut Sketch, kind: Kind, own: Color, suns: [Color; 2], row: &GlyphRow) -> Option<Outlet> {
    let (ports, output) = sketch.junction(kind, own, kind == Kind::Combiner, row)?;
    // Leave the routes to the word something to spend.
    let held_back = sketch.random.random_range(1..=2);
    sketch.budget -= held_back;
    ports
        .into_iter()
        .zip(suns)
        .try_for_each(|(port, color)| feed_from_a_sun(sketch, color, port, RIGHT_ANGLES).map(drop))?;
    sketch.budget += held_back;
    Some(output)
}

pub fn mix(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let suns = two_colors(sketch)?;
    in_series(sketch, letters, |sketch, row| fed_junction(sketch, Kind::Combiner, Color::DARK, suns, row))?;
    Some(vec![Kind::Combiner])
}

pub fn bend(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let [square, slanted] = two_rows(sketch, letters, |sketch, index| sketch.axis().turned(3 * index as i32))?;
    let [kept, lost] = two_colors(sketch)?;
    let trunk = light_from_a_sun(sketch, kept | lost, &square)?;
    let source = if sketch.random.random_ratio(1, 2) {
        RouteStart::Outlet(trunk.end)
    } else {
        RouteStart::Fork(Kind::Prism, trunk.stretch)
    };
    let stretch = sketch.light(source, &slanted, RIGHT_ANGLES)?.stretch;
    if sketch.random.random_ratio(1, 2) {
        sketch.filter(stretch, kept)?;
    }
    Some(vec![Kind::Bender])
}

/// Builds a wall across the board, and returns the columns on the sun's side of it and on the other.
pub fn divide(sketch: &mut Sketch) -> [Range<u16>; 2] {
    let Size { width, height } = sketch.size;
    let x = sketch.random.random_range(4..width - 4);
    for at in (0..height).map(|y| Cell::new(x, y)) {
        if sketch.is_unused(at) {
            sketch.fix(Piece::new(Kind::Wall, at));
        }
    }
    if sketch.random.random_ratio(1, 3) { [x + 1..width, 0..x] } else { [0..x, x + 1..width] }
}

pub fn portals(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let sides = divide(sketch);
    let [near, far] = two_rows(sketch, letters, |sketch, index| {
        sketch.columns = sides[index].clone();
        sketch.axis()
    })?;
    let (_, exit) = sketch.portal()?;
    let beyond = sketch.light(RouteStart::Outlet(exit), &far, RIGHT_ANGLES)?.stretch;
    sketch.columns = sides[0].clone();
    let ([kept, lost], (entrance, _)) = (two_colors(sketch)?, sketch.portal()?);
    let trunk = light_from_a_sun(sketch, kept | lost, &near)?;
    let source = if sketch.random.random_ratio(1, 2) {
        RouteStart::Outlet(trunk.end)
    } else {
        RouteStart::Fork(Kind::Splitter, trunk.stretch)
    };
    sketch.route(source, entrance, RIGHT_ANGLES)?;
    if sketch.random.random_ratio(1, 2) {
        sketch.filter(beyond, kept)?;
    }
    Some(vec![Kind::Portal])
}

pub fn logic(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let gate = sketch.pick(&[Kind::And, Kind::And, Kind::Xor, Kind::Xor, Kind::Or, Kind::Nand])?;
    let (own, suns) = (sketch.pick(&[Color::YELLOW, Color::CYAN, Color::MAGENTA, Color::WHITE])?, two_colors(sketch)?);
    in_series(sketch, letters, |sketch, row| fed_junction(sketch, gate, own, suns, row))?;
    Some(vec![gate])
}

/// White light is forked, each half filtered, and the two recombined. Each of the three colours spells its part.
pub fn finale(sketch: &mut Sketch, letters: usize) -> Option<Vec<Kind>> {
    let colors = two_colors(sketch).filter(|&[first, second]| first | second != Color::WHITE)?;
    let ([mixed, on_trunk, on_branch], dir) = (syllables(sketch, letters), sketch.axis());
    let (row, fork) = (sketch.glyph_row(mixed, dir)?, sketch.pick(&[Kind::Prism, Kind::Splitter])?);
    sketch.budget -= 2;
    let (mut ports, output) = sketch.junction(Kind::Combiner, Color::DARK, false, &row)?;
    ports.rotate_left(sketch.random.random_range(0..2));
    sketch.light(RouteStart::Outlet(output), &row, RIGHT_ANGLES)?;
    sketch.retry(|sketch| {
        let sun = sketch.sun(Color::WHITE)?;
        let trunk = sketch.route(RouteStart::Outlet(sun), ports[0], RIGHT_ANGLES)?.stretch;
        let branch = sketch.route(RouteStart::Fork(fork, trunk.clone()), ports[1], RIGHT_ANGLES)?.stretch;
        // The trunk's filter and glyphs must come after the fork.
        let forked_at = trunk.clone().find(|&index| sketch.beams_through(sketch.lit[index].0).is_none())?;
        let trunk = forked_at + 1..trunk.end;
        sketch.retry(|sketch| {
            filter_each(sketch, [trunk.clone(), branch.clone()], colors)?;
            sketch.glyph_row_on(trunk.clone(), on_trunk)?;
            sketch.glyph_row_on(branch.clone(), on_branch)
        })
    })?;
    Some(vec![fork, Kind::Filter])
}
