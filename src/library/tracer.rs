//! Solstice's own two tracers.

use std::fmt;
use std::sync::Arc;

use super::beams::Beams;
use super::board::Board;
use super::error::{Error, error};
use super::machine::Machine;
use super::trace::Trace;
use crate::gpu::{Gpu, GpuError, GpuMachine, GpuTracer, Need, blocking};
use crate::rules::trace::{CpuTracer, Layout, TableVerdict, Unfolded, judge_steps_on};

enum Device {
    Cpu(Box<CpuTracer>),
    Gpu(Box<GpuTracer>),
}

/// One of the two engines. It keeps its memory from board to board, and displays as its device's name.
///
/// ```
/// use solstice::{Board, Tracer};
///
/// let (mut cpu, mut gpu) = (Tracer::cpu(), Tracer::gpu()?);
/// for board in (0..20).map(Board::random) {
///     assert_eq!(cpu.trace(&board)?.difference(&gpu.trace(&board)?), None, "on {gpu}:\n{board}");
/// }
/// # Ok::<(), solstice::Error>(())
/// ```
pub struct Tracer(Device);

impl Tracer {
    /// The tracer that uses one core.
    pub fn cpu() -> Self {
        Self(Device::Cpu(Box::default()))
    }

    /// The compute shaders, on the best adapter that has them, which may be a software one. `WGPU_BACKEND` narrows the
    /// choice.
    pub fn gpu() -> Result<Self, Error> {
        let tracer = blocking::open_for(Need::Computing, GpuTracer::new).map_err(error)?;
        Ok(Self(Device::Gpu(Box::new(tracer))))
    }

    /// The compute shaders, on a device of yours, so that you can draw its [beams](Self::beams). The device needs
    /// [`wgpu::Limits::default`] and no features. Its error handlers stay yours.
    pub fn on_device(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self, Error> {
        let tracer = GpuTracer::new(&Gpu::from_device(device, queue)).map_err(error)?;
        Ok(Self(Device::Gpu(Box::new(tracer))))
    }

    /// Settles every case of a board, and waits for the light. Only a GPU can fail.
    pub fn trace(&mut self, board: &Board) -> Result<Trace, Error> {
        let layout = Arc::new(Layout::new(&board.as_it_stands()));
        let mut lights = Vec::new();
        let (engine, is_won) = match &mut self.0 {
            Device::Cpu(tracer) => {
                lights.extend((0..layout.case_count).map(|case| tracer.light(&layout, case)));
                ("CPU", layout.has_target() && lights.iter().all(|light| light.outcome.passed))
            }
            Device::Gpu(tracer) => {
                let keep = |_, light| {
                    lights.push(light);
                    Ok::<_, GpuError>(())
                };
                ("GPU", blocking::each_light(tracer, &layout, keep).map_err(error)?)
            }
        };
        let trace = Trace::of(engine, layout, lights, is_won);
        Ok(match self.judge_table(board)? {
            Some(table) => trace.judged_by(&table),
            None => trace,
        })
    }

    /// Runs the board through its table of steps, if it has one.
    fn judge_table(&self, board: &Board) -> Result<Option<TableVerdict>, Error> {
        let table = board.as_it_stands().steps;
        if table.is_empty() {
            return Ok(None);
        }
        judge_steps_on(&mut *self.machine(board)?.engine, &table).map(Some).map_err(error)
    }

    /// The board as a machine on this tracer's device. On a GPU its state stays there between steps.
    pub fn machine(&self, board: &Board) -> Result<Machine, Error> {
        let Device::Gpu(tracer) = &self.0 else { return Ok(Machine::new(board)) };
        GpuMachine::new(tracer, Arc::new(Unfolded::new(&board.as_it_stands()))).map(Machine::on).map_err(error)
    }

    /// Settles every case of a board, and leaves the rays of one on the GPU for you to draw. No ray is read back. Cases
    /// are counted from 0. It fails on the CPU tracer.
    pub fn beams(&mut self, board: &Board, case: usize) -> Result<Beams<'_>, Error> {
        let table = self.judge_table(board)?;
        let Device::Gpu(tracer) = &mut self.0 else {
            return Err(error("the CPU tracer has no beam buffer; use `Tracer::on_device`"));
        };
        let reading = blocking::reading(tracer, &Arc::new(board.layout_with_case(case)?), case).map_err(error)?;
        let is_won = table.map_or(reading.verdict.won, |table| table.is_met());
        Ok(Beams { buffers: tracer.beams(), count: reading.outcome().ray_count, is_won })
    }
}

impl fmt::Display for Tracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Device::Cpu(_) => f.write_str("the CPU"),
            Device::Gpu(tracer) => f.write_str(&tracer.gpu().name()),
        }
    }
}

impl fmt::Debug for Tracer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tracer({self})")
    }
}
