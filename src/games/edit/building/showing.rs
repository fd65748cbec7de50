//! Sets the player's machine to a row of the table or to a step of a run that fails, and compares it with what is wanted.
//!
//! Without memory the wanted outputs are known for any inputs that the player sets. With memory they are known only
//! along a *script*, which is a list of steps from dark. The machine is on the script until the player changes an input.

use crate::games::edit::editing::command::{Command, WorkshopCommand};
use crate::games::edit::editing::state::Editing;
use crate::games::workshop::Run;
use crate::reasoning::judge::{Failure, Stepper, TableShape, Wanted, first_wrong};
use crate::rules::board::{Label, Numbers, TableStep};

/// An output of the step on show that is not as wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongOutput {
    pub name: Label,
    pub wanted: u64,
    pub got: u64,
}

struct Script {
    steps: Vec<TableStep>,
    /// The outputs of the last step are wanted only once its inputs have been held for so many steps more.
    held: u32,
    is_the_table: bool,
}

impl Script {
    /// Which of its steps `run` has on show, if that has the script's inputs.
    fn position(&self, run: &Run) -> Option<usize> {
        let number = usize::try_from(run.step_number()).ok()?;
        let index = number.min(self.steps.len()) - 1;
        let is_within = number <= self.steps.len() + self.held as usize;
        if is_within && has_inputs(run, &self.steps[index].inputs) { Some(index) } else { None }
    }
}

pub struct Showing {
    /// The stored solution, if it has no memory, with the inputs that it was last given and what is wanted for those.
    model: Option<(Stepper, Option<(Numbers, Numbers)>)>,
    script: Option<Script>,
    /// The step of the script that is on show.
    position: Option<usize>,
    /// The row of the wanted table that is on show.
    row: Option<usize>,
    wrong: Vec<WrongOutput>,
    /// What is wrong in the step on show.
    failure: Option<Failure>,
}

impl Showing {
    pub(super) fn new(wanted: &Wanted) -> Self {
        let model = if wanted.shape.has_memory() { None } else { Some((Stepper::new(wanted.machine.clone()), None)) };
        Self { model, script: None, position: None, row: None, wrong: Vec::new(), failure: None }
    }

    pub fn row(&self) -> Option<usize> {
        self.row
    }

    /// The step on show, if it is one of a failing run that is not in the table.
    pub fn step_of_the_failure(&self) -> Option<usize> {
        self.position.filter(|_| self.script.as_ref().is_some_and(|script| !script.is_the_table))
    }

    pub fn wrong_outputs(&self) -> &[WrongOutput] {
        &self.wrong
    }

