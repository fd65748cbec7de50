//! Times whole proofs: the fewest tools, and every layout of that size.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::timing::median_ms;
use crate::board::{Board, Piece, Tool, tools_used};
use crate::generate::{NoLevel, TIERS, generate};
use crate::optics::Kind;
use crate::platform::{JobContext, core_count};
use crate::solve::{Answer, Effort, Query, SearchEngine, solve};
use crate::verify::strains::strewn;

/// Between them, their levels take each number of tools from two to six.
pub const PROVEN_TIERS: [usize; 6] = [1, 2, 4, 5, 9, 10];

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

/// The proof of the level that seed 1 gives in a tier.
pub fn time_proof(tier: usize, gpu: Option<&SearchEngine>) -> Result<ProofTimes, NoLevel> {
    let (level, mut boards) = (generate(&TIERS[tier - 1], 1, &JobContext::on_all_cores())?, 0);
    let cpu_ms = median_ms(|| {
        let effort = Effort::for_time(Duration::MAX);
        let answer = solve(&level.board, Query { count: true, ..Query::default() }, &effort);
        boards = effort.budget.traced();
        Ok(answer)
    })?;
    let on_gpu = |engine: &SearchEngine| {
        let prove = || {
            solve(
                &level.board,
                Query { count: true, ..Query::default() },
                &Effort::for_time(GPU_PATIENCE).on(engine.clone()),
            )
        };
        median_ms(|| matches!(prove(), Answer::Solved { layouts: Some(_), .. }).then_some(()).ok_or(())).ok()
    };
    let tools = tools_used(level.solution.iter().flatten());
    Ok(ProofTimes {
        name: format!("tier-{tier}"),
        tools,
        cpu_ms,
        gpu_ms: gpu.and_then(on_gpu),
        boards,
        threads: core_count(),
    })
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
