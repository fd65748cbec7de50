//! Compares both engines on one trial of `verify` without ever blocking, as a browser must.

use std::sync::Arc;

use super::{GpuMachine, GpuTracer, compare_with_cpu};
use crate::gpu::GpuError;
use crate::rules::trace::{CpuMachine, CpuTracer, Layout, Machine as _, SeenStep, Status, Unfolded};
use crate::rules::verify::{Disagreement, Trial};

/// Where the GPU first differs from the CPU: in a case of the trial's board, or else in one of its steps.
pub async fn compare_trial_with_cpu(
    (cpu, gpu): (&mut CpuTracer, &mut GpuTracer),
    trial: &Trial,
) -> Result<Option<Disagreement>, GpuError> {
    let layout = Arc::new(Layout::new(&trial.board));
    let (_, in_a_case) = compare_with_cpu((cpu, &mut *gpu), &layout, |_, _| Ok::<_, GpuError>(())).await?;
    if in_a_case.is_some() || trial.inputs.is_empty() {
        return Ok(in_a_case);
    }
    let unfolded = Arc::new(Unfolded::new(&trial.board));
    let rows: Vec<Vec<u64>> = trial.inputs.iter().map(|numbers| unfolded.input_row(numbers)).collect();
    compare_steps(&mut CpuMachine::new(unfolded.clone()), &mut GpuMachine::new(gpu, unfolded)?, &rows).await
}

/// Runs a step on both machines for each row of inputs, until they differ or a step does not settle.
async fn compare_steps(
    cpu: &mut CpuMachine,
    gpu: &mut GpuMachine,
    rows: &[Vec<u64>],
) -> Result<Option<Disagreement>, GpuError> {
    let uses: Vec<u32> = (0..cpu.unfolded().uses.len() as u32).collect();
    for (step, row) in rows.iter().enumerate() {
        for (input, &number) in row.iter().enumerate() {
            cpu.set_input(input, number);
        }
        let ours = SeenStep::run(cpu).expect("the CPU's steps cannot fail");
        let theirs = SeenStep {
            result: gpu.run_steps(std::slice::from_ref(row)).await?.remove(0),
            lights: gpu.read_lights(&uses).await?,
            state: gpu.read_state().await?,
        };
        if let Some(difference) = ours.first_difference(&theirs, cpu.unfolded()) {
            return Ok(Some(Disagreement::InStep { step, difference }));
        }
        if ours.result.status != Status::Stable {
            break;
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::{Gpu, blocking};
    use crate::rules::trace::tests::sketch;
    use crate::rules::verify::Suite;

    #[test]
    fn random_machines_agree_and_a_difference_is_found_in_its_step() {
        let gpu = Gpu::for_tests();
        let (mut on_cpu, mut on_gpu) = (CpuTracer::default(), GpuTracer::new(gpu).unwrap());
        for trial in Suite::Machines.trials(1).take(8) {
            assert_eq!(blocking::run(gpu, compare_trial_with_cpu((&mut on_cpu, &mut on_gpu), &trial)).unwrap(), None);
        }

        // The two suns differ in colour, which shows once they shine.
        let [ours, theirs] = ["red", "blue"].map(|color| {
            Arc::new(Unfolded::new(&sketch([3, 1], &format!("sun 0 0 0 {color} @a; phosphor 1 0 0"), "").board))
        });
        let (mut on_cpu, mut on_gpu) = (CpuMachine::new(ours), GpuMachine::new(&on_gpu, theirs).unwrap());
        let found = blocking::run(gpu, compare_steps(&mut on_cpu, &mut on_gpu, &[vec![0], vec![0], vec![1]])).unwrap();
        assert!(matches!(found, Some(Disagreement::InStep { step: 2, .. })), "{found:?}");
    }
}
