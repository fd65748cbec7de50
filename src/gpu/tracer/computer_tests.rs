//! The Engine's computer, with a program in its memory of prisms, on the GPU and the CPU.

use std::sync::Arc;

use crate::gpu::{Gpu, GpuMachine, GpuTracer};
use crate::rules::level::example;
use crate::rules::trace::tests::agreed_by;
use crate::rules::trace::{CpuMachine, Machine as _, Signal, Unfolded, step_both};

fn clock() -> Arc<Unfolded> {
    Arc::new(Unfolded::new(&example("clock").unwrap().unwrap().board))
}

#[test]
fn every_ray_in_every_chip_agrees_while_the_clock_starts_and_while_it_draws() {
    let unfolded = clock();
    let screen = Signal::position(&unfolded.outputs, "screen").unwrap();
    let mut scout = CpuMachine::new(unfolded.clone());
    let first_drawing = (1..1000).find(|_| scout.step().unwrap().outputs[screen] != 0).unwrap();

    let (mut cpu, mut gpu) = (CpuMachine::new(unfolded.clone()), GpuMachine::for_tests(unfolded));
    let screen_after = |steps: u32, cpu: &mut CpuMachine, gpu: &mut GpuMachine| {
        let mut lamps = 0;
        for step in 0..steps {
            let (result, difference) = step_both(gpu, cpu).unwrap();
            assert_eq!(difference, None, "step {step}");
            lamps = result.outputs[screen];
        }
        lamps
    };
    assert_eq!(screen_after(4, &mut cpu, &mut gpu), 0);

    // A software adapter is slow, so the CPU goes on alone until ten steps are left.
    for _ in 4..first_drawing - 10 {
        cpu.step().unwrap();
    }
    gpu.restore(&cpu.state().unwrap()).unwrap();
    // These steps fetch the tops of two zeros from memory, join them, and store them in the second row of nine lamps.
    assert_eq!(screen_after(10, &mut cpu, &mut gpu), 0b0_1110_1110 << 9);
}

#[test]
fn the_picture_of_each_of_its_boards_is_the_cpus_light_and_takes_one_submission() {
    let unfolded = clock();
    let mut cpu = CpuMachine::new(unfolded.clone());
    cpu.step_after(100).unwrap();
    let mut tracer = GpuTracer::new(Gpu::for_tests()).unwrap();
    for plan in 0..unfolded.plans.len() as u32 {
        let use_index = unfolded.uses.iter().position(|used| used.plan == plan).unwrap() as u32;
        let (lights, _) = agreed_by(&mut tracer, cpu.picture(use_index));
        assert_eq!((&lights[0].rays, tracer.work().submissions), (&cpu.light(use_index).unwrap().rays, 1));
    }
}
