//! A machine that runs compiled for speed, and on the CPU's tracer whenever its light or its rounds are wanted.

use std::sync::Arc;

use super::engine::Engine;
use crate::rules::trace::{CpuMachine, EngineError, Light, Machine, MachineState, Status, StepResult, Unfolded};

/// A step that did not settle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsettled {
    /// So many steps settled before it.
    pub steps_done: u64,
    pub result: StepResult,
}

enum Compilation {
    /// Compiling waits for the first call of [`CompiledMachine::advance`], which many edited boards never get.
    NotYet,
    Done(Box<Engine>),
    /// The machine has too much light or too many values, and runs on the tracer.
    Impossible,
}

/// All that can be seen of it is just what a [`CpuMachine`] would show after the same steps.
pub struct CompiledMachine {
    tracer: CpuMachine,
    compilation: Compilation,
    inputs: Vec<u64>,
    /// The outputs of the last step that settled, unless the engine is ahead of the tracer.
    traced_outputs: Vec<u64>,
}

impl CompiledMachine {
    pub fn new(unfolded: Arc<Unfolded>) -> Self {
        let inputs = vec![0; unfolded.inputs.len()];
        Self { tracer: CpuMachine::new(unfolded), compilation: Compilation::NotYet, inputs, traced_outputs: Vec::new() }
    }

    /// Runs `count` steps with the present inputs, as fast as it can. It stops at a step that does not settle, which
    /// leaves the state as it was before that step.
    pub fn advance(&mut self, count: u64) -> Result<(), Unsettled> {
        let mut steps_done = 0;
        while steps_done < count {
            self.prepare_engine();
            if let Compilation::Done(engine) = &mut self.compilation {
                steps_done += engine.advance(&self.inputs, count - steps_done);
            }
            // The tracer has the last word on any step that the engine could not finish.
            if steps_done < count {
                let result = self.trace_step();
                if result.status != Status::Stable {
                    return Err(Unsettled { steps_done, result });
                }
                steps_done += 1;
            }
        }
        Ok(())
    }

    /// Runs one step on the tracer, which also counts its rounds.
    pub fn trace_step(&mut self) -> StepResult {
        let result = self.tracer().run_step();
        if result.status == Status::Stable {
            self.traced_outputs.clone_from(&result.outputs);
        }
        result
    }

    /// This is [`Machine::restore`] for a state that is known to fit, and for a caller that will not ask for any light
    /// before the next step. So the tracer need not catch up first.
    pub fn start_from(&mut self, state: &MachineState) {
        if let Compilation::Done(engine) = &mut self.compilation {
            engine.is_ahead = false;
        }
        self.tracer.start_from(state);
    }

    /// Runs one step as fast as it can. If that settles, its outputs are put in `outputs`.
    pub fn step_into(&mut self, outputs: &mut Vec<u64>) -> Status {
        if let Err(unsettled) = self.advance(1) {
            return unsettled.result.status;
        }
        self.write_outputs(outputs);
        Status::Stable
    }

    /// Puts the outputs of the last step that settled in `row`.
    pub fn write_outputs(&self, row: &mut Vec<u64>) {
        row.clear();
        match &self.compilation {
            Compilation::Done(engine) if engine.is_ahead => row.extend(engine.outputs()),
            _ => row.extend(&self.traced_outputs),
        }
    }

    /// The tracer, with the state and the light of the last step. To bring it up to date costs one traced step.
    pub fn tracer(&mut self) -> &mut CpuMachine {
        if let Compilation::Done(engine) = &mut self.compilation
            && engine.is_ahead
        {
            self.traced_outputs = engine.outputs().collect();
            engine.give_state(&mut self.tracer);
        }
        for (input, &number) in self.inputs.iter().enumerate() {
            self.tracer.set_input(input, number);
        }
        &mut self.tracer
    }

    /// Leaves an engine that is ready for the next step, if the machine can have one.
    fn prepare_engine(&mut self) {
        let is_ready = match &mut self.compilation {
            Compilation::NotYet => false,
            Compilation::Done(engine) => engine.is_ahead || engine.take_state(&self.tracer),
            Compilation::Impossible => true,
        };
        if !is_ready {
            // An engine that is compiled from the present state has bits for all of that state's colours.
            self.compilation = match Engine::new(&self.tracer) {
                Some(mut engine) => {
                    engine.take_state(&self.tracer);
                    Compilation::Done(Box::new(engine))
                }
                None => Compilation::Impossible,
            };
        }
    }

    #[cfg(test)]
    pub(super) fn is_ahead_of_the_tracer(&self) -> bool {
        matches!(&self.compilation, Compilation::Done(engine) if engine.is_ahead)
    }
}

impl Machine for CompiledMachine {
    fn unfolded(&self) -> &Arc<Unfolded> {
        self.tracer.unfolded()
    }

    fn set_input(&mut self, input: usize, number: u64) {
        self.inputs[input] = number;
    }

    fn step(&mut self) -> Result<StepResult, EngineError> {
        Ok(self.trace_step())
    }

    fn step_after(&mut self, skipped: u64) -> Result<StepResult, EngineError> {
        Ok(self.advance(skipped).map_or_else(|unsettled| unsettled.result, |()| self.trace_step()))
    }

    fn lights(&mut self, uses: &[u32]) -> Result<Vec<Light>, EngineError> {
        self.tracer().lights(uses)
    }

    fn state(&mut self) -> Result<MachineState, EngineError> {
        self.tracer().state()
    }

    fn restore(&mut self, state: &MachineState) -> Result<(), EngineError> {
        self.tracer().restore(state)
    }
}
