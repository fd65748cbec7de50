//! Compares two machines, by the plan that suits them.

use std::convert::Infallible;
use std::sync::{Arc, OnceLock};

use super::engine::{sweep_by_the_fastest_means, sweep_on_the_cores};
use super::outcome::{Difference, NoProof, Outcome, Unlike};
use super::plan::{Method, Plan};
use super::schedule::{Batch, Ending, Schedule};
use super::shorten::shortened;
use super::stepping::BothMachines;
use super::stimulus::Stimulus;
use super::sweep::Sweep;
use super::wide_runs::run_wide;
#[cfg(not(web))]
use crate::gpu::{Gpu, GpuError};
use crate::platform::JobContext;
use crate::rules::level::Domain;
use crate::rules::trace::Unfolded;

// Work is measured in about a nanosecond of one core.
const WORK_IN_A_FRAME: u64 = 2_000_000;
const WORK_OF_BRIEF_RUNS: u64 = 100_000_000;
const WORK_OF_THOROUGH_RUNS: u64 = 2_000_000_000;

/// The first question that is put to it makes its plan, which takes about as long as starting both machines.
pub struct Comparison {
    machines: [Arc<Unfolded>; 2],
    domain: Option<Domain>,
    work_of_runs: u64,
    plan: OnceLock<Result<Plan, Unlike>>,
}

impl Comparison {
    /// If the machines cannot be proven equal, the seeded runs are brief enough for a player to wait for.
    pub fn new(wanted: Arc<Unfolded>, given: Arc<Unfolded>) -> Self {
        Self { machines: [wanted, given], domain: None, work_of_runs: WORK_OF_BRIEF_RUNS, plan: OnceLock::new() }
    }

    /// Only the inputs of `domain` count, and only steps in which the wanted machine settles.
    pub fn within(self, domain: &Domain) -> Self {
        Self { domain: Some(domain.clone()), plan: OnceLock::new(), ..self }
    }

    /// Makes any seeded runs take a few seconds of one core.
    pub fn thorough(self) -> Self {
        Self { work_of_runs: WORK_OF_THOROUGH_RUNS, ..self }
    }

    fn plan(&self) -> &Result<Plan, Unlike> {
        self.plan.get_or_init(|| Plan::new(&self.machines, self.domain.as_ref()))
    }

    /// Whether every input will be tried.
    pub fn is_a_proof(&self) -> bool {
        matches!(self.plan(), Ok(Plan { method: Method::EveryInput(_), .. }))
    }

    /// About how many nanoseconds [`Self::run`] takes on one core if it finds no difference.
    pub fn work(&self) -> u64 {
        match self.plan() {
            Ok(Plan { method: Method::EveryInput(miter), .. }) => Sweep::work_of(&miter.program),
            Ok(plan) => self.schedule(plan).work(),
            Err(_) => 0,
        }
    }

    pub fn fits_in_a_frame(&self) -> bool {
        self.work() <= WORK_IN_A_FRAME
    }

    /// The outcome does not depend on the number of threads, or on whether a GPU helps.
    pub fn run(&self, context: &JobContext) -> Outcome {
        self.run_infallibly(context, sweep_by_the_fastest_means)
    }

    pub fn run_on_the_cpu(&self, context: &JobContext) -> Outcome {
        self.run_infallibly(context, sweep_on_the_cores)
    }

    /// A proof runs on `gpu` alone. Seeded runs are always the CPU's.
    #[cfg(not(web))]
    pub fn run_on_a_gpu(&self, context: &JobContext, gpu: &Gpu) -> Result<Outcome, GpuError> {
        self.run_by(context, |sweep| super::gpu::work_on_a_gpu(sweep, gpu, &context.clock))
    }

    pub(super) fn run_infallibly(
        &self,
        context: &JobContext,
        work_through: impl FnOnce(&Sweep, &JobContext),
    ) -> Outcome {
        let Ok(outcome) = self.run_by(context, |sweep| {
            work_through(sweep, context);
            Ok::<_, Infallible>(())
        });
        outcome
    }

