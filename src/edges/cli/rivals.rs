//! The two tracers that `verify` compares: our CPU tracer, and either our GPU tracer or a foreign program.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result};

use super::dialogue::Dialogue;
use super::engine::Tracers;
use super::protocol::{Request, Response};
use crate::gpu::{GpuError, blocking};
use crate::rules::trace::{CpuTracer, Layout, Ray};
use crate::rules::verify::{Disagreement, Suite, TraceResult, Trial, first_disagreement};

/// A tracer that is compared with the CPU's.
pub trait Rival {
    /// What a sentence calls the CPU tracer and this one.
    fn names(&self) -> [&'static str; 2];

    /// The trial is the one of this `number` in its suite, or was shrunk from that.
    fn compare(&mut self, trial: &Trial, suite: Suite, number: u64) -> Result<Option<Disagreement>>;

    /// This tracer's rays in one case of `trial`, which is the last one on which it disagreed.
    fn rays(&mut self, trial: &Trial, case: usize) -> Result<Vec<Ray>>;

    /// Is called once, after the last comparison.
    fn finish(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Rival for Tracers {
    fn names(&self) -> [&'static str; 2] {
        ["CPU", "GPU"]
    }

    fn compare(&mut self, trial: &Trial, _: Suite, _: u64) -> Result<Option<Disagreement>> {
        Ok(self.trace(&Arc::new(Layout::new(&trial.board)), |_, _| Ok(()))?.disagreement)
    }

    fn rays(&mut self, trial: &Trial, wanted: usize) -> Result<Vec<Ray>> {
        let mut rays = Vec::new();
        if let Self::Gpu(gpu) | Self::Both(_, gpu) = self {
            blocking::each_light(gpu, &Arc::new(Layout::new(&trial.board)), |case, light| {
                if case == wanted {
                    rays = light.rays;
                }
                Ok::<_, GpuError>(())
            })?;
        }
        Ok(rays)
    }
}

/// A program that speaks the protocol of `protocol.rs`. It is ended, with its children, when this is dropped.
pub struct ForeignTracer {
    dialogue: Dialogue,
    reference: CpuTracer,
    /// Its answer on the last trial on which it disagreed.
    last_wrong: Option<TraceResult>,
}

impl ForeignTracer {
    pub fn start(program: &OsString, arguments: &[OsString], timeout: Duration) -> Result<Self> {
        let dialogue = Dialogue::start(program, arguments, timeout).with_context(|| {
            let has_spaces = program.to_string_lossy().contains(' ');
            let advice = if has_spaces { " (there is no shell, so give each word by itself)" } else { "" };
            format!("cannot start the tracer `{}`{advice}", program.display())
        })?;
        Ok(Self { dialogue, reference: CpuTracer::default(), last_wrong: None })
    }

    /// Ends the program, and returns the last of what it wrote to standard error.
    pub fn into_error_output(self) -> String {
        self.dialogue.into_error_output()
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
        let disagreement = first_disagreement(ours.verdict_and_cases(), response.trace.verdict_and_cases());
        if disagreement.is_some() {
            self.last_wrong = Some(response.trace);
        }
        Ok(disagreement)
    }

    fn rays(&mut self, _: &Trial, case: usize) -> Result<Vec<Ray>> {
        let answer = self.last_wrong.as_ref().and_then(|result| result.cases.get(case));
        Ok(answer.map_or_else(Vec::new, |case| case.rays.clone()))
    }

    fn finish(&mut self) -> Result<()> {
        self.dialogue.finish().map_err(|fault| anyhow::anyhow!("the tracer {fault:#}"))
    }
}
