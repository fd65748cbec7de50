//! The ten tiers, and the machine that each one drafts.

use std::ops::RangeInclusive;

use rand::RngExt as _;

use super::draft::{Draft, Run};
use super::route::Source::{Fork, Outlet};
use crate::board::{Cell, Piece, Size, Snap};
use crate::optics::{Color, Dir, Kind};

pub struct Tier {
    pub number: u8,
    /// How many tools the solution may have. The last is the tier's budget.
    pub tools: RangeInclusive<usize>,
    pub letters: RangeInclusive<usize>,
    pub size: Size,
    pub snap: Snap,
    pub story: &'static str,
    /// Lays out a word of so many letters, and returns the kinds that the level is to teach.
    pub draft: fn(&mut Draft, usize) -> Option<Vec<Kind>>,
}

const RIGHT_ANGLES: Snap = Snap::Diagonal;
const SECONDARIES: [Color; 3] = [Color::YELLOW, Color::CYAN, Color::MAGENTA];

macro_rules! tiers {
    ($($number:literal, $tools:expr, $letters:expr, ($width:literal, $height:literal), $snap:ident, $draft:ident, $story:literal;)+) => {
        [$(Tier {
            number: $number,
            tools: $tools,
            letters: $letters,
            size: Size::new($width, $height),
            snap: Snap::$snap,
            story: $story,
            draft: $draft,
        }),+]
    };
}

pub const TIERS: [Tier; 10] = tiers! {
    1, 2..=2, 3..=5, (8, 6), Diagonal, mirrors, "Two mirrors, and one way through.";
    2, 3..=3, 4..=6, (9, 6), Diagonal, fork, "One beam will not do: a prism makes it two.";
    3, 3..=3, 4..=6, (9, 6), Diagonal, tint, "The word changes colour on the way.";
    4, 4..=4, 4..=6, (10, 7), Diagonal, two_tints, "Part the light while it is white, and colour each half.";
    5, 3..=4, 4..=6, (10, 7), Fine, slants, "Nothing here stands square to the sun.";
    6, 4..=4, 4..=7, (10, 7), Diagonal, mix, "Two suns, and a colour that neither has.";
    7, 4..=5, 4..=7, (10, 7), Diagonal, bend, "No mirror leads from the straight to the slanted.";
    8, 4..=5, 4..=7, (11, 7), Diagonal, portals, "There is no way round the wall, only through.";
    9, 5..=5, 4..=7, (11, 7), Diagonal, logic, "Two lamps put a question, and the word must answer every time.";
    10, 6..=6, 4..=7, (11, 7), Diagonal, finale, "Take the light apart, and put it together again.";
};

/// The word as `N` runs of at least two letters where it is long enough, each in the direction that `dir` picks.
fn runs<const N: usize>(
    draft: &mut Draft,
    letters: usize,
    mut dir: impl FnMut(&mut Draft, usize) -> Dir,
) -> Option<[Run; N]> {
    let mut lengths = [(letters / N).min(2); N];
    for _ in 0..letters - lengths[0] * N {
        lengths[draft.random.random_range(0..N)] += 1;
    }
    let laid = lengths.into_iter().enumerate().map(|(index, length)| {
        let dir = dir(draft, index);
        draft.run(length, dir)
    });
    laid.collect::<Option<Vec<Run>>>()?.try_into().ok()
}

fn square_runs<const N: usize>(draft: &mut Draft, letters: usize) -> Option<[Run; N]> {
    runs(draft, letters, |draft, _| draft.axis())
}

/// Lights the whole word in one, two or three runs, one after another, from what `source` adds to the board.
fn in_series(
    draft: &mut Draft,
    letters: usize,
    source: impl FnOnce(&mut Draft) -> Option<super::draft::Outlet>,
) -> Option<()> {
    let runs: Vec<Run> = match draft.random.random_range(0..5) {
        0 if letters <= 5 => square_runs::<1>(draft, letters)?.into(),
        1 if letters >= 6 => square_runs::<3>(draft, letters)?.into(),
        _ => square_runs::<2>(draft, letters)?.into(),
    };
    let start = source(draft)?;
    runs.iter().try_fold(start, |light, run| Some(draft.light(Outlet(light), run, RIGHT_ANGLES)?.end)).map(drop)
}

/// Two different colours that mix to a third, with no channel in common.
fn two_colors(draft: &mut Draft) -> Option<[Color; 2]> {
    let (first, second) = (draft.pick(&Color::ALL)?, draft.pick(&Color::ALL)?);
    if (first & second).is_dark() { Some([first, second]) } else { two_colors(draft) }
}

fn mirrors(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    in_series(draft, letters, |draft| draft.sun(Color::WHITE))?;
    Some(vec![Kind::Mirror])
}

/// A trunk to one run and a branch to another. Returns the stretches of light that end on each.
fn forked(draft: &mut Draft, letters: usize, kind: Kind, color: Color) -> Option<[std::ops::Range<usize>; 2]> {
    let [first, second] = square_runs(draft, letters)?;
    let sun = draft.sun(color)?;
    let trunk = draft.light(Outlet(sun), &first, RIGHT_ANGLES)?.stretch;
    Some([trunk.clone(), draft.light(Fork(kind, trunk), &second, RIGHT_ANGLES)?.stretch])
}

fn fork(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let color = draft.pick(&[Color::WHITE, Color::WHITE, Color::YELLOW, Color::CYAN, Color::MAGENTA])?;
    forked(draft, letters, Kind::Prism, color)?;
    Some(vec![Kind::Prism])
}