    fn run_by<E>(
        &self,
        context: &JobContext,
        work_through: impl FnOnce(&Sweep) -> Result<(), E>,
    ) -> Result<Outcome, E> {
        let plan = match self.plan() {
            Ok(plan) => plan,
            Err(unlike) => return Ok(Outcome::Unlike(unlike.clone())),
        };
        let miter = match &plan.method {
            Method::EveryInput(miter) => miter,
            &Method::RunsInLanes(_, why) | &Method::RunsOneByOne(why) => return Ok(self.test(plan, why, context)),
        };
        let sweep = Sweep::new(&miter.program, &context.progress);
        work_through(&sweep)?;
        Ok(match sweep.least_difference() {
            _ if context.progress.is_cancelled() => Outcome::Cancelled,
            None => Outcome::Proven { input_bits: plan.pairing.input_bits() },
            Some(number) => {
                let rows = vec![miter.row_of(number, plan.pairing.inputs.len())];
                difference_in(rows, plan, &mut self.both_machines(plan))
            }
        })
    }

    fn test(&self, plan: &Plan, why: NoProof, context: &JobContext) -> Outcome {
        let (inputs, bounds, schedule) = (&plan.pairing.inputs, &plan.bounds, self.schedule(plan));
        let ending = match &plan.method {
            Method::RunsInLanes(miter, _) => schedule.run(context, || {
                move |batch: &Batch, goes_on: &dyn Fn() -> bool| run_wide(miter, inputs, bounds, batch, goes_on)
            }),
            _ => schedule.run(context, || {
                let mut both = self.both_machines(plan);
                move |batch: &Batch, goes_on: &dyn Fn() -> bool| both.run(batch, goes_on)
            }),
        };
        match ending {
            Ending::Agreed { steps } => Outcome::Tested { steps, why },
            Ending::Stopped => Outcome::Cancelled,
            Ending::Parted { run, step } => {
                self.shortest_difference(Stimulus::new(inputs, bounds, run).rows(step + 1), plan)
            }
        }
    }

    /// The machines part in the last of `rows`. The lead-in is kept as it is.
    fn shortest_difference(&self, mut rows: Vec<Vec<u64>>, plan: &Plan) -> Outcome {
        let mut both = self.both_machines(plan);
        let lead_in = &plan.bounds.lead_in;
        if rows.len() > lead_in.len() {
            let steps_allowed = (self.work_of_runs / plan.work_in_a_step).max(1000) as usize;
            let fails_in =
                |rest: &[Vec<u64>]| both.first_fault(lead_in.iter().chain(rest))?.0.checked_sub(lead_in.len());
            let rest = shortened(rows.split_off(lead_in.len()), steps_allowed, fails_in);
            rows.extend(rest);
        }
        difference_in(rows, plan, &mut both)
    }

    fn schedule(&self, plan: &Plan) -> Schedule {
        let input_count = plan.pairing.inputs.len();
        match &plan.method {
            Method::EveryInput(_) => Schedule::default(),
            Method::RunsInLanes(miter, _) => Schedule::in_lanes(self.work_of_runs, miter, input_count),
            Method::RunsOneByOne(_) => Schedule::one_by_one(self.work_of_runs, plan.work_in_a_step, input_count),
        }
    }

    fn both_machines<'a>(&self, plan: &'a Plan) -> BothMachines<'a> {
        BothMachines::new(&self.machines, &plan.pairing, &plan.bounds)
    }
}

/// The machines themselves are run through the rows, so what is reported is what `solstice run` will show.
fn difference_in(rows: Vec<Vec<u64>>, plan: &Plan, both: &mut BothMachines) -> Outcome {
    let (_, fault) = both.first_fault(&rows).expect("a machine does what its circuit does");
    let inputs = plan.pairing.inputs.iter().map(|input| input.name.clone()).collect();
    Outcome::Differs(Difference { inputs, rows, fault })
}
