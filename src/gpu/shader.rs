//! Puts shaders together from their files, behind the constants that Rust owns.

use super::Gpu;
use super::records::{GLOW_FLICKERS, GLOW_LEFT, GLOW_LIT, GLOW_OUTPUT, GLOW_RIGHT, NOWHERE, PATH_STRIDE, Report};
use crate::board::MAX_CASES;
use crate::optics::{DISC_REACH, Kind, MAX_LANE, PATH_MARGIN, Shape};
use crate::trace::Status;

/// Threads in a workgroup of a dispatch that has one thread an item.
pub const WIDE_GROUP: u32 = 64;
/// How many pieces a thread follows its light through before it queues the rest.
const HOPS: u32 = 16;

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

pub const FILL_GRID: Shader =
    shader!("fill grid": "common/place", "common/optics", "common/element", "trace/board", "trace/fill_grid");
pub const CAST: Shader =
    shader!("cast": "common/place", "common/optics", "common/element", "trace/board", "trace/cast");
pub const FLOOD: Shader = shader!("flood": "common/place", "common/optics", "common/element", "trace/board", "trace/state", "trace/flood",
    "trace/settle", "trace/judge", "trace/item", "trace/wide", "trace/conduct");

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

    pub fn compile(&self, gpu: &Gpu) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source().into());
        gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.label), source })
    }
}

pub fn compute_pipeline(gpu: &Gpu, module: &wgpu::ShaderModule, entry_point: &str) -> wgpu::ComputePipeline {
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry_point),
        layout: None,
        module,
        entry_point: Some(entry_point),
        compilation_options: Default::default(),
        cache: None,
    })
}

pub fn unsigned_constants<'a>(constants: impl IntoIterator<Item = (&'a str, u32)>) -> String {
    constants.into_iter().map(|(name, value)| format!("const {} = {value}u;\n", name.to_uppercase())).collect()
}

fn common_constants() -> String {
    let set = |holds: fn(Kind) -> bool| Kind::ALL.into_iter().map(|kind| u32::from(holds(kind)) << kind as u32).sum();
    let kinds = Kind::ALL.map(|kind| (kind.name(), kind as u32));
    let statuses = Status::ALL.map(|status| (status.name(), status as u32));
    let others = [
        ("BLOCKS", set(|kind| kind.shape() == Shape::Block)),
        ("PLATES", set(|kind| kind.shape() == Shape::Plate)),
        ("HOLES", set(|kind| kind.shape() == Shape::Hole)),
        ("SOURCES", set(Kind::is_source)),
        ("TARGETS", set(Kind::is_target)),
        ("MAX_CASES", MAX_CASES as u32),
        ("PATH_STRIDE", PATH_STRIDE),
        ("CELLS_WALKED", std::mem::offset_of!(Report, cells_walked) as u32 / 4),
        ("NOWHERE", NOWHERE),
        ("WIDE_GROUP", WIDE_GROUP),
        ("HOPS", HOPS),
        ("GLOW_LEFT", GLOW_LEFT),
        ("GLOW_RIGHT", GLOW_RIGHT),
        ("GLOW_OUTPUT", GLOW_OUTPUT),
        ("GLOW_FLICKERS", GLOW_FLICKERS),
        ("GLOW_LIT", GLOW_LIT),
    ];
    let signed = [("MAX_LANE", MAX_LANE), ("DISC_REACH", DISC_REACH), ("PATH_MARGIN", PATH_MARGIN)];
    let signed = signed.map(|(name, value)| format!("const {name} = {value}i;\n")).concat();
    unsigned_constants(kinds.into_iter().chain(statuses).chain(others)) + &signed
}

/// Asserts that a Rust struct has the fields of the WGSL struct of the same name, at the same offsets.
#[cfg(test)]
macro_rules! assert_twin {
    ($shader:expr, $name:ident { $($field:ident),+ }) => {{
        let (mut members, size) = $shader.struct_layout(stringify!($name));
        members.retain(|(_, offset)| *offset < size_of::<$name>());
        assert_eq!(members, [$((stringify!($field).to_owned(), std::mem::offset_of!($name, $field))),+]);
        assert_eq!(size, size_of::<$name>(), stringify!($name));
    }};
}
#[cfg(test)]
pub(crate) use assert_twin;

#[cfg(test)]
impl Shader {
    fn parse(&self) -> naga::Module {
        let source = self.source();
        naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    /// Checks the shader with no GPU, against the capabilities that every adapter has, and translates each of its
    /// entry points for Vulkan, Direct3D and Metal.
    pub fn validate(&self) {
        use naga::back::{hlsl, msl, spv};
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        let module = self.parse();
        let info = validator
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}: {}", self.label, error.emit_to_string(&self.source())));
        assert!(spv::write_vec(&module, &info, &Default::default(), None).is_ok(), "{}", self.label);
        let (options, every_entry_point, mut text) = (hlsl::Options::default(), Default::default(), String::new());
        let for_direct3d =
            hlsl::Writer::new(&mut text, &options, &every_entry_point).write(&module, &info, None).unwrap();
        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (_, for_metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let translated =
            for_direct3d.entry_point_names.iter().flatten().chain(for_metal.entry_point_names.iter().flatten());
        assert_eq!(translated.count(), 2 * module.entry_points.len(), "{}", self.label);
    }

    /// The members' names and offsets, and the size up to any array of open length.
    pub fn struct_layout(&self, name: &str) -> (Vec<(String, usize)>, usize) {
        let module = self.parse();
        let (_, found) = module.types.iter().find(|(_, found)| found.name.as_deref() == Some(name)).unwrap();
        let naga::TypeInner::Struct { members, span } = &found.inner else { panic!("{name} is no struct") };
        let open = members.iter().find(|member| module.types[member.ty].inner.is_dynamically_sized(&module.types));
        let size = open.map_or(*span, |member| member.offset) as usize;
        (members.iter().map(|member| (member.name.clone().unwrap(), member.offset as usize)).collect(), size)
    }
}
