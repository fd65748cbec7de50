//! Traces one board on both engines, and compares them ray for ray.

use std::sync::Arc;

use super::GpuTracer;
use crate::gpu::GpuError;
use crate::rules::trace::{CpuTracer, Layout, Light, first_difference};
use crate::rules::verify::Disagreement;

/// Hands over the CPU's light of each case in turn. Returns the CPU's verdict, and where the GPU first differs.
pub async fn compare_with_cpu<E: From<GpuError>>(
    (cpu, gpu): (&mut CpuTracer, &mut GpuTracer),
    layout: &Arc<Layout>,
    mut receive: impl FnMut(usize, Light) -> Result<(), E>,
) -> Result<(bool, Option<Disagreement>), E> {
    let mut first_won = layout.has_target();
    let mut disagreement = None;
    let compare = |case, theirs: Light| {
        let ours = cpu.light(layout, case);
        first_won &= ours.outcome.passed;
        if disagreement.is_none() {
            disagreement =
                first_difference(layout, &ours, &theirs).map(|difference| Disagreement::InCase { case, difference });
        }
        receive(case, ours)
    };
    let gpu_won = gpu.each_light(layout, compare).await?;
    if disagreement.is_none() && gpu_won != first_won {
        disagreement = Some(Disagreement::Verdict { first_won });
    }
    Ok((first_won, disagreement))
}
