use std::time::Duration;

use rand::seq::IteratorRandom as _;
use rand::{Rng, RngExt as _};

use super::{Advice, advise};
use crate::reasoning::solve::Effort;
use crate::rules::board::{Board, Cell, Move, Piece, Tool};
use crate::rules::level::{Level, campaign};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::CpuTracer;
use crate::rules::trace::tests::sketch;
use crate::rules::verify::seeded;

/// Efforts, in boards traced, for a solver that has no time at all and for one that has all it needs.
const NO_SEARCH: u64 = 0;
const FULL_SEARCH: u64 = u64::MAX;

fn effort(boards: u64) -> Effort {
    // A search may run a little past its count of boards, which is enough for a small level.
    if boards == NO_SEARCH { Effort::for_time(Duration::ZERO) } else { Effort::for_boards(boards) }
}

fn mirror(x: u16, y: u16, degrees: i32) -> Piece {
    Tool::new(Kind::Mirror).piece(Cell::new(x, y), Dir::new(degrees / 15))
}

/// The beam must step down two rows before the wall, by two mirrors in one column. The stored solution uses column 1.
fn two_mirror_level(tools: &str) -> Level {
    let stored = "{ kind = 'mirror', at = [1, 0], angle = 135 }, { kind = 'mirror', at = [1, 2], angle = 135 }";
    sketch([6, 4], "sun 0 0; glyph 4 2; wall 4 0", &format!("snap = 45\ntools = {{ {tools} }}\nsolution = [{stored}]"))
}

fn advice_on(level: &Level, placed: &[Piece], boards: u64) -> (Advice, Board) {
    let board = level.board.with_placed(placed.to_vec());
    (advise(level, &board, &effort(boards)).unwrap(), board)
}

fn is_won(board: &Board) -> bool {
    CpuTracer::default().wins(board)
}

#[test]
fn the_search_goes_on_from_the_players_board_and_the_stored_solution_stands_in_for_it() {
    let level = two_mirror_level("mirror = 2");
    let next_move = |placed: &[Piece], boards| {
        let (advice, board) = advice_on(&level, placed, boards);
        advice.next_move(&board).unwrap()
    };
    let place = |Piece { at, angle, .. }| Move::Place { tool: Tool::new(Kind::Mirror), at, angle };
    let turn = |Piece { at, angle, .. }| Move::Adjust { from: at, to: at, angle };
    let take = |x, y| Move::Take { at: Cell::new(x, y) };
    assert_eq!(next_move(&[mirror(3, 0, 135)], FULL_SEARCH), place(mirror(3, 2, 135)));
    assert_eq!(next_move(&[mirror(5, 3, 135)], FULL_SEARCH), take(5, 3));
    assert_eq!(next_move(&[mirror(1, 0, 45)], FULL_SEARCH), turn(mirror(1, 0, 135)));
    assert_eq!(next_move(&[mirror(3, 0, 135)], NO_SEARCH), take(3, 0));
    assert_eq!(next_move(&[mirror(1, 0, 315)], NO_SEARCH), place(mirror(1, 2, 135)));
    assert_eq!(next_move(&[mirror(5, 3, 135), mirror(2, 0, 45)], FULL_SEARCH), take(5, 3));
}

#[test]
fn advice_names_the_tools_that_the_win_does_without() {
    let level = two_mirror_level("mirror = 4");
    // The mirror at [5, 3] is in the dark. The one at [5, 2] will be lit, but only after the glyph is.
    let (advice, board) = advice_on(&level, &[mirror(3, 0, 135), mirror(5, 3, 135), mirror(5, 2, 45)], FULL_SEARCH);
    assert_eq!(
        advice.words(&board),
        "Put the mirror here, like this. The 2 mirrors in dashed frames are idle, and can go back."
    );
    let board = board.apply(Move::Take { at: Cell::new(5, 3) }).unwrap();
    assert!(advice.words(&board).ends_with("The mirror in the dashed frame is idle, and can go back."));
    assert_eq!(advice.idle_on(&board).collect::<Vec<_>>(), [[mirror(5, 2, 45)]]);

    // A tool of the stored solution is in the dark until the light is brought to it, but is not idle.
    let (advice, board) = advice_on(&level, &[mirror(1, 2, 135), mirror(5, 3, 0), mirror(4, 3, 0)], NO_SEARCH);
    assert_eq!(
        advice.words(&board),
        "This mirror has to go. It is idle: no light reaches it. \
         The mirror in the dashed frame is idle, and can go back."
    );
    assert_eq!(advice.idle_on(&board).collect::<Vec<_>>(), [[mirror(5, 3, 0)]]);
}

