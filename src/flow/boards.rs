//! What is saved of each level: the board in progress, and the solutions that the player has kept.

use super::state::GameState;
use crate::board::Board;
use crate::game::{Arrangement, KeptSolutions, Placing};
use crate::level::{ChapterLevel, Level};
use crate::store::Bundle;

const MOST_SOLUTIONS: usize = 20;
const SOLUTIONS: &str = ".solutions";

/// The save of a generated level goes by a checksum of its text. So did that of any level from outside in format 1.
pub fn checksum_name(level: &Level) -> String {
    format!("boards/{:08x}", crc32fast::hash(level.to_toml().as_bytes()))
}

pub fn name_by_id(id: &str) -> String {
    format!("boards/{id}")
}

impl GameState {
    /// Takes the bundle's solutions out of it, and adds them to the player's.
    pub(super) fn import_solutions(&mut self, bundle: &mut Bundle) -> std::io::Result<()> {
        for name in bundle.save_names(SOLUTIONS) {
            let theirs: KeptSolutions = bundle.take_save(&name)?.unwrap_or_default();
            let mut kept: KeptSolutions = self.saves.load(&name).unwrap_or_default();
            for placing in theirs.solutions.into_iter().take(MOST_SOLUTIONS) {
                let is_new = !kept.solutions.iter().any(|other| other.has_the_tools_of(&placing));
                kept.solutions.extend(is_new.then_some(placing));
            }
            self.saves.save(&name, kept);
        }
        Ok(())
    }

    /// As the player left it.
    pub fn saved_board(&self, entry: &ChapterLevel) -> Board {
        let saved: Arrangement = self.saves.load(&name_by_id(&entry.id)).unwrap_or_default();
        saved.onto(&entry.level.board).unwrap_or_else(|_| entry.level.board.clone())
    }
}

/// The solutions that are kept of one level. Each change is made to what storage then holds.
pub struct Solutions {
    name: String,
    bare: Board,
    /// Those that fit the level.
    pub boards: Vec<Board>,
}

impl Solutions {
    pub(super) fn beside(board_name: &str, bare: Board, state: &GameState) -> Self {
        let mut solutions = Self { name: format!("{board_name}{SOLUTIONS}"), bare, boards: Vec::new() };
        solutions.show(&state.saves.load(&solutions.name).unwrap_or_default());
        solutions
    }

    fn show(&mut self, kept: &KeptSolutions) {
        self.boards =
            kept.solutions.iter().take(2 * MOST_SOLUTIONS).filter_map(|it| it.onto(&self.bare).ok()).collect();
    }

    pub fn holds(&self, board: &Board) -> bool {
        let placing = Placing::of(&board.placed);
        self.boards.iter().any(|kept| Placing::of(&kept.placed).has_the_tools_of(&placing))
    }

    pub fn keep(&mut self, board: &Board, state: &mut GameState) {
        if self.boards.len() >= MOST_SOLUTIONS {
            state.remark = Some(format!("A level keeps at most {MOST_SOLUTIONS} solutions. Remove one first."));
        } else {
            self.change(board, true, state);
        }
    }

    pub fn remove(&mut self, board: &Board, state: &mut GameState) {
        self.change(board, false, state);
    }

    fn change(&mut self, board: &Board, is_kept: bool, state: &mut GameState) {
        let (mut kept, placing): (KeptSolutions, _) =
            (state.saves.load(&self.name).unwrap_or_default(), Placing::of(&board.placed));
        kept.solutions.retain(|other| !other.has_the_tools_of(&placing));
        kept.solutions.extend(is_kept.then_some(placing));
        self.show(&kept);
        state.saves.save(&self.name, kept);
    }
}
