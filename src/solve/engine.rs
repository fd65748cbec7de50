//! Which engine takes the last tool of a search.

use std::sync::Arc;
use std::time::Duration;

use super::batch::{Accelerator, Sieve};
use crate::trace::Layout;

/// A depth that the CPU ends sooner says too little of the next, which will not take long in any case.
const LONG_DEPTH: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default)]
pub enum SearchEngine {
    #[default]
    Cpu,
    Gpu(Arc<dyn Accelerator>),
    /// The CPU until a depth is long. That depth is then run again with the GPU, and the faster goes on.
    Faster(Arc<dyn Accelerator>),
}

/// One search's choice of engine.
pub struct EngineChoice<'a> {
    pub sieve: Option<Arc<dyn Sieve>>,
    untried: Option<&'a dyn Accelerator>,
}

impl<'a> EngineChoice<'a> {
    pub fn new(engine: &'a SearchEngine, fixed: &Layout) -> Self {
        match engine {
            SearchEngine::Cpu => Self { sieve: None, untried: None },
            SearchEngine::Gpu(accelerator) => Self { sieve: accelerator.sieve_for(fixed), untried: None },
            SearchEngine::Faster(accelerator) => Self { sieve: None, untried: Some(&**accelerator) },
        }
    }

    /// `rerun` does the depth that took the CPU `time` again, and says whether it took less.
    pub fn reconsider(&mut self, fixed: &Layout, time: Duration, rerun: impl FnOnce(&dyn Sieve) -> bool) {
        if let Some(accelerator) = self.untried.take_if(|_| time >= LONG_DEPTH) {
            self.sieve = accelerator.sieve_for(fixed).filter(|sieve| rerun(&**sieve));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Gpu;
    use crate::solve::GpuSolver;

    #[test]
    fn the_gpu_gets_one_trial_after_the_first_long_depth_and_stays_only_if_it_wins() {
        let engine = SearchEngine::Faster(Arc::new(GpuSolver::on(Gpu::for_tests()).unwrap()));
        let fixed = Layout::new(&crate::level::samples()[0].board);
        for wins in [false, true] {
            let mut choice = EngineChoice::new(&engine, &fixed);
            choice.reconsider(&fixed, LONG_DEPTH / 2, |_| panic!("a short depth is no test"));
            choice.reconsider(&fixed, LONG_DEPTH, |_| wins);
            choice.reconsider(&fixed, LONG_DEPTH, |_| panic!("it has been tried"));
            assert_eq!(choice.sieve.is_some(), wins);
        }
    }
}
