//! Shows, turns and saves a document's truth table, and keeps it true to the board.

use super::document::Document;
use super::question::FilePurpose;
use super::tabulation::{TableCommand, Tabulation};
use crate::games::edit::change::parts::built_board;

impl Document {
    pub fn carry_out_on_the_table(&mut self, command: TableCommand) {
        match (command, &mut self.table) {
            (TableCommand::Show, _) => {
                self.table = Some(Tabulation::new(&self.home.0, built_board(self.session.shown())))
            }
            (TableCommand::Hide, _) => self.table = None,
            (TableCommand::GoTo(row), Some(table)) => table.go_to(row),
            (TableCommand::AskToSave, Some(table)) if table.can_be_saved() => self.ask_for_name(FilePurpose::Table),
            (TableCommand::GoTo(_) | TableCommand::AskToSave, _) => {}
        }
    }

    /// Takes in a page that has been worked out. If the board has changed, as when its file has, the table starts again.
    pub(super) fn keep_the_table_up(&mut self) {
        let Some(table) = &mut self.table else { return };
        if table.board != built_board(self.session.shown()) {
            self.carry_out_on_the_table(TableCommand::Show);
        } else if let Some(page) = table.worker.take() {
            table.page = Some(page);
        }
    }
}
