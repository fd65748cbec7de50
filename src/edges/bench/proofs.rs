//! Times whole proofs: the fewest tools, and every layout of that size.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context as _;

use super::timing::median_ms;
use crate::platform::{JobContext, core_count};
use crate::reasoning::generate::{TIERS, generate};
use crate::reasoning::solve::{Answer, Effort, Query, SearchEngine, solve};
use crate::rules::board::{Board, Piece, Tool, tools_used};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::verify::strains::strewn;

/// Between them, their levels take each number of tools from two to six.
const PROVEN_TIERS: [usize; 6] = [1, 2, 4, 5, 9, 10];

/// Boards on which light has very many paths through the fixed pieces.
const CROWDED: [(&str, &str); 6] = [
    ("crowded-lattice", include_str!("crowded/lattice.toml")),
    ("crowded-spaced-lattice", include_str!("crowded/spaced-lattice.toml")),
    ("crowded-slanted-forks", include_str!("crowded/slanted-forks.toml")),
    ("crowded-portals", include_str!("crowded/portals.toml")),
    ("crowded-gates", include_str!("crowded/gates.toml")),
    ("crowded-suns", include_str!("crowded/suns.toml")),
];

const GPU_PATIENCE: Duration = Duration::from_secs(3);

#[derive(serde::Serialize)]
pub struct ProofTimes {
    pub name: String,
    pub tools: usize,
    pub cpu_ms: f64,
    /// None without an adapter, or if one proof passed [`GPU_PATIENCE`].
    pub gpu_ms: Option<f64>,
    pub boards: u64,
    pub threads: usize,
}

/// The level that seed 1 gives in each of [`PROVEN_TIERS`], and then the boards that are crowded with fixed pieces.
pub fn boards_to_prove() -> anyhow::Result<Vec<(String, Board)>> {
    let mut boards = Vec::new();
    for tier in PROVEN_TIERS {
        boards.push((format!("tier-{tier}"), generate(&TIERS[tier - 1], 1, &JobContext::on_all_cores())?.board));
    }
    for (name, text) in CROWDED {
        boards.push((name.into(), Level::parse(text, name)?.board));
    }
    Ok(boards)
}

/// The fewest tools that win `board`, if the search has counted their layouts within `effort`.
fn prove(board: &Board, effort: &Effort) -> Option<usize> {
    match solve(board, Query { count: true, ..Query::default() }, effort) {
        Answer::Solved { solution, layouts: Some(_) } => Some(tools_used(&solution)),
        _ => None,
    }
}

pub fn time_proof(name: String, board: &Board, gpu: Option<&SearchEngine>) -> anyhow::Result<ProofTimes> {
    let (mut tools, mut boards) = (0, 0);
    let cpu_ms = median_ms(|| {
        let effort = Effort::for_time(Duration::MAX);
        tools = prove(board, &effort).with_context(|| format!("{name} has no win"))?;
        boards = effort.budget.traced();
        anyhow::Ok(())
    })?;
    let on_gpu = |engine: &SearchEngine| {
        median_ms(|| prove(board, &Effort::for_time(GPU_PATIENCE).on(engine.clone())).ok_or(())).ok()
    };
    Ok(ProofTimes { name, tools, cpu_ms, gpu_ms: gpu.and_then(on_gpu), boards, threads: core_count() })
}

/// The longest wait, in milliseconds, for a hopeless search to end after it is cancelled: on an open board with
/// every tool, and on one so crowded that a single trace takes long.
pub fn slowest_cancel_ms() -> f64 {
    let waits = [(16, 30), (256, 16_000)].into_iter().flat_map(|(side, pieces)| {
        let mut board = Board { tools: Tool::all().map(|tool| (tool, 9)).collect(), ..strewn(side, pieces) };
        let crystals: Vec<Piece> =
            board.free_cells().step_by(7).take(12).map(|at| Piece::new(Kind::Crystal, at)).collect();
        Arc::make_mut(&mut board.fixed).extend(crystals);
        [5, 60, 250].map(|delay_ms| {
            let effort = Effort::for_time(Duration::MAX);
            let cancelled = std::thread::scope(|scope| {
                scope.spawn(|| solve(&board, Query::default(), &effort));
                std::thread::sleep(Duration::from_millis(delay_ms));
                effort.budget.progress.cancel();
                Instant::now()
            });
            cancelled.elapsed().as_secs_f64() * 1000.0
        })
    });
    waits.fold(0.0, f64::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_crowded_board_is_proven_within_a_bounded_search() {
        let fewest =
            CROWDED.map(|(name, text)| prove(&Level::parse(text, name).unwrap().board, &Effort::for_boards(200_000)));
        assert_eq!(fewest, [2, 4, 2, 2, 3, 5].map(Some));
    }
}
