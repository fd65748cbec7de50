//! Finds the way with the fewest bends to a piece, breadth first, and makes each bend a tool.

use std::ops::Range;

use rand::seq::SliceRandom as _;

use super::draft::{Draft, Inlet, Outlet, Run};
use crate::rules::board::{Piece, Snap};
use crate::rules::optics::{Beam, Dir, DirSet, Kind, Optic, Scatter};

const MOST_BENDS: usize = 3;

/// Where a route begins.
#[derive(Clone)]
pub enum Source {
    Outlet(Outlet),
    /// A new prism or splitter, somewhere on this stretch of the draft's light.
    Fork(Kind, Range<usize>),
}

/// A route that has been built.
pub struct Leg {
    /// Its part of the draft's light.
    pub stretch: Range<usize>,
    /// The light as it leaves the run's last glyph, or arrives at any other piece.
    pub end: Outlet,
}

struct Bend {
    outlet: Outlet,
    /// It stands where the outlet is.
    tool: Option<Optic>,
    after: Option<usize>,
    count: usize,
}

impl Draft<'_> {
    /// Routes light to the first glyph of `run`, and on through the others.
    pub fn light(&mut self, source: Source, run: &Run, snap: Snap) -> Option<Leg> {
        let mut leg = self.route(source, Inlet { at: run.cells[0], dirs: DirSet::only(run.dir) }, snap)?;
        for &glyph in &run.cells[1..] {
            let flight = self.fly(leg.end);
            let (from, beam) = flight.end.filter(|&(at, _)| at == glyph)?;
            self.keep_clear(&flight.passed);
            leg.end = Outlet { from, beam };
        }
        Some(leg)
    }

    pub fn route(&mut self, source: Source, inlet: Inlet, snap: Snap) -> Option<Leg> {
        let spare = self.budget.checked_sub(self.tools.len() + usize::from(matches!(source, Source::Fork(..))))?;
        let mut bends = self.first_bends(source, snap);
        let mut is_tried = vec![DirSet::EMPTY; self.size.area()];
        for index in 0.. {
            let &Bend { outlet, count, .. } = bends.get(index)?;
            let mut flight = self.fly(outlet);
            if let Some((at, beam)) =
                flight.end.filter(|&(at, beam)| at == inlet.at && !(inlet.dirs & DirSet::only(beam.dir)).is_empty())
            {
                return self.build(&bends, index, Outlet { from: at, beam });
            }
            flight.passed.shuffle(self.random);
            // A mirror keeps light among the even directions or among the odd, so crossing over takes a bender.
            let kind = if (outlet.beam.dir.steps() - inlet.dirs.first().steps()) % 2 == 0 {
                Kind::Mirror
            } else {
                Kind::Bender
            };
            for (at, beam) in
                flight.passed.into_iter().filter(|&(at, _)| count < MOST_BENDS.min(spare) && self.is_unused(at))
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

    fn first_bends(&mut self, source: Source, snap: Snap) -> Vec<Bend> {
        let first = |outlet, tool| Bend { outlet, tool, after: None, count: 0 };
        match source {
            Source::Outlet(outlet) => vec![first(outlet, None)],
            Source::Fork(kind, stretch) => {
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
    fn build(&mut self, bends: &[Bend], last: usize, end: Outlet) -> Option<Leg> {
        let mut chain: Vec<&Bend> =
            std::iter::successors(Some(&bends[last]), |bend| Some(&bends[bend.after?])).collect();
        chain.reverse();
        for (at, tool) in chain.iter().filter_map(|bend| Some((bend.outlet.from, bend.tool?))) {
            self.beams_through(at)?;
            self.place(Piece::new(tool.kind, at).facing(tool.angle));
        }
        let start = self.lit.len();
        for (bend, next) in chain.iter().zip(chain.iter().skip(1).map(|bend| bend.outlet.from).chain([end.from])) {
            let flight = self.fly(bend.outlet);
            flight.end.filter(|&(at, _)| at == next)?;
            self.keep_clear(&flight.passed);
        }
        Some(Leg { stretch: start..self.lit.len(), end })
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
        (is_met && matches!(out.dir.relative_to(beam.dir).steps(), 3..=10 | 14..=21)).then_some((tool, out))
    })
}
