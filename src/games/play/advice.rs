//! What to do next from the player's present board.

use std::collections::HashSet;
use std::time::Duration;

use crate::reasoning::solve::{Answer, Effort, Query, solve};
use crate::rules::board::{Board, Cell, Piece};
use crate::rules::level::Level;
use crate::rules::trace::{CpuTracer, Layout};

/// After this long a hint steers toward the stored solution.
pub const PATIENCE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Advice {
    /// One tool, or both ends of a portal pair.
    Place(Vec<Piece>),
    /// The tool in this piece's cell is the right one, and should face as this does.
    Turn(Piece),
    Remove(Piece),
}

impl Advice {
    /// Whether there is still something to do about it on `board`.
    pub fn applies_to(&self, board: &Board) -> bool {
        let holds = |piece: &Piece| board.placed_at(piece.at).is_some_and(|placed| acts_alike(placed, piece));
        match self {
            Self::Place(pieces) => !pieces.iter().all(holds),
            Self::Turn(piece) => board.placed_at(piece.at).is_some() && !holds(piece),
            Self::Remove(piece) => holds(piece),
        }
    }
}

/// None if the board is won, or if no way to win is known.
pub fn advise(level: &Level, board: &Board, effort: &Effort) -> Option<Advice> {
    if let Answer::Solved { solution, .. } = solve(board, Query::default(), effort) {
        return solution.first().map(|first| Advice::Place(whole_tool(first, &solution)));
    }
    // The stored solution's own pieces are the last to be blamed, and those in the dark the first. Then the newest.
    let stored = level.solution.as_deref().unwrap_or_default();
    let mut suspects: Vec<&Piece> = board.placed.iter().rev().collect();
    let lit = cells_in_the_light(board);
    suspects.sort_by_key(|piece| (is_part_of(piece, &board.placed, stored), lit.contains(&piece.at)));
    let culprit = suspects.iter().find_map(|&suspect| {
        let tool = whole_tool(suspect, &board.placed);
        let without = board.with_placed(board.placed.iter().filter(|piece| !tool.contains(piece)).cloned().collect());
        match solve(&without, Query::default(), effort) {
            Answer::Solved { solution, .. } => Some(correction(suspect, &board.placed, &solution)),
            _ => None,
        }
    });
    let stray = || suspects.first().filter(|piece| !is_part_of(piece, &board.placed, stored));
    let missing = || stored.iter().find(|piece| !is_part_of(piece, stored, &board.placed));
    culprit
        .or_else(|| stray().map(|piece| correction(piece, &board.placed, stored)))
        .or_else(|| missing().map(|piece| Advice::Place(whole_tool(piece, stored))))
}

/// Where some ray of some case starts or ends.
fn cells_in_the_light(board: &Board) -> HashSet<Cell> {
    let (layout, mut tracer) = (Layout::new(board), CpuTracer::default());
    let rays = (0..layout.case_count).flat_map(|case| tracer.light(&layout, case).rays);
    rays.flat_map(|ray| [Some(ray.from), ray.to]).flatten().collect()
}

/// What must happen to the tool of `wrong` for `solution` to stand.
fn correction(wrong: &Piece, placed: &[Piece], solution: &[Piece]) -> Advice {
    let ends = whole_tool(wrong, placed);
    let stands_there = |wanted: &Piece| ends.iter().any(|end| end.at == wanted.at && end.tool() == wanted.tool());
    let is_misaimed = |wanted: &&Piece| {
        whole_tool(wanted, solution).iter().all(stands_there) && !ends.iter().any(|end| acts_alike(end, wanted))
    };
    solution.iter().find(is_misaimed).map_or_else(|| Advice::Remove(wrong.clone()), |right| Advice::Turn(right.clone()))
}

/// The piece with its partner, if it has one.
fn whole_tool(piece: &Piece, among: &[Piece]) -> Vec<Piece> {
    among.iter().filter(|other| other.is_same_tool(piece)).cloned().collect()
}