fn tint(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let [first, second] = square_runs(draft, letters)?;
    let [kept, lost] = two_colors(draft)?;
    let sun = draft.sun(kept | lost)?;
    let between = draft.light(Outlet(sun), &first, RIGHT_ANGLES)?.end;
    let stretch = draft.light(Outlet(between), &second, RIGHT_ANGLES)?.stretch;
    draft.filter(stretch, kept)?;
    Some(vec![Kind::Filter])
}

fn two_tints(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let stretches = forked(draft, letters, Kind::Splitter, Color::WHITE)?;
    stretches.into_iter().zip(two_colors(draft)?).try_for_each(|(stretch, color)| draft.filter(stretch, color))?;
    Some(vec![Kind::Splitter, Kind::Filter])
}

fn slants(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let slant = |draft: &mut Draft, _| draft.axis().turned(2 * draft.random.random_range(1..=2));
    let runs: Vec<Run> =
        if letters >= 6 { runs::<3>(draft, letters, slant)?.into() } else { runs::<2>(draft, letters, slant)?.into() };
    let color = draft.pick(&[Color::WHITE, Color::YELLOW, Color::CYAN])?;
    let sun = draft.sun(color)?;
    runs.iter().try_fold(sun, |light, run| Some(draft.light(Outlet(light), run, Snap::Fine)?.end))?;
    Some(vec![Kind::Mirror])
}

/// A gate or combiner with a sun routed to each port. Returns its output.
fn fed_junction(draft: &mut Draft, kind: Kind, own: Color, suns: [Color; 2]) -> Option<super::draft::Outlet> {
    let (ports, output) = draft.junction(kind, own, kind == Kind::Combiner)?;
    for (port, color) in ports.into_iter().zip(suns) {
        let sun = (0..4).find_map(|_| draft.sun(color))?;
        draft.route(Outlet(sun), port, RIGHT_ANGLES)?;
    }
    Some(output)
}

fn mix(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let suns = two_colors(draft)?;
    in_series(draft, letters, |draft| fed_junction(draft, Kind::Combiner, Color::DARK, suns))?;
    Some(vec![Kind::Combiner])
}

fn bend(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let [square, slanted] = runs(draft, letters, |draft, index| draft.axis().turned(3 * index as i32))?;
    let [kept, lost] = two_colors(draft)?;
    let sun = draft.sun(kept | lost)?;
    let trunk = draft.light(Outlet(sun), &square, RIGHT_ANGLES)?;
    let source = if draft.random.random_ratio(1, 2) { Outlet(trunk.end) } else { Fork(Kind::Prism, trunk.stretch) };
    let stretch = draft.light(source, &slanted, RIGHT_ANGLES)?.stretch;
    if draft.random.random_ratio(1, 3) {
        draft.filter(stretch, kept)?;
    }
    Some(vec![Kind::Bender])
}

/// Builds a wall across the board, and returns the columns on the sun's side of it and on the other.
fn divide(draft: &mut Draft) -> [std::ops::Range<u16>; 2] {
    let Size { width, height } = draft.size;
    let x = draft.random.random_range(4..width - 4);
    for at in (0..height).map(|y| Cell::new(x, y)) {
        if draft.is_unused(at) {
            draft.fix(Piece::new(Kind::Wall, at));
        }
    }
    if draft.random.random_ratio(1, 3) { [x + 1..width, 0..x] } else { [0..x, x + 1..width] }
}

fn portals(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let sides = divide(draft);
    let [near, far] = runs(draft, letters, |draft, index| {
        draft.columns = sides[index].clone();
        draft.axis()
    })?;
    let (_, exit) = draft.portal()?;
    let beyond = draft.light(Outlet(exit), &far, RIGHT_ANGLES)?.stretch;
    draft.columns = sides[0].clone();
    let ([kept, lost], (entrance, _)) = (two_colors(draft)?, draft.portal()?);
    let sun = draft.sun(kept | lost)?;
    let trunk = draft.light(Outlet(sun), &near, RIGHT_ANGLES)?;
    let source = if draft.random.random_ratio(2, 3) { Outlet(trunk.end) } else { Fork(Kind::Splitter, trunk.stretch) };
    draft.route(source, entrance, RIGHT_ANGLES)?;
    if draft.random.random_ratio(1, 3) {
        draft.filter(beyond, kept)?;
    }
    Some(vec![Kind::Portal])
}

fn logic(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let gate = draft.pick(&[Kind::And, Kind::And, Kind::Xor, Kind::Xor, Kind::Or, Kind::Nand])?;
    let (own, suns) = (draft.pick(&SECONDARIES)?, two_colors(draft)?);
    in_series(draft, letters, |draft| fed_junction(draft, gate, own, suns))?;
    Some(vec![gate])
}

/// White light is forked, each half filtered, and the two recombined.
fn finale(draft: &mut Draft, letters: usize) -> Option<Vec<Kind>> {
    let colors = two_colors(draft).filter(|&[first, second]| first | second != Color::WHITE)?;
    let is_tool = draft.random.random_ratio(1, 3);
    in_series(draft, letters, |draft| {
        let ([left, right], output) = draft.junction(Kind::Combiner, Color::DARK, is_tool)?;
        let sun = (0..4).find_map(|_| draft.sun(Color::WHITE))?;
        let trunk = draft.route(Outlet(sun), left, RIGHT_ANGLES)?.stretch;
        let branch = draft.route(Fork(Kind::Prism, trunk.clone()), right, RIGHT_ANGLES)?.stretch;
        [trunk, branch].into_iter().zip(colors).try_for_each(|(stretch, color)| draft.filter(stretch, color))?;
        Some(output)
    })?;
    Some(vec![Kind::Prism, Kind::Filter, Kind::Combiner])
}
