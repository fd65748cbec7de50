//! Finds the way with the fewest bends to a piece, breadth first, and makes each bend a tool.

use std::ops::Range;

use rand::seq::SliceRandom as _;

use super::sketch::{GlyphRow, Outlet, Sketch, SketchInlet};
use crate::rules::board::{Piece, Snap};
use crate::rules::optics::{Beam, Dir, DirSet, Kind, Optic, Scatter};

const MOST_BENDS: usize = 3;

/// Where a route begins.
#[derive(Clone)]
pub enum RouteStart {
    Outlet(Outlet),
    /// A new prism or splitter, somewhere on this stretch of the sketch's light.
    Fork(Kind, Range<usize>),
}

/// A route that has been built.
pub struct SketchLeg {
    /// Its part of the sketch's light.
    pub stretch: Range<usize>,
    /// The light as it leaves the row's last glyph, or arrives at any other piece.
    pub end: Outlet,
}

/// A node of the breadth-first search: light that leaves some cell.
struct Bend {
    outlet: Outlet,
    /// The tool in the outlet's cell that turns the light. None at the start of a route from an outlet.
    tool: Option<Optic>,
    /// The index of the bend before this one.
    after: Option<usize>,
    /// How many bends the route has made.
    count: usize,
}

impl Sketch<'_> {
    /// Routes light to the first glyph of `row`, and on through the others.
    pub fn light(&mut self, source: RouteStart, row: &GlyphRow, snap: Snap) -> Option<SketchLeg> {
        let mut leg = self.route(source, SketchInlet { at: row.cells[0], dirs: DirSet::only(row.dir) }, snap)?;
        for &glyph in &row.cells[1..] {
            let path = self.path_of(leg.end);
            let (from, beam) = path.end.filter(|&(at, _)| at == glyph)?;
            self.keep_clear(&path.passed);
            leg.end = Outlet { from, beam };
        }
        Some(leg)
    }

    /// Routes light to `inlet` with the fewest bends, and places their tools.
    pub fn route(&mut self, source: RouteStart, inlet: SketchInlet, snap: Snap) -> Option<SketchLeg> {
        let spare = self.budget.checked_sub(self.tools.len() + usize::from(matches!(source, RouteStart::Fork(..))))?;
        let mut bends = self.first_bends(source, snap);
        let mut is_tried = vec![DirSet::EMPTY; self.size.area()];
        for index in 0.. {
            let &Bend { outlet, count, .. } = bends.get(index)?;
            let mut path = self.path_of(outlet);
            if let Some((at, beam)) =
                path.end.filter(|&(at, beam)| at == inlet.at && !(inlet.dirs & DirSet::only(beam.dir)).is_empty())
            {
                return self.build(&bends, index, Outlet { from: at, beam });
            }
            path.passed.shuffle(self.random);
            // A mirror keeps light among the even directions or among the odd, so crossing over takes a bender.
            let kind = if (outlet.beam.dir.steps() - inlet.dirs.first().steps()) % 2 == 0 {
                Kind::Mirror
            } else {
                Kind::Bender
            };
            for (at, beam) in
                path.passed.into_iter().filter(|&(at, _)| count < MOST_BENDS.min(spare) && self.is_unused(at))
            {
                for (tool, out) in turns(kind, beam, snap) {
                    let tried = &mut is_tried[self.size.index(at)];
                    if (*tried & DirSet::only(out.dir)).is_empty() {
                        *tried |= DirSet::only(out.dir);
                        bends.push(Bend {
                            outlet: Outlet { from: at, beam: out },
                            tool: Some(tool),
                            after: Some(index),
                            count: count + 1,
                        });
                    }
                }
            }
        }
        None
    }

    fn first_bends(&mut self, source: RouteStart, snap: Snap) -> Vec<Bend> {
        let first = |outlet, tool| Bend { outlet, tool, after: None, count: 0 };
        match source {
            RouteStart::Outlet(outlet) => vec![first(outlet, None)],
            RouteStart::Fork(kind, stretch) => {
                let spots = self.lit[stretch].iter().filter(|&&(at, _)| self.beams_through(at) == Some(1));
                let forks = spots.flat_map(|&(at, beam)| turns(kind, beam, snap).map(move |turn| (at, turn)));
                let mut bends: Vec<Bend> =
                    forks.map(|(from, (tool, beam))| first(Outlet { from, beam }, Some(tool))).collect();
                bends.shuffle(self.random);
                bends
            }
        }
    }

    /// Places the tools that lead up to the bend `last`, unless the route gets in its own way.
    fn build(&mut self, bends: &[Bend], last: usize, end: Outlet) -> Option<SketchLeg> {
        let mut chain: Vec<&Bend> =
            std::iter::successors(Some(&bends[last]), |bend| Some(&bends[bend.after?])).collect();
        chain.reverse();
        for (at, tool) in chain.iter().filter_map(|bend| Some((bend.outlet.from, bend.tool?))) {
            self.beams_through(at)?;
            self.place(Piece::new(tool.kind, at).facing(tool.angle));
        }
        let start = self.lit.len();
        for (bend, next) in chain.iter().zip(chain.iter().skip(1).map(|bend| bend.outlet.from).chain([end.from])) {
            let path = self.path_of(bend.outlet);
            path.end.filter(|&(at, _)| at == next)?;
            self.keep_clear(&path.passed);
        }
        Some(SketchLeg { stretch: start..self.lit.len(), end })
    }
}

/// Each way that a tool of `kind` can plainly turn `beam`: neither grazing it nor sending it back.
fn turns(kind: Kind, beam: Beam, snap: Snap) -> impl Iterator<Item = (Optic, Beam)> {
    let is_plate = matches!(kind, Kind::Mirror | Kind::Splitter);
    let is_square_on = move |angle: &Dir| kind != Kind::Prism || beam.dir.relative_to(*angle).cos() == 0;
    snap.angles().filter(move |angle| !is_plate || angle.steps() < 12).filter(is_square_on).filter_map(move |angle| {
        let tool = Optic { kind, angle, color: Piece::default_color(kind) };
        let (Scatter::One(out) | Scatter::Two(_, out)) = tool.scatter(beam) else { return None };
        let is_met = i32::from(beam.lane).abs() <= tool.reach(beam.dir).min(9);
        let is_plain_turn = matches!(out.dir.relative_to(beam.dir).steps(), 3..=10 | 14..=21);
        if is_met && is_plain_turn { Some((tool, out)) } else { None }
    })
}
