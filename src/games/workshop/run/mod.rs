//! A machine that is running in the Workshop, with one of its steps on show.
//!
//! The step on show has been run already: it is what the state before it and the present inputs give. So a change of
//! an input, or of the board, is shown at once by running that same step again, and no time passes in the machine.

mod budget;
mod carry;
pub mod edited;
mod pace;
mod past;
mod picture;
mod running;
#[cfg(test)]
mod tests;
mod timeline;
mod trouble;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use picture::{BeamInfo, all_shining};
pub use timeline::Side;
pub use trouble::Trouble;

use self::pace::Pace;
use self::past::Past;
use self::picture::Pictures;
use self::timeline::Timeline;
use crate::rules::board::{Board, Cell, Chip, Numbers, Piece, TableStep};
use crate::rules::compiled::CompiledMachine;
use crate::rules::optics::Kind;
use crate::rules::trace::{Layout, Machine, MachineState, Signal, Status, Terminal, Unfolded, judge_steps};

/// The most steps, from the first, whose inputs are kept for [`Run::record_table`].
pub const MAX_RECORDED_STEPS: usize = 256;

pub struct Run {
    board: Board,
    machine: CompiledMachine,
    has_phosphor: bool,
    /// The number of the step on show, from 1.
    step: u64,
    /// The inputs of the step on show, in the order of [`Self::inputs`].
    input_row: Vec<u64>,
    /// The outputs of the step on show. There are none if it did not settle.
    output_row: Vec<u64>,
    /// The inputs that have been changed during the step on show.
    changed_inputs: BTreeSet<usize>,
    trouble: Option<Trouble>,
    pace: Pace,
    past: Past,
    timeline: Timeline,
    /// The inputs of each step since the reset, up to [`MAX_RECORDED_STEPS`].
    recorded: Vec<Numbers>,
    pictures: Pictures,
}

impl Run {
    /// It starts paused, with its first step on show.
    pub fn new(board: &Board, inputs: &Numbers) -> Self {
        let unfolded = Arc::new(Unfolded::new(board));
        let dark = MachineState::dark(&unfolded);
        Self::at_step(board, unfolded, inputs, 1, dark)
    }

    /// A paused run that has `step` on show, which it runs from `state`.
    fn at_step(board: &Board, unfolded: Arc<Unfolded>, inputs: &Numbers, step: u64, state: MachineState) -> Self {
        let mut run = Self {
            board: board.clone(),
            has_phosphor: has_phosphor(&unfolded),
            step,
            input_row: unfolded.input_row(inputs),
            output_row: Vec::new(),
            changed_inputs: BTreeSet::new(),
            trouble: None,
            pace: Pace::default(),
            past: Past::default(),
            timeline: Timeline::new(&unfolded),
            recorded: Vec::new(),
            pictures: Pictures::default(),
            machine: CompiledMachine::new(unfolded),
        };
        run.run_from(state);
        run
    }

    /// Takes a board and its inputs, and shows the same step of them. Parts that were left alone or only moved keep
    /// their state. If the board was edited, the steps before this one belong to another machine, so there is no going
    /// back to them.
    pub fn set_board(&mut self, board: &Board, inputs: &Numbers) {
        if board.size == self.board.size && board.fixed == self.board.fixed && board.placed == self.board.placed {
            let input_row = self.machine.unfolded().input_row(inputs);
            if input_row != self.input_row {
                let state = self.past.latest_state().clone();
                self.input_row = input_row;
                self.run_from(state);
            }
            return;
        }
        let old_state = self.past.latest_state();
        let unfolded = Arc::new(Unfolded::new(board));
        let state = carry::carried_state((&self.board, self.machine.unfolded()), old_state, (board, &unfolded));
        self.input_row = unfolded.input_row(inputs);
        self.changed_inputs.clear();
        self.has_phosphor = has_phosphor(&unfolded);
        self.timeline.set_signals(&unfolded);
        self.past = Past::default();
        self.machine = CompiledMachine::new(unfolded);
        self.board = board.clone();
        self.run_from(state);
    }

