//! The search with the GPU on its last tool, against the search without.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;

use super::puzzles::small_puzzle;
use super::{COUNTED, unhurried};
use crate::board::Board;
use crate::gpu::Gpu;
use crate::level::campaign;
use crate::solve::GpuSolver;
use crate::solve::{Answer, Effort, Query, SearchEngine, solve};
use crate::trace::tests::sketch;

/// The answer on which both agree, and the share of its boards that the GPU traced.
fn agreed(board: &Board, query: Query) -> (Answer, f64) {
    static SOLVER: LazyLock<Arc<GpuSolver>> = LazyLock::new(|| Arc::new(GpuSolver::on(Gpu::for_tests()).unwrap()));
    let effort = Effort { engine: SearchEngine::Gpu(SOLVER.clone()), ..unhurried() };
    let answer = solve(board, query, &effort);
    SOLVER.check().unwrap();
    assert_eq!(
        answer,
        solve(board, query, &unhurried()),
        "{}",
        crate::level::Level::new("Differs", board.clone()).to_toml()
    );
    let (cpu, gpu) = (effort.budget.traced() as f64, effort.budget.traced_on_gpu() as f64);
    (answer, gpu / (cpu + gpu))
}

#[test]
fn a_truth_table_level_is_proven_almost_wholly_on_the_gpu() {
    let level = campaign().unwrap().into_iter().find(|entry| entry.id == "the-same-key-twice").unwrap().level;
    let (answer, share) = agreed(&level.board, Query { most_tools: Some(4), ..COUNTED });
    assert!(answer == Answer::Unsolvable && share >= 0.95, "{share}");
    let (answer, share) = agreed(&crate::level::samples()[4].board, COUNTED);
    assert!(matches!(answer, Answer::Solved { .. }) && share >= 0.95, "{share}");
}

#[test]
fn a_candidate_with_too_many_rays_for_a_thread_goes_to_the_cpu() {
    let filters: String = (1..80).map(|x| format!("filter {x} 0;")).collect();
    let board = sketch([82, 3], &format!("sun 0 0; {filters} crystal 80 2"), "snap = 45\ntools = { mirror = 1 }").board;
    let (answer, share) = agreed(&board, COUNTED);
    assert!(matches!(answer, Answer::Solved { layouts: Some(1), .. }) && share > 0.0);
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(200))]

    #[test]
    fn the_gpu_gives_the_cpus_answer(seed: u64, count: bool) {
        agreed(&small_puzzle(&mut crate::verify::seeded(seed)), Query { count, ..COUNTED });
    }
}
