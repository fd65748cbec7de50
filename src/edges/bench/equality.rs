//! Times the proof that two machines are equal.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::timing::median_ms;
use crate::gpu::Gpu;
use crate::platform::{JobContext, core_count};
use crate::reasoning::equal::{Comparison, Outcome};
use crate::rules::board::Board;
use crate::rules::trace::Unfolded;
use crate::rules::verify::Schematic;

/// Each rate is the inputs of the whole proof, over its time from the plan to the verdict.
#[derive(serde::Serialize)]
pub struct EqualityRates {
    pub name: String,
    pub input_bits: u32,
    /// From two boards until the first input can be tried.
    pub plan_ms: f64,
    pub one_core_inputs_a_second: f64,
    pub threads: usize,
    pub cpu_inputs_a_second: f64,
    /// This includes compiling the circuit's shader.
    pub gpu_inputs_a_second: Option<f64>,
}

/// Pairs of multipliers. One has a row for each bit of `b` and the other for each bit of `a`, so little in them cancels.
pub fn own_pairs() -> Vec<(String, [Board; 2])> {
    let multiplier = |bits, is_swapped| {
        let mut schematic = Schematic::default();
        let (a, b) = (schematic.input("a", bits), schematic.input("b", bits));
        let product = if is_swapped { schematic.product(&b, &a) } else { schematic.product(&a, &b) };
        schematic.output("product", &product);
        schematic.board()
    };
    [8, 13]
        .map(|bits| (format!("multiply-{bits}x{bits}"), [false, true].map(|is_swapped| multiplier(bits, is_swapped))))
        .into()
}

pub fn time_equality(name: &str, boards: &[Board; 2], gpu: Option<&Gpu>) -> Result<EqualityRates> {
    let planned = || {
        let [wanted, given] = boards.each_ref().map(|board| Arc::new(Unfolded::new(board)));
        let comparison = Comparison::new(wanted, given);
        if !comparison.is_a_proof() {
            bail!(
                "{name}: only machines of the same names, with no memory and up to 32 input bits, can be proven equal"
            );
        }
        Ok(comparison)
    };
    let comparison = planned()?;
    let Outcome::Proven { input_bits } = comparison.run_on_the_cpu(&JobContext::on_all_cores()) else {
        bail!("{name}: the machines differ, so their proof cannot be timed");
    };
    let rate = |prove: &dyn Fn() -> Result<Outcome>| {
        Ok::<_, anyhow::Error>(1000.0 * f64::from(input_bits).exp2() / median_ms(prove)?)
    };
    let on_cores = |threads| rate(&|| Ok(comparison.run_on_the_cpu(&JobContext::on_threads(threads))));
    let on_gpu = |gpu| rate(&|| Ok(comparison.run_on_a_gpu(&JobContext::on_threads(1), gpu)?));
    Ok(EqualityRates {
        name: name.to_owned(),
        input_bits,
        plan_ms: median_ms(planned)?,
        one_core_inputs_a_second: on_cores(1)?,
        threads: core_count(),
        cpu_inputs_a_second: on_cores(core_count())?,
        gpu_inputs_a_second: gpu.map(on_gpu).transpose()?,
    })
}
