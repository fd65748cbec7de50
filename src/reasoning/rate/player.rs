//! A model of a player who puts each tool on the light, and prefers the moves that look like progress.
//!
//! Each possible move has an *appeal*, and the player makes it with the probability of its appeal over that of all the
//! moves. The chance of a win is the product of those probabilities, summed over the orders in which its tools can be
//! placed.

use std::collections::{BTreeMap, BTreeSet};

use crate::reasoning::solve::{Budget, BudgetMeter};
use crate::rules::board::{Board, Cell, Piece, Tool, tools_used};
use crate::rules::optics::{Beam, Dir, Kind, Scatter};
use crate::rules::trace::{CpuTracer, Element, Layout};

/// What a player sees as progress, in points.
const TARGET_LIT: i32 = 4;
const PORT_LIT: i32 = 2;
/// A target in the wrong colour, or any other fixed piece but a wall.
const PIECE_REACHED: i32 = 1;
const DARK_TARGET_REACHED: i32 = -2;
/// Each point that a move gains doubles its appeal, within these bounds.
const POINTS_NOTICED: [i32; 2] = [-3, 5];
/// A move that stops its beam, throws it back or leaves it as it was.
const APPEAL_OF_A_DEAD_END: f64 = 0.125;
const APPEAL_OF_A_SLANT: f64 = 0.25;
/// Of the part-built boards with some number of tools, only the likeliest are played on.
const MOST_BOARDS_AT_A_DEPTH: usize = 32;

/// How good a traced board looks to the player.
#[derive(Clone, Copy, Default)]
struct Impression {
    /// The points for progress, summed over the cases.
    points: i32,
    targets_lit: usize,
}

/// A part-built board as the player finds it.
struct PlayerState {
    impression: Impression,
    /// The light in each free cell.
    light: BTreeMap<Cell, Vec<Beam>>,
    /// The appeal of all the possible moves together.
    appeal: f64,
}

pub struct Player<'a> {
    board: &'a Board,
    tracer: CpuTracer,
    meter: BudgetMeter<'a>,
    positions: BTreeMap<Vec<(Cell, Tool, Dir)>, PlayerState>,
    /// The moves that lit more targets.
    pub tempting: BTreeSet<(Cell, Tool)>,
}

impl<'a> Player<'a> {
    pub fn new(board: &'a Board, budget: &'a Budget) -> Self {
        let (tracer, positions, tempting) = Default::default();
        Self { board, tracer, meter: BudgetMeter::new(budget), positions, tempting }
    }

    /// The chance that one attempt makes exactly these moves, in any order. None if the budget ran out.
    pub fn chance_of(&mut self, win: &[Piece]) -> Option<f64> {
        let mut chances = vec![(BTreeSet::<Cell>::new(), 1.0)];
        for _ in 0..tools_used(win) {
            let mut next = BTreeMap::<BTreeSet<Cell>, f64>::new();
            for (cells, chance) in &chances {
                let (placed, left): (Vec<Piece>, Vec<Piece>) =
                    win.iter().cloned().partition(|it| cells.contains(&it.at));
                for (tool, share) in self.next_moves(placed, &left)? {
                    *next.entry(cells.iter().copied().chain(tool).collect()).or_default() += chance * share;
                }
            }
            chances = next.into_iter().collect();
            chances.sort_by(|one, other| other.1.total_cmp(&one.1));
            chances.truncate(MOST_BOARDS_AT_A_DEPTH);
        }
        Some(chances.iter().map(|(_, chance)| chance).sum())
    }

    /// The cells of each tool that is `left` and could come next, with the chance that it does.
    fn next_moves(&mut self, placed: Vec<Piece>, left: &[Piece]) -> Option<Vec<(Vec<Cell>, f64)>> {
        let key: Vec<_> = placed.iter().map(|tool| (tool.at, tool.tool(), tool.angle)).collect();
        let board = self.board.with_placed(placed);
        let position = self.positions.remove(&key).map_or_else(|| self.position_of(&board), Some)?;
        let ends = |tool: &Piece| -> Vec<Piece> { left.iter().filter(|it| it.is_same_tool(tool)).cloned().collect() };
        let anywhere = 1.0 / (board.size.area() - board.pieces().count()) as f64;
        let mut moves = Vec::new();
        for tool in left {
            let beams_met = position.light.get(&tool.at).into_iter().flatten().filter(|beam| meets(tool, **beam));
            let Some(first_sight) = beams_met.map(|&beam| first_sight_appeal(tool, beam)).reduce(f64::max) else {
                continue;
            };
            let layout = Layout::new(&board.with_placed([board.placed.clone(), ends(tool)].concat()));
            self.tracer.load(&layout);
            let appeal = first_sight * appeal_of_progress(position.impression, self.impression(&layout)?, &layout);
            // Where a portal leads is a guess.
            let share = (appeal / position.appeal).min(1.0) * if tool.link.is_some() { anywhere } else { 1.0 };
            moves.push((ends(tool).iter().map(|end| end.at).collect(), share));
        }
        if moves.is_empty() {
            // No light leads to any tool that is left, so the player has to guess its cell and its angle.
            moves.extend(left.first().map(|tool| (ends(tool).iter().map(|end| end.at).collect(), anywhere / 4.0)));
        }
        self.positions.insert(key, position);
        Some(moves)
    }

