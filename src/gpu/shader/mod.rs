//! Puts shaders together. WGSL has no imports, so a shader is several files joined end to end, after the constants that
//! Rust owns. A number that both languages need is thus written only once.

#[cfg(test)]
pub mod checks;
#[cfg(test)]
mod coherence;

use super::Gpu;
use super::records::{GLOW_FLICKERS, GLOW_LEFT, GLOW_LIT, GLOW_OUTPUT, GLOW_RIGHT, NOWHERE, OPPOSED};
use crate::rules::optics::{Kind, MAX_LANE, Shape};

/// Threads in a workgroup of a dispatch that has one thread an item.
pub const WIDE_GROUP: u32 = 64;

/// A [`Shader`] from files under `shaders/`, named without their ending.
macro_rules! shader {
    ($label:literal: $($file:literal),+) => {
        $crate::gpu::shader::Shader {
            label: $label,
            files: &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $file, ".wgsl"))),+],
            constants: String::new,
        }
    };
}
pub(crate) use shader;

#[derive(Clone, Copy)]
pub struct Shader {
    pub label: &'static str,
    pub files: &'static [&'static str],
    /// WGSL constants beyond those that every shader gets.
    pub constants: fn() -> String,
}

impl Shader {
    pub fn source(&self) -> String {
        common_constants() + &(self.constants)() + &self.files.concat()
    }

    pub fn compile(&self, gpu: &Gpu) -> Compiled {
        let source = wgpu::ShaderSource::Wgsl(self.source().into());
        Compiled {
            module: gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.label), source }),
            #[cfg(test)]
            shader: *self,
        }
    }
}

pub struct Compiled {
    pub module: wgpu::ShaderModule,
    #[cfg(test)]
    shader: Shader,
}

/// Values for a shader's `override` declarations, by name.
pub type Overrides<'a> = &'a [(&'a str, f64)];

impl Compiled {
    /// The options of a pipeline's stage. Safari refuses a stage that is given an override which its entry point does
    /// not use, so the tests check every stage that is built for that.
    #[cfg_attr(not(test), expect(unused_variables, reason = "only the tests look at the entry point"))]
    pub fn options<'a>(&self, entry_point: &str, overrides: Overrides<'a>) -> wgpu::PipelineCompilationOptions<'a> {
        #[cfg(test)]
        self.shader.assert_uses(entry_point, overrides);
        wgpu::PipelineCompilationOptions { constants: overrides, ..Default::default() }
    }
}

pub fn compute_pipeline(
    gpu: &Gpu,
    shader: &Compiled,
    entry_point: &str,
    overrides: Overrides,
) -> wgpu::ComputePipeline {
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        module: &shader.module,
        entry_point: Some(entry_point),
        compilation_options: shader.options(entry_point, overrides),
        cache: None,
    })
}

/// WGSL declarations of these constants, with their names in capitals.
pub fn unsigned_constants<'a>(constants: impl IntoIterator<Item = (&'a str, u32)>) -> String {
    constants.into_iter().map(|(name, value)| format!("const {} = {value}u;\n", name.to_uppercase())).collect()
}

/// The constants that every shader gets.
fn common_constants() -> String {
    // A set of kinds has a bit for each.
    let set = |holds: fn(Kind) -> bool| Kind::ALL.into_iter().map(|kind| u32::from(holds(kind)) << kind as u32).sum();
    let kinds = Kind::ALL.map(|kind| (kind.name(), kind as u32));
    let others = [
        ("BLOCKS", set(|kind| kind.shape() == Shape::Block)),
        ("PLATES", set(|kind| kind.shape() == Shape::Plate)),
        ("HOLES", set(|kind| kind.shape() == Shape::Hole)),
        ("SOURCES", set(Kind::is_source)),
        ("TARGETS", set(Kind::is_target)),
        ("NOWHERE", NOWHERE),
        ("OPPOSED", OPPOSED),
        ("WIDE_GROUP", WIDE_GROUP),
        ("GLOW_LEFT", GLOW_LEFT),
        ("GLOW_RIGHT", GLOW_RIGHT),
        ("GLOW_OUTPUT", GLOW_OUTPUT),
        ("GLOW_FLICKERS", GLOW_FLICKERS),
        ("GLOW_LIT", GLOW_LIT),
    ];
    unsigned_constants(kinds.into_iter().chain(others)) + &format!("const MAX_LANE = {MAX_LANE}i;\n")
}
