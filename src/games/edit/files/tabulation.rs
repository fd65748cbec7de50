//! The truth table of the board on show, a page at a time or as a file. Jobs work out both, so no table stalls a frame.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::export::{PendingFile, start_export};
use crate::platform::{Job, JobContext, Platform, Worker};
use crate::reasoning::tabulate::{RowOrder, TableRow, TruthTable};
use crate::rules::board::Board;
use crate::rules::text::{counted, quoted};
use crate::rules::trace::{Signal, Unfolded};
use crate::rules::verify::check_fits;

/// A page has 256 rows.
const PAGE_BITS: usize = 8;
/// A file is made in memory. It may have a million rows of up to eight columns, or fewer rows of more.
const MOST_BITS_TO_SAVE: usize = 20;
const MOST_NUMBERS_TO_SAVE: usize = 8 << MOST_BITS_TO_SAVE;

#[derive(Clone)]
pub enum TableCommand {
    Show,
    Hide,
    /// Shows the page that has the row of these inputs.
    GoTo(Vec<u64>),
    AskToSave,
}

#[derive(Serialize, Deserialize)]
pub struct TablePage {
    pub rows: Vec<TableRow>,
    /// Whether a later step may give other outputs than the first, which the rows are of.
    pub has_memory: bool,
}

/// Works out the page that has the row of these inputs.
#[derive(Serialize, Deserialize)]
pub struct TablePageJob(Board, Vec<u64>);

impl Job for TablePageJob {
    type Answer = TablePage;

    fn run(self, context: &JobContext, _: &dyn Fn(TablePage)) -> TablePage {
        let mut table = TruthTable::of(Arc::new(Unfolded::new(&self.0)));
        let rows = table.page(&self.1, PAGE_BITS, &|| !context.progress.is_cancelled());
        TablePage { rows, has_memory: table.has_memory }
    }
}

/// Writes a whole table as CSV.
#[derive(Serialize, Deserialize)]
pub struct TableFileJob(Board);

impl Job for TableFileJob {
    type Answer = Result<Vec<u8>, String>;

    fn run(self, context: &JobContext, _: &dyn Fn(Self::Answer)) -> Self::Answer {
        let mut table = TruthTable::of(Arc::new(Unfolded::new(&self.0)));
        Ok(table.csv(&|| !context.progress.is_cancelled()).into_bytes())
    }
}

/// A table that is on show.
pub struct Tabulation {
    pub(super) board: Board,
    pub inputs: Vec<Signal>,
    pub outputs: Vec<Signal>,
    order: RowOrder,
    /// The inputs of the row that was last asked for.
    pub chosen: Vec<u64>,
    /// The page before stays here until the one that was asked for has come.
    pub page: Option<TablePage>,
    pub(super) worker: Worker<TablePageJob>,
}

impl Tabulation {
    pub(super) fn new(platform: &Platform, board: Board) -> Self {
        let Unfolded { inputs, outputs, .. } = Unfolded::new(&board);
        let order = RowOrder::of(&inputs);
        let mut table =
            Self { board, inputs, outputs, order, chosen: Vec::new(), page: None, worker: platform.worker() };
        table.go_to(table.first_row());
        table
    }

    pub(super) fn go_to(&mut self, row: Vec<u64>) {
        self.worker.start(TablePageJob(self.board.clone(), row.clone()));
        self.chosen = row;
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// "256 rows", or for a number too long to be read "2^70 rows".
    pub fn length(&self) -> String {
        match self.order.bit_count() {
            bits @ ..=40 => counted(1_u64 << bits, "row"),
            bits => format!("2^{bits} rows"),
        }
    }

    pub const fn has_pages(&self) -> bool {
        self.order.bit_count() > PAGE_BITS
    }

    pub fn first_row(&self) -> Vec<u64> {
        vec![0; self.inputs.len()]
    }

    pub fn last_row(&self) -> Vec<u64> {
        self.inputs.iter().map(|input| input.mask).collect()
    }

    /// The first row of the next page, or of the one before.
    pub fn next_page(&self, forwards: bool) -> Option<Vec<u64>> {
        self.order.turn_page(&self.order.within_page(&self.chosen, PAGE_BITS, 0), PAGE_BITS, forwards)
    }

    /// The row whose inputs have been typed in order. Those left out at the end are 0. The error is a clause.
    pub fn typed_row(&self, typed: &str) -> Result<Vec<u64>, String> {
        let mut row = self.first_row();
        let words = typed.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty());
        for (index, word) in words.enumerate() {
            let input = self.inputs.get(index).ok_or_else(|| format!("it has only {}", counted(row.len(), "input")))?;
            row[index] = word.parse().map_err(|_| format!("{} is no number that an input can have", quoted(word)))?;
            check_fits(input, row[index])?;
            row[index] &= input.mask;
        }
        Ok(row)
    }

    /// The most rows that a file of this table could have.
    pub fn most_rows_to_save(&self) -> usize {
        (MOST_NUMBERS_TO_SAVE / (self.inputs.len() + self.outputs.len()).max(1)).min(1 << MOST_BITS_TO_SAVE)
    }

    pub fn can_be_saved(&self) -> bool {
        self.order.bit_count() <= self.most_rows_to_save().ilog2() as usize
    }

    pub(super) fn start_saving(&self, platform: &Platform) -> PendingFile {
        start_export(platform, TableFileJob(self.board.clone()))
    }
}
