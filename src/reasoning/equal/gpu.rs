//! A GPU's part in a sweep.
//!
//! The circuit is written out as a shader with a line for each gate, so its signals stay in the GPU's registers. A
//! shader that read a list of instructions would have to keep them in memory, and would wait on that for every gate.

use std::ops::Range;

use wgpu::BufferUsages as Usage;

use super::sweep::Sweep;
use crate::gpu::shader::{Shader, WIDE_GROUP, shader};
use crate::gpu::{Buffer, Gpu, GpuError, Need, Readback, blocking, records};
use crate::platform::Clock;
use crate::reasoning::wide::{LANES, Operation, Program};

const SWEEP: Shader = shader!("sweep inputs": "equal/sweep");

const THREADS_IN_A_BLOCK: u64 = LANES as u64 / 32;
const GROUPS_IN_A_BLOCK: u64 = THREADS_IN_A_BLOCK / WIDE_GROUP as u64;
/// A dispatch is kept about this short, so that a window on the same GPU keeps its frames.
const DISPATCH_SECONDS: f64 = 0.004;
const FEWEST_BLOCKS: u64 = 64;
const MOST_BLOCKS: u64 = 65_535 / GROUPS_IN_A_BLOCK;

pub fn open_any_adapter() -> Result<Gpu, GpuError> {
    blocking::open(Need::Computing)
}

/// Takes blocks until none are left. The faster the GPU proves to be, the more it takes at a time.
pub fn work_on_a_gpu(sweep: &Sweep, gpu: &Gpu, clock: &Clock) -> Result<(), GpuError> {
    work_on_a_gpu_while(sweep, gpu, clock, || true)
}

/// `goes_on` is asked after each dispatch, and so first when the driver has compiled the shader.
pub fn work_on_a_gpu_while(
    sweep: &Sweep,
    gpu: &Gpu,
    clock: &Clock,
    mut goes_on: impl FnMut() -> bool,
) -> Result<(), GpuError> {
    if sweep.blocks_left() == 0 {
        return Ok(());
    }
    let mut sweeper = GpuSweeper::new(gpu, sweep.program)?;
    let mut block_count = FEWEST_BLOCKS;
    while let Some(blocks) = sweep.take(block_count) {
        let start = clock.now();
        match sweeper.least_difference(&blocks) {
            Ok(difference) => sweep.finish(blocks, difference),
            Err(error) => {
                // No one else will be given these blocks, and without them there would be no proof.
                sweep.try_blocks(&mut sweep.evaluator(), blocks);
                return Err(error);
            }
        }
        if !goes_on() {
            break;
        }
        let growth = (DISPATCH_SECONDS / (clock.now() - start).as_secs_f64()).min(2.0);
        block_count = ((block_count as f64 * growth) as u64).clamp(FEWEST_BLOCKS, MOST_BLOCKS);
    }
    Ok(())
}

struct GpuSweeper<'a> {
    gpu: &'a Gpu,
    pipeline: wgpu::ComputePipeline,
    group: wgpu::BindGroup,
    start: Buffer,
    found: Buffer,
    readback: Readback,
}

impl<'a> GpuSweeper<'a> {
    fn new(gpu: &'a Gpu, program: &Program) -> Result<Self, GpuError> {
        let label = Some(SWEEP.label);
        let source = wgpu::ShaderSource::Wgsl((SWEEP.source() + &circuit_in_wgsl(program)).into());
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label,
            layout: None,
            module: &gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            entry_point: Some("sweep"),
            compilation_options: Default::default(),
            cache: None,
        });
        gpu.check()?;
        let start = gpu.buffer("start of the sweep", 16, Usage::UNIFORM);
        let found = gpu.buffer("least difference", 4, Usage::STORAGE | Usage::COPY_SRC);
        let bound = [&start, &found].map(|buffer| buffer.as_entire_binding());
        let group = gpu.bind(SWEEP.label, &pipeline.get_bind_group_layout(0), (0..).zip(bound));
        Ok(Self { gpu, pipeline, group, start, found, readback: Readback::default() })
    }

    fn least_difference(&mut self, blocks: &Range<u64>) -> Result<Option<u64>, GpuError> {
        let gpu = self.gpu;
        gpu.write(&self.start, 0, &[(blocks.start * THREADS_IN_A_BLOCK) as u32]);
        let mut encoder = gpu.encoder(SWEEP.label);
        encoder.clear_buffer(&self.found, 0, None);
        let mut pass = encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(SWEEP.label), timestamp_writes: None });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.dispatch_workgroups(((blocks.end - blocks.start) * GROUPS_IN_A_BLOCK) as u32, 1, 1);
        drop(pass);
        self.readback.request(gpu, &mut encoder, &self.found, 4);
        let read = self.readback.finish(gpu, encoder, |bytes| records::read_all::<u32>(bytes).next());
        let found = blocking::run(gpu, read)?.filter(|&found| found != 0);
        Ok(found.map(|complement| blocks.start * LANES as u64 + u64::from(!complement)))
    }
}

/// The function that `sweep.wgsl` calls. Each value has a name of its own, since the driver assigns the registers.
fn circuit_in_wgsl(program: &Program) -> String {
    let mut text = String::from("fn differing_lanes(word: u32) -> u32 {\n");
    // This has the name of the value that each slot holds at present.
    let mut names = vec![String::from("0u"); program.slot_count];
    let mut value_count = 0;
    let mut define = |expression: String| {
        value_count += 1;
        text += &format!("let v{value_count} = {expression};\n");
        format!("v{value_count}")
    };
    for place in 0..program.variable_count {
        names[Program::slot_of_variable(place)] = define(format!("counting(word, {place}u)"));
    }
    for instruction in &program.instructions {
        let (left, right) = (&names[instruction.left as usize], &names[instruction.right as usize]);
        names[instruction.to as usize] = define(match instruction.operation {
            Operation::And => format!("{left} & {right}"),
            Operation::AndNot => format!("{left} & ~{right}"),
            Operation::Or => format!("{left} | {right}"),
            Operation::Xor => format!("{left} ^ {right}"),
        });
    }
    let result = program.results[0];
    let sign = if result.is_inverted { "~" } else { "" };
    format!("{text}return {sign}{};\n}}\n", names[result.slot as usize])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::circuit::Graph;

    #[test]
    fn the_shader_is_valid_for_every_backend() {
        let with_every_operation = || {
            let mut graph = Graph::default();
            let [a, b, c] = [(); 3].map(|()| graph.variable());
            let (both, only_a, neither) = (graph.and(a, b), graph.and(a, !c), graph.and(!b, !c));
            let two = graph.xor(both, only_a);
            let result = graph.xor(two, neither);
            circuit_in_wgsl(&Program::new(&graph, &[a, b, c], &[result]))
        };
        Shader { constants: with_every_operation, ..SWEEP }.validate();
    }
}
