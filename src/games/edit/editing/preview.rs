//! The board that the editor shows.
//!
//! That is the level with three things laid over it: the edit that letting go or clicking would make, the walls and
//! pits of a proposed repair, and a win of the solver's in place of the stored solution. None of them changes the level.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::brush::LandingCache;
use super::state::Editing;
use crate::games::edit::change::edit::Edit;
use crate::games::edit::change::parts::{EditRefusal, piece_covering};
use crate::reasoning::repair::{Change, changed};
use crate::rules::board::{Board, Cell};
use crate::rules::level::Level;

pub struct Preview<'a> {
    /// The level as the pending edit would leave it. It is borrowed if there is no such edit, or if that is refused.
    pub level: Cow<'a, Level>,
    /// The board to trace and to draw.
    pub board: Board,
    /// The cells of the pieces on `board` that the level does not have yet.
    pub ghosts: BTreeSet<Cell>,
    /// The cells that the selected pieces cover on `board`.
    pub selected: BTreeSet<Cell>,
    /// Why the pending edit would be refused.
    pub refusal: Option<EditRefusal>,
}

impl Editing {
    /// The edit that a click on `at` would make: putting down the floating pieces, or else the brush's piece.
    pub fn edit_of_a_click(&self, at: Cell, landings: &mut LandingCache) -> Option<Edit> {
        let (level, workspace) = (self.level(), &self.workspace);
        if let Some(clip) = &workspace.floating {
            // The pieces hang from the pointer by their middle, but stay on the board if they can.
            let corner = |at: u16, side: u16, room: u16| {
                i32::from(at.saturating_sub((side - 1) / 2).min(room.saturating_sub(side)))
            };
            let size = level.board.size;
            let offset = [corner(at.x, clip.size.width, size.width), corner(at.y, clip.size.height, size.height)];
            return Some(Edit::Paste(clip.clone(), offset));
        }
        if workspace.brush.kind.is_none() || piece_covering(level, at).is_some() {
            return None;
        }
        workspace.brush.piece(at, self.session().next_letter(), level, workspace.case, landings).map(Edit::Place)
    }

    /// What to show while `pending` is the edit that letting go or clicking would make.
    pub fn preview(&self, pending: Option<Edit>) -> Preview<'_> {
        let adds_pieces = matches!(pending, Some(Edit::Place(_) | Edit::Paste(..)));
        let (level, landed, refusal) = match pending.map(|edit| edit.sparing(&self.hidden_cells()).apply(self.level()))
        {
            Some(Ok(edited)) => (Cow::Owned(edited.level), edited.landed, None),
            Some(Err(refusal)) => (Cow::Borrowed(self.level()), None, Some(refusal)),
            None => (Cow::Borrowed(self.level()), None, None),
        };

        let mut ghosts = BTreeSet::new();
        let mut proposed = Vec::new();
        for change in self.repair.changes() {
            if let &Change::Add(_, at) = change
                && level.board.size.contains(at)
                && piece_covering(&level, at).is_none()
            {
                proposed.push(change);
                ghosts.insert(at);
            }
        }
        let board = if proposed.is_empty() { self.board_of(&level) } else { self.board_of(&changed(&level, proposed)) };
        if self.workspace.ghosts.is_some() {
            ghosts.extend(board.placed.iter().map(|piece| piece.at));
        }

        // Pieces that are about to be added are ghosts. Pieces that are being moved take the selection along.
        let selected = match &landed {
            Some(landed) if adds_pieces => {
                ghosts.extend(covered_by(&board, landed));
                self.selection()
            }
            Some(landed) => landed,
            None => self.selection(),
        };
        Preview { selected: covered_by(&board, selected), level, board, ghosts, refusal }
    }

    /// The board of `level` with its stored solution, or with the ghosts in place of that.
    pub(super) fn board_of(&self, level: &Level) -> Board {
        match &self.workspace.ghosts {
            Some(ghosts) => ghosts.on(&level.board),
            None => level.solved_board().unwrap_or_else(|| level.board.clone()),
        }
    }
}

/// `cells`, and the other cells of each chip that begins in one of them.
fn covered_by(board: &Board, cells: &BTreeSet<Cell>) -> BTreeSet<Cell> {
    let mut covered = cells.clone();
    if !cells.is_empty() {
        let chips = board.pieces().filter(|piece| piece.chip.is_some() && cells.contains(&piece.at));
        covered.extend(chips.flat_map(|chip| chip.cells()));
    }
    covered
}
