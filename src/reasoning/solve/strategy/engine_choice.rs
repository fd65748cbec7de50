//! Decides whether a search uses its GPU, by timing one depth with it and without.

use std::sync::Arc;
use std::time::Duration;

use crate::reasoning::solve::request::engine::{Accelerator, SearchEngine};
use crate::reasoning::solve::request::method::Method;
use crate::reasoning::solve::routes::{BoardTables, PackedTables, Prefilter};

/// A depth that the CPU ends sooner than this is too short to time, and the next will not take long in any case.
const LEAST_TIME_TO_COMPARE: Duration = Duration::from_millis(100);

/// The choice of engine for one method on one board.
pub struct EngineChoice<'a> {
    /// Present while the GPU is in use.
    pub prefilter: Option<Arc<dyn Prefilter>>,
    /// A GPU that has yet to get its one trial, with the tables that it would need.
    untried: Option<(&'a dyn Accelerator, &'a BoardTables<'a>)>,
}

impl<'a> EngineChoice<'a> {
    pub fn new(engine: &'a SearchEngine, tables: Option<&'a BoardTables<'a>>, method: Method) -> Self {
        let on_the_cpu = Self { prefilter: None, untried: None };
        // Only the search by routes has a shader.
        let (Some(tables), Method::Routes) = (tables, method) else { return on_the_cpu };
        match engine {
            SearchEngine::Cpu => on_the_cpu,
            SearchEngine::Gpu(accelerator) => Self { prefilter: prefilter_of(&**accelerator, tables), ..on_the_cpu },
            SearchEngine::Faster(accelerator) => Self { untried: Some((&**accelerator, tables)), ..on_the_cpu },
        }
    }

    /// Gives the GPU its trial, if a depth has just taken the CPU long enough `time`. `is_faster` runs that depth again
    /// with the prefilter, and says whether it took less.
    pub fn reconsider(&mut self, time: Duration, is_faster: impl FnOnce(&dyn Prefilter) -> bool) {
        if time >= LEAST_TIME_TO_COMPARE
            && let Some((accelerator, tables)) = self.untried.take()
        {
            self.prefilter = prefilter_of(accelerator, tables).filter(|prefilter| is_faster(&**prefilter));
        }
    }
}

fn prefilter_of(accelerator: &dyn Accelerator, tables: &BoardTables) -> Option<Arc<dyn Prefilter>> {
    accelerator.prefilter_for(&|| PackedTables::of(tables))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Gpu;
    use crate::reasoning::solve::GpuSolver;
    use crate::reasoning::solve::problem::Problem;

    #[test]
    fn the_gpu_gets_one_trial_after_the_first_long_depth_and_stays_only_if_it_wins() {
        let engine = SearchEngine::Faster(Arc::new(GpuSolver::on(Gpu::for_tests()).unwrap()));
        let problem = Problem::new(&crate::rules::level::samples()[0].board).unwrap();
        let tables = BoardTables::new(&problem).unwrap();
        for wins in [false, true] {
            let mut choice = EngineChoice::new(&engine, Some(&tables), Method::Routes);
            choice.reconsider(LEAST_TIME_TO_COMPARE / 2, |_| panic!("a short depth is no test"));
            choice.reconsider(LEAST_TIME_TO_COMPARE, |_| wins);
            choice.reconsider(LEAST_TIME_TO_COMPARE, |_| panic!("it has been tried"));
            assert_eq!(choice.prefilter.is_some(), wins);
        }
    }
}
