//! Turns a sketch into a level, by giving it letters, colours, cases and a briefcase.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rand::RngExt as _;

use super::sketch::Sketch;
use crate::rules::board::{Board, Case, Cell, Label, Piece, Size, Snap};
use crate::rules::level::{Hour, Level};
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout};
use crate::rules::verify::Random;

pub struct LevelPlan {
    pub tier: u8,
    pub seed: u64,
    pub word: &'static str,
    /// How many tools the solution may have.
    pub tools: RangeInclusive<usize>,
    pub size: Size,
    pub snap: Snap,
    pub title: &'static str,
    pub story: String,
}

/// One try at a level that its solution wins, with every tool in use. Most tries fail. `machine` lays out a word of
/// so many letters, and returns the kinds that the level is to teach.
pub fn level(
    plan: &LevelPlan,
    machine: impl Fn(&mut Sketch, usize) -> Option<Vec<Kind>>,
    random: &mut Random,
) -> Option<Level> {
    let (mut sketch, word) = (Sketch::new(random, plan.size, *plan.tools.end()), plan.word);
    sketch.walls(4);
    let teaches = machine(&mut sketch, word.len())?;
    if !plan.tools.contains(&sketch.tools.len()) || !fills_the_board(&sketch) {
        return None;
    }
    let Sketch { mut fixed, tools, mut rows, .. } = sketch;

    // The word reads as text does, whichever way the light runs.
    rows.iter_mut().for_each(|row| row.sort_by_key(|at| (at.x, at.y)));
    rows.sort_by_key(|row| (row[0].x + row[0].y, row[0].y));
    let glyph =
        |(at, letter): (Cell, char)| Piece { letter: Some(letter.to_string().into()), ..Piece::new(Kind::Glyph, at) };
    fixed.retain(|piece| piece.kind != Kind::Glyph);
    fixed.extend(rows.into_iter().flatten().zip(word.chars()).map(glyph));

    let mut board = Board {
        snap: plan.snap,
        tools: tools.iter().map(|tool| (tool.tool(), 1)).collect(),
        ..Board::new(plan.size, fixed)
    };
    if teaches.iter().any(|kind| kind.is_gate()) {
        add_truth_table(&mut board);
    }
    board.placed = tools;
    ask_for_what_arrives(&mut board)?;
    let wins = |board: &Board| CpuTracer::default().wins(board);
    let without = |index| board.with_placed([&board.placed[..index], &board.placed[index + 1..]].concat());
    if !wins(&board) || (0..board.placed.len()).any(|index| wins(&without(index))) {
        return None;
    }

    // The tiers climb through the day, from dawn to past midnight.
    let minutes = 5 * 60 + 115 * (u16::from(plan.tier) - 1) + 5 * random.random_range(0..20u16);
    Some(Level {
        author: Some(format!("the generator: tier {}, seed {}", plan.tier, plan.seed)),
        story: Some(plan.story.clone()),
        hour: Some(Hour::new(0, minutes)),
        teaches,
        solution: Some(std::mem::take(&mut board.placed)),
        ..Level::new(plan.title, board)
    })
}

/// Whether the machine reaches nearly to every edge, and has enough open light to look at.
fn fills_the_board(sketch: &Sketch) -> bool {
    let cells =
        || sketch.fixed.iter().chain(&sketch.tools).filter(|piece| piece.kind != Kind::Wall).map(|piece| piece.at);
    let spans =
        |side: u16, along: fn(Cell) -> u16| cells().any(|at| along(at) <= 1) && cells().any(|at| along(at) + 2 >= side);
    let Size { width, height } = sketch.size;
    let quarters: BTreeSet<_> = cells().map(|at| (2 * at.x < width, 2 * at.y < height)).collect();
    let is_spread = spans(width, |at| at.x) && spans(height, |at| at.y) && quarters.len() >= 3 + sketch.tools.len() / 6;
    is_spread && sketch.lit.len() >= 2 * sketch.tools.len() + 2
}

/// Names the two suns and the word, and gives each way of switching the suns a case.
fn add_truth_table(board: &mut Board) {
    let names: [Label; 2] = ["a".into(), "b".into()];
    let mut unused = names.iter().cloned();
    for piece in Arc::make_mut(&mut board.fixed) {
        piece.name = match piece.kind {
            Kind::Sun => unused.next(),
            kind if kind.is_target() => Some("word".into()),
            _ => None,
        };
    }
    let cases =
        [&names[..0], &names[..1], &names[1..], &names[..]].map(|off| Case { off: off.to_vec(), dark: Vec::new() });
    board.cases = Arc::new(cases.into());
}

/// Gives each glyph the colour that the machine brings it, and has the word dark in the cases where none comes.
fn ask_for_what_arrives(board: &mut Board) -> Option<()> {
    let layout = Layout::new(board);
    for case in 0..layout.case_count {
        let light = CpuTracer::default().light(&layout, case);
        for glyph in Arc::make_mut(&mut board.fixed).iter_mut().filter(|piece| piece.kind == Kind::Glyph) {
            let glow = light.glow_at(&layout, glyph.at)?;
            match glow.arrivals.iter().next() {
                Some(color) => glyph.color = color,
                None => Arc::make_mut(&mut board.cases)[case].dark = vec![glyph.name.clone()?],
            }
        }
    }
    Arc::make_mut(&mut board.cases).sort_by_key(|case| case.dark.len());
    if board.cases[0].dark.is_empty() { Some(()) } else { None }
}
