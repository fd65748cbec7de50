//! Times passes with the GPU's own clock, where the adapter has one.

use super::{Buffer, Gpu, GpuError, Readback, read_all};

/// A part of a frame, which may take several passes or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Trace,
    SkyAndTable,
    Beams,
    Bloom,
    Compose,
    PiecesAndUi,
}

impl Pass {
    pub const ALL: [Self; 6] =
        [Self::Trace, Self::SkyAndTable, Self::Beams, Self::Bloom, Self::Compose, Self::PiecesAndUi];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Trace => "trace",
            Self::SkyAndTable => "sky and table",
            Self::Beams => "beams",
            Self::Bloom => "bloom",
            Self::Compose => "compose",
            Self::PiecesAndUi => "pieces and UI",
        }
    }
}

/// The default timer is switched off, and costs nothing.
#[derive(Default)]
pub struct PassTimer {
    /// The timestamp queries, two for each pass, and the buffer into which they are resolved.
    clock: Option<(wgpu::QuerySet, Buffer)>,
    readback: Readback,
    /// The passes of the submission that is being encoded or read.
    timed: Vec<Pass>,
}

impl PassTimer {
    /// How many passes of one submission can be timed. No frame has as many.
    const MAX_PASSES: u32 = 48;

    pub fn new(gpu: &Gpu) -> Self {
        if !gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return Self::default();
        }
        let queries = wgpu::QuerySetDescriptor {
            label: Some("times"),
            ty: wgpu::QueryType::Timestamp,
            count: 2 * Self::MAX_PASSES,
        };
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let resolved = gpu.buffer("times", 2 * 8 * u64::from(Self::MAX_PASSES), usage);
        Self { clock: Some((gpu.device.create_query_set(&queries), resolved)), ..Self::default() }
    }

    /// Whether it times the passes that begin now.
    pub fn is_running(&self) -> bool {
        self.clock.is_some() && self.readback.is_idle() && self.timed.len() < Self::MAX_PASSES as usize
    }

    /// The query set and the first of two queries, unless the last times are still on their way.
    fn claim(&mut self, pass: Pass) -> Option<(&wgpu::QuerySet, u32)> {
        if !self.is_running() {
            return None;
        }
        let (queries, _) = self.clock.as_ref()?;
        self.timed.push(pass);
        Some((queries, 2 * (self.timed.len() as u32 - 1)))
    }

    pub fn compute<'e>(&mut self, encoder: &'e mut wgpu::CommandEncoder, pass: Pass) -> wgpu::ComputePass<'e> {
        let timestamp_writes = self.claim(pass).map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(pass.name()), timestamp_writes })
    }

    pub fn render(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        pass: Pass,
        color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
    ) -> wgpu::RenderPass<'static> {
        let timestamp_writes = self.claim(pass).map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        });
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(pass.name()),
            color_attachments,
            timestamp_writes,
            ..Default::default()
        };
        encoder.begin_render_pass(&descriptor).forget_lifetime()
    }

    /// Asks for the times of the passes in `encoder`.
    pub fn request(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
        let Some((queries, resolved)) = &self.clock else { return };
        if !self.readback.is_idle() {
            return;
        }
        encoder.resolve_query_set(queries, 0..2 * self.timed.len() as u32, resolved, 0);
        self.readback.request(gpu, encoder, resolved, resolved.size());
    }

    /// Milliseconds for each part, if the times have arrived.
    pub fn take(&mut self, gpu: &Gpu) -> Result<Option<Vec<(Pass, f64)>>, GpuError> {
        let ms_per_tick = f64::from(gpu.queue.get_timestamp_period()) / 1e6;
        self.readback.take(|bytes| {
            let spans: Vec<(Pass, [u64; 2])> = self.timed.drain(..).zip(read_all(bytes)).collect();
            let time = |part: Pass| {
                let spans = spans.iter().filter(|(pass, _)| *pass == part);
                (part, spans.map(|(_, [start, end])| end.saturating_sub(*start)).sum::<u64>() as f64 * ms_per_tick)
            };
            Pass::ALL.map(time).into()
        })
    }
}
