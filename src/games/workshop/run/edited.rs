//! What a run would show after an edit that has not been made.
//!
//! Building a machine takes far longer than a step of it. So the edited one is built once, and follows the live run by
//! being handed that run's state.

use std::sync::Arc;

use super::Run;
use super::carry::carried_state;
use super::past::Past;
use crate::rules::board::{Board, Cell, Numbers};
use crate::rules::trace::{Layout, Machine, MachineState, Unfolded};

pub struct EditedRun {
    pub(super) run: Run,
}

impl EditedRun {
    /// What `live` would show after [`Run::set_board`]. It is not disturbed.
    pub fn new(live: &Run, board: &Board, inputs: &Numbers) -> Self {
        let unfolded = Arc::new(Unfolded::new(board));
        let state = state_carried_from(live, (board, &unfolded));
        Self { run: Run::at_step(board, unfolded, inputs, live.step, state) }
    }

    pub const fn board(&self) -> &Board {
        &self.run.board
    }

    /// Shows the step that `live` has on show now.
    pub fn follow(&mut self, live: &Run, inputs: &Numbers) {
        let run = &mut self.run;
        let state = state_carried_from(live, (&run.board, run.machine.unfolded()));
        run.step = live.step;
        run.input_row = run.machine.unfolded().input_row(inputs);
        run.past = Past::default();
        run.run_from(state);
    }

    /// See [`Run::picture`].
    pub fn picture(&mut self, path: &[Cell]) -> Option<Arc<Layout>> {
        self.run.picture(path)
    }
}

/// The state of the `edited` machine before the step that `live` has on show.
fn state_carried_from(live: &Run, edited: (&Board, &Unfolded)) -> MachineState {
    carried_state((&live.board, live.machine.unfolded()), live.past.latest_state(), edited)
}
