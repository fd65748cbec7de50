//! The choice of engine for a trace or a machine, and running the two side by side.

use std::sync::Arc;

use anyhow::Result;

use super::output::notice;
use crate::gpu::{GpuError, GpuMachine, GpuTracer, Need, blocking, compare_with_cpu};
use crate::rules::board::{Board, Numbers};
use crate::rules::trace::{
    CpuMachine, CpuTracer, Layout, Light, Machine, Status, StepDifference, StepResult, TableVerdict, Unfolded,
    judge_steps_on, step_both,
};
use crate::rules::verify::{Disagreement, NamedStep, input_rows};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum EngineFlag {
    /// The GPU, or the CPU when there is no adapter
    Auto,
    /// Any adapter, a software one too; never the CPU
    Gpu,
    /// The CPU tracer
    Cpu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum TraceEngineFlag {
    /// The GPU, or the CPU when there is no adapter
    Auto,
    /// Any adapter, a software one too; never the CPU
    Gpu,
    /// The CPU tracer
    Cpu,
    /// Both, compared ray for ray
    Both,
}

/// The open engine, or both of them.
pub enum Tracers {
    Cpu(CpuTracer),
    Gpu(Box<GpuTracer>),
    Both(CpuTracer, Box<GpuTracer>),
}

/// What is left to say of a trace once the light of each case has been handed over.
pub struct Ending {
    /// Whether the board has a target and every case passes. A table of steps is judged apart.
    pub won: bool,
    pub disagreement: Option<Disagreement>,
}

pub fn open_gpu_tracer() -> Result<GpuTracer, GpuError> {
    blocking::open_for(Need::Computing, GpuTracer::new)
}

/// The error of a missing GPU, with advice on what works without one.
pub fn without_gpu(error: GpuError) -> anyhow::Error {
    anyhow::anyhow!("{error}. `solstice trace FILE --engine cpu` works without a GPU")
}

impl Tracers {
    pub fn open(engine: TraceEngineFlag) -> Result<Self> {
        let gpu = || open_gpu_tracer().map(Box::new);
        Ok(match engine {
            TraceEngineFlag::Cpu => Self::Cpu(CpuTracer::default()),
            TraceEngineFlag::Gpu => Self::Gpu(gpu().map_err(without_gpu)?),
            TraceEngineFlag::Both => Self::Both(CpuTracer::default(), gpu().map_err(without_gpu)?),
            TraceEngineFlag::Auto => gpu().map(Self::Gpu).unwrap_or_else(|error| {
                notice(format!("{error}. Tracing on the CPU"));
                Self::Cpu(CpuTracer::default())
            }),
        })
    }

    /// A machine on each of these engines, before its first step.
    pub fn machines(&self, unfolded: &Arc<Unfolded>) -> Result<Machines> {
        let on_cpu = || Box::new(CpuMachine::new(unfolded.clone()));
        let on_gpu = |tracer| GpuMachine::new(tracer, unfolded.clone()).map(Box::new);
        Ok(match self {
            Self::Cpu(_) => Machines { first: on_cpu(), second: None },
            Self::Gpu(tracer) => Machines { first: on_gpu(tracer)?, second: None },
            Self::Both(_, tracer) => Machines { first: on_cpu(), second: Some(on_gpu(tracer)?) },
        })
    }

    /// Runs a board through its table of steps, if it has one. With both engines it also says where they first disagree.
    pub fn judge_table(&self, board: &Board) -> Result<Option<(TableVerdict, Option<Disagreement>)>> {
        if board.steps.is_empty() {
            return Ok(None);
        }
        let unfolded = Arc::new(Unfolded::new(board));
        let mut machines = self.machines(&unfolded)?;
        let verdict = judge_steps_on(&mut *machines.first, &board.steps)?;
        if machines.second.is_none() {
            return Ok(Some((verdict, None)));
        }
        let rows = board.steps.iter().map(|step| unfolded.input_row(&step.inputs)).collect();
        Ok(Some((verdict, Steps { unfolded, rows }.run_on(self)?.1)))
    }

    /// The engine's name, as `--engine` spells it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Cpu(_) => "cpu",
            Self::Gpu(_) => "gpu",
            Self::Both(..) => "both",
        }
    }

    /// The engines in words, with the adapter's name.
    pub fn description(&self) -> String {
        match self {
            Self::Cpu(_) => "the CPU".into(),
            Self::Gpu(tracer) => format!("the GPU ({})", tracer.gpu().name()),
            Self::Both(_, tracer) => format!("the CPU and the GPU ({})", tracer.gpu().name()),
        }
    }

    /// Hands over the light of each case in turn, so that only one is in memory. With both engines it is the CPU's.
    pub fn trace(
        &mut self,
        layout: &Arc<Layout>,
        mut receive: impl FnMut(usize, Light) -> Result<()>,
    ) -> Result<Ending> {
        let (won, disagreement) = match self {
            Self::Cpu(cpu) => {
                let mut won = layout.has_target();
                for case in 0..layout.case_count {
                    let light = cpu.light(layout, case);
                    won &= light.outcome.passed;
                    receive(case, light)?;
                }
                (won, None)
            }
            Self::Gpu(gpu) => (blocking::each_light(gpu, layout, receive)?, None),
            Self::Both(cpu, gpu) => blocking::run(&gpu.gpu().clone(), compare_with_cpu((cpu, gpu), layout, receive))?,
        };
        Ok(Ending { won, disagreement })
    }
}

/// One machine, and with `--engine both` a second one that is compared with it in every step.
pub struct Machines {
    pub first: Box<dyn Machine>,
    pub second: Option<Box<dyn Machine>>,
}

impl Machines {
    /// Runs a step for each row of inputs, and returns the first machine's results. It stops after a step that does
    /// not settle, or in which the two differ.
    pub fn run(&mut self, rows: &[Vec<u64>]) -> Result<(Vec<StepResult>, Option<StepDifference>)> {
        let Some(second) = &mut self.second else { return Ok((self.first.run(rows)?, None)) };
        let mut results = Vec::new();
        for row in rows {
            for (input, &number) in row.iter().enumerate() {
                self.first.set_input(input, number);
                second.set_input(input, number);
            }
            let (result, difference) = step_both(&mut *self.first, &mut **second)?;
            let is_the_last = result.status != Status::Stable || difference.is_some();
            results.push(result);
            if is_the_last {
                return Ok((results, difference));
            }
        }
        Ok((results, None))
    }
}

/// A machine with the inputs of each of its steps, which are known to fit it.
pub struct Steps {
    pub unfolded: Arc<Unfolded>,
    pub rows: Vec<Vec<u64>>,
}

impl Steps {
    pub fn new(board: &Board, inputs: &[Numbers]) -> Result<Self> {
        let unfolded = Arc::new(Unfolded::new(board));
        let rows = input_rows(&unfolded, inputs).map_err(anyhow::Error::msg)?;
        Ok(Self { unfolded, rows })
    }

    /// Runs the steps from the start. With both engines it also says where they first disagree.
    pub fn run_on(&self, tracers: &Tracers) -> Result<(Vec<NamedStep>, Option<Disagreement>)> {
        let (results, difference) = tracers.machines(&self.unfolded)?.run(&self.rows)?;
        let disagreement = difference.map(|difference| Disagreement::InStep { step: results.len() - 1, difference });
        Ok((results.into_iter().map(|result| NamedStep::of(&self.unfolded.outputs, result)).collect(), disagreement))
    }
}
