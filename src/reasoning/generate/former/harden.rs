//! Adds walls and pits until the solver finds no shortcut, then takes away those that do nothing.

use std::collections::BTreeSet;

use rand::RngExt as _;

use crate::platform::JobContext;
use crate::reasoning::generate::terrain::{clusters, in_order, with_fixed};
use crate::reasoning::solve::{Effort, Flaw, Method, flaws, without_kind};
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::trace::{CpuTracer, Layout, walk};
use crate::rules::verify::Random;

/// In boards traced. A level whose proof needs more than the first gets pits to shorten it.
const BOARDS_A_PROOF: u64 = 80_000;
const BOARDS_AN_ATTEMPT: u64 = 500_000;
const MOST_REPAIRS: usize = 14;
/// A board with fewer walls and pits than this looks unfinished.
const FEWEST_OBSTACLES: usize = 3;

struct Hardening<'a> {
    job: &'a JobContext,
    level: Level,
    /// Every unfair win so far.
    exploits: Vec<Flaw>,
    traced: u64,
    tracer: CpuTracer,
}

/// A fair level, or none if this draft resists. It gives up as soon as `job` is cancelled.
pub fn harden(level: Level, random: &mut Random, job: &JobContext) -> Option<Level> {
    let is_wanted = || !job.progress.is_cancelled();
    let mut hardening = Hardening { job, level, exploits: Vec::new(), traced: 0, tracer: CpuTracer::default() };
    for repairs in 0.. {
        let Some(flaw) = hardening.first_flaw(&hardening.level.clone()) else { break };
        if repairs == MOST_REPAIRS || hardening.traced > BOARDS_AN_ATTEMPT || !is_wanted() {
            return None;
        }
        let obstacles = if matches!(flaw, Flaw::Unproven { .. }) {
            hardening.block_of_pits(random)?
        } else {
            vec![hardening.obstacle(flaw, random)?]
        };
        hardening.level = with_fixed(&hardening.level, |pieces| pieces.extend(obstacles));
    }
    for cluster in clusters(&hardening.level.board) {
        if !is_wanted() {
            return None;
        }
        hardening.drop_if_idle(&cluster);
    }
    let level = in_order(&hardening.level);
    let obstacles = level.board.fixed.iter().filter(|piece| piece.kind.is_terrain()).count();
    if obstacles >= FEWEST_OBSTACLES { Some(level) } else { None }
}

impl Hardening<'_> {
    fn first_flaw(&mut self, level: &Level) -> Option<Flaw> {
        let effort = Effort::of_part(self.job, BOARDS_A_PROOF).by(Method::Light);
        let flaw = flaws(level, &effort).next();
        self.traced += effort.budget.traced();
        flaw
    }

    fn wins(&mut self, board: &Board) -> bool {
        let is_blocked = board.placed.iter().any(|tool| board.fixed.iter().any(|piece| piece.at == tool.at));
        !is_blocked && self.tracer.wins(board)
    }

    /// The cells that light crosses or ends in, in any case.
    fn lit_cells(&mut self, board: &Board) -> BTreeSet<Cell> {
        let (layout, mut cells) = (Layout::new(board), BTreeSet::new());
        for ray in (0..layout.case_count).flat_map(|case| self.tracer.light(&layout, case).rays) {
            let passed = walk(board.size, ray.from, ray.dir).take_while(|&(at, _)| Some(at) != ray.to);
            cells.extend(
                passed
                    .filter(|(_, sideways)| (sideways + i32::from(ray.lane)).abs() < 16)
                    .map(|(at, _)| at)
                    .chain(ray.to),
            );
        }
        cells
    }

    /// A wall or pit that spoils the exploit and spares the solution, by preference one that joins others.
    fn obstacle(&mut self, flaw: Flaw, random: &mut Random) -> Option<Piece> {
        let (exploited, solved) = (exploit(&self.level.board, &flaw)?, self.level.solved_board()?);
        let walls = self.lit_cells(&exploited).into_iter().map(|at| Piece::new(Kind::Wall, at));
        let pits = exploited.placed.iter().map(|tool| Piece::new(Kind::Pit, tool.at));
        let mut best = None;
        for piece in walls.chain(pits).filter(|piece| solved.piece_at(piece.at).is_none()) {
            let tried = with_fixed(&self.level, |pieces| pieces.push(piece.clone()));
            if self.wins(&tried.solved_board()?) && !self.wins(&exploit(&tried.board, &flaw)?) {
                let neighbours = solved
                    .fixed
                    .iter()
                    .filter(|other| other.kind == piece.kind && other.at.distance_squared(piece.at) == 1);
                let merit = 6 * neighbours.count().min(1) as u32
                    + 4 * u32::from(piece.kind == Kind::Wall)
                    + random.random_range(0..6);
                best = best.filter(|&(best, _)| best >= merit).or(Some((merit, piece)));
            }
        }
        self.exploits.push(flaw);
        best.map(|(_, piece)| piece)
    }

    /// A block of pits where the solution places nothing.
    fn block_of_pits(&mut self, random: &mut Random) -> Option<Vec<Piece>> {
        let solved = self.level.solved_board()?;
        let free: BTreeSet<Cell> = solved.free_cells().collect();
        let block = |corner: Cell, [width, height]: [u16; 2]| -> Option<Vec<Cell>> {
            let cells = (0..width).flat_map(|x| (0..height).map(move |y| Cell::new(corner.x + x, corner.y + y)));
            cells.map(|at| free.contains(&at).then_some(at)).collect()
        };
        let blocks = free
            .iter()
            .flat_map(|&corner| [[3, 2], [2, 3], [2, 2]].into_iter().filter_map(move |shape| block(corner, shape)));
        let chosen = blocks.max_by_key(|cells| cells.len() as u32 + random.random_range(0..4))?;
        Some(chosen.into_iter().map(|at| Piece::new(Kind::Pit, at)).collect())
    }

    /// Removes a cluster unless it stops a beam that the player sees, spoils a shortcut, or keeps the proof short.
    fn drop_if_idle(&mut self, cluster: &[Cell]) {
        let lighter = with_fixed(&self.level, |pieces| pieces.retain(|piece| !cluster.contains(&piece.at)));
        let is_wall = self.level.board.piece_at(cluster[0]).is_some_and(|piece| piece.kind == Kind::Wall);
        let mut seen = [Some(self.level.board.clone()), self.level.solved_board()].into_iter().flatten();
        let stops_light = is_wall && seen.any(|board| self.lit_cells(&board).iter().any(|at| cluster.contains(at)));
        let revived: Vec<Board> = self.exploits.iter().filter_map(|flaw| exploit(&lighter.board, flaw)).collect();
        if !stops_light && !revived.iter().any(|board| self.wins(board)) && self.first_flaw(&lighter).is_none() {
            self.level = lighter;
        }
    }
}

/// The board on which a flaw's placement wins, with that placement on it.
fn exploit(board: &Board, flaw: &Flaw) -> Option<Board> {
    let placement = flaw.evidence()?.to_vec();
    Some(match flaw {
        Flaw::NotNeeded { kind, bypass } => without_kind(board, *kind, bypass.stand_in).with_placed(placement),
        _ => board.with_placed(placement),
    })
}
