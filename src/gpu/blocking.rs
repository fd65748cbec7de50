//! The native edge of the device: the only place where a thread waits for it. A browser can use none of this.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use super::{Gpu, GpuError, GpuMachine, GpuTracer, Need};
use crate::platform::block_on;
use crate::rules::trace::{EngineError, Layout, Light, Machine, MachineState, Reading, StepResult, Unfolded};

pub fn open(need: Need) -> Result<Gpu, GpuError> {
    open_for(need, |gpu| Ok(gpu.clone()))
}

/// Tries the adapters from the best down, until one opens and `adopt` succeeds on it. Returns what that made.
pub fn open_for<T>(need: Need, mut adopt: impl FnMut(&Gpu) -> Result<T, GpuError>) -> Result<T, GpuError> {
    block_on(Gpu::headless(need, |gpu| adopt(&gpu)))
}

/// Waits until all that has been submitted is done.
pub fn wait(gpu: &Gpu) -> Result<(), GpuError> {
    gpu.maintain(wgpu::PollType::Wait { submission_index: None, timeout: None })
}

/// Runs `work` to its end. A native device calls back only while it is polled, so this waits on it whenever `work` does.
pub fn run<T, E: From<GpuError>>(gpu: &Gpu, work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
    let mut work = pin!(work);
    block_on(poll_fn(|context| match work.as_mut().poll(context) {
        Poll::Pending => {
            context.waker().wake_by_ref();
            wait(gpu).map_or_else(|error| Poll::Ready(Err(error.into())), |()| Poll::Pending)
        }
        ready => ready,
    }))
}

pub fn reading(tracer: &mut GpuTracer, layout: &Arc<Layout>, case: usize) -> Result<Reading, GpuError> {
    run(&tracer.gpu().clone(), tracer.reading(layout, case))
}

pub fn each_light<E: From<GpuError>>(
    tracer: &mut GpuTracer,
    layout: &Arc<Layout>,
    receive: impl FnMut(usize, Light) -> Result<(), E>,
) -> Result<bool, E> {
    run(&tracer.gpu().clone(), tracer.each_light(layout, receive))
}

impl Machine for GpuMachine {
    fn unfolded(&self) -> &Arc<Unfolded> {
        &self.unfolded
    }

    fn set_input(&mut self, input: usize, number: u64) {
        self.inputs[input] = number;
    }

    fn step(&mut self) -> Result<StepResult, EngineError> {
        // An empty row changes no input.
        Ok(self.run(&[Vec::new()])?.remove(0))
    }

    fn run(&mut self, rows: &[Vec<u64>]) -> Result<Vec<StepResult>, EngineError> {
        run(&self.gpu().clone(), self.run_steps(rows)).map_err(EngineError::new)
    }

    fn lights(&mut self, uses: &[u32]) -> Result<Vec<Light>, EngineError> {
        run(&self.gpu().clone(), self.read_lights(uses)).map_err(EngineError::new)
    }

    fn state(&mut self) -> Result<MachineState, EngineError> {
        run(&self.gpu().clone(), self.read_state()).map_err(EngineError::new)
    }

    fn restore(&mut self, state: &MachineState) -> Result<(), EngineError> {
        state.check_fits(&self.unfolded)?;
        self.write_state(state);
        Ok(())
    }
}
