//! Random puzzles that are small enough to enumerate. Most have a planted solution that needs several tools.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt as _;
use rand::seq::{IndexedRandom as _, IteratorRandom as _};

use crate::rules::board::{Board, Case, Cell, Move, Piece, Size, Snap, Tool};
use crate::rules::optics::{Color, Dir, Kind};
use crate::rules::trace::{CpuTracer, Layout, Light, walk};
use crate::rules::verify::Random;

fn lights(board: &Board) -> Vec<Light> {
    (0..board.cases.len()).map(|case| CpuTracer::default().light(&Layout::new(board), case)).collect()
}

/// Each free cell that light crosses, with the case and the colour.
fn crossings(board: &Board) -> BTreeSet<(Cell, usize, Color)> {
    let mut found = BTreeSet::new();
    for (case, light) in lights(board).into_iter().enumerate() {
        for ray in light.rays {
            let passed = walk(board.size, ray.from, ray.dir).take_while(|&(at, _)| Some(at) != ray.to);
            let near = passed
                .filter(|&(at, sideways)| (sideways + i32::from(ray.lane)).abs() <= 12 && board.piece_at(at).is_none());
            found.extend(near.map(|(at, _)| (at, case, ray.color)));
        }
    }
    found
}

fn fix(board: &mut Board, kind: Kind, at: Cell, angle: Dir, color: Color) {
    let (link, name) =
        ((kind == Kind::Portal).then(|| "fixed".into()), kind.takes_name().then(|| at.to_string().into()));
    let letter = (kind == Kind::Glyph).then(|| "A".into());
    Arc::make_mut(&mut board.fixed).push(Piece {
        link,
        name,
        letter,
        ..Piece::new(kind, at).facing(angle).colored(color)
    });
}

/// Suns, a few other pieces, and a case for some ways of switching the suns.
fn scenery(random: &mut Random, snap: Snap, size: Size) -> Board {
    let mut board = Board { snap, ..Board::new(size, Vec::new()) };
    let mut kinds = vec![Kind::Sun; random.random_range(1..=2)];
    let others = Kind::ALL.into_iter().filter(|&kind| (kind.is_tool() && kind != Kind::Portal) || kind == Kind::Wall);
    let count = random.random_range(0..6);
    kinds.extend(others.sample(random, count));
    kinds.extend([Kind::Portal; 2].into_iter().take(2 * usize::from(random.random_ratio(1, 5))));
    let step = if snap == Snap::Fine { 1 } else { *[1, 3, 3, 6].choose(random).unwrap() };
    for kind in kinds {
        let (at, angle) = (board.free_cells().choose(random).unwrap(), Dir::new(step * random.random_range(0..24)));
        fix(&mut board, kind, at, angle, *Color::ALL.choose(random).unwrap());
    }
    let suns: Vec<_> = board.fixed.iter().filter_map(|sun| sun.name.clone()).collect();
    let off = |number: usize| {
        suns.iter().enumerate().filter(|(sun, _)| number >> sun & 1 == 1).map(|(_, name)| name.clone()).collect()
    };
    let cases = (0..*[1, 1, 2, 4].choose(random).unwrap()).map(|number| Case { off: off(number), dark: Vec::new() });
    Board { cases: Arc::new(cases.collect()), ..board }
}

pub fn small_puzzle(random: &mut Random) -> Board {
    let shapes = [
        (Snap::Fine, 2, 6),
        (Snap::Diagonal, 2, 11),
        (Snap::Diagonal, 3, 6),
        (Snap::Diagonal, 3, 5),
        (Snap::Square, 3, 8),
    ];
    let shape = *shapes.choose(random).unwrap();
    let size = Size::new(random.random_range(5..=8), random.random_range(4..=6));
    puzzle(random, size, shape)
}

/// Two tools, and more free cells than the solver has bits to tell apart.
pub fn wide_puzzle(random: &mut Random) -> Board {
    let boards = std::iter::repeat_with(|| puzzle(random, Size::new(15, 10), (Snap::Diagonal, 2, 136)));
    boards.into_iter().find(|board| board.free_cells().count() > 128).unwrap()
}

/// Too many placements to enumerate, but few enough for the search by light.
pub fn roomy_puzzle(random: &mut Random) -> Board {
    let shapes = [(Snap::Fine, 3, 16), (Snap::Diagonal, 3, 40), (Snap::Diagonal, 4, 18), (Snap::Diagonal, 5, 10)];
    let (shape, size) =
        (*shapes.choose(random).unwrap(), Size::new(random.random_range(6..=9), random.random_range(5..=7)));
    puzzle(random, size, shape)
}

/// Gates and combiners, both fixed and in the briefcase, where light of one round can decide the next.
pub fn circuit_puzzle(random: &mut Random) -> Board {
    let kinds = Kind::ALL.into_iter().filter(|kind| kind.has_ports() && kind.is_tool()).chain([
        Kind::Mirror,
        Kind::Splitter,
        Kind::Splitter,
    ]);
    let (kinds, size) = (kinds.collect::<Vec<_>>(), Size::new(random.random_range(4..=6), random.random_range(4..=5)));
    let mut board = scenery(random, Snap::Diagonal, size);
    for _ in 0..random.random_range(1..=4) {
        let (kind, at) = (*kinds.choose(random).unwrap(), board.free_cells().choose(random).unwrap());
        let angle = Dir::new(6 * random.random_range(0..4) + 3 * i32::from(!kind.has_ports()));
        fix(&mut board, kind, at, angle, *Color::ALL.choose(random).unwrap());
    }
    let tools = (0..3).map(|_| Tool::new(*kinds.choose(random).unwrap())).collect();
    planted(random, board, tools, 8)
}

