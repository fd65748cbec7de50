//! How many candidate boards each engine traces a second, and what that makes of a whole proof.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::platform::core_count;
use crate::reasoning::solve::{
    Accelerator, Answer, BranchBatch, Budget, Effort, PackedTables, Prefilter, Query, SearchEngine, solve,
};
use crate::rules::board::{Board, Cell, Piece, Size, Tool};
use crate::rules::optics::{Color, Kind};

const TIME_TO_SPEND: Duration = Duration::from_secs(5);

#[derive(serde::Serialize)]
pub struct SearchRate {
    pub engine: &'static str,
    pub threads: usize,
    /// On that engine alone.
    pub boards_a_second: f64,
    /// For each number of tools from one, the time to prove that no more are enough, as far as it got.
    pub depth_ms: Vec<f64>,
    /// And the boards that each of those proofs took.
    pub depth_boards: Vec<u64>,
}

/// Stands in for a GPU that takes no time, which leaves the host's share of a proof: no GPU can be faster than that.
/// It counts each batch and passes none of it, which is right here: no five tools give the glyphs their routes.
#[derive(Debug)]
struct NoTime;

impl Accelerator for NoTime {
    fn prefilter_for(&self, tables: &dyn Fn() -> PackedTables) -> Option<Arc<dyn Prefilter>> {
        std::hint::black_box(tables());
        Some(Arc::new(Self))
    }
}

impl Prefilter for NoTime {
    fn threads_a_batch(&self) -> u64 {
        u64::MAX
    }

    fn may_win(&self, batch: &BranchBatch, budget: &Budget) -> Option<Vec<bool>> {
        let branches = batch.starts.len();
        if budget.spend_on_gpu(branches as u64) { Some(vec![false; branches]) } else { None }
    }
}

/// An open 12×8 board at snap 15, with a prism, two filters, a combiner and two mirrors.
fn open_board() -> Board {
    let glyph =
        |x, y| Piece { letter: Some("O".into()), ..Piece::new(Kind::Glyph, Cell::new(x, y)).colored(Color::MAGENTA) };
    let fixed = vec![Piece::new(Kind::Sun, Cell::new(0, 1)), glyph(9, 4), glyph(10, 4)];
    let single =
        [Tool::new(Kind::Prism), Tool::filter(Color::RED), Tool::filter(Color::BLUE), Tool::new(Kind::Combiner)];
    let tools = single.map(|tool| (tool, 1)).into_iter().chain([(Tool::new(Kind::Mirror), 2)]).collect();
    Board { tools, ..Board::new(Size::new(12, 8), fixed) }
}

/// One core, all cores, the host's share of a GPU search, and the GPU if there is one.
pub fn search_rates(gpu: Option<SearchEngine>) -> Vec<SearchRate> {
    let host = SearchEngine::Gpu(Arc::new(NoTime));
    let engines =
        [("cpu", 1, SearchEngine::Cpu), ("cpu", core_count(), SearchEngine::Cpu), ("host", core_count(), host)]
            .into_iter();
    let rate = |(name, threads, engine): (_, _, SearchEngine)| {
        // A driver may compile a shader only when it first runs.
        let warm_up = Query { most_tools: Some(2), ..Query::default() };
        solve(&open_board(), warm_up, &Effort::for_time(Duration::MAX).on(engine.clone()));
        let (mut effort, board, start) = (Effort::for_time(TIME_TO_SPEND).on(engine), open_board(), Instant::now());
        effort.threads = threads;
        let traced = || if name == "cpu" { effort.budget.traced() } else { effort.budget.traced_on_gpu() };
        let prove = |tools| {
            let (start, before) = (Instant::now(), traced());
            let answer = solve(&board, Query { most_tools: Some(tools), count: true, skips_restarts: true }, &effort);
            let is_whole = matches!(answer, Answer::Unsolvable | Answer::Solved { layouts: Some(_), .. });
            if is_whole { Some((start.elapsed().as_secs_f64() * 1000.0, traced() - before)) } else { None }
        };
        let (depth_ms, depth_boards) = (1..=5).map_while(prove).unzip();
        let boards_a_second = traced() as f64 / start.elapsed().as_secs_f64();
        SearchRate { engine: name, threads, boards_a_second, depth_ms, depth_boards }
    };
    engines.chain(gpu.map(|engine| ("gpu", core_count(), engine))).map(rate).collect()
}
