//! Whether a search may use a GPU.

use std::sync::Arc;

use crate::reasoning::solve::routes::{PackedTables, Prefilter};

/// Something that can prefilter the search by routes: a GPU, or a benchmark's stand-in for one.
pub trait Accelerator: std::fmt::Debug + Send + Sync {
    /// A prefilter for one board, or none if no device works. `tables` is slow, so it is called only if one does.
    fn prefilter_for(&self, tables: &dyn Fn() -> PackedTables) -> Option<Arc<dyn Prefilter>>;
}

#[derive(Clone, Debug, Default)]
pub enum SearchEngine {
    #[default]
    Cpu,
    /// The GPU, wherever the search by routes runs. The other two methods always run on the CPU.
    Gpu(Arc<dyn Accelerator>),
    /// The CPU until a depth is long. That depth is then run again with the GPU, and the faster goes on.
    Faster(Arc<dyn Accelerator>),
}
