//! A tracer's pipelines together with the buffers that they are bound to.

use super::buffers::{BoardBuffers, Bound, Capacity, FixedBuffers};
use super::pipelines::{Form, PipelineCache, Pipelines, Stages};
use super::scouts::Scouts;
use super::side_by_side::SideBySide;
use crate::gpu::{Gpu, GpuError};

/// All that a tracer has on the device.
pub struct Resources {
    pub pipelines: PipelineCache,
    pub fixed: FixedBuffers,
    pub buffers: BoardBuffers,
    pub stages: Stages<Bound>,
    /// These two are made when a board first needs them, and again whenever `stages` is.
    pub side_by_side: Option<SideBySide>,
    pub scouts: Option<Scouts>,
    /// The form of the shaders that `stages` has.
    form: Form,
}

impl Resources {
    /// It builds the pipelines for one board at once, so that a device on which they fail is never chosen.
    pub fn new(gpu: &Gpu, pipelines: PipelineCache) -> Result<Self, GpuError> {
        Pipelines::check_limits(&gpu.device.limits())?;
        let buffers = BoardBuffers::new(gpu, Capacity::SMALLEST)?;
        let fixed = FixedBuffers::new(gpu);
        let form = Form::OneBoard;
        let stages = buffers.bind(gpu, pipelines.get(gpu, form), form, &fixed);
        gpu.check()?;
        Ok(Self { pipelines, fixed, buffers, stages, side_by_side: None, scouts: None, form })
    }

    /// Gets the shaders of one form ready, with buffers of at least the `needed` capacity. If those have to grow, the
    /// light in them is lost.
    pub fn prepare(&mut self, gpu: &Gpu, form: Form, needed: Capacity) -> Result<(), GpuError> {
        let capacity = self.buffers.capacity.joined(needed);
        let must_grow = capacity != self.buffers.capacity;
        if must_grow {
            self.buffers = BoardBuffers::new(gpu, capacity)?;
        }
        if must_grow || form != self.form {
            self.stages = self.buffers.bind(gpu, self.pipelines.get(gpu, form), form, &self.fixed);
            self.side_by_side = None;
            self.scouts = None;
            self.form = form;
        }
        Ok(())
    }

    /// Gets ready to settle side by side the cases of the board that was last prepared for.
    pub fn prepare_side_by_side(&mut self, gpu: &Gpu) {
        let Self { pipelines, fixed, buffers, side_by_side, form, .. } = self;
        side_by_side
            .get_or_insert_with(|| SideBySide::new(gpu, pipelines.get_side_by_side(gpu, *form), buffers, fixed));
    }

    /// Gets ready to scout the single board that was last prepared for.
    pub fn prepare_scouts(&mut self, gpu: &Gpu) {
        let Self { pipelines, fixed, buffers, scouts, .. } = self;
        scouts.get_or_insert_with(|| Scouts::new(gpu, pipelines.get_scouts(gpu), buffers, fixed));
    }
}
