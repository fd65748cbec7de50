//! Opens the solver's device when a search asks for it, and again once it is lost.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::device::SolverDevice;
use super::prefilter::GpuPrefilter;
use crate::gpu::{Gpu, GpuError, Need, blocking};
use crate::reasoning::solve::{Accelerator, PackedTables, Prefilter, SearchEngine};

type Opener = fn() -> Result<Arc<SolverDevice>, GpuError>;

pub struct GpuSolver {
    /// None until a search has asked for it.
    device: Mutex<Option<Result<Arc<SolverDevice>, GpuError>>>,
    /// How to open a device. None if the caller gave one, and so is the one to deal with its faults.
    open: Option<Opener>,
}

impl GpuSolver {
    pub fn on(gpu: &Gpu) -> Result<Self, GpuError> {
        Ok(Self { device: Some(Ok(SolverDevice::new(gpu)?)).into(), open: None })
    }

    /// Opens a device only once a search is long enough to ask, and never a software one, which cannot be faster.
    pub fn if_faster() -> SearchEngine {
        static SHARED: LazyLock<Arc<GpuSolver>> = LazyLock::new(|| {
            Arc::new(GpuSolver::opening(|| {
                let real =
                    |gpu: &Gpu| if gpu.is_software() { Err(GpuError::NoAdapter) } else { SolverDevice::new(gpu) };
                blocking::open_for(Need::Computing, real)
            }))
        });
        SearchEngine::Faster(SHARED.clone())
    }

    fn opening(open: Opener) -> Self {
        Self { device: Mutex::default(), open: Some(open) }
    }

    /// The first fault of the device. The searches that met it went on without it.
    pub fn check(&self) -> Result<(), GpuError> {
        let device = self.device.lock().unwrap_or_else(PoisonError::into_inner);
        device.iter().flatten().try_for_each(|device| device.check())
    }

    /// The device, if it works. If it has been lost, each search tries to open a new one until that succeeds.
    fn working_device(&self) -> Option<Arc<SolverDevice>> {
        let mut device = self.device.lock().unwrap_or_else(PoisonError::into_inner);
        let is_lost = |device: &Arc<SolverDevice>| matches!(device.gpu.poll(), Err(GpuError::Lost(_)));
        match (&*device, self.open) {
            (None, Some(open)) => *device = Some(open()),
            (Some(Ok(old)), Some(open)) if is_lost(old) => *device = Some(Ok(open().ok()?)),
            _ => {}
        }
        device.clone()?.ok().filter(|device| device.check().is_ok())
    }
}

impl std::fmt::Debug for GpuSolver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("GpuSolver")
    }
}

impl Accelerator for GpuSolver {
    fn prefilter_for(&self, tables: &dyn Fn() -> PackedTables) -> Option<Arc<dyn Prefilter>> {
        Some(Arc::new(GpuPrefilter::new(self.working_device()?, &tables())?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_search_opens_a_new_device_for_one_that_was_lost() {
        let solver = GpuSolver::opening(|| blocking::open_for(Need::Computing, SolverDevice::new));
        let first = solver.working_device().unwrap();
        assert!(Arc::ptr_eq(&first, &solver.working_device().unwrap()));
        first.gpu.device.destroy();
        let second = solver.working_device().unwrap();
        assert!(first.gpu.poll().is_err() && second.gpu.poll().is_ok());
    }
}