/// So many fixed forks that routes are found by flooding, and few enough placements to enumerate.
pub fn small_crowded_puzzle(random: &mut Random) -> Board {
    let shape = *[(Snap::Fine, 2, 6), (Snap::Diagonal, 2, 11), (Snap::Diagonal, 3, 5)].choose(random).unwrap();
    crowded(random, shape)
}

/// The same, with as many placements as [`roomy_puzzle`].
pub fn crowded_puzzle(random: &mut Random) -> Board {
    let shape = *[(Snap::Fine, 3, 12), (Snap::Diagonal, 3, 30), (Snap::Diagonal, 4, 14)].choose(random).unwrap();
    crowded(random, shape)
}

fn crowded(random: &mut Random, (snap, tool_count, free): (Snap, usize, usize)) -> Board {
    let size = Size::new(random.random_range(7..=9), random.random_range(6..=7));
    let (mut board, step) = (scenery(random, snap, size), if snap == Snap::Fine { 1 } else { 3 });
    for _ in 0..random.random_range(6..=12) {
        let (kind, at) =
            (*[Kind::Splitter, Kind::Prism].choose(random).unwrap(), board.free_cells().choose(random).unwrap());
        fix(&mut board, kind, at, Dir::new(step * random.random_range(0..24)), Color::WHITE);
    }
    with_random_tools(random, board, tool_count, free)
}

fn puzzle(random: &mut Random, size: Size, (snap, tool_count, free): (Snap, usize, usize)) -> Board {
    let board = scenery(random, snap, size);
    with_random_tools(random, board, tool_count, free)
}

fn with_random_tools(random: &mut Random, board: Board, tool_count: usize, free: usize) -> Board {
    let turning = [Kind::Mirror, Kind::Splitter, Kind::Prism, Kind::Bender].map(Tool::new);
    let tool = |_| if random.random_ratio(1, 2) { Tool::all().choose(random) } else { turning.choose(random).copied() };
    let tools = (0..tool_count).filter_map(tool).collect();
    planted(random, board, tools, free)
}

/// With targets that some placement of `tools` satisfies, and about so many `free` cells.
fn planted(random: &mut Random, mut board: Board, tools: Vec<Tool>, mut free: usize) -> Board {
    let snap = board.snap;
    board.tools = tools.iter().map(|&tool| (tool, 1)).collect();

    // Each tool goes on the light that the one before it changed, and so do the targets.
    let (mut light, mut target_spots) = (crossings(&board), Vec::new());
    let mut changed: Vec<Cell> = light.iter().map(|&(at, ..)| at).collect();
    for &tool in &tools {
        let attempt = |_| {
            let at = changed
                .choose(random)
                .copied()
                .filter(|_| random.random_ratio(7, 8))
                .or(board.free_cells().choose(random))?;
            let built = board.apply(Move::Place { tool, at, angle: snap.angles().choose(random)? }).ok()?;
            let after = crossings(&built);
            let changed: Vec<Cell> = after.difference(&light).map(|&(at, ..)| at).collect();
            Some((built, after, changed))
        };
        (board, light, changed) = (0..6)
            .filter_map(attempt)
            .max_by_key(|(.., changed)| changed.len().min(4))
            .unwrap_or((board.clone(), light.clone(), Vec::new()));
        target_spots.extend(changed.choose(random).copied());
    }
    target_spots
        .extend(board.free_cells().choose(random).filter(|_| target_spots.is_empty() || random.random_ratio(1, 4)));
    for (index, at) in target_spots.into_iter().rev().enumerate() {
        let kind = if index == 0 && random.random_ratio(1, 2) { Kind::Crystal } else { Kind::Glyph };
        if board.piece_at(at).is_none() {
            fix(&mut board, kind, at, Dir::EAST, Piece::default_color(kind));
        }
    }
    let planted = lights(&board);
    let layout = Layout::new(&board);
    for (case, light) in Arc::make_mut(&mut board.cases).iter_mut().zip(planted) {
        for target in Arc::make_mut(&mut board.fixed).iter_mut().filter(|piece| piece.kind.is_target()) {
            match light.glow_at(&layout, target.at).unwrap().arrivals.iter().next() {
                None => case.dark.extend(target.name.clone()),
                Some(color) => target.color = color,
            }
        }
    }

    // Pits leave light its room, and tools few places.
    free = if tools.iter().any(|tool| tool.kind == Kind::Portal) { 4 } else { free };
    let lit_first = |at: &Cell| (light.iter().all(|(lit, ..)| lit != at), (at.x * 7 + at.y * 3) % 5);
    let mut spare: Vec<Cell> = board.free_cells().collect();
    spare.sort_by_key(lit_first);
    for at in spare.into_iter().skip(usize::saturating_sub(free, board.placed.len())) {
        fix(&mut board, Kind::Pit, at, Dir::EAST, Color::DARK);
    }
    board.with_placed(Vec::new())
}
