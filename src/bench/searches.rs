//! How many candidate boards each engine traces a second, and what that makes of a whole proof.

use std::time::{Duration, Instant};

use crate::board::{Board, Cell, Piece, Size, Tool};
use crate::optics::{Color, Kind};
use crate::solve::{Answer, Effort, Engine, Query, core_count, solve};

const TIME_TO_SPEND: Duration = Duration::from_secs(5);

#[derive(serde::Serialize)]
pub struct SearchRate {
    pub engine: &'static str,
    pub threads: usize,
    /// On that engine alone.
    pub boards_a_second: f64,
    /// For each number of tools from one, the time to prove that no more are enough, as far as it got.
    pub depth_ms: Vec<f64>,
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

/// One core, all cores, and the GPU if there is one.
pub fn search_rates(gpu: Option<Engine>) -> Vec<SearchRate> {
    let engines = [("cpu", 1, Engine::Cpu), ("cpu", core_count(), Engine::Cpu)].into_iter();
    let rate = |(name, threads, engine): (_, _, Engine)| {
        let (mut effort, board, start) = (Effort::for_time(TIME_TO_SPEND).on(engine), open_board(), Instant::now());
        effort.threads = threads;
        let prove = |tools| {
            let start = Instant::now();
            let answer = solve(&board, Query { most_tools: Some(tools), count: true }, &effort);
            let is_whole = matches!(answer, Answer::Unsolvable | Answer::Solved { layouts: Some(_), .. });
            is_whole.then(|| start.elapsed().as_secs_f64() * 1000.0)
        };
        let depth_ms = (1..=6).map_while(prove).collect();
        let traced = if name == "gpu" { effort.progress.traced_on_gpu() } else { effort.progress.traced() };
        SearchRate { engine: name, threads, boards_a_second: traced as f64 / start.elapsed().as_secs_f64(), depth_ms }
    };
    engines.chain(gpu.map(|engine| ("gpu", core_count(), engine))).map(rate).collect()
}
