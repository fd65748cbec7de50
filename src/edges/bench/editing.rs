//! Times what a designer waits for.

use std::sync::Arc;
use std::time::Duration;

use super::timing::median_ms;
use crate::games::edit::{Edit, EditRefusal, EditSession, LiveProof, Transform};
use crate::platform::{JobContext, Platform};
use crate::reasoning::generate::{NoLevel, TIERS, generate};
use crate::rules::board::{Cell, Piece, Size, Snap};
use crate::rules::level::Level;
use crate::rules::optics::Kind;
use crate::rules::verify::strains::strewn;

/// The median time of the slowest kind of edit on a board of 16,384 pieces, in milliseconds. It includes making the
/// undo record.
pub fn slowest_edit_ms() -> Result<f64, EditRefusal> {
    let board = strewn(256, 16_384);
    let (empty, piece) = (board.free_cells().next().unwrap_or_default(), board.fixed[8000].at);
    let away = [i32::from(empty.x) - i32::from(piece.x), i32::from(empty.y) - i32::from(piece.y)];
    let mut session = EditSession::new(Level::new("Crowd", board), true);
    let edits = [
        Edit::Place(Piece::new(Kind::Portal, empty)),
        Edit::Paint(Kind::Wall, (0..256).map(|x| Cell::new(x, 9)).collect()),
        Edit::Erase([piece].into()),
        Edit::Transform([piece].into(), Transform::Shift(away)),
    ];
    // The undo that makes way for the next run is in the time too.
    let mut time = |edit: &Edit| median_ms(|| session.edit(edit.clone(), None).map(|_| session.undo()));
    edits.iter().try_fold(0.0, |slowest: f64, edit| Ok(slowest.max(time(edit)?)))
}

/// The median wait from an edit to the whole report, on the slowest of some three-tool levels set on a 12×8 board
/// at snap 15.
pub fn slowest_live_proof_ms() -> Result<f64, NoLevel> {
    let mut slowest = 0f64;
    for (tier, seed) in [2, 3].into_iter().flat_map(|tier| (1..=3).map(move |seed| (tier, seed))) {
        let mut level = generate(&TIERS[tier - 1], seed, &JobContext::on_threads(1))?;
        (level.board.size, level.board.snap) = (Size::new(12, 8), Snap::Fine);
        // A proof stores nothing, and so needs no home.
        let mut proof = LiveProof::new(&Platform::native(Default::default()));
        slowest = slowest.max(median_ms(|| {
            let (pit, pieces) = (Piece::new(Kind::Pit, Cell::new(11, 7)), Arc::make_mut(&mut level.board.fixed));
            if pieces.pop_if(|last| *last == pit).is_none() {
                pieces.push(pit);
            }
            while proof.follow(&level) || !proof.report().is_finished {
                std::thread::sleep(Duration::from_micros(200));
            }
            Ok::<_, NoLevel>(())
        })?);
    }
    Ok(slowest)
}