#[test]
fn advice_is_obeyed_by_any_angle_that_acts_alike_and_lapses_when_its_cell_is_taken() {
    let level = two_mirror_level("mirror = 2, shade = 1");
    let (advice, bare) = advice_on(&level, &[], FULL_SEARCH);
    let state_with = |piece: Piece| {
        let board = bare.with_placed(vec![piece]);
        (advice.is_obeyed(&board), advice.applies_to(&board))
    };
    assert_eq!(state_with(mirror(1, 0, 315)), (true, false));
    assert_eq!(state_with(mirror(1, 0, 45)), (false, true));
    assert_eq!(state_with(mirror(5, 3, 135)), (false, true));
    assert_eq!(state_with(Tool::new(Kind::Shade).piece(Cell::new(1, 0), Dir::EAST)), (false, false));
}

#[test]
fn a_stored_solution_that_does_not_win_is_not_followed() {
    let level = Level { solution: Some(vec![mirror(5, 3, 135)]), ..two_mirror_level("mirror = 2") };
    assert_eq!(advise(&level, &level.board, &effort(NO_SEARCH)), None);
    let (advice, _) = advice_on(&level, &[], FULL_SEARCH);
    assert_ne!(advice.ghosts()[0].at, Cell::new(5, 3));
}

#[test]
fn asking_again_after_dropping_a_portal_pair_leads_on_to_its_second_end() {
    let level = campaign().unwrap().into_iter().find(|entry| entry.id == "the-locked-room").unwrap().level;
    for boards in [NO_SEARCH, 20_000] {
        let (first, bare) = advice_on(&level, &[], boards);
        let dropped = bare.apply(first.next_move(&bare).unwrap()).unwrap();
        assert!(!first.is_obeyed(&dropped));
        let (second, _) = advice_on(&level, &dropped.placed, boards);
        for advice in [first, second] {
            assert_eq!(advice.words(&dropped), "Drag this portal along the dots to its frame.");
            let second_end = Move::Adjust { from: dropped.placed[1].at, to: Cell::new(4, 1), angle: Dir::EAST };
            assert_eq!(advice.next_move(&dropped), Some(second_end));
        }
    }
}

/// Any number of the level's tools at any cells and angles. Some stand on the cells of the stored solution, where they
/// are right, turned wrongly or in another tool's way.
fn random_board(level: &Level, random: &mut impl Rng) -> Board {
    let stored = level.solution.as_deref().unwrap();
    let mut board = level.board.clone();
    let mut stand = |board: &Board| {
        let wanted = stored.iter().filter(|piece| board.piece_at(piece.at).is_none()).choose(random);
        let any_angle = board.snap.angles().choose(random).unwrap();
        match (wanted, random.random_range(0..5)) {
            (_, 0) => None,
            (Some(piece), 1) => Some((piece.at, piece.angle)),
            (Some(piece), 2) => Some((piece.at, any_angle)),
            _ => Some((board.free_cells().choose(random)?, any_angle)),
        }
    };
    for (tool, _) in level.board.tools.iter() {
        for _ in 0..level.board.remaining(tool) {
            let Some((at, angle)) = stand(&board) else { continue };
            board = board.apply(Move::Place { tool, at, angle }).unwrap();
            if tool.kind == Kind::Portal
                && let Some((to, angle)) = stand(&board)
            {
                board = board.apply(Move::Adjust { from: board.placed.last().unwrap().at, to, angle }).unwrap();
            }
        }
    }
    board
}