    /// Adds up the appeal of every move on this board. Angles that do the same to the light are one move.
    fn position_of(&mut self, board: &Board) -> Option<PlayerState> {
        let (light, mut layout) = (self.tracer.light_in_free_cells(board), Layout::new(board));
        self.tracer.load(&layout);
        let (impression, mut appeal, index) = (self.impression(&layout)?, 0.0, layout.elements.len());
        for (tool, _) in board.tools.iter().filter(|&(tool, _)| board.remaining(tool) > 0) {
            for (&at, beams) in &light {
                let mut tried = Vec::new();
                for piece in board.snap.angles().map(|angle| tool.piece(at, angle)) {
                    let (optic, beams_met) = (piece.optic(), beams.iter().filter(|beam| meets(&piece, **beam)));
                    let effects: Vec<Scatter> = beams_met.clone().map(|&beam| optic.scatter(beam)).collect();
                    let effect = (effects, tool.kind.has_ports().then_some(optic.angle));
                    let Some(first_sight) = beams_met.map(|&beam| first_sight_appeal(&piece, beam)).reduce(f64::max)
                    else {
                        continue;
                    };
                    if tried.contains(&effect) {
                        continue;
                    }
                    tried.push(effect);
                    if tool.kind == Kind::Portal {
                        appeal += first_sight;
                        continue;
                    }
                    self.tracer.put_tool(&mut layout, index, Element { at, optic, partner: index as u32, named_by: 0 });
                    let after = self.impression(&layout)?;
                    self.tracer.pop_tool(&mut layout);
                    appeal += first_sight * appeal_of_progress(impression, after, &layout);
                    if after.targets_lit > impression.targets_lit {
                        self.tempting.insert((at, tool));
                    }
                }
            }
        }
        Some(PlayerState { impression, light, appeal })
    }

    /// Traces `layout`, which the tracer must have loaded. None if the budget ran out.
    fn impression(&mut self, layout: &Layout) -> Option<Impression> {
        let (mut impression, work) = (Impression::default(), self.tracer.work_per_gain());
        for case in 0..layout.case_count {
            self.tracer.settle(layout, case, |_| self.meter.charge(work));
            if !self.meter.charge(1 + layout.elements.len() / 8) {
                return None;
            }
            for (index, (element, glow)) in self.tracer.elements(layout).enumerate() {
                let (kind, is_reached) = (element.optic.kind, !glow.arrivals.is_empty());
                let is_lit = kind.is_target() && glow.lit && !element.is_named_by(case);
                impression.targets_lit += usize::from(is_lit);
                impression.points += match !layout.is_placed(index) {
                    _ if !is_reached || kind.is_terrain() || kind == Kind::Sun => 0,
                    _ if is_lit => TARGET_LIT,
                    _ if kind.is_target() && element.is_named_by(case) => DARK_TARGET_REACHED,
                    true if kind.has_ports() => {
                        PORT_LIT * (i32::from(!glow.left.is_dark()) + i32::from(!glow.right.is_dark()))
                    }
                    false if kind.has_ports() => PORT_LIT * i32::from(!glow.left.is_dark() && !glow.right.is_dark()),
                    true => PIECE_REACHED,
                    false => 0,
                };
            }
        }
        Some(impression)
    }
}

fn meets(tool: &Piece, beam: Beam) -> bool {
    i32::from(beam.lane).abs() <= tool.optic().reach(beam.dir)
}

/// A move's appeal before its result is seen.
fn first_sight_appeal(tool: &Piece, beam: Beam) -> f64 {
    match tool.optic().scatter(beam) {
        Scatter::Absorbed => APPEAL_OF_A_DEAD_END,
        Scatter::One(out) | Scatter::Two(_, out) if out == beam || out.dir == beam.dir.turned(12) => {
            APPEAL_OF_A_DEAD_END
        }
        Scatter::One(out) | Scatter::Two(_, out) if out.dir != beam.dir && out.dir.steps() % 3 != 0 => {
            APPEAL_OF_A_SLANT
        }
        _ => 1.0,
    }
}

/// The factor by which a move's visible result changes its appeal.
fn appeal_of_progress(before: Impression, after: Impression, layout: &Layout) -> f64 {
    // In a truth table a sun is on in about half the cases.
    let points = (after.points - before.points) / layout.case_count.div_ceil(2) as i32;
    2f64.powi(points.clamp(POINTS_NOTICED[0], POINTS_NOTICED[1]))
}
