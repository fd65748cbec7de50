//! A step that does not settle, and where its loop is.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use crate::rules::board::Cell;
use crate::rules::text::grouped;
use crate::rules::trace::{CpuMachine, Machine, Unfolded};

#[derive(Clone, Debug)]
pub struct Trouble {
    pub step: u64,
    /// The chips to enter, from the outermost inwards, to reach the outermost board that a loop runs over.
    pub path: Vec<Cell>,
    /// The gates and pins of the loop on that board. There are none if the step only had too much light.
    pub cells: Vec<Cell>,
    unfolded: Arc<Unfolded>,
    /// For each use, the cells that are on a loop, and the chips that have one inside.
    marked: BTreeMap<u32, BTreeSet<Cell>>,
}

impl Trouble {
    pub(super) fn new(machine: &CpuMachine, step: u64) -> Self {
        let unfolded = machine.unfolded().clone();
        let mut marked: BTreeMap<u32, BTreeSet<Cell>> = BTreeMap::new();
        for (use_index, cell) in machine.restless_loops() {
            marked.entry(use_index).or_default().insert(cell);
        }
        // Uses are numbered breadth first, so the first that has a part of a loop is the outermost.
        let (path, cells) = match marked.first_key_value() {
            Some((&use_index, cells)) => (unfolded.path_to(use_index), cells.iter().copied().collect()),
            None => (Vec::new(), Vec::new()),
        };
        // A parent comes before its children, so going backwards passes each mark all the way out.
        for (use_index, used) in unfolded.uses.iter().enumerate().skip(1).rev() {
            if marked.contains_key(&(use_index as u32)) {
                marked.entry(used.parent).or_default().insert(unfolded.cell_of(used.parent, used.first_cell_node));
            }
        }
        Self { step, path, cells, unfolded, marked }
    }

    /// What to mark on the board that `path` leads to: the gates of a loop, and the chips that have one inside.
    pub fn cells_on(&self, path: &[Cell]) -> Vec<Cell> {
        let cells = self.unfolded.use_at(path).and_then(|use_index| self.marked.get(&use_index));
        cells.into_iter().flatten().copied().collect()
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let step = grouped(self.step);
        if self.cells.is_empty() {
            write!(f, "Step {step} is overloaded: it has too much light, or takes too many rounds.")
        } else if self.path.is_empty() {
            write!(f, "Step {step} does not settle: the marked loop keeps changing.")
        } else {
            write!(f, "Step {step} does not settle: a loop inside the marked chip keeps changing.")
        }
    }
}