    pub fn inputs(&self) -> &[Signal] {
        &self.machine.unfolded().inputs
    }

    pub fn outputs(&self) -> &[Signal] {
        &self.machine.unfolded().outputs
    }

    pub fn input(&self, name: &str) -> Option<u64> {
        Some(self.input_row[Signal::position(self.inputs(), name)?])
    }

    /// An output has no number while the step on show does not settle.
    pub fn output(&self, name: &str) -> Option<u64> {
        self.output_row.get(Signal::position(self.outputs(), name)?).copied()
    }

    pub fn input_numbers(&self) -> Numbers {
        self.inputs().iter().map(|input| input.name.clone()).zip(self.input_row.iter().copied()).collect()
    }

    /// Changes an input, and shows what comes of that at once.
    ///
    /// As a rule this runs the step on show again, so that the phosphors do not move on. But that takes back what the
    /// old number did, and a latch would forget a switch that went on and off. So the change gets a new step where
    /// steps mean nothing else, for lack of a phosphor, and where a running machine would otherwise miss a short pulse.
    pub fn set_input(&mut self, name: &str, number: u64) {
        let Some(index) = Signal::position(self.inputs(), name) else { return };
        let number = number & self.inputs()[index].mask;
        if number == self.input_row[index] {
            return;
        }
        let ends_a_pulse = self.is_running() && self.changed_inputs.contains(&index);
        let state = if self.trouble.is_none() && (ends_a_pulse || !self.has_phosphor) {
            self.count_step();
            self.machine.tracer().saved_state()
        } else {
            self.past.latest_state().clone()
        };
        self.input_row[index] = number;
        self.changed_inputs.insert(index);
        self.run_from(state);
    }

    /// Switches a named sun of one bit, or gives one of three bits its next colour.
    pub fn flip(&mut self, sun: &Piece) {
        if sun.kind == Kind::Sun
            && let Some(name) = &sun.name
            && let Some(number) = self.input(name)
        {
            let mask = Terminal { element: 0, signal: 0, place: sun.place, bits: sun.bits }.mask();
            let counted_up = (number & mask).wrapping_add(1 << sun.place) & mask;
            self.set_input(name, number & !mask | counted_up);
        }
    }

    pub const fn step_number(&self) -> u64 {
        self.step
    }

    /// Goes on to the next step. There is none after a step that does not settle.
    pub fn step(&mut self) {
        if self.trouble.is_none() {
            self.count_step();
            self.past.mark(self.step, self.machine.tracer().saved_state(), &self.input_row);
            self.run_step();
        }
    }

    pub fn can_go_back(&self) -> bool {
        self.past.reaches(self.step - 1)
    }

    /// Pauses, and shows the step before, with the inputs that it had.
    pub fn back(&mut self) {
        self.back_to(self.step - 1);
    }

    /// Pauses, and shows an earlier step, if that is still within reach.
    pub fn back_to(&mut self, step: u64) {
        if step < self.step && self.past.reaches(step) {
            self.set_running(false);
            self.step = step;
            self.changed_inputs.clear();
            self.input_row = self.past.rewind(&mut self.machine, self.step);
            let state = self.machine.tracer().saved_state();
            self.run_from(state);
        }
    }

    /// Starts again from dark, with the inputs as they are.
    pub fn reset(&mut self) {
        self.step = 1;
        self.pace.start_afresh();
        self.changed_inputs.clear();
        self.past = Past::default();
        self.run_from(MachineState::dark(self.machine.unfolded()));
    }

    /// The numbers of one signal in the last steps, oldest first and ending on the step on show. A step has none if it
    /// did not settle, or if the board had no such signal then.
    pub fn history(&self, side: Side, name: &str) -> Vec<Option<u64>> {
        self.timeline.numbers(side, name)
    }

    /// Why the step on show does not settle, if it does not.
    pub const fn trouble(&self) -> Option<&Trouble> {
        self.trouble.as_ref()
    }

