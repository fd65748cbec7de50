//! Which engine takes the last tools of a search.

use std::sync::Arc;
use std::time::Duration;

use super::batch::Sieve;
use super::method::Method;
use super::routes::{Atlas, RouteSieve, RouteTables};
use crate::rules::trace::Layout;

/// A depth that the CPU ends sooner says too little of the next, which will not take long in any case.
const LONG_DEPTH: Duration = Duration::from_millis(100);

pub trait Accelerator: std::fmt::Debug + Send + Sync {
    /// None if it cannot work on this board.
    fn sieve_for(&self, fixed: &Layout) -> Option<Arc<dyn Sieve>>;

    /// `tables` takes a while, and is for an engine that is there.
    fn route_sieve_for(&self, tables: &dyn Fn() -> RouteTables) -> Option<Arc<dyn RouteSieve>>;
}

#[derive(Clone, Debug, Default)]
pub enum SearchEngine {
    #[default]
    Cpu,
    Gpu(Arc<dyn Accelerator>),
    /// The CPU until a depth is long. That depth is then run again with the GPU, and the faster goes on.
    Faster(Arc<dyn Accelerator>),
}

/// An accelerator's help with one method.
#[derive(Clone)]
pub enum AnySieve {
    Light(Arc<dyn Sieve>),
    Routes(Arc<dyn RouteSieve>),
}

/// One search's choice of engine.
pub struct EngineChoice<'a> {
    pub sieve: Option<AnySieve>,
    untried: Option<&'a dyn Accelerator>,
    fixed: &'a Layout,
    atlas: Option<&'a Atlas<'a>>,
    method: Method,
}

impl<'a> EngineChoice<'a> {
    pub fn new(engine: &'a SearchEngine, fixed: &'a Layout, atlas: Option<&'a Atlas<'a>>, method: Method) -> Self {
        let plain = Self { sieve: None, untried: None, fixed, atlas, method };
        match engine {
            SearchEngine::Cpu => plain,
            SearchEngine::Gpu(accelerator) => Self { sieve: plain.sieve_of(&**accelerator), ..plain },
            SearchEngine::Faster(accelerator) => Self { untried: Some(&**accelerator), ..plain },
        }
    }

    fn sieve_of(&self, accelerator: &dyn Accelerator) -> Option<AnySieve> {
        match (self.atlas, self.method) {
            (Some(_), Method::Floods) => None,
            (Some(atlas), Method::Routes) => {
                accelerator.route_sieve_for(&|| RouteTables::of(atlas)).map(AnySieve::Routes)
            }
            _ => accelerator.sieve_for(self.fixed).map(AnySieve::Light),
        }
    }

    /// `rerun` does the depth that took the CPU `time` again, and says whether it took less.
    pub fn reconsider(&mut self, time: Duration, rerun: impl FnOnce(&AnySieve) -> bool) {
        if let Some(accelerator) = self.untried.take_if(|_| time >= LONG_DEPTH) {
            self.sieve = self.sieve_of(accelerator).filter(|sieve| rerun(sieve));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::Gpu;
    use crate::reasoning::solve::GpuSolver;

    #[test]
    fn the_gpu_gets_one_trial_after_the_first_long_depth_and_stays_only_if_it_wins() {
        let engine = SearchEngine::Faster(Arc::new(GpuSolver::on(Gpu::for_tests()).unwrap()));
        let fixed = Layout::new(&crate::rules::level::samples()[0].board);
        for wins in [false, true] {
            let mut choice = EngineChoice::new(&engine, &fixed, None, Method::Light);
            choice.reconsider(LONG_DEPTH / 2, |_| panic!("a short depth is no test"));
            choice.reconsider(LONG_DEPTH, |_| wins);
            choice.reconsider(LONG_DEPTH, |_| panic!("it has been tried"));
            assert_eq!(choice.sieve.is_some(), wins);
        }
    }
}
