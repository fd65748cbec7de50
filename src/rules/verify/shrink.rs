//! Takes from a board whatever a fault does not need.

use std::collections::HashSet;
use std::sync::Arc;

use crate::rules::board::{Board, Piece, Size};
use crate::rules::optics::Kind;

/// The smallest board found on which `test` still finds something, with what it found there.
pub async fn shrink<T, E>(
    board: Board,
    finding: T,
    test: &mut impl AsyncFnMut(&Board) -> Result<Option<T>, E>,
) -> Result<(Board, T), E> {
    let mut smallest = (board, finding);
    'smaller: loop {
        for candidate in reductions(smallest.0.clone()) {
            if let Some(finding) = test(&candidate).await? {
                smallest = (candidate, finding);
                continue 'smaller;
            }
        }
        return Ok(smallest);
    }
}

/// Smaller boards, the boldest cuts first.
fn reductions(board: Board) -> impl Iterator<Item = Board> {
    let case_count = if board.cases.len() > 1 { board.cases.len() } else { 0 };
    let fewer_cases: Vec<Board> = (0..case_count)
        .map(|case| {
            let mut fewer = board.clone();
            Arc::make_mut(&mut fewer.cases).remove(case);
            fewer
        })
        .collect();
    let far = |side: fn(&Piece) -> u16| board.fixed.iter().map(side).max().unwrap_or(0) + 1;
    let size = Size::new(far(|piece| piece.at.x), far(|piece| piece.at.y));
    let cropped = (size != board.size).then(|| Board { size, ..board.clone() });

    let count = board.fixed.len();
    let lengths = std::iter::successors(Some(count.div_ceil(2)), |&length| (length > 1).then(|| length.div_ceil(2)));
    let runs =
        lengths.flat_map(move |length| (0..count).step_by(length.max(1)).map(move |at| at..count.min(at + length)));
    runs.map(move |run| without(&board, run)).chain(fewer_cases).chain(cropped)
}

/// The board without a run of its pieces, their partners, and the names that only they had.
fn without(board: &Board, run: std::ops::Range<usize>) -> Board {
    let mut pieces = board.fixed.to_vec();
    let cut_links: HashSet<_> = pieces.drain(run).filter_map(|piece| piece.link).collect();
    pieces.retain(|piece| piece.link.as_ref().is_none_or(|link| !cut_links.contains(link)));
    let names: HashSet<_> =
        pieces.iter().filter_map(|piece| Some((piece.kind == Kind::Sun, piece.name.clone()?))).collect();
    let mut cases = board.cases.to_vec();
    for case in &mut cases {
        case.off.retain(|name| names.contains(&(true, name.clone())));
        case.dark.retain(|name| names.contains(&(false, name.clone())));
    }
    Board { fixed: Arc::new(pieces), cases: Arc::new(cases), ..board.clone() }
}