    /// The failure that can be seen on the board just now.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    pub(super) fn show_row(&mut self, wanted: &Wanted, row: usize, editing: &mut Editing) {
        let Some(step) = wanted.rows.get(row) else { return };
        if wanted.shape == TableShape::Runs {
            // A run is put on show at its start, and nothing is wanted of it there.
            let start = TableStep { inputs: step.inputs.clone(), outputs: Numbers::new() };
            self.script = Some(Script { steps: vec![start], held: 0, is_the_table: true });
            self.play(0, 0, editing);
        } else {
            self.script = Some(Script { steps: wanted.rows.clone(), held: 0, is_the_table: true });
            self.play(row, 0, editing);
        }
    }

    /// Shows one `step` of the failing run, or else the one in which it fails.
    pub(super) fn show_failure(
        &mut self,
        wanted: &Wanted,
        failure: &Failure,
        step: Option<usize>,
        editing: &mut Editing,
    ) {
        if let Some(row) = failure.row.filter(|_| wanted.shape != TableShape::Runs) {
            return self.show_row(wanted, step.unwrap_or(row), editing);
        }
        self.script = Some(Script { steps: failure.steps.clone(), held: failure.held, is_the_table: false });
        match step {
            Some(step) => self.play(step, 0, editing),
            None => self.play(failure.steps.len() - 1, failure.held, editing),
        }
    }

    /// Shows a failure that the judge has just found. Inputs that show a fault already stay as they are, and a program
    /// is only given its inputs, so that it can be followed from its start.
    pub(super) fn bring_up(&mut self, wanted: &Wanted, failure: &Failure, editing: &mut Editing) {
        match wanted.shape {
            TableShape::Whole | TableShape::Samples if self.failure.is_some() => {}
            TableShape::Runs => self.show_failure(wanted, failure, Some(0), editing),
            _ => self.show_failure(wanted, failure, None, editing),
        }
    }

    /// After an edit the machine holds what the old one left in it. So one that is on a script is run again from dark.
    pub(super) fn start_again(&mut self, editing: &mut Editing) {
        if let Some(position) = self.position {
            self.play(position, 0, editing);
        }
    }

    /// Goes on to the script's next step, and says whether there is one.
    pub(super) fn step_on(&mut self, editing: &mut Editing) -> bool {
        let length = self.script.as_ref().map_or(0, |script| script.steps.len());
        let next = self.position.map(|position| position + 1).filter(|&next| next < length);
        if let Some(next) = next {
            self.play(next, 0, editing);
        }
        next.is_some()
    }

    /// Runs the machine from dark to the script's step at `index`, and `held` steps further.
    fn play(&mut self, index: usize, held: u32, editing: &mut Editing) {
        let steps = self.script.iter().flat_map(|script| &script.steps).take(index + 1);
        let steps = steps.map(|step| step.inputs.clone()).collect();
        editing.apply(Command::Workshop(WorkshopCommand::Replay { steps, held }));
        self.position = Some(index);
    }

    /// Compares the step on show with what is wanted in it.
    pub(super) fn follow(&mut self, wanted: &Wanted, editing: &Editing) {
        let Some(run) = editing.run() else { return };
        let position = self.script.as_ref().and_then(|script| script.position(run));
        // A machine that has left its script may meet it again by chance, but with other things in its memory. So it
        // stays on the script only by going back, or on by one step, and comes onto it only at the start.
        self.position = position.filter(|&now| now <= self.position.map_or(0, |last| last + 1));
        let inputs = run.input_numbers();
        self.row = match wanted.shape {
            TableShape::Sequence => self.position.filter(|_| self.step_of_the_failure().is_none()),
            _ => wanted.rows.iter().position(|row| has_inputs(run, &row.inputs)),
        };

        let outputs = self.wanted_outputs(wanted, run, &inputs);
        let wrong = |(name, &wanted): (&Label, &u64)| {
            run.output(name).filter(|&got| got != wanted).map(|got| WrongOutput { name: name.clone(), wanted, got })
        };
        self.wrong = outputs.iter().filter_map(wrong).collect();
        let given = self.wrong.iter().map(|wrong| (wrong.name.clone(), wrong.got)).collect();
        let differing = self.wrong.iter().map(|wrong| (wrong.name.clone(), wrong.wanted)).collect();
        self.failure = first_wrong(run.outputs(), &differing, &given).map(|fault| Failure {
            steps: vec![TableStep { inputs, outputs }],
            given: Vec::new(),
            held: u32::try_from(run.step_number() - 1).unwrap_or(u32::MAX),
            row: self.row,
            fault,
        });
    }

    fn wanted_outputs(&mut self, wanted: &Wanted, run: &Run, inputs: &Numbers) -> Numbers {
        if let Some((stepper, known)) = &mut self.model {
            known.take_if(|(known_inputs, _)| known_inputs != inputs);
            let (_, outputs) = known.get_or_insert_with(|| {
                let outputs = stepper.step(inputs).ok().filter(|_| wanted.domain.admits(inputs));
                (inputs.clone(), outputs.unwrap_or_default())
            });
            return outputs.clone();
        }
        match self.script.as_ref().zip(self.position) {
            Some((script, index)) if run.step_number() == index as u64 + 1 + u64::from(script.held) => {
                script.steps[index].outputs.clone()
            }
            _ => Numbers::new(),
        }
    }
}

/// An input that is left out is 0.
fn has_inputs(run: &Run, inputs: &Numbers) -> bool {
    run.inputs().iter().all(|input| run.input(&input.name) == Some(inputs.get(&input.name).copied().unwrap_or(0)))
}
