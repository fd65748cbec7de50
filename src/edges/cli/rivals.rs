//! The two tracers that `verify` compares: our CPU tracer, and either our GPU tracer or a foreign program.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result};

use super::dialogue::Dialogue;
use super::engine::{Machines, Steps, Tracers};
use super::output::notice;
use super::protocol::{Request, Response};
use crate::gpu::{GpuError, blocking};
use crate::rules::board::Board;
use crate::rules::trace::{CpuMachine, CpuTracer, Layout, Ray, StepDifference, Unfolded};
use crate::rules::verify::{
    Disagreement, Mismatch, NamedStep, Suite, TraceResult, Trial, first_disagreement, first_step_disagreement,
    run_named,
};

/// The rays that the two tracers have on one board. That may be the inside of a chip.
pub struct BothLights {
    pub board: Board,
    pub case: usize,
    pub rays: [Vec<Ray>; 2],
}

impl BothLights {
    fn in_case(board: &Board, case: usize, theirs: Vec<Ray>) -> Self {
        Self { board: board.clone(), case, rays: [CpuTracer::default().light(&Layout::new(board), case).rays, theirs] }
    }
}

/// A tracer that is compared with the CPU's.
pub trait Rival {
    /// What a sentence calls the CPU tracer and this one.
    fn names(&self) -> [&'static str; 2];

    /// The trial is the one of this `number` in its suite, or was shrunk from that.
    fn compare(&mut self, trial: &Trial, suite: Suite, number: u64) -> Result<Option<Disagreement>>;

    /// The light to draw for a mismatch, which is the last one that was found, if the two tracers have any to show.
    fn rays(&mut self, mismatch: &Mismatch) -> Result<Option<BothLights>>;

    /// This is called once, after the last comparison.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Rival for Tracers {
    fn names(&self) -> [&'static str; 2] {
        ["CPU", "GPU"]
    }

    fn compare(&mut self, trial: &Trial, _: Suite, _: u64) -> Result<Option<Disagreement>> {
        let in_a_case = self.trace(&Arc::new(Layout::new(&trial.board)), |_, _| Ok(()))?.disagreement;
        if in_a_case.is_some() || trial.inputs.is_empty() {
            return Ok(in_a_case);
        }
        Ok(Steps::new(&trial.board, &trial.inputs)?.run_on(self)?.1)
    }

    fn rays(&mut self, Mismatch { trial, disagreement, .. }: &Mismatch) -> Result<Option<BothLights>> {
        if let Disagreement::InStep { difference, .. } = disagreement {
            return rays_of_a_step(self, trial, difference);
        }
        let (Some(wanted), Self::Gpu(gpu) | Self::Both(_, gpu)) = (disagreement.case(), self) else { return Ok(None) };
        let mut rays = Vec::new();
        blocking::each_light(gpu, &Arc::new(Layout::new(&trial.board)), |case, light| {
            if case == wanted {
                rays = light.rays;
            }
            Ok::<_, GpuError>(())
        })?;
        Ok(Some(BothLights::in_case(&trial.board, wanted, rays)))
    }
}

/// Runs the trial again up to the step that differs, and takes the light of the chip in which it does.
fn rays_of_a_step(tracers: &Tracers, trial: &Trial, difference: &StepDifference) -> Result<Option<BothLights>> {
    let Steps { unfolded, rows } = Steps::new(&trial.board, &trial.inputs)?;
    let mut machines = tracers.machines(&unfolded)?;
    machines.run(&rows)?;
    let path = match difference {
        StepDifference::Light { path, .. } | StepDifference::State { path, .. } => &path[..],
        StepDifference::Output { .. } => &[],
    };
    let mut board = trial.board.clone();
    for &cell in path {
        let chip = board.piece_at(cell).and_then(|piece| piece.chip.clone()).context("the chip is missing")?;
        board = Board::new(chip.size, chip.pieces.clone());
    }
    let (Some(inner), Machines { mut first, second: Some(mut second) }) = (unfolded.use_at(path), machines) else {
        return Ok(None);
    };
    Ok(Some(BothLights { board, case: 0, rays: [first.light(inner)?.rays, second.light(inner)?.rays] }))
}

/// A program that speaks the protocol of `protocol.rs`. It is ended, with its children, when this is dropped.
pub struct ForeignTracer {
    dialogue: Dialogue,
    reference: CpuTracer,
    /// Its answer on the last trial on which it disagreed.
    last_wrong: Option<TraceResult>,
    /// Whether it has answered a machine without running its steps, which is said only once.
    has_skipped_steps: bool,
}

impl ForeignTracer {
    pub fn start(program: &OsString, arguments: &[OsString], timeout: Duration) -> Result<Self> {
        let dialogue = Dialogue::start(program, arguments, timeout).with_context(|| {
            let has_spaces = program.to_string_lossy().contains(' ');
            let advice = if has_spaces { " (there is no shell, so give each word by itself)" } else { "" };
            format!("cannot start the tracer `{}`{advice}", program.display())
        })?;
        Ok(Self { dialogue, reference: CpuTracer::default(), last_wrong: None, has_skipped_steps: false })
    }

    /// Ends the program, and returns the last of what it wrote to standard error.
    pub fn into_error_output(self) -> String {
        self.dialogue.into_error_output()
    }

    fn compare_steps(&mut self, trial: &Trial, theirs: Option<Vec<NamedStep>>) -> Result<Option<Disagreement>> {
        let Some(theirs) = theirs else {
            if !self.has_skipped_steps {
                notice("the tracer's answer has no `steps`, so only its cases, which are first steps, are compared");
            }
            self.has_skipped_steps = true;
            return Ok(None);
        };
        let ours = run_named(&mut CpuMachine::new(Arc::new(Unfolded::new(&trial.board))), &trial.inputs)?;
        Ok(first_step_disagreement(&ours, &theirs))
    }

    fn ask(&mut self, request: &Request) -> Result<Response> {
        Response::read(&self.dialogue.ask(serde_json::to_vec(request)?)?)
    }
}

impl Rival for ForeignTracer {
    fn names(&self) -> [&'static str; 2] {
        Disagreement::REFERENCE_AND_OTHER
    }

    fn compare(&mut self, trial: &Trial, suite: Suite, number: u64) -> Result<Option<Disagreement>> {
        let response = self.ask(&Request::of(trial, suite, number));
        let response = response.map_err(|fault| anyhow::anyhow!("the tracer {fault:#}"))?;
        let ours = TraceResult::on_cpu(&mut self.reference, &Layout::new(&trial.board));
        let mut disagreement = first_disagreement(ours.verdict_and_cases(), response.trace.verdict_and_cases());
        if disagreement.is_none() && !trial.inputs.is_empty() {
            disagreement = self.compare_steps(trial, response.steps)?;
        }
        if disagreement.is_some() {
            self.last_wrong = Some(response.trace);
        }
        Ok(disagreement)
    }

    fn rays(&mut self, mismatch: &Mismatch) -> Result<Option<BothLights>> {
        // Its answer for a step has only the outputs.
        let Some(case) = mismatch.disagreement.case() else { return Ok(None) };
        let answer = self.last_wrong.as_ref().and_then(|result| result.cases.get(case));
        let rays = answer.map_or_else(Vec::new, |case| case.rays.clone());
        Ok(Some(BothLights::in_case(&mismatch.trial.board, case, rays)))
    }

    fn finish(&mut self) -> Result<()> {
        self.dialogue.finish().map_err(|fault| anyhow::anyhow!("the tracer {fault:#}"))
    }
}
