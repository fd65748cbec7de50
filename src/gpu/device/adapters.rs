//! Which adapters to try, and in what order.

use wgpu::{Backend, DeviceType};

use super::GpuError;

/// What an adapter is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// OpenGL 3.3 or ES 3.0 is enough.
    Drawing,
    Computing,
}

impl Need {
    pub const fn unmet(self) -> GpuError {
        match self {
            Self::Drawing => GpuError::NothingToDrawWith,
            Self::Computing => GpuError::NoAdapter,
        }
    }
}

pub struct Candidate {
    pub adapter: wgpu::Adapter,
    /// Whether its compute shaders are to be used.
    pub computes: bool,
}

/// Whether the tracer's kernels can run.
pub fn can_compute(adapter: &wgpu::Adapter, limits: &wgpu::Limits) -> bool {
    let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
    adapter.get_downlevel_capabilities().flags.contains(needed) && limits.max_storage_buffers_per_shader_stage >= 8
}

/// Lists the adapters, the best first. For drawing, an adapter that has compute shaders is listed a second time as if
/// it had none, in case they do not build.
pub async fn candidates(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>, need: Need) -> Vec<Candidate> {
    let adapters = if cfg!(web) {
        // A browser lists none, and WebGL2 has one only by way of a canvas.
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        instance.request_adapter(&options).await.into_iter().collect()
    } else {
        instance.enumerate_adapters(wgpu::Backends::all()).await
    };
    let mut candidates = Vec::new();
    for adapter in adapters {
        if can_compute(&adapter, &adapter.limits()) {
            candidates.push(Candidate { adapter: adapter.clone(), computes: true });
        }
        if need == Need::Drawing {
            candidates.push(Candidate { adapter, computes: false });
        }
    }
    candidates.sort_by_key(|Candidate { adapter, computes }| {
        let info = adapter.get_info();
        rank(info.device_type, *computes, info.backend)
    });
    candidates
}

/// Direct3D 12 comes after Vulkan, since without `dxcompiler.dll` it builds shaders with FXC, which is slow.
fn rank(device: DeviceType, computes: bool, backend: Backend) -> impl Ord + use<> {
    let slowness = match device {
        DeviceType::DiscreteGpu => 0,
        DeviceType::IntegratedGpu => 1,
        DeviceType::VirtualGpu | DeviceType::Other => 2,
        DeviceType::Cpu => 3,
    };
    (slowness, !computes, backend == Backend::Gl, backend == Backend::Dx12)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_gpu_with_the_cpu_tracer_comes_before_a_software_one_and_vulkan_before_direct3d() {
        use {Backend::*, DeviceType::*};
        let order = [
            (DiscreteGpu, true, Vulkan),
            (DiscreteGpu, true, Dx12),
            (DiscreteGpu, true, Gl),
            (DiscreteGpu, false, Vulkan),
            (IntegratedGpu, true, Dx12),
            (IntegratedGpu, false, Dx12),
            (Cpu, true, Vulkan),
        ];
        assert!(order.map(|(device, computes, backend)| rank(device, computes, backend)).is_sorted_by(|a, b| a < b));
    }
}
