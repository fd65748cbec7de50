//! The choice of tracer, and running the two side by side.

use std::sync::Arc;

use anyhow::Result;

use super::output::notice;
use crate::gpu::{GpuError, GpuTracer, Need, blocking, compare_with_cpu};
use crate::rules::trace::{CpuTracer, Layout, Light};
use crate::rules::verify::Disagreement;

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

pub enum Tracers {
    Cpu(CpuTracer),
    Gpu(Box<GpuTracer>),
    Both(CpuTracer, Box<GpuTracer>),
}

/// The end of a trace whose light has been handed over.
pub struct Ending {
    pub won: bool,
    pub disagreement: Option<Disagreement>,
}

pub fn open_gpu_tracer() -> Result<GpuTracer, GpuError> {
    blocking::open_for(Need::Computing, GpuTracer::new)
}

/// Adds to a missing GPU what works without one.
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

    /// As `--engine` spells it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Cpu(_) => "cpu",
            Self::Gpu(_) => "gpu",
            Self::Both(..) => "both",
        }
    }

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
