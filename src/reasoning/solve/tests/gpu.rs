//! The search with the GPU on its last tools, against the search without.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;

use super::crowds::lattice;
use super::puzzles::{circuit_puzzle, crowded_puzzle, roomy_puzzle, small_puzzle};
use super::{COUNTED, proof, proof_with, unhurried};
use crate::gpu::Gpu;
use crate::reasoning::solve::GpuSolver;
use crate::reasoning::solve::{Answer, Effort, Frontier, Method, Query, SearchEngine, resume};
use crate::rules::board::Board;
use crate::rules::level::campaign;
use crate::rules::trace::tests::sketch;

/// The answer and the wins on which both agree, and the share of its boards that the GPU traced.
fn agreed(board: &Board, query: Query) -> (Answer, f64) {
    static SOLVER: LazyLock<Arc<GpuSolver>> = LazyLock::new(|| Arc::new(GpuSolver::on(Gpu::for_tests()).unwrap()));
    let search = |effort: &Effort| {
        let mut frontier = Frontier::default();
        (resume(board, Query { skips_restarts: true, ..query }, effort, &mut frontier), frontier.wins)
    };
    let effort = unhurried().on(SearchEngine::Gpu(SOLVER.clone())).by(Method::Routes);
    let (found, expected) = (search(&effort), search(&unhurried().by(Method::Routes)));
    SOLVER.check().unwrap();
    assert_eq!(found.0, expected.0, "{}", crate::rules::level::Level::new("Differs", board.clone()).to_toml());
    assert!(found.1 == expected.1);
    let (cpu, gpu) = (effort.budget.traced() as f64, effort.budget.traced_on_gpu() as f64);
    (found.0, gpu / (cpu + gpu))
}

#[test]
fn a_truth_table_level_is_proven_almost_wholly_on_the_gpu() {
    let level = campaign().unwrap().into_iter().find(|entry| entry.id == "the-same-key-twice").unwrap().level;
    let (answer, share) = agreed(&level.board, Query { most_tools: Some(4), ..COUNTED });
    assert!(answer == Answer::Unsolvable && share >= 0.95, "{share}");
    // The CPU follows each way to a win itself, so its share is larger on a board that has wins.
    let (answer, share) = agreed(&crate::rules::level::samples()[4].board, COUNTED);
    assert!(matches!(answer, Answer::Solved { .. }) && share >= 0.9, "{share}");
}

#[test]
fn a_branch_that_is_too_long_for_a_thread_is_divided_and_loses_no_win() {
    let pieces = "sun 0 3; crystal 2 7; crystal 5 6; crystal 7 0; crystal 9 5";
    let board = sketch([10, 8], pieces, "tools = { mirror = 1, splitter = 1, prism = 2 }").board;
    let (answer, share) = agreed(&board, COUNTED);
    assert!(matches!(answer, Answer::Solved { layouts: Some(_), .. }) && share > 0.9, "{share}");
}

#[test]
fn where_the_gpu_is_demanded_it_helps_with_a_crowded_board_and_finds_the_cpus_layouts() {
    let solver = Arc::new(GpuSolver::on(Gpu::for_tests()).unwrap());
    let on_the_gpu = unhurried().on(SearchEngine::Gpu(solver.clone()));
    for board in (0..30).map(|seed| crowded_puzzle(&mut crate::rules::verify::seeded(seed))) {
        assert_eq!(proof_with(&board, &on_the_gpu), proof(&board));
    }
    solver.check().unwrap();
    assert!(on_the_gpu.budget.traced_on_gpu() > on_the_gpu.budget.traced());
}

#[test]
fn a_board_past_the_limits_of_the_search_by_routes_stays_on_the_cpu() {
    let board = sketch([90, 3], "sun 0 0; crystal 80 2", "snap = 45\ntools = { mirror = 1 }").board;
    let (answer, share) = agreed(&board, COUNTED);
    assert!(matches!(answer, Answer::Solved { layouts: Some(1), .. }) && share == 0.0);
}

#[test]
fn a_demanded_gpu_is_not_left_to_follow_every_path_through_a_lattice() {
    let board = lattice("crystal 1 8 @x", "snap = 45\ntools = { shade = 1 }\ncases = [{ dark = ['x'] }]");
    let engine = SearchEngine::Gpu(Arc::new(GpuSolver::on(Gpu::for_tests()).unwrap()));
    assert_eq!(proof_with(&board, &unhurried().on(engine)), Some((1, 1)));
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(200))]

    #[test]
    fn the_gpu_gives_the_cpus_answer(seed: u64, count: bool) {
        agreed(&small_puzzle(&mut crate::rules::verify::seeded(seed)), Query { count, ..COUNTED });
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(60))]

    #[test]
    fn the_gpu_walks_the_cpus_routes(seed: u64, count: bool) {
        for puzzle in [roomy_puzzle, circuit_puzzle] {
            agreed(&puzzle(&mut crate::rules::verify::seeded(seed)), Query { count, most_tools: Some(4), ..COUNTED });
        }
    }
}