/// Makes one move as a player would who reads the words and looks at the marks. The cells come from the marks, and the
/// angles only from the ghosts. A portal that is dragged keeps its angle, as it does when the player has turned it.
fn obey(advice: &Advice, board: &Board) -> Board {
    let words = advice.words(board);
    let step = match (words.split(' ').next().unwrap(), advice.next_move(board).unwrap()) {
        ("Put", Move::Place { tool, at, .. }) => {
            assert!(words.starts_with(&format!("Put the {tool} here")), "{words}");
            Move::Place { tool, at, angle: advice.angle_at(tool, at).unwrap() }
        }
        ("Drag", Move::Adjust { from, to, .. }) => {
            Move::Adjust { from, to, angle: board.placed_at(from).unwrap().angle }
        }
        ("Turn", Move::Adjust { from: at, .. }) => {
            Move::Adjust { from: at, to: at, angle: advice.angle_at(board.placed_at(at).unwrap().tool(), at).unwrap() }
        }
        ("This", Move::Take { at }) => Move::Take { at },
        (_, marked) => panic!("{words:?} does not describe {marked:?}"),
    };
    board.apply(step).unwrap()
}

#[test]
fn obeying_each_hint_wins_every_level_from_any_board() {
    let mut random = seeded(5);
    for entry in campaign().unwrap() {
        let level = &entry.level;
        // Each tool may have to be taken back, and each piece of a win to be put in its cell and turned.
        let tool_count = level.board.tools.iter().map(|(tool, _)| level.board.remaining(tool)).sum::<usize>();
        let most_moves = tool_count + 2 * level.solution.as_ref().unwrap().len();
        for boards in [NO_SEARCH, NO_SEARCH, NO_SEARCH, NO_SEARCH, 300, 300, 3_000, 20_000] {
            let start = random_board(level, &mut random);
            let context = format!("{} with {boards} boards, from {:?}", entry.id, start.placed);
            let asks_after_every_move = random.random_bool(0.5);
            let takes_idle_tools_back = random.random_bool(0.5);
            let mut board = start;
            let mut moves = 0;
            while !is_won(&board) {
                let advice = advise(level, &board, &effort(boards)).expect(&context);
                assert!(advice.applies_to(&board) && !advice.is_obeyed(&board), "{context}: {advice:?}");
                if takes_idle_tools_back {
                    for ends in advice.idle_on(&board.clone()) {
                        assert!(advice.words(&board).contains(&ends[0].tool().to_string()), "{context}");
                        board = board.apply(Move::Take { at: ends[0].at }).unwrap();
                    }
                }
                while !advice.is_obeyed(&board) {
                    board = obey(&advice, &board);
                    moves += 1;
                    assert!(moves <= most_moves, "{context}: still not won at {:?}", board.placed);
                    if asks_after_every_move {
                        break;
                    }
                }
            }
        }
    }
}

#[test]
fn advice_on_a_table_of_steps_leads_to_the_stored_solution_and_calls_a_chip_by_its_name() {
    let level = Level::parse(include_str!("../../../../tests/levels/format-2-steps.toml"), "steps").unwrap();
    let mut board = level.board.with_placed(vec![mirror(4, 1, 90)]);
    let mut said = Vec::new();
    while let Some(advice) = advise(&level, &board, &effort(FULL_SEARCH)) {
        said.push(advice.words(&board));
        board = board.apply(advice.next_move(&board).unwrap()).unwrap();
        assert!(advice.is_obeyed(&board) && said.len() <= 2, "{said:?}");
    }
    // The chip is only a wire, so the phosphor wins without it.
    assert_eq!(said, ["This mirror has to go.", "Put the phosphor here, like this."]);
    assert!(is_won(&board));

    let mut solution = level.solution.clone().unwrap();
    solution.reverse();
    let chip_first = Level { solution: Some(solution), ..level };
    let (advice, bare) = advice_on(&chip_first, &[], FULL_SEARCH);
    assert_eq!(advice.words(&bare), "Put the just a wire chip here, like this.");
}
