//! The gates' ports and outputs, round by round.

use super::board::Board;
use super::error::Error;
use crate::rules::trace::CpuTracer;
use crate::rules::verify::{GateInRound, gates_by_round};

/// A gate or a combiner at the end of one round. A colour is spelled as in a level file, and darkness is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate(GateInRound);

impl Gate {
    /// The `[x, y]` of its cell.
    pub fn at(&self) -> [u16; 2] {
        self.0.at.xy()
    }

    /// The light that this round brought to its left and its right port, or to the one port of a `not`.
    pub fn ports(&self) -> Vec<Option<&'static str>> {
        self.0.port_names()
    }

    /// What it makes of those ports, and so emits in the next round.
    pub fn output(&self) -> Option<&'static str> {
        self.0.output_name()
    }
}

impl Board {
    /// For each round of a case, its gates and combiners by row and column. Cases are counted from 0.
    ///
    /// ```
    /// use solstice::{Board, Piece};
    ///
    /// let board = Board::new([2, 1], [Piece::new("not", [0, 0], 0), Piece::new("not", [1, 0], 0)])?;
    /// let second_gate: Vec<_> = board.gates(0)?.iter().map(|round| (round[1].ports()[0], round[1].output())).collect();
    /// assert_eq!(second_gate, [(None, Some("white")), (Some("white"), None), (Some("white"), None)]);
    /// # Ok::<(), solstice::Error>(())
    /// ```
    pub fn gates(&self, case: usize) -> Result<Vec<Vec<Gate>>, Error> {
        let mut rounds = Vec::new();
        gates_by_round(&mut CpuTracer::default(), &self.layout_with_case(case)?, case, |_, gates| {
            rounds.push(gates.iter().copied().map(Gate).collect());
        });
        Ok(rounds)
    }
}