    /// A layout that traces to the light of the step on show, on the board that `path` leads to. The path has a cell
    /// of each chip that is entered, from the outermost inwards. The layout is the same one until that light changes.
    pub fn picture(&mut self, path: &[Cell]) -> Option<Arc<Layout>> {
        let use_index = self.machine.unfolded().use_at(path)?;
        Some(self.pictures.of_use(self.machine.tracer(), use_index).clone())
    }

    /// The beam that passes nearest to `point` on the board that `path` leads to, if that is within `radius`.
    /// Both are in cells, and the centre of the first cell is at (0.5, 0.5).
    pub fn beam_at(&mut self, path: &[Cell], point: [f32; 2], radius: f32) -> Option<BeamInfo> {
        let layout = self.picture(path)?;
        if let Some(lit) = self.pictures.lit_beam_at(&layout, point, radius) {
            return Some(lit);
        }
        let mut innermost: Option<&Arc<Chip>> = None;
        for &cell in path {
            let piece = match innermost {
                Some(chip) => chip.pieces.iter().find(|piece| piece.covers(cell)),
                None => self.board.pieces().find(|piece| piece.covers(cell)),
            };
            innermost = Some(piece?.chip.as_ref()?);
        }
        match innermost {
            Some(chip) => self.pictures.dark_beam_at(&layout, &chip.pieces, point, radius),
            None => self.pictures.dark_beam_at(&layout, self.board.pieces(), point, radius),
        }
    }

    /// A table of the first steps since the reset. Its outputs are those that the present board gives from dark, so the
    /// board meets the table even if it was edited on the way. The table ends before any step that does not settle.
    pub fn record_table(&self) -> Vec<TableStep> {
        let unfolded = self.machine.unfolded();
        let named =
            |signals: &[Signal], row: Vec<u64>| signals.iter().map(|signal| signal.name.clone()).zip(row).collect();
        let step_of =
            |inputs| TableStep { inputs: named(&unfolded.inputs, unfolded.input_row(inputs)), outputs: Numbers::new() };
        let table: Vec<TableStep> = self.recorded.iter().map(step_of).collect();
        let results = judge_steps(&Board { steps: Arc::new(table.clone()), ..self.board.clone() }).steps;
        let settled = table.into_iter().zip(results).take_while(|(_, result)| result.status == Status::Stable);
        settled.map(|(step, result)| TableStep { outputs: named(&unfolded.outputs, result.outputs), ..step }).collect()
    }

    fn count_step(&mut self) {
        self.step += 1;
        self.changed_inputs.clear();
    }

    /// Runs the step on show from `state`, with the present inputs.
    fn run_from(&mut self, state: MachineState) {
        self.machine.tracer().start_from(&state);
        for (input, &number) in self.input_row.iter().enumerate() {
            self.machine.set_input(input, number);
        }
        self.past.mark(self.step, state, &self.input_row);
        self.run_step();
    }

    /// Traces the step on show on the machine as it stands.
    fn run_step(&mut self) {
        let status = self.machine.trace_step().status;
        self.note_step(status == Status::Stable);
        self.trouble = None;
        if status != Status::Stable {
            self.trouble = Some(Trouble::new(self.machine.tracer(), self.step));
            self.set_running(false);
        }
    }

    /// Notes the machine's last step as the one on show, in place of any other of its number or later.
    fn note_step(&mut self, has_settled: bool) {
        self.machine.write_outputs(&mut self.output_row);
        if !has_settled {
            self.output_row.clear();
        }
        self.timeline.note(self.step, &self.input_row, &self.output_row);
        if self.step <= MAX_RECORDED_STEPS as u64 {
            self.recorded.truncate(self.step as usize - 1);
            self.recorded.push(self.input_numbers());
        }
    }
}

fn has_phosphor(unfolded: &Unfolded) -> bool {
    unfolded.plans.iter().flat_map(|plan| &plan.layout.elements).any(|element| element.optic.kind == Kind::Phosphor)
}
