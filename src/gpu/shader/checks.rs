//! What tests ask of every shader.

use std::collections::BTreeSet;
use std::sync::Mutex;

use naga::valid::ModuleInfo;

use super::coherence::plain_words_that_cross_a_barrier;
use super::{Overrides, Shader};

/// Asserts that a Rust struct has the fields of the WGSL struct of the same name, at the same offsets.
macro_rules! assert_twin {
    ($shader:expr, $name:ident { $($field:ident),+ }) => {{
        let (mut members, size) = $shader.struct_layout(stringify!($name));
        members.retain(|(_, offset)| *offset < size_of::<$name>());
        assert_eq!(members, [$((stringify!($field).to_owned(), std::mem::offset_of!($name, $field))),+]);
        assert_eq!(size, size_of::<$name>(), stringify!($name));
    }};
}
pub(crate) use assert_twin;

impl Shader {
    fn parse(&self) -> naga::Module {
        let source = self.source();
        naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
    }

    fn validated(&self) -> (naga::Module, ModuleInfo) {
        let mut validator = naga::valid::Validator::new(naga::valid::ValidationFlags::all(), Default::default());
        let module = self.parse();
        let info = validator
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}: {}", self.label, error.emit_to_string(&self.source())));
        (module, info)
    }

    /// The module with only one entry point, and only the functions, globals and overrides that this uses.
    pub(super) fn reached_from(&self, entry_point: &str) -> naga::Module {
        let mut module = self.parse();
        module.entry_points.retain(|entry| entry.name == entry_point);
        naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
        module
    }

    /// Asserts that an entry point uses each of the overrides that it is to be given.
    pub(super) fn assert_uses(&self, entry_point: &str, overrides: Overrides) {
        // Many tests build the same pipelines, and reading a shader is slow.
        static CHECKED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        for (name, _) in overrides {
            if !CHECKED.lock().unwrap().insert(format!("{} {entry_point} {name}", self.label)) {
                continue;
            }
            let module = self.reached_from(entry_point);
            let is_used = module.overrides.iter().any(|(_, used)| used.name.as_deref() == Some(name));
            assert!(is_used, "Safari would refuse {entry_point}, which is given {name} and does not use it");
        }
    }

    /// Checks the shader with no GPU, against the capabilities that every adapter has, and translates each of its
    /// entry points for Vulkan, Direct3D and Metal, and those that draw for WebGL2.
    pub fn validate(&self) {
        use naga::back::{glsl, hlsl, msl, pipeline_constants, spv};
        let (module, info) = self.validated();
        let (module, info) = pipeline_constants::process_overrides(&module, &info, None, &Default::default()).unwrap();
        assert!(spv::write_vec(&module, &info, &Default::default(), None).is_ok(), "{}", self.label);
        let (options, every_entry_point, mut text) = (hlsl::Options::default(), Default::default(), String::new());
        let for_direct3d =
            hlsl::Writer::new(&mut text, &options, &every_entry_point).write(&module, &info, None).unwrap();
        let options = msl::Options { lang_version: (2, 1), ..Default::default() };
        let (_, for_metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
        let translated =
            for_direct3d.entry_point_names.iter().flatten().chain(for_metal.entry_point_names.iter().flatten());
        assert_eq!(translated.count(), 2 * module.entry_points.len(), "{}", self.label);
        for entry in &module.entry_points {
            let mut unsafe_words = plain_words_that_cross_a_barrier(&self.reached_from(&entry.name));
            // The conductor's first thread is the only one that reads or writes the progress in the report.
            unsafe_words.remove("report.progress");
            assert!(unsafe_words.is_empty(), "{} needs these to be atomic: {unsafe_words:?}", entry.name);
            assert!(
                entry.workgroup_size.iter().product::<u32>() <= 128,
                "{} is too wide for WebGPU's compatibility mode",
                entry.name
            );
            if entry.stage != naga::ShaderStage::Compute {
                let options = glsl::Options {
                    version: glsl::Version::Embedded { version: 300, is_webgl: true },
                    ..Default::default()
                };
                let stage = glsl::PipelineOptions {
                    shader_stage: entry.stage,
                    entry_point: entry.name.clone(),
                    multiview: None,
                };
                let mut text = String::new();
                let writer = glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default());
                writer.and_then(|mut writer| writer.write()).unwrap_or_else(|error| panic!("{}: {error}", entry.name));
                assert!(!text.contains("bitCount("), "{} needs more than GLSL ES 3.00", entry.name);
            }
        }
        for line in self.source().lines().map(|line| line.split("//").next().unwrap()) {
            assert!(!lacks_brackets(line), "{}: the WGSL specification wants brackets in `{line}`", self.label);
            assert_eq!(
                line.matches("pow(").count(),
                line.matches("pow(max(").count(),
                "the base may be negative in `{line}`"
            );
        }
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

/// Whether a line mixes operators to which WGSL gives no order, which naga lets pass and browsers do not. It relies on
/// the spaces that stand round every binary operator here.
fn lacks_brackets(line: &str) -> bool {
    const BITWISE: [&str; 3] = ["&", "|", "^"];
    const SHIFTS: [&str; 2] = ["<<", ">>"];
    const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "%"];
    const COMPARISONS: [&str; 6] = ["<", ">", "<=", ">=", "==", "!="];
    const LOGICAL: [&str; 2] = ["&&", "||"];
    let is_operator =
        |word: &&str| [&BITWISE[..], &SHIFTS, &ARITHMETIC, &COMPARISONS, &LOGICAL].concat().contains(word);
    let clash = |one: &str, other: &str| {
        (BITWISE.contains(&one) && one != other)
            || (SHIFTS.contains(&one) && (SHIFTS.contains(&other) || ARITHMETIC.contains(&other)))
            || (LOGICAL.contains(&one) && LOGICAL.contains(&other) && one != other)
    };
    // The operators so far of each expression that is still open.
    let mut open: Vec<Vec<&str>> = vec![Vec::new()];
    for piece in line.split_inclusive(['(', ')', '[', ']', ',', ';', '{', '}']) {
        let seen = open.last_mut().unwrap();
        for operator in piece.split(' ').filter(is_operator) {
            if seen.iter().any(|earlier| clash(earlier, operator) || clash(operator, earlier)) {
                return true;
            }
            seen.push(operator);
        }
        match piece.chars().last() {
            Some('(' | '[') => open.push(Vec::new()),
            Some(')' | ']') if open.len() > 1 => drop(open.pop()),
            _ => open.last_mut().unwrap().clear(),
        }
    }
    false
}

#[test]
fn operators_that_have_no_order_are_seen() {
    let wrong = ["(a & b) * 2u | (a & c) * 3u", "f(a << 1u + b)", "a & b == c", "x = a && b || c;", "a | b ^ c"];
    let right =
        ["((a & b) * 2u) | c | d", "f(a << 1u, b + c)", "(a >> 1u) == c && d < e + 1", "x |= a * f(&b[c & d]);"];
    assert_eq!((wrong.map(lacks_brackets), right.map(lacks_brackets)), ([true; 5], [false; 4]));
}

const OVERRIDDEN: Shader = Shader {
    label: "overridden",
    files: &["override TINT = 0.5;
        fn shade() -> vec4f { return vec4f(TINT); }
        @vertex fn corner() -> @builtin(position) vec4f { return vec4f(); }
        @fragment fn paint() -> @location(0) vec4f { return shade(); }"],
    constants: String::new,
};

#[test]
#[should_panic(expected = "Safari would refuse corner, which is given TINT")]
fn an_override_is_refused_for_the_stage_that_does_not_use_it() {
    OVERRIDDEN.assert_uses("paint", &[("TINT", 1.0)]);
    OVERRIDDEN.assert_uses("corner", &[("TINT", 1.0)]);
}
