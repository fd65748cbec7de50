//! A machine whose steps are traced in the compute shaders.
//!
//! It is uploaded, cast and wired once. Its state then stays on the device, and a batch of steps sends only their inputs
//! and fetches only their results. The methods here are futures. `gpu::blocking` makes them a `Machine`.

use std::sync::Arc;

use super::gpu_tracer::GpuTracer;
use super::records::{Pause, words_of};
use super::report::{Table, parse_rays_by_use};
use super::run::TraceRun;
use super::upload::Upload;
use crate::gpu::records::{read_all, unpack_glow};
use crate::gpu::{Gpu, GpuError, PassTimer};
use crate::rules::board::MAX_CASES;
use crate::rules::optics::Color;
use crate::rules::trace::{CaseOutcome, Light, MachineState, Status, StepResult, Unfolded};

/// A machine with very many inputs and outputs runs fewer steps in a batch, so that their numbers fit in about this.
const NUMBER_BYTES_PER_BATCH: usize = 1 << 20;

pub struct GpuMachine {
    pub(super) tracer: GpuTracer,
    pub(in crate::gpu) unfolded: Arc<Unfolded>,
    /// The number that each input has, until a row sets another.
    pub(in crate::gpu) inputs: Vec<u64>,
    steps_per_batch: usize,
    /// How the last step ended. Its rays are counted over all uses.
    last_step: CaseOutcome,
}

impl GpuMachine {
    /// A machine that shares the pipelines of `tracer`, and has memory of its own.
    pub fn new(tracer: &GpuTracer, unfolded: Arc<Unfolded>) -> Result<Self, GpuError> {
        let mut tracer = tracer.sibling()?;
        let row_bytes = 8 * (unfolded.inputs.len() + unfolded.outputs.len());
        // A step takes the place of a case in the report, which has room for the results of so many.
        let steps_per_batch = (NUMBER_BYTES_PER_BATCH / row_bytes.max(1)).clamp(1, MAX_CASES);
        let number_bytes = (steps_per_batch * row_bytes) as u64;
        let upload = Upload::of_machine(&tracer.gpu, &mut tracer.resources, &unfolded, number_bytes, tracer.split)?;
        tracer.run = Some(TraceRun::new(&tracer.resources, upload, unfolded.layout(), 0, Pause::Never));
        let last_step = CaseOutcome { status: Status::Stable, rounds: 0, ray_count: 0, passed: true };
        Ok(Self { tracer, inputs: vec![0; unfolded.inputs.len()], unfolded, steps_per_batch, last_step })
    }

    pub fn gpu(&self) -> &Gpu {
        self.tracer.gpu()
    }

    /// Runs a step for each row of inputs, and stops after one that does not settle. A row may leave out its last inputs,
    /// which then keep their numbers.
    pub async fn run_steps(&mut self, rows: &[Vec<u64>]) -> Result<Vec<StepResult>, GpuError> {
        let mut results = Vec::with_capacity(rows.len());
        for batch in rows.chunks(self.steps_per_batch) {
            results.extend(self.run_batch(batch).await?);
            if self.last_step.status != Status::Stable {
                break;
            }
        }
        Ok(results)
    }

    async fn run_batch(&mut self, rows: &[Vec<u64>]) -> Result<Vec<StepResult>, GpuError> {
        // Each step has a row of numbers: its inputs, and then zeros in which the shaders set the bits of its outputs.
        let input_count = self.inputs.len();
        let row_length = input_count + self.unfolded.outputs.len();
        let mut numbers = Vec::with_capacity(rows.len() * row_length);
        let mut inputs = self.inputs.clone();
        for row in rows {
            inputs[..row.len()].copy_from_slice(row);
            numbers.extend(inputs.iter().copied().map(words_of));
            numbers.resize(numbers.len() + self.unfolded.outputs.len(), [0; 2]);
        }
        let range = Table::Numbers.bytes(self.unfolded.node_count, 2 * numbers.len());
        self.tracer.gpu.write(&self.tracer.resources.buffers.report, range.start, &numbers);
        self.tracer.begun_run()?.continue_with_steps(&self.unfolded, rows.len() as u32);

        let snapshot = loop {
            let snapshot = self.tracer.submit(range.clone(), &mut PassTimer::default()).await?;
            if snapshot.cases_done() == rows.len() || snapshot.outcomes().any(|step| step.status != Status::Stable) {
                break snapshot;
            }
        };

        let numbers: Vec<u64> = read_all(bytemuck::cast_slice(&snapshot.words)).map(u64::from_le_bytes).collect();
        let mut results = Vec::new();
        for (step, outcome) in snapshot.outcomes().enumerate() {
            let (inputs, outputs) = numbers[step * row_length..][..row_length].split_at(input_count);
            let outputs = if outcome.status == Status::Stable { outputs.to_vec() } else { Vec::new() };
            results.push(StepResult { status: outcome.status, rounds: outcome.rounds, outputs });
            self.inputs.copy_from_slice(inputs);
            self.last_step = outcome;
        }
        self.last_step.ray_count += snapshot.report.inner_rays;
        Ok(results)
    }

    /// The light of the last step in each of these uses.
    pub async fn read_lights(&mut self, uses: &[u32]) -> Result<Vec<Light>, GpuError> {
        let node_count = self.unfolded.node_count;
        let glows = self.tracer.read_words(Table::FinishedGlows.bytes(node_count, node_count as usize)).await?;
        let use_count = self.unfolded.uses.len();
        let rays =
            self.tracer.read_segments(self.last_step.ray_count, |bytes| parse_rays_by_use(bytes, use_count)).await?;
        let light_of = |&use_index: &u32| {
            let first = self.unfolded.uses[use_index as usize].first_node as usize;
            let glows = &glows[first..][..self.unfolded.layout_of(use_index).elements.len()];
            let mut rays = rays[use_index as usize].clone();
            rays.sort_unstable();
            let outcome = CaseOutcome { ray_count: rays.len() as u32, ..self.last_step };
            Light::new(outcome, glows.iter().copied().map(unpack_glow).collect(), rays)
        };
        Ok(uses.iter().map(light_of).collect())
    }

    pub async fn read_state(&mut self) -> Result<MachineState, GpuError> {
        let node_count = self.unfolded.node_count;
        let words = self.tracer.read_words(Table::Carried.bytes(node_count, node_count as usize)).await?;
        Ok(MachineState(words.into_iter().map(Color::from_bits).collect()))
    }

    /// Makes the next step start from `state`, which must fit this machine.
    pub fn write_state(&mut self, state: &MachineState) {
        debug_assert!(state.check_fits(&self.unfolded).is_ok());
        let words: Vec<u32> = state.0.iter().map(|color| color.bits()).collect();
        let range = Table::Carried.bytes(self.unfolded.node_count, words.len());
        self.tracer.gpu.write(&self.tracer.resources.buffers.report, range.start, &words);
    }
}
