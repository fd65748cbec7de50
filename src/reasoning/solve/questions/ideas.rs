//! Groups wins into ideas: those that differ only in how far along its beam each tool stands are one.

use std::collections::BTreeSet;
use std::hash::{BuildHasher as _, BuildHasherDefault, DefaultHasher, Hash};

use crate::rules::board::{Board, Piece, Tool};
use crate::rules::optics::Dir;
use crate::rules::trace::{CpuTracer, Followed, Layout};

/// Only so many rays of one case are looked at.
const MOST_GAINS: usize = 1 << 20;

/// A digest of a win's tools, and of each way that light takes to a target or a gate: the fixed pieces on it, and
/// which kind of tool turns it to which direction. It holds no tool's cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Signature(u64);

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Idea {
    pub signature: Signature,
    pub example: Vec<Piece>,
}

fn digest(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

impl Signature {
    pub fn of(won: &Board, tracer: &mut CpuTracer) -> Self {
        let (layout, mut ways) = (Layout::new(won), BTreeSet::new());
        tracer.load(&layout);
        for case in 0..layout.case_count {
            // For each ray so far: the digest of its way from a source, its direction, and the element that it ends on.
            let mut gains: Vec<(u64, Dir, Option<u32>)> = Vec::new();
            // Only a fixed piece is known by its cell, so that a tool may slide along its beam.
            let fixed_cell = |index: u32| {
                if layout.is_placed(index as usize) { None } else { Some(layout.elements[index as usize].at) }
            };
            tracer.settle(&layout, case, |Followed { from, beam, hit, cause }| {
                let sender = &layout.elements[from as usize];
                let before = cause.and_then(|cause| gains.get(cause as usize).copied());
                let place = fixed_cell(from);
                let way = match before {
                    // A tool that lets the light go straight on, such as a filter, adds nothing to the way.
                    Some((way, dir, met)) if place.is_none() && (dir, met) == (beam.dir, Some(from)) => way,
                    _ => digest((before.map(|(way, ..)| way), place, sender.optic.kind, beam.dir)),
                };
                gains.push((way, beam.dir, hit.map(|hit| hit.element)));
                if let Some(hit) = hit {
                    let kind = layout.elements[hit.element as usize].optic.kind;
                    if kind.is_target() || kind.has_ports() {
                        ways.insert(digest((way, fixed_cell(hit.element))));
                    }
                }
                gains.len() < MOST_GAINS
            });
        }
        let mut tools: Vec<Tool> = won.placed.iter().map(Piece::tool).collect();
        tools.sort_unstable();
        Self(digest((ways, tools)))
    }
}

/// The ideas among `wins`, in the order in which they first occur.
pub fn ideas(board: &Board, wins: &[Vec<Piece>]) -> Vec<Idea> {
    let (mut tracer, mut seen) = (CpuTracer::default(), BTreeSet::new());
    let if_new = |win: &Vec<Piece>| {
        let signature = Signature::of(&board.with_placed(win.clone()), &mut tracer);
        if seen.insert(signature) { Some(Idea { signature, example: win.clone() }) } else { None }
    };
    wins.iter().filter_map(if_new).collect()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::reasoning::solve::{Answer, Effort, Frontier, Query, resume};
    use crate::rules::trace::tests::sketch;

    fn layouts_and_ideas(size: [u16; 2], pieces: &str, tools: &str) -> (usize, usize) {
        let (board, mut frontier) =
            (sketch(size, pieces, &format!("snap = 45\ntools = {tools}")).board, Frontier::default());
        let query = Query { count: true, ..Query::default() };
        match resume(&board, query, &Effort::for_time(Duration::MAX), &mut frontier) {
            Answer::Solved { layouts: Some(layouts), .. } => (layouts, ideas(&board, &frontier.wins).len()),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_filter_anywhere_on_the_beam_is_one_idea_even_round_a_corner() {
        assert_eq!(layouts_and_ideas([4, 4], "sun 0 0; crystal 3 3 red", "{ mirror = 1, filter-red = 1 }"), (4, 1));
    }

    #[test]
    fn two_mirrors_that_slide_together_are_one_idea_and_coming_from_behind_is_another() {
        let pieces = "sun 0 0; crystal 3 2; pit 3 0";
        assert_eq!(layouts_and_ideas([4, 3], pieces, "{ mirror = 2 }"), (2, 1));
        assert_eq!(layouts_and_ideas([6, 3], pieces, "{ mirror = 2 }"), (4, 2));
    }

    #[test]
    fn another_sun_or_another_kind_of_tool_is_another_idea() {
        assert_eq!(layouts_and_ideas([4, 3], "sun 0 0; sun 0 1; crystal 3 2", "{ mirror = 1 }"), (2, 2));
        assert_eq!(layouts_and_ideas([4, 3], "sun 0 0; crystal 3 2", "{ mirror = 1, splitter = 1 }"), (2, 2));
    }
}
