//! Times passes with the GPU's own clock, where the adapter has one.

use super::records::read_all;
use super::{Gpu, GpuError, Readback};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Trace,
    Beams,
    Bloom,
    Compose,
    Pieces,
}

impl Pass {
    const COUNT: u32 = 5;

    pub const fn name(self) -> &'static str {
        match self {
            Self::Trace => "trace",
            Self::Beams => "beams",
            Self::Bloom => "bloom",
            Self::Compose => "sky and table",
            Self::Pieces => "pieces and UI",
        }
    }
}

/// The default timer is switched off, and costs nothing.
#[derive(Default)]
pub struct PassTimer {
    clock: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    readback: Readback,
    /// The passes of the submission that is being encoded or read.
    timed: Vec<Pass>,
}

impl PassTimer {
    const STRIDE: u64 = wgpu::QUERY_RESOLVE_BUFFER_ALIGNMENT;

    pub fn new(gpu: &Gpu) -> Self {
        let clock = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let queries =
                wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 * Pass::COUNT };
            let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
            (gpu.device.create_query_set(&queries), gpu.buffer("times", Self::STRIDE * u64::from(Pass::COUNT), usage))
        });
        Self { clock, ..Self::default() }
    }

    /// The query set and the first of two queries, unless the last times are still on their way.
    fn claim(&mut self, pass: Pass) -> Option<(&wgpu::QuerySet, u32)> {
        let (queries, _) = self.clock.as_ref().filter(|_| self.readback.is_idle())?;
        self.timed.push(pass);
        Some((queries, 2 * pass as u32))
    }

    pub fn compute<'e>(&mut self, encoder: &'e mut wgpu::CommandEncoder, pass: Pass) -> wgpu::ComputePass<'e> {
        let timestamp_writes = self.claim(pass).map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(pass.name()), timestamp_writes })
    }

    /// A pass that starts by clearing `view`.
    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        pass: Pass,
        view: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'static> {
        let timestamp_writes = self.claim(pass).map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(pass.name()),
            color_attachments: &[Some(attachment)],
            timestamp_writes,
            ..Default::default()
        };
        encoder.begin_render_pass(&descriptor).forget_lifetime()
    }

    /// Asks for the times of the passes in `encoder`.
    pub fn request(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let Some((queries, resolved)) = self.clock.as_ref().filter(|_| self.readback.is_idle()) else { return };
        for &pass in &self.timed {
            let first = 2 * pass as u32;
            encoder.resolve_query_set(queries, first..first + 2, resolved, pass as u64 * Self::STRIDE);
        }
        self.readback.request(gpu, encoder, resolved, resolved.size());
    }

    /// Milliseconds for each pass, if the times have arrived.
    pub fn take(&mut self, gpu: &Gpu) -> Result<Option<Vec<(Pass, f64)>>, GpuError> {
        let ms_per_tick = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        self.readback.take(|bytes| {
            let ticks: Vec<u64> = read_all(bytes).collect();
            let time = |pass: Pass| {
                let first = pass as usize * Self::STRIDE as usize / size_of::<u64>();
                (pass, ticks[first + 1].saturating_sub(ticks[first]) as f64 * ms_per_tick)
            };
            self.timed.drain(..).map(time).collect()
        })
    }
}