fn is_part_of(piece: &Piece, among: &[Piece], others: &[Piece]) -> bool {
    others.iter().find(|other| acts_alike(other, piece)).is_some_and(|twin| {
        let twins = whole_tool(twin, others);
        whole_tool(piece, among).iter().all(|end| twins.iter().any(|other| acts_alike(end, other)))
    })
}

fn acts_alike(one: &Piece, other: &Piece) -> bool {
    let is_aimed_alike = one.angle.relative_to(other.angle).index().is_multiple_of(one.kind.distinct_angles());
    one.at == other.at && one.tool() == other.tool() && is_aimed_alike
}

#[cfg(test)]
mod tests {
    use rand::RngExt as _;
    use rand::seq::IteratorRandom as _;

    use super::*;
    use crate::rules::board::{Move, Tool};
    use crate::rules::level::campaign;
    use crate::rules::optics::{Dir, Kind};
    use crate::rules::trace::tests::sketch;

    fn mirror(x: u16, y: u16, degrees: i32) -> Piece {
        Tool::new(Kind::Mirror).piece(Cell::new(x, y), Dir::new(degrees / 15))
    }

    #[test]
    fn the_search_goes_on_from_the_players_board_and_the_stored_solution_stands_in_for_it() {
        let stored = "{ kind = 'mirror', at = [1, 0], angle = 135 }, { kind = 'mirror', at = [1, 2], angle = 135 }";
        let rest = format!("snap = 45\ntools = {{ mirror = 2 }}\nsolution = [{stored}]");
        let level = sketch([6, 4], "sun 0 0; glyph 4 2; wall 4 0", &rest);
        let hint = |placed: Piece, time| {
            advise(&level, &level.board.with_placed(vec![placed]), &Effort::for_time(time)).unwrap()
        };
        assert_eq!(hint(mirror(3, 0, 135), Duration::MAX), Advice::Place(vec![mirror(3, 2, 135)]));
        assert_eq!(hint(mirror(5, 3, 135), Duration::MAX), Advice::Remove(mirror(5, 3, 135)));
        assert_eq!(hint(mirror(1, 0, 45), Duration::MAX), Advice::Turn(mirror(1, 0, 135)));
        assert_eq!(hint(mirror(3, 0, 135), Duration::ZERO), Advice::Remove(mirror(3, 0, 135)));
        assert_eq!(hint(mirror(1, 0, 315), Duration::ZERO), Advice::Place(vec![mirror(1, 2, 135)]));
        let with_a_stray = level.board.with_placed(vec![mirror(5, 3, 135), mirror(2, 0, 45)]);
        assert_eq!(
            advise(&level, &with_a_stray, &Effort::for_time(Duration::MAX)),
            Some(Advice::Remove(mirror(5, 3, 135)))
        );
    }

    #[test]
    fn following_hints_wins_every_level_from_a_muddled_board() {
        let mut random = crate::rules::verify::seeded(5);
        for (entry, boards) in campaign().unwrap().iter().flat_map(|entry| [(entry, 0), (entry, 20_000)]) {
            let mut board = entry.level.board.clone();
            for (tool, _) in entry.level.board.tools.iter() {
                let at = board.free_cells().choose(&mut random).unwrap();
                board = board.apply(Move::Place { tool, at, angle: Dir::new(6 * random.random_range(0..4)) }).unwrap();
            }
            let is_won = (0..30).any(|_| {
                let advice = advise(&entry.level, &board, &Effort::for_boards(boards)).unwrap();
                assert!(advice.applies_to(&board), "{}: {advice:?}", entry.id);
                board = match advice {
                    Advice::Remove(piece) => board.apply(Move::Take { at: piece.at }).unwrap(),
                    Advice::Turn(Piece { at, angle, .. }) => {
                        board.apply(Move::Adjust { from: at, to: at, angle }).unwrap()
                    }
                    Advice::Place(pieces) => crate::games::play::Arrangement::of(&pieces, 0).onto(&board).unwrap(),
                };
                CpuTracer::default().verdict(&Layout::new(&board)).won
            });
            assert!(is_won, "{}", entry.id);
        }
    }
}
