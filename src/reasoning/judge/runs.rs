//! Judges a machine that may take its own time. Only what it says on the way, and its outputs at the end, count.

use std::collections::HashSet;
use std::sync::Arc;

use super::samples::{all_inputs, sample_inputs};
use super::verdict::{Certainty, Failure, Fault, Judgement, Verdict, first_wrong};
use super::wanted::Wanted;
use crate::platform::Progress;
use crate::reasoning::equal::PROGRESS_STEPS;
use crate::rules::board::{Label, Numbers, TableStep};
use crate::rules::compiled::CompiledMachine;
use crate::rules::level::{Finish, Measure, Scores};
use crate::rules::trace::{Machine as _, MachineState, Signal, Unfolded};

/// One run from dark, with the inputs held.
struct Run {
    /// The number of its last step.
    steps: u32,
    /// What it said, each with the number of its step.
    said: Vec<(u32, u64)>,
    /// The outputs in the step in which it finished, or else why it did not.
    ending: Result<Numbers, Fault>,
}

/// `scores` are those that need no run.
pub fn judge_runs(
    wanted: &Wanted,
    given: &Arc<Unfolded>,
    finish: &Finish,
    mut scores: Scores,
    progress: &Progress,
) -> Judgement {
    let [mut standard, mut machine] = [&wanted.machine, given].map(|unfolded| CompiledMachine::new(unfolded.clone()));
    let mut inputs: Vec<Numbers> = wanted.rows.iter().map(|row| row.inputs.clone()).collect();
    let mut known: HashSet<Vec<u64>> = inputs.iter().map(|held| given.input_row(held)).collect();
    // The seeded inputs come first even where all are tried, since they find a fault sooner.
    let seeded = sample_inputs(&given.inputs, &wanted.domain, finish.tries as usize);
    let all = all_inputs(&given.inputs, &wanted.domain, finish.tries as usize);
    let are_all_tried = all.is_some();
    inputs.extend(seeded.into_iter().chain(all.into_iter().flatten()).filter(|it| known.insert(given.input_row(it))));
    let mut rows = Vec::new();
    let mut most_steps = 0;
    for (index, held) in inputs.iter().enumerate() {
        let row = wanted.rows.get(index);
        let Some(run) = run_to_the_finish(&mut machine, held, finish, progress) else { break };
        let mut fault = None;
        if row.is_none() || finish.speech.is_some() {
            let Some(model) = run_to_the_finish(&mut standard, held, finish, progress) else { break };
            fault = first_misspoken(&model, &run, finish);
            if let (None, None, Ok(model), Ok(outputs)) = (&fault, row, &model.ending, &run.ending) {
                fault = first_wrong(&given.outputs, &results(model, &wanted.rows), outputs).map(|it| (run.steps, it));
            }
        }
        let at_the_end = match (run.ending, row) {
            (Err(fault), _) => Some(fault),
            (Ok(outputs), Some(row)) => {
                most_steps = most_steps.max(run.steps);
                let fault = first_wrong(&given.outputs, &row.outputs, &outputs);
                rows.push(outputs);
                fault
            }
            (Ok(_), None) => None,
        };
        if let Some((step, fault)) = fault.or(at_the_end.map(|fault| (run.steps, fault))) {
            let mut last = TableStep { inputs: held.clone(), outputs: Numbers::new() };
            if let Fault::Wrong { output, wanted, .. }
            | Fault::Said { output, wanted: Some(wanted), got: Some(_), .. } = &fault
            {
                last.outputs.insert(output.clone(), *wanted);
            }
            let failure =
                Failure { steps: vec![last], given: Vec::new(), held: step - 1, row: row.map(|_| index), fault };
            return Judgement { rows, verdict: Verdict::Failed(failure) };
        }
        progress.add_steps(PROGRESS_STEPS / inputs.len() as u64);
    }
    if progress.is_cancelled() {
        return Judgement { rows, verdict: Verdict::Cancelled };
    }
    scores.0.insert(Measure::Steps, most_steps.into());
    let certainty = if are_all_tried { Certainty::Proven } else { Certainty::Ran(inputs.len()) };
    Judgement { rows, verdict: Verdict::Won { scores, certainty } }
}

/// Those of `outputs` that the table asks for. The others, such as a program's counter, may end as they like.
fn results(outputs: &Numbers, rows: &[TableStep]) -> Numbers {
    let mut results = outputs.clone();
    results.retain(|name, _| rows.iter().any(|row| row.outputs.contains_key(name)));
    results
}

/// There is none if it is cancelled.
fn run_to_the_finish(
    machine: &mut CompiledMachine,
    inputs: &Numbers,
    finish: &Finish,
    progress: &Progress,
) -> Option<Run> {
    let unfolded = machine.unfolded().clone();
    let position = |name: &Label| Signal::position(&unfolded.outputs, name);
    let when = position(&finish.when);
    let speech = finish.speech.as_ref().and_then(|speech| position(&speech.strobe).zip(position(&speech.says)));
    machine.tracer().start_from(&MachineState::dark(&unfolded));
    for (input, number) in unfolded.input_row(inputs).into_iter().enumerate() {
        machine.set_input(input, number);
    }
    let (mut said, mut outputs) = (Vec::new(), Vec::new());
    for steps in 1..=finish.within {
        if progress.is_cancelled() {
            return None;
        }
        if let Err(unsettled) = machine.advance(1) {
            return Some(Run { steps, said, ending: Err(Fault::Unsettled(unsettled.result.status)) });
        }
        machine.write_outputs(&mut outputs);
        if let Some((strobe, says)) = speech
            && outputs[strobe] != 0
        {
            said.push((steps, outputs[says]));
        }
        if when.is_some_and(|when| outputs[when] != 0) {
            let outputs = unfolded.outputs.iter().map(|output| output.name.clone()).zip(outputs).collect();
            return Some(Run { steps, said, ending: Ok(outputs) });
        }
    }
    let fault = Fault::Unfinished { when: finish.when.clone(), within: finish.within };
    Some(Run { steps: finish.within, said, ending: Err(fault) })
}

/// The first thing that `run` says otherwise than `model`, with its step. A run that has not finished may yet say more.
fn first_misspoken(model: &Run, run: &Run, finish: &Finish) -> Option<(u32, Fault)> {
    let output = finish.speech.as_ref()?.says.clone();
    let number = |run: &Run, index: usize| run.said.get(index).map(|&(_, number)| number);
    let count = if run.ending.is_ok() { run.said.len().max(model.said.len()) } else { run.said.len() };
    let index = (0..count).find(|&index| number(model, index) != number(run, index))?;
    let step = run.said.get(index).map_or(run.steps, |&(step, _)| step);
    Some((step, Fault::Said { output, index, wanted: number(model, index), got: number(run, index) }))
}
