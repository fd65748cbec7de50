//! What is saved of each level: the board in progress, and the solutions that the player has kept.

use super::save_names::{name_by_id, solutions_beside};
use super::state::GameState;
use crate::games::play::{Arrangement, KeptSolutions, Placing};
use crate::rules::board::Board;
use crate::rules::level::{ChapterLevel, Level};

const MOST_SOLUTIONS: usize = 20;
/// Imports can take a level past the most that can be kept by hand. Any beyond this are shown once others are removed.
const MOST_SHOWN: usize = 2 * MOST_SOLUTIONS;

/// The save of a generated level goes by a checksum of its text. So did that of any level from outside in format 1.
pub fn checksum_name(level: &Level) -> String {
    name_by_id(&format!("{:08x}", crc32fast::hash(level.to_toml().as_bytes())))
}

impl GameState {
    /// The name of the save of a level's board. Another release may share the saves and have another puzzle under the
    /// same `id`. Its board is then left to it, and this puzzle's goes by the puzzle itself.
    pub(super) fn board_name(&self, id: &str, level: &Level) -> String {
        let name = name_by_id(id);
        let is_anothers = self.saves.peek::<Arrangement>(&name).is_some_and(|saved| saved.onto(&level.board).is_err());
        if is_anothers { name_by_id(&level.puzzle_id()) } else { name }
    }

    /// Whether a board or solutions are saved under the names that a level has when it comes from outside the game.
    pub(super) fn has_saves_of_its_own(&self, level: &Level) -> bool {
        let name = name_by_id(&level.puzzle_id());
        self.saves.peek::<KeptSolutions>(&solutions_beside(&name)).is_some()
            || [name, checksum_name(level)].iter().any(|name| self.saves.peek::<Arrangement>(name).is_some())
    }

    /// The campaign's level that has the same puzzle as `level`, whatever its words are.
    pub(super) fn campaign_level_like(&self, level: &Level) -> Option<&ChapterLevel> {
        self.campaign_index_of(level).map(|index| &self.campaign[index])
    }

    pub(super) fn campaign_index_of(&self, level: &Level) -> Option<usize> {
        // The cheap tests come first, since the id of a large puzzle takes a while to work out.
        let is_alike = |other: &Level| {
            other.board.size == level.board.size
                && other.board.fixed.len() == level.board.fixed.len()
                && other.puzzle_id() == level.puzzle_id()
        };
        self.campaign.iter().position(|entry| is_alike(&entry.level))
    }

    /// A level's board as the player left it.
    pub fn saved_board(&self, entry: &ChapterLevel) -> Board {
        let saved: Arrangement = self.saves.peek(&self.board_name(&entry.id, &entry.level)).unwrap_or_default();
        saved.onto(&entry.level.board).unwrap_or_else(|_| entry.level.board.clone())
    }
}

/// The solutions that are kept of one level. Each change is made to what storage then holds.
pub struct Solutions {
    name: String,
    bare: Board,
    /// The kept solutions that fit the level.
    pub boards: Vec<Board>,
}

impl Solutions {
    pub(super) fn beside(board_name: &str, bare: Board, state: &GameState) -> Self {
        let mut solutions = Self { name: solutions_beside(board_name), bare, boards: Vec::new() };
        solutions.show(&state.saves.load(&solutions.name).unwrap_or_default());
        solutions
    }

    fn show(&mut self, kept: &KeptSolutions) {
        self.boards = kept.solutions.iter().take(MOST_SHOWN).filter_map(|it| it.onto(&self.bare).ok()).collect();
    }

    pub fn are_the_same(one: &Board, other: &Board) -> bool {
        Placing::of(&one.placed).has_the_tools_of(&Placing::of(&other.placed))
    }

    pub fn holds(&self, board: &Board) -> bool {
        self.boards.iter().any(|kept| Self::are_the_same(kept, board))
    }

    pub fn keep(&mut self, board: &Board, state: &mut GameState) {
        if self.boards.len() >= MOST_SOLUTIONS {
            state.remark = Some(format!("A level keeps at most {MOST_SOLUTIONS} solutions. Remove one first."));
        } else {
            self.change(board, true, state);
        }
    }

    /// Undoes a removal, even if the level is past the limit with it.
    pub fn put_back(&mut self, board: &Board, state: &mut GameState) {
        self.change(board, true, state);
    }

    pub fn remove(&mut self, board: &Board, state: &mut GameState) {
        self.change(board, false, state);
    }

    fn change(&mut self, board: &Board, is_kept: bool, state: &mut GameState) {
        let mut kept: KeptSolutions = state.saves.load(&self.name).unwrap_or_default();
        let placing = Placing::of(&board.placed);
        kept.solutions.retain(|other| !other.has_the_tools_of(&placing));
        if is_kept {
            kept.solutions.push(placing);
        }
        self.show(&kept);
        state.saves.save(&self.name, kept);
    }
}
